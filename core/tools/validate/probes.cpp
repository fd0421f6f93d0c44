#include "core/tools/validate/probes.h"

#include "core/tools/validate/misplacement.h"
#include "core/world/words/phrases.h"

#include <map>

namespace sightline {
namespace {

std::string placeWords(const Vec3& point)
{
    return fmt::format("[{:.0f}, {:.0f}, {:.0f}]", point.x, point.y, point.z);
}

} // namespace

JudgedProbe judge(const Probe& probe, const World& world)
{
    constexpr double kGraze = 0.05;
    const Basis along = basisOf({bearingOf(probe.to - probe.from), elevationOf(probe.to - probe.from), 0});
    const auto traced
        = [&](const Vec3& shift) { return world.trace({{probe.from + shift, probe.to + shift}, probe.tick}); };
    const auto agrees = [&](const Vec3& side) {
        const Trace trace = traced(side * kGraze);
        return trace.blocker.has_value() == probe.blocked || (!trace.blocker && trace.doubt);
    };
    if (std::ranges::any_of(std::array{Vec3{}, along.up, along.up * -1, along.right, along.right * -1}, agrees))
        return {ProbeVerdict::Agrees, traced({}).blocker};
    return {probe.blocked ? ProbeVerdict::MissingHere : ProbeVerdict::ExtraHere, traced({}).blocker};
}

void checkProbes(const Match& match, const World& world, Doubts& doubts)
{
    const std::vector<Probe>& probes = match.map.probes;
    std::vector<const Probe*> missing;
    std::map<std::string, std::size_t> extra;
    std::size_t extras = 0;
    std::vector<Touch> lacking;
    std::vector<Touch> surplus;
    for (const Probe& probe : probes) {
        const auto [verdict, blocker] = judge(probe, world);
        if (verdict == ProbeVerdict::MissingHere) {
            missing.push_back(&probe);
            lacking.push_back({Doubted::Obstacle, kNoUnit, 0, 0, {probe.from, probe.to}});
        }
        if (verdict == ProbeVerdict::ExtraHere) {
            ++extra[obstacleWords(*blocker, match.map)];
            ++extras;
            surplus.push_back({Doubted::Map, kNoUnit, 0, 0, {mix(probe.from, probe.to, blocker->share)}});
        }
    }

    // A mistake that frees every ray and one that blocks every ray each fit half, so both kinds must be there.
    const auto blocked = static_cast<std::size_t>(std::ranges::count(probes, true, &Probe::blocked));
    const auto fit = [&](const Misplacement& misplacement) {
        const auto fits = [&](const Probe& probe) {
            return judge({probe.tick, misplacement.undo(probe.from), misplacement.undo(probe.to), probe.blocked, {}},
                       world)
                       .verdict
                == ProbeVerdict::Agrees;
        };
        return static_cast<double>(std::ranges::count_if(probes, fits)) / static_cast<double>(probes.size());
    };
    const bool telling = std::min(blocked, probes.size() - blocked) >= 5 && missing.size() + extras >= 5;
    if (const auto best = telling
            ? bestMisplacement(match.map, fit,
                  1 - static_cast<double>(missing.size() + extras) / 10 / static_cast<double>(probes.size()))
            : std::nullopt)
        return doubts.push_back({best->first.kind,
            fmt::format("{} of {} disagree with the map, and {:.0f} % would agree if {}", missing.size() + extras,
                counted(probes.size(), "probe"), best->second * 100, best->first.cause),
            best->first.cure, {best->first.touch()}, Severity::Error});

    if (!missing.empty())
        doubts.push_back({"probes",
            fmt::format("{} of {} blocked in the game but open here, first from {} to {}", missing.size(),
                counted(probes.size(), "probe") + (missing.size() == 1 ? " is" : " are"), placeWords(missing[0]->from),
                placeWords(missing[0]->to)),
            "export what is missing from the map there", lacking});
    if (const auto most = std::ranges::max_element(extra, {}, [](const auto& entry) { return entry.second; });
        most != extra.end())
        doubts.push_back({"probes",
            fmt::format("{} of {} open in the game but blocked here, {} by {}", extras,
                counted(probes.size(), "probe") + (extras == 1 ? " is" : " are"), most->second, most->first),
            "see whether it is exported too large, or does not block sight in the game (see \"blocks\")", surplus});
}

} // namespace sightline
