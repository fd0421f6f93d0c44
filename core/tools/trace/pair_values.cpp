#include "core/tools/trace/pair_values.h"

#include "core/engine/system_list.h"
#include "core/tools/explain/explain.h"
#include "core/world/words/json_values.h"

namespace sightline {

namespace {

std::optional<bool> spottedOn(const Execution& execution, const TickState& now, UnitIndex observer, UnitIndex target)
{
    const auto is = [&](UnitIndex unit, Presence presence) { return now.unitStates[unit].presence == presence; };
    if (now.teams->allied(observer, target))
        return std::nullopt;
    if (!execution.canPair(now, observer, target))
        return is(observer, Presence::Destroyed) || is(target, Presence::Destroyed) ? std::optional(false)
                                                                                    : std::nullopt;
    if (is(observer, Presence::Asleep))
        return false;
    const Outcome outcome = execution.verdictOn(Pairing::of(
        execution.context(), now, observer, target, execution.timeline().turnAt(observer, target, now.tick)));
    return outcome == Outcome::Unknown ? std::nullopt : std::optional(outcome == Outcome::Passed);
}

/// A system with no spotting distance of its own sees as far as the view range, if it reads that.
void addViewRange(PairValues& values, const Execution& execution, const Pairing& pair)
{
    const SightSystem& system = leadingSystem(execution.systems(), pair.observer.stats);
    if (values.plotted(Plot::Limit) != nullptr || !overlap(system.traits().reads, Affects::ViewRange)
        || !pair.observer.stats.viewRange || std::ranges::count(values.figures, "viewRange", &Figure::name) > 0)
        return;
    const Actor observer
        = system.traits().heedsModifiers ? modificationsOf(pair).sure.of(pair).observer : pair.observer;
    values.figures.push_back({"viewRange", observer.viewRangeFrom(*observer.stats.viewRange), 0, Plot::Limit});
}

std::vector<Tick> changesOfExposure(const Execution& execution, UnitIndex target)
{
    const Timeline& timeline = execution.timeline();
    const auto stateAt
        = [&](Tick tick) { return std::pair(timeline.isShownAt(target, tick), timeline.isHiddenAt(target, tick)); };
    std::vector<Tick> changes;
    for (const Event& event : timeline.events()) {
        if (event.unit == target && event.changesVisibility() && stateAt(event.tick) != stateAt(event.tick - 1))
            changes.push_back(event.tick);
    }
    return changes;
}

std::vector<Tick> changesWithin(const Execution& execution, const Question& pair, Tick first, Tick last)
{
    std::vector<Tick> changes;
    std::optional<bool> before;
    execution.sweep(first - 1, last, [&](const TickState& now) {
        const std::optional<bool> spotted = spottedOn(execution, now, pair.observer, pair.target);
        if (std::exchange(before, spotted) != spotted && now.tick >= first)
            changes.push_back(now.tick);
    });
    return changes;
}

} // namespace

const Figure* PairValues::plotted(Plot plot) const
{
    const auto found = std::ranges::find(figures, plot, &Figure::plot);
    return found == figures.end() ? nullptr : &*found;
}

PairValues pairValuesAt(const Execution& execution, const TickState& now, UnitIndex observer, UnitIndex target)
{
    const MatchContext& context = execution.context();
    PairValues values{now.tick, spottedOn(execution, now, observer, target)};
    if (now.teams->allied(observer, target))
        return values;
    if (meterScaleOf(now.stats(context, observer), execution.rules()))
        values.meter = execution.timeline().meterAt(observer, target, now.tick);
    if (auto examination = examineAt(execution, now, observer, target)) {
        values.distance = examination->distance;
        values.blocked = examination->blocked;
        values.figures = std::move(examination->figures);
        addViewRange(values, execution, Pairing::of(context, now, observer, target));
    }
    return values;
}

std::vector<PairValues> pairValuesOver(const Execution& execution, UnitIndex observer, UnitIndex target,
    const TickRange& range, Tick stride, const Progress& progress)
{
    std::vector<PairValues> all;
    execution.sweep(range.first, range.last, [&](const TickState& now) {
        report(progress, static_cast<double>(now.tick - range.first) / (range.last - range.first + 1));
        if (now.tick % stride == 0)
            all.push_back(pairValuesAt(execution, now, observer, target));
    });
    return all;
}

std::optional<Tick> changeOfVerdict(const Execution& execution, const Question& from, int way, const Progress& progress)
{
    constexpr Tick kAtOnce = 600; // A change is usually near, and each stretch costs a seek.
    const auto nearestOf = [&](std::vector<Tick> changes) {
        std::erase_if(changes, [&](Tick tick) { return (tick - from.tick) * way <= 0; });
        return changes.empty() ? std::nullopt : std::optional(way > 0 ? changes.front() : changes.back());
    };
    if (from.observer == kNoUnit)
        return nearestOf(changesOfExposure(execution, from.target));
    const Tick end = execution.match().end;
    for (Tick near = from.tick + way; near >= 1 && near <= end; near += way * kAtOnce) {
        report(progress, static_cast<double>(std::abs(near - from.tick)) / end);
        const Tick far = std::clamp(near + way * kAtOnce, 1, end);
        if (const auto found = nearestOf(changesWithin(execution, from, std::min(near, far), std::max(near, far))))
            return found;
    }
    return std::nullopt;
}

Json toJson(const PairValues& values, const Clock& clock)
{
    Json json{{"t", clock.seconds(values.tick)}, {"tick", values.tick},
        {"spotted", values.spotted ? Json(*values.spotted) : Json()}, {"distance", orNull(values.distance)}};
    if (values.meter)
        json.update({{"meter", values.meter->value}, {"state", values.meter->stateName()}});
    for (const auto& [name, value, tolerance, plot] : values.figures) {
        // A studio is free to give a term the name of one of our fields.
        const bool isTaken = name != "distance" && json.contains(name);
        json.emplace((isTaken ? "term." : "") + std::string(name), orNull(value));
    }
    json.emplace("spottingDistance", nullptr);
    return json;
}

} // namespace sightline
