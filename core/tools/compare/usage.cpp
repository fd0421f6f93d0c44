#include "core/tools/compare/usage.h"

#include "core/tools/explain/explain.h"

namespace sightline {
namespace {

/// One check, as the tests below see it. Its rays are cast only if one of them asks.
class Occasion {
public:
    Occasion(const Check& check, const Unit& looker, const Unit& hider)
        : observer(looker)
        , target(hider)
        , state(check.target.state)
        , m_check(check)
    {
    }

    bool anyCover(const auto& test) const
    {
        if (!m_rays)
            m_rays = needsRays(m_check) ? examine(m_check).rays : std::vector<CheckedRay>{};
        return std::ranges::any_of(*m_rays, [&](const CheckedRay& ray) {
            const bool walled = ray.line.blocker && ray.line.blocker->kind != ObstacleKind::FoliageLimit;
            return !walled && std::ranges::any_of(ray.line.foliage, [&](const Cover& cover) {
                return test(cover, m_check.surroundings.map.foliage[cover.crossing.index], ray.line);
            });
        });
    }
    bool anyCover() const
    {
        return anyCover([](const Cover&, const Foliage&, const SightLine&) { return true; });
    }
    bool moves() const { return state.speed > 0 || state.movementPenalty > 0; }
    const Check& check() const { return m_check; }

