#include "core/systems/stealth/meter_report.h"

#include "core/systems/stealth/gains.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class MeterReporter {
public:
    MeterReporter(const Pairing& pair, const History& history, bool altered)
        : m_history(history)
        , m_pair(pair)
        , m_context(pair.context)
        , m_rules(*pair.context.rules)
        , m_snapshot(pair.now)
        , m_altered(altered)
    {
        m_report.guard = pair.observerIndex;
        m_report.target = pair.targetIndex;
        m_report.mind = pair.observer.stats.mind;
        m_report.meter = history.timeline().meterAt(pair.observerIndex, pair.targetIndex, pair.now.tick);
    }

    MeterReport report()
    {
        const Meter& meter = m_report.meter;
        const Presence presence = m_snapshot.unitStates[m_report.guard].presence;
        std::string why = presence == Presence::Destroyed ? "it is destroyed"
                                                          : "one of the two is destroyed or has no known position";
        const bool bySenses = m_report.mind == Mind::Guard && m_context.program().givesGain;
        if (isCheckable(presence) && m_snapshot.unitStates[m_report.target].canBeChecked())
            why = bySenses ? "" : m_report.mind == Mind::Guard ? explainGuard() : explainCountersniper();
        if (presence == Presence::Asleep)
            why = "it is asleep";
        if (presence != Presence::Destroyed && meter.isKnown())
            forecast();
        if (m_report.mind == Mind::Guard && meter.value > 0 && !m_altered && !bySenses)
            findSources();
        const bool rising = meter.gain > 0 && meter.value < thresholds()[2];
        m_report.summary = fmt::format("{} is at {:.0f} over {}, in state {}{}{}{}{}.", m_context.label(m_report.guard),
            std::floor(meter.value + kTolerance), m_context.label(m_report.target), nameOf(meter.state),
            meter.toldBy != kNoUnit ? " after a bark from " + m_context.label(meter.toldBy) : "",
            rising                ? fmt::format(", and gains {:.3g} a second", meter.gain)
                : meter.gain == 0 ? ", and gains nothing"
                                  : "",
            why.empty() ? "" : ": " + why,
            m_report.next ? fmt::format("; {} in {}", nameOf(m_report.next->first), secondsText(m_report.next->second))
                          : "");
        if (!meter.isKnown())
            m_report.summary = fmt::format("Cannot tell how alert {} is over {}.", m_context.label(m_report.guard),
                m_context.label(m_report.target));
        return std::move(m_report);
    }

