#include "core/tools/evidence/slice.h"
#include "core/data/import/map_files.h"
#include "core/data/import/source.h"
#include "core/data/import/variable_doubts.h"
#include "core/data/match/variables.h"
#include "core/engine/system_list.h"
#include <set>

namespace sightline {
namespace {

/// New indices for the units that stay; kNoUnit for the others.
class Renumbering {
public:
    Renumbering(std::size_t count, const std::vector<UnitIndex>& kept)
        : m_indices(count, kNoUnit)
    {
        UnitIndex next = 0;
        for (UnitIndex unit = 0; unit < count; ++unit) {
            if (kept.empty() || std::ranges::count(kept, unit) > 0)
                m_indices[unit] = next++;
        }
    }

    bool keeps(UnitIndex unit) const { return m_indices[unit] != kNoUnit; }

    /// False if the field named a unit that is gone.
    bool operator()(UnitIndex& unit) const { return unit == kNoUnit || (unit = m_indices[unit]) != kNoUnit; }

private:
    std::vector<UnitIndex> m_indices;
};

/// False if the input event concerns only units that are gone.
bool renumber(InputEvent& inputEvent, const Renumbering& renumbering)
{
    const auto apply = [&]<class Kind>(Kind& kind) {
        if constexpr (std::is_same_v<Kind, Designate>) {
            if (!renumbering(kind.target))
                return false;
            if (!renumbering(kind.unit))
                kind.unit = kind.target; // The penalty must stay, though whoever caused it does not.
            return true;
        } else if constexpr (requires { kind.unit; }) {
            if constexpr (requires { kind.by; })
                renumbering(kind.by);
            return renumbering(kind.unit);
        } else {
            return true;
        }
    };
    return std::visit(apply, inputEvent.what);
}

/// For each team, all units whose sight ever counts for it.
std::vector<std::set<UnitIndex>> lookersOfTeams(const Match& match, Teams teams)
{
    forEachAssignment(match, [&](Tick, UnitIndex unit, const Vars& vars) {
        if (const auto team = vars.find("team");
            unit != kNoUnit && team != vars.end() && std::holds_alternative<std::string>(team->second))
            teams.members[teams.find(std::get<std::string>(team->second))].push_back(unit);
    });
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* share = inputEvent.as<Share>();
            share != nullptr && teams.find(share->from) != kNoTeam && teams.find(share->to) != kNoTeam)
            teams.shares.emplace(teams.find(share->from), teams.find(share->to));
    }
    std::vector<std::set<UnitIndex>> lookers;
    for (TeamIndex team = 0; team < teams.count(); ++team) {
        const std::vector<UnitIndex> all = teams.lookersFor(team, kNoUnit);
        lookers.emplace_back(all.begin(), all.end());
    }
    return lookers;
}

/// Under a studio's or an engine's rules, a third unit can block a ray, jam or detect. Those that may are added.
std::vector<UnitIndex> withThirdUnits(std::vector<UnitIndex> units, const Match& match)
{
    if (units.empty())
        return units;
    const Rules rules = rulesOf({}, match.info);
    const Program& program = rules.program();
    const auto startsOn
        = [](const Variable& variable) { return variable.isRange && codeOfValue(variable.fallback) > 0; };
    if (!variablesReadBy(rules).empty() || std::ranges::any_of(program.senses, &CompiledSense::unitsBlock)
        || std::ranges::any_of(program.unitVars, startsOn))
        return {};
    const auto isRange = [&](const std::string& name) {
        const auto index = program.indexOf(0, variableMeantBy(name, 0, program).value_or(name));
        return index && program.unitVars[*index].isRange;
    };
    forEachAssignment(match, [&](Tick, UnitIndex unit, const Vars& vars) {
        if (unit != kNoUnit && std::ranges::any_of(vars, isRange, &Vars::value_type::first))
            units.push_back(unit);
    });
    return units;
}