    const Unit& observer;
    const Unit& target;
    const UnitState& state; ///< The target's.

private:
    const Check& m_check;
    mutable std::optional<std::vector<CheckedRay>> m_rays;
};

bool foliageRuns(std::string_view leaf, const Occasion& at)
{
    if (leaf == "cap")
        return at.check().target.loadout().portableCover > 0 || at.anyCover();
    if (leaf == "near_radius")
        return at.anyCover();
    return at.anyCover([&](const Cover& cover, const Foliage& foliage, const SightLine& line) {
        if (leaf == "max_objects" || leaf == "past_limit")
            return std::ssize(line.foliage) > at.check().surroundings.rules.foliage.maxObjects;
        if (leaf == "firing_loss" || leaf == "when_firing")
            return cover.use == CoverUse::Weakened;
        return leaf == nameOf(foliage.kind) && !foliage.camo && cover.use != CoverUse::NearObserver;
    });
}

bool camouflageRuns(std::string_view leaf, const Occasion& at)
{
    if (leaf == "burning")
        return at.state.burning;
    return !leaf.starts_with("designation") || at.state.designatedBy != kNoUnit;
}

bool firingRuns(std::string_view leaf, const Occasion& at)
{
    const Weapon& weapon = at.target.weapon;
    if (leaf == "autocannon_penalty" && weapon.kind != WeaponKind::Autocannon)
        return false;
    return at.state.firedRecently()
        && (leaf != "magazine_knee" || weapon.magazine >= at.check().surroundings.rules.firing.smallestMagazine);
}

bool classRuns(std::string_view name, std::string_view leaf, const Occasion& at)
{
    const bool observer = nameOf(at.observer.unitClass) == name;
    const bool target = nameOf(at.target.unitClass) == name;
    if (leaf.ends_with("_penalty"))
        return target && at.state.firedRecently() && !at.target.weapon.penalty
            && (at.target.weapon.kind == WeaponKind::Atgm) == (leaf == "atgm_penalty");
    if (leaf == "free_speed")
        return target && at.moves();
    if (leaf.ends_with("view_range"))
        return observer && (leaf == "view_range" || at.observer.assumes("viewRange"));
    if (leaf == "camouflage" || leaf == "typical_camo")
        return target && (leaf == "camouflage" || at.target.assumes("camo"));
    return observer || target;
}

bool equipmentRuns(std::string_view item, std::string_view leaf, const Occasion& at)
{
    const bool forObserver = leaf == "view_range" || leaf == "thermal";
    return leaf != "meter_factor"
        && ((!forObserver && at.target.carries(item))
            || ((forObserver || leaf == "when") && at.observer.carries(item)));
}

bool runsIn(const std::vector<std::string>& key, const Occasion& at, const MatchInfo& info)
{
    const std::string& table = key.front();
    const std::string& leaf = key.back();
    if (table == "foliage")
        return foliageRuns(leaf, at);
    if (table == "camouflage")
        return camouflageRuns(leaf, at);
    if (table == "firing")
        return firingRuns(leaf, at);
    if (table == "movement")
        return leaf == "still_speed" || leaf == "speed_window" || at.moves();
    if (table == "class")
        return classRuns(key[1], leaf, at);
    if (table == "equipment")
        return equipmentRuns(key[1], leaf, at);
    if (table == "world")
        return leaf == "wake_radius" && at.observer.ai;
    if (table == "pve")
        return info.mode == Mode::Pve
            && (key.size() == 2
                || (info.difficulty && nameOf(*info.difficulty) == key[1]
                    && (leaf == "camouflage" ? at.target : at.observer).ai));
    return table == "spotting" && leaf != "highest_view_range";
}

/// Fire control's rules run on the gunners' inputs.
std::optional<std::size_t> gunnerRuns(const std::vector<std::string>& key, const Execution& execution)
{
    const std::string& table = key.front();
    if (table == "grenades")
        return std::ranges::count_if(
            execution.timeline().events(), [](const Event& event) { return event.kind == EventKind::Grenades; });
    if (table != "fcs" && table != "laser" && table != "loading" && table != "ballistics" && table != "round")
        return std::nullopt;
    return std::ranges::count_if(execution.match().inputEvents, [&](const InputEvent& inputEvent) {
        const auto* input = inputEvent.as<GunnerInput>();
        if (input == nullptr)
            return false;
        if (table == "round" && key[1] != nameOf(Round::Apfsds))
            return input->action == GunnerAction::Ammo && nameOf(roundOf(*input)) == key[1];
        if (key[1] == "commander_marks")
            return input->action == GunnerAction::Mark && isCommanders(*input);
        return !key[1].starts_with("thermal_")
            || execution.context().unitStats[input->unit].whenStill.thermal
                + execution.context().unitStats[input->unit].whenMoving.thermal
            > 0;
    });
}

/// Grid sight and meters run on every tick, for every unit that has them, and read some of spotting's keys as well.
std::size_t everyTickRuns(const std::vector<std::string>& key, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const std::string& table = key.front();
    const std::string& leaf = key.back();
    const auto guards = std::ranges::count(context.unitStats, Mind::Guard, &UnitStats::mind);
    const auto listeners = std::ranges::count(context.unitStats, Mind::Countersniper, &UnitStats::mind);
    const std::ptrdiff_t onGrid = context.usesRays() ? 0 : context.unitCount();
    const auto isOfSomeone
        = [&](const Unit& unit) { return table == "class" ? nameOf(unit.unitClass) == key[1] : unit.carries(key[1]); };
    const bool ofUnits
        = ((table == "class" || table == "equipment") && std::ranges::any_of(context.match->units, isOfSomeone)
              && !leaf.ends_with("camouflage") && !leaf.ends_with("_penalty"))
        || (table == "pve" && context.match->info.mode == Mode::Pve) || table == "world" || leaf == "points"
        || leaf == "still_speed" || leaf == "speed_window";
    std::ptrdiff_t units = ofUnits ? guards + listeners + onGrid : 0;
    if (table == "stealth" || table == "foliage" || leaf == "inside_solid" || leaf == "window")
        units = guards + (leaf == "near_share" ? listeners : 0);
    if (table == "sniper")
        units = listeners;
    if (table == "grid" && (leaf != "terrace_step" || context.rules->sight == SightModel::Terrace))
        units = onGrid;
    if (table == "sight")
        units = context.unitCount();
    return static_cast<std::size_t>(units) * (execution.match().end + 1);
}

std::optional<std::size_t> timerRuns(std::string_view key, const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    if (!execution.context().usesRays() && key != "indicator.delay")
        return std::nullopt;
    if (key != "spotting.linger" && key != "spotting.fade" && key != "indicator.delay")
        return std::nullopt;
    return std::ranges::count_if(timeline.events(), [&](const Event& event) {
        if (!event.changesVisibility())
            return false;
        const Visibility before = timeline.visibilityAt(event.team, event.unit, event.tick - 1);
        return key == "indicator.delay" ? event.kind == EventKind::Spotted && !isShown(before)
                                        : before == Visibility::Spotted;
    });
}

} // namespace

std::vector<std::size_t> runsOf(
    const std::vector<std::string>& keys, const Execution& execution, const Progress& progress)
{
    std::vector<std::size_t> runs(keys.size());
    std::vector<std::pair<std::size_t*, std::vector<std::string>>> byChecks;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (const auto started = timerRuns(keys[index], execution))
            runs[index] = *started;
        else if (const auto inputs = gunnerRuns(split(keys[index], "."), execution))
            runs[index] = *inputs;
        else if (runs[index] = everyTickRuns(split(keys[index], "."), execution); runs[index] == 0)
            byChecks.emplace_back(&runs[index], split(keys[index], "."));
    }
    if (byChecks.empty())
        return runs;
    const Match& match = execution.match();
    execution.sweep(0, match.end, [&](const TickState& moment, const Simulation&) {
        report(progress, static_cast<double>(moment.tick) / (match.end + 1));
        for (const DueCheck& due : moment.checks) {
            const Check check = moment.check(execution.context(), due);
            const Occasion occasion(check, match.units[due.observer], match.units[due.target]);
            for (const auto& [count, key] : byChecks)
                *count += runsIn(key, occasion, match.info) ? 1 : 0;
        }
    });
    return runs;
}

} // namespace sightline