private:
    const std::array<double, 3>& thresholds() const { return thresholdsOf(m_report.mind, m_rules); }
    const std::string& lampId(const LampShare& share) const { return m_context.match->map.lamps[share.lamp].id; }
    void add(std::string name, double value, std::string source, bool total = false)
    {
        m_report.terms.push_back({std::move(name), total ? fmt::format("{:.1f}", value) : fractionText(value),
            std::move(source), false, total});
    }

    Glimpse glimpseAt(const TickState& moment) const
    {
        return glimpseOf(moment.actor(m_context, m_report.guard), moment.actor(m_context, m_report.target),
            moment.illumination(m_context), moment.surroundings(m_context), Detail::Full);
    }

    std::string explainGuard()
    {
        const Glimpse& glimpse = m_report.glimpse.emplace(glimpseIn(m_pair, Detail::Full));
        if (m_altered && m_snapshot.unitStates[m_report.guard].canCheck())
            m_report.meter.gain = glimpse.gain;
        const std::size_t points = m_snapshot.stats(m_context, m_report.target).body.checkPoints.size();
        const bool recorded = m_snapshot.unitStates[m_report.target].pose.light.has_value();
        std::vector<std::string> lit;
        add("light", glimpse.light, recorded ? "recorded on the pose" : glimpse.dark ? "darkness" : "");
        if (!recorded)
            add("  ambient", m_snapshot.illumination(m_context).ambient, "");
        for (const LampShare& share : glimpse.lamps) {
            add("  " + lampId(share), share.shadow ? 0 : share.light,
                share.shadow ? "in the shadow of " + obstacleWords(*share.shadow, m_context.match->map) : "");
            if (!share.shadow)
                lit.push_back(lampId(share));
        }
        add("× nearness", glimpse.nearness,
            fmt::format("{} of a view range of {}", metres(glimpse.distance),
                glimpse.viewRange ? metres(*glimpse.viewRange) : "unknown length"));
        add("× exposure", glimpse.exposure,
            fmt::format("{} of {} in sight{}", glimpse.pointsReached, counted(points, "point"),
                glimpse.environment > 0 ? ", cover " + fractionText(glimpse.environment) : ""));
        add("× alertness", m_snapshot.stats(m_context, m_report.guard).alertness, "");
        add("× cone", glimpse.inCone ? 1 : 0,
            fmt::format("{:.0f}° from where it faces, of {:.0f}°", glimpse.offAxis, m_rules.stealth.cone / 2));
        add("gain", m_report.meter.gain, "points a second", true);

        if (m_pair.hidden)
            return "nothing shows it";
        if (!glimpse.viewRange)
            return "the recording lacks its view range, so that is not known";
        if (glimpse.nearness == 0)
            return fmt::format(
                "at {} it is beyond the view range of {}", metres(glimpse.distance), metres(*glimpse.viewRange));
        if (!glimpse.inCone)
            return fmt::format("it is {:.0f}° from where the guard faces, outside the cone", glimpse.offAxis);
        if (glimpse.dark)
            return "it is in darkness";
        if (glimpse.pointsReached == 0)
            return glimpse.mostExposure > 0 ? "the map between them is not known, and only open rays count"
                                            : "no ray reaches it";
        return fmt::format("light {:.2f}{}, nearness {:.2f}, exposure {:.2f}", glimpse.light,
            lit.empty() ? "" : " from " + listed(lit), glimpse.nearness, glimpse.exposure);
    }

    std::string explainCountersniper()
    {
        const Meter& meter = m_report.meter;
        const Actor sniper = m_snapshot.actor(m_context, m_report.target);
        const Listening heard = listeningOf(m_snapshot.actor(m_context, m_report.guard), sniper, meter.furtherShots,
            m_snapshot.surroundings(m_context));
        if (!meter.lastKnown)
            return heard.inEarshot ? "it has heard no shot from this position"
                                   : fmt::format("at {} a shot would be out of earshot", metres(heard.distance));
        if (m_altered)
            m_report.meter.gain = heard.gain;
        const double moved = distance(*meter.lastKnown, sniper.position());
        add("base", m_rules.sniper.gain, "points a second");
        add("× nearness", 1 + heard.nearness, metres(heard.distance));
        add("× shots", 1 + m_rules.sniper.repeat * meter.furtherShots,
            counted(meter.furtherShots + 1, "shot") + " from this position");
        add("× alertness", m_snapshot.stats(m_context, m_report.guard).alertness, "");
        add("× perch", heard.perch != nullptr ? *heard.perch->perch : 1,
            heard.perch != nullptr ? heard.perch->id : "in no zone");
        add("× equipment", sniper.loadout().meterFactor, sniper.loadout().meterFactor != 1 ? "the sniper's" : "");
        add("gain", meter.gain,
            fmt::format("until it has moved {} further", metres(m_rules.sniper.resetDistance - moved)), true);
        return fmt::format("{} from {}, {} away", counted(meter.furtherShots + 1, "shot"),
            heard.perch != nullptr ? heard.perch->id : "one position", metres(heard.distance));
    }

    void forecast()
    {
        const Meter& meter = m_report.meter;
        const StealthRules& rules = m_rules.stealth;
        const Clock& clock = m_context.clock();
        const int level = levelOf(meter.state);
        const bool guard = m_report.mind == Mind::Guard;
        if (meter.gain > 0 && level < 3) {
            double seconds = (thresholds()[level] - meter.value) / meter.gain;
            if (guard && level == 2)
                seconds = std::max(seconds, clock.seconds(meter.roused - m_snapshot.tick) + rules.minStretch);
            m_report.next
                = {alertAt(m_report.mind, guard && level == 0 && !below(meter.gain, rules.skipGain) ? 2 : level + 1),
                    seconds};
        } else if (guard && meter.gain == 0 && level > 0 && rules.decay > 0) {
            const double waits = clock.seconds(std::max(0, meter.holdsUntil - 1 - m_snapshot.tick));
            m_report.next = {level == 3 ? Alert::Investigate : Alert::Idle,
                waits + (meter.value - thresholds()[level == 3 ? 1 : 0]) / rules.decay};
        }
    }

    /// Each tick's points go to its lights, by their shares of the light.
    void findSources()
    {
        constexpr double kLongestTraced = 60;
        const auto history = m_history.timeline().meter(m_report.guard, m_report.target);
        const Timed<Meter>* first = latestOf(history, m_snapshot.tick);
        const Tick earliest = m_snapshot.tick - m_context.clock().ticks(kLongestTraced);
        while (first != history.data() && (first - 1)->value.value > 0 && (first - 1)->tick > earliest)
            --first;
        auto& sources = m_report.sources;
        const auto credit = [&](const std::string& name, double points) {
            const auto found = std::ranges::find(sources, name, [](const auto& source) { return source.first; });
            if (std::abs(points) > 1e-6)
                (found != sources.end() ? *found : sources.emplace_back(name, 0)).second += points;
        };
        double value = first != history.data() ? (first - 1)->value.value : 0;
        credit("over a minute ago", value);
        m_history.sweep(first->tick, m_snapshot.tick, [&](const TickState& moment) {
            const Meter& meter = latestOf(history, moment.tick)->value;
            const double change = meter.value - std::exchange(value, meter.value);
            const double seen = std::clamp(change, 0.0, meter.gain * m_context.clock().seconds(1));
            credit(change < 0 ? "lost again" : "a bark", change - seen);
            if (seen <= 0)
                return;
            const Glimpse glimpse = glimpseAt(moment);
            const bool recorded = moment.unitStates[m_report.target].pose.light.has_value();
            double whole = recorded ? 1 : moment.illumination(m_context).ambient;
            const double ambient = whole;
            for (const LampShare& share : glimpse.lamps)
                whole += share.shadow ? 0 : share.light;
            credit(recorded ? "recorded light" : "ambient light", seen * ambient / whole);
            for (const LampShare& share : glimpse.lamps)
                credit(lampId(share), share.shadow ? 0 : seen * share.light / whole);
        });
    }

    const History& m_history;
    const Pairing& m_pair;
    const MatchContext& m_context;
    const Rules& m_rules;
    const TickState& m_snapshot;
    bool m_altered;
    MeterReport m_report;
};

} // namespace

MeterReport meterReportOf(const Pairing& pair, const History& history, bool altered)
{
    return MeterReporter(pair, history, altered).report();
}

} // namespace sightline