/// A box is on its way to its next move, so that one is kept too.
void addInputEvents(Match& slice, const Match& match, Tick last, const Renumbering& renumbering)
{
    std::set<std::string> underWay;
    for (InputEvent inputEvent : match.inputEvents) {
        const auto* move = inputEvent.as<Move>();
        if (inputEvent.tick <= last && move != nullptr)
            underWay.insert(move->object);
        const bool wanted = inputEvent.tick <= last || (move != nullptr && underWay.erase(move->object) > 0);
        if (wanted && renumber(inputEvent, renumbering))
            slice.inputEvents.push_back(std::move(inputEvent));
    }
    std::erase_if(slice.inputEvents, [teams = teamNamesOf(slice)](const InputEvent& inputEvent) {
        const auto* share = inputEvent.as<Share>();
        return share != nullptr && std::ranges::count(teams, share->from) * std::ranges::count(teams, share->to) == 0;
    });
}

/// The records that raised them may be left out, so a slice stores them all.
Doubts doubtsOfSlice(const Match& match, const Renumbering& renumbering)
{
    Doubts doubts;
    const Teams teams(match.units, teamNamesOf(match));
    for (const Doubt& doubt : match.doubts) {
        const bool touched = !doubt.touches.empty();
        std::vector<Touch> touches;
        for (Touch touch : doubt.touches) {
            if (touch.value != Doubted::Expectations && renumbering(touch.unit))
                touches.push_back(touch);
        }
        if ((touched && !touches.empty()) || Match::isAltered(doubt))
            doubts.push_back({doubt.kind, doubt.cause, doubt.cure, touches, doubt.severity, false});
    }
    for (const std::set<UnitIndex>& lookers : lookersOfTeams(match, teams)) {
        const auto keeps = [&](UnitIndex looker) { return renumbering.keeps(looker); };
        for (const UnitIndex looker : std::ranges::all_of(lookers, keeps) ? std::set<UnitIndex>{} : lookers) {
            if (Touch touch{Doubted::Team, looker}; renumbering(touch.unit))
                addDoubt(doubts,
                    storedDoubt("slice", "this slice leaves out some of a team", "ask the whole recording", {touch}));
        }
    }
    return doubts;
}

/// Every ray runs between two vehicles, so it stays within the box round all the places where they have been.
/// The first tile stays in any case, because the cells of grid sight count from it.
void cropMap(Match& slice, double further)
{
    constexpr double kMargin = 150; // The longest vehicle, the cover indicator, and some ground to look at.
    Bounds reach;
    for (const Track& track : slice.tracks) {
        for (const PoseSample& sample : track.samples) {
            if (!sample.absent())
                reach.add(sample.pose().position);
        }
    }
    for (const Lamp& lamp : slice.map.lamps)
        further = std::max(further, lamp.radius);
    reach = reach.padded(kMargin + further);
    Map cropped = slice.map;
    cropped.guides.clear();
    std::set<std::string> moving;
    for (const InputEvent& inputEvent : slice.inputEvents) {
        if (const auto* move = inputEvent.as<Move>())
            moving.insert(move->object);
    }
    const auto crop = [&](auto& objects, const auto& boundsOf) {
        std::erase_if(objects, [&](const auto& object) {
            return !moving.contains(object.id)
                && (object.appears > slice.end || reach.isBeside({boundsOf(object).low, boundsOf(object).high}));
        });
    };
    crop(cropped.terrain, [](const TerrainTile& tile) { return tile.bounds(); });
    if (!slice.map.terrain.empty()
        && (cropped.terrain.empty() || cropped.terrain.front().heights != slice.map.terrain.front().heights))
        cropped.terrain.insert(cropped.terrain.begin(), slice.map.terrain.front());
    crop(cropped.solids, [](const Solid& solid) { return solid.bounds(); });
    crop(cropped.foliage, [](const Foliage& foliage) { return foliage.box.bounds(); });
    if (cropped.empty())
        return; // With no map at all, every ray would turn uncertain.
    const std::set<std::string> ids = idsOf(cropped);
    std::erase_if(slice.inputEvents, [&](const InputEvent& inputEvent) {
        const auto* remove = inputEvent.as<Remove>();
        return remove != nullptr && !ids.contains(remove->object);
    });
    slice.map = std::move(cropped);
}

} // namespace

