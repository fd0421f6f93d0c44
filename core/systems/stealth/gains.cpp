#include "core/systems/stealth/gains.h"

#include "core/systems/modifiers.h"
#include "core/systems/readings.h"
#include "core/world/knowledge/listening.h"

namespace sightline {
namespace {

std::optional<Gain> guardsGain(const Pairing& pair)
{
    const Modifications modifications = modificationsOf(pair);
    const Glimpse glimpse = glimpseIn(modifications.sure.of(pair), Detail::Verdict);
    const Gain::Rate recorded{glimpse.gain, glimpse.nearness};
    std::array bounds{recorded, recorded};
    const auto widen = [&](const Glimpse& other) {
        bounds = {Gain::Rate{std::min(bounds[0].points, other.gain), std::min(bounds[0].nearness, other.nearness)},
            {std::max(bounds[1].points, other.mostGain),
                std::max(bounds[1].nearness, other.viewRange ? other.nearness : 1)}};
        return true;
    };
    const auto look = [&](const Pairing& reading) {
        const Modifications own = modificationsOf(reading);
        return widen(glimpseIn(own.most.of(reading), Detail::Verdict))
            && (own.isKnown() || widen(glimpseIn(own.least.of(reading), Detail::Verdict)));
    };
    if (modifications.isKnown())
        widen(glimpse);
    else
        look(pair);
    if (pair.mayBeOpen()) {
        const Readings readings(pair);

        readings.forEach([&](const Pairing& reading) {
            return (&reading == &pair || look(reading))
                && (!readings.hasAngles() || !isWithinView(modificationsOf(reading).most.of(reading))
                    || readings.forEachAngle(reading, Sweep::Coarse, look));
        });
    }
    if (bounds[1].points <= 0)
        return std::nullopt;
    return Gain{pair.observerIndex, pair.targetIndex, recorded,
        bounds[0].points < bounds[1].points ? std::optional(bounds) : std::nullopt};
}

std::optional<Gain> countersnipersDoubt(const Pairing& pair)
{
    if (pair.observer.stats.viewRange && !pair.context.doubts().touchPairs())
        return std::nullopt;
    const Readings readings(pair);
    const bool figures = !pair.observer.stats.viewRange || readings.has(Doubted::Figures);
    const bool mayHear = figures
        ? pair.target.state.hasFired || readings.has(Doubted::Shots)
        : readings.has(Doubted::Shots) && listeningOf(pair.observer, pair.target, 0, pair.surroundings).inEarshot;
    if (!mayHear)
        return std::nullopt;
    return Gain{pair.observerIndex, pair.targetIndex, {}, std::array{Gain::Rate{figures ? 0.0 : 1.0}, Gain::Rate{1}}};
}

} // namespace

bool isWithinView(const Pairing& pair)
{
    const std::optional<double>& base = pair.observer.stats.viewRange;
    return !base || below(pair.distance(), pair.observer.viewRangeFrom(*base));
}

void addGains(const TickState& now, const MatchContext& context, std::vector<Gain>& gains)
{
    const auto isAnywhere
        = [&](UnitIndex unit) { return context.doubts().mayBeAnywhere(now.unitStates[unit].presence); };
    for (UnitIndex guard = 0; guard < context.unitCount(); ++guard) {
        const Mind mind = now.stats(context, guard).mind;
        if (mind == Mind::None || !(now.unitStates[guard].canCheck() || isAnywhere(guard)))
            continue;
        for (UnitIndex target = 0; target < context.unitCount(); ++target) {
            if (now.teams->allied(guard, target) || !(now.unitStates[target].canBeChecked() || isAnywhere(target)))
                continue;
            const Pairing pair = Pairing::of(context, now, guard, target);
            if (isAnywhere(guard) || isAnywhere(target))
                gains.push_back(
                    {guard, target, {}, std::array{Gain::Rate{}, Gain::Rate{context.rules->stealth.maxGain, 1}}});
            else if (mind == Mind::Guard && context.program().givesGain)
                continue;
            else if (const auto gain = mind == Mind::Guard ? guardsGain(pair) : countersnipersDoubt(pair))
                gains.push_back(*gain);
        }
    }
}

} // namespace sightline