Match sliceOf(const Match& match, Tick first, Tick last, const std::vector<UnitIndex>& units)
{
    if (first > last)
        refuse("the slice would end, at {}, before it begins, at {}", match.clock().format(last),
            match.clock().format(first));
    const Renumbering renumbering(match.units.size(), withThirdUnits(units, match));
    Match slice;
    slice.info = match.info;
    slice.info.opensAt = first;
    slice.info.timeLimit = match.clockEnd().value_or(0);
    slice.info.endsWithClock = slice.info.inspect = false;
    slice.doubts = doubtsOfSlice(match, renumbering);
    renumbering(slice.info.recorder);
    slice.map = match.map;
    slice.map.guides.clear();
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (!renumbering.keeps(unit))
            continue;
        const std::vector<PoseSample>& samples = match.tracks[unit].samples;
        const std::size_t through = match.tracks[unit].countThrough(last);
        const bool leadsOn = through > 0 && through < samples.size() && !samples[through].spawned();
        const std::span kept(samples.data(), through + (leadsOn ? 1 : 0)); // One more, to interpolate toward.
        for (PoseSample sample : kept) {
            if (sample.extra != 0) {
                slice.poseExtras.push_back(match.poseExtras[sample.extra - 1]);
                sample.extra = static_cast<std::uint32_t>(slice.poseExtras.size());
            }
            slice.tracks.resize(slice.units.size() + 1);
            slice.tracks.back().samples.push_back(sample);
        }
        slice.units.push_back(match.units[unit]);
        slice.tracks.resize(slice.units.size());
    }
    // What a team knew cannot be audited once some of its members are gone.
    const bool whole = slice.units.size() == match.units.size();
    slice.info.allClaims = match.info.allClaims && whole;
    addInputEvents(slice, match, last, renumbering);
    for (Claim claim : between(match.claims, 0, last)) {
        if ((whole || claim.means != ClaimKind::Team) && renumbering(claim.observer) && renumbering(claim.target))
            slice.claims.push_back(std::move(claim));
    }
    for (Expectation expectation : match.expectations) {
        if (expectation.tick >= first && expectation.tick <= last && renumbering(expectation.observer)
            && renumbering(expectation.target))
            slice.expectations.push_back(std::move(expectation));
    }
    slice.settle(last);
    // Shells and lasers reach far beyond the vehicles.
    const auto shoots = [](const InputEvent& inputEvent) { return inputEvent.as<GunnerInput>() != nullptr; };
    cropMap(slice, std::ranges::any_of(slice.inputEvents, shoots) ? kInfinity : 0);
    return slice;
}

Match pinned(const Execution& execution, const Question& question, const std::string& note, int threads)
{
    const Explanation explanation = explain(execution, question);
    if (!explanation.spotted)
        refuse("only a settled verdict can be pinned. {}", explanation.summary);
    Match match = execution.match();
    match.expectations = {{question.tick, question.observer, question.target, *explanation.spotted, note, {}}};
    const Tick margin = match.clock().ticks(5);
    const Tick first = std::max(0, question.tick - margin);
    const Tick last = std::min(match.end, question.tick + margin);

    // Other units can wake the pair, draw their turrets throw smoke or lend their sonar; they are left out only if none
    // did.
    embedRules(match, execution.rules());
    const auto pair = std::make_shared<Match>(sliceOf(match, first, last, {question.observer, question.target}));
    const Expectation& kept = pair->expectations.front();
    const Explanation without = explain(Execution(MatchContext(pair, execution.context().rules), {threads}),
        {question.tick, kept.observer, kept.target});
    const TickState& alone = without.snapshot;
    const TickState& all = explanation.snapshot;
    const auto same = [](UnitState one, const UnitState& other) {
        one.stats = other.stats;
        one.designatedBy
            = (one.designatedBy == kNoUnit) == (other.designatedBy == kNoUnit) ? other.designatedBy : one.designatedBy;
        return one == other;
    };
    if (without.summary == explanation.summary && execution.rules().world.wakeRadius == 0 && alone.smoke == all.smoke
        && same(alone.unitStates[kept.observer], all.unitStates[question.observer])
        && same(alone.unitStates[kept.target], all.unitStates[question.target]))
        return *pair;
    return sliceOf(match, first, last);
}

} // namespace sightline
