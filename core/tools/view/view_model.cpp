#include "core/tools/view/view_model.h"

namespace sightline {

Selection Selection::of(const Shot& shot, const Execution& execution)
{
    const bool atEnemy = shot.target != kNoUnit && !execution.teamsAt(shot.tick).allied(shot.target, shot.shooter);
    return {
        atEnemy ? shot.target : shot.shooter, atEnemy ? shot.shooter : kNoUnit, {}, ShotKey{shot.tick, shot.shooter}};
}

void ViewModel::inspectGun(Depth depth)
{
    const Timeline& timeline = execution->timeline();
    gunner = selection.observer != kNoUnit ? selection.observer : selection.target;
    if (snapshot.unitStates[gunner].placed)
        gun = gunOf(snapshot, snapshot.fireControl, execution->context(), gunner);
    if (depth == Depth::Whole)
        gunValues = gunValuesAt(execution->context(), snapshot, snapshot.fireControl, gunner);
    if (execution->match().units[gunner].unitClass != UnitClass::Infantry || selection.shot)
        ideal = idealLayOf(*execution, snapshot, gunner, selection.target);
    for (const Shot& earlier : between(timeline.shots(), 0, snapshot.tick))
        flown = earlier.shooter == gunner && !earlier.refused() ? &earlier : flown;
    if (const Shot* selected = selection.shot ? findShot(timeline, *selection.shot) : nullptr) {
        const Clock& clock = execution->match().clock();
        shot = reportOn(*selected, *execution);
        flown = selected->refused() ? nullptr : selected;
        if (selected->gun && depth == Depth::Whole)
            gunHistory = sightline::gunHistory(*execution, gunner, selected->tick - clock.ticks(2), selected->tick);
    }
    if (flown != nullptr)
        shotPath = pathOf(*flown, execution->context());
}

void ViewModel::explainInSandbox()
{
    const UnitIndex target = selection.target;
    UnitIndex looker
        = selection.observer != kNoUnit && !teams().allied(selection.observer, target) ? selection.observer : kNoUnit;
    std::pair<int, double> least{0, kInfinity};
    for (UnitIndex unit = 0, asked = looker; asked == kNoUnit && unit < altered->unitCount(); ++unit) {
        if (teams().allied(unit, target) || !execution->canPair(snapshot, unit, target))
            continue;
        const Pairing pair = Pairing::of(*altered, snapshot, unit, target);
        const std::pair shortfall(-rankOf(leadingSystem(systems, pair.observer.stats).judge(pair)), pair.distance());
        if (shortfall < least) {
            least = shortfall;
            looker = unit;
        }
    }
    if (looker != kNoUnit)
        explanation = explainAltered(*execution, {snapshot.tick, looker, target}, *altered, systems, snapshot);
}

ViewModel::ViewModel(std::shared_ptr<const Execution> given, Tick tick, const Selection& selected,
    const std::optional<Alterations>& sandbox, Depth depth)
    : execution(std::move(given))
    , selection(selected)
    , systems(execution->systems())
    , snapshot(execution->snapshotAt(tick))
{
    if (selection.target != kNoUnit)
        inspectGun(depth);
    if (sandbox && !selection.shot) {
        alterations = *sandbox;
        altered = alterMoment(snapshot, execution->context(), alterations);
        if (altered->match != execution->context().match)
            systems = systemsFor(*altered);
    }
    if (selection.target == kNoUnit || selection.shot)
        return;
    // Units can change sides, and then the question is about the target's enemies of that time.
    const bool ofPair = selection.observer != kNoUnit && !teams().allied(selection.observer, selection.target);
    if (sandbox) {
        explainInSandbox();
    } else if (ofPair) {
        explanation = explain(*execution, {tick, selection.observer, selection.target});
    } else if (const UnitIndex guard = wariestGuard(*execution, snapshot, selection.target); guard != kNoUnit) {
        explanation = explain(*execution, {tick, guard, selection.target});
    } else if (auto exposures = exposuresOf(*execution, selection.target, tick); !exposures.empty()) {
        exposure = std::move(exposures.front());
        explanation = exposure->deciding;
    }
    if (rays() != nullptr)
        ray = selection.ray && *selection.ray < rays()->list.size() ? *selection.ray : rays()->deciding;
    if (depth == Depth::Picture || !explanation)
        return;
    closeUp = closeUpOf(*explanation, context(), ray);
    if (!altered)
        pairValues = pairValuesAt(*execution, snapshot, observer(), selection.target);
    working = workingOf(*explanation, context());
    if (explanation->examination && !sandbox)
        bothWays = sightline::bothWays(*explanation, *execution);
    if (line() != nullptr)
        sideView = sideViewOf(line()->ray, explanation->snapshot.surroundings(context()));
}

void ViewModel::moveOn(double share)
{
    const Match& match = execution->match();
    if (share <= 0 || snapshot.tick >= match.end)
        return;
    const bool current = explanation && explanation->snapshot.tick == snapshot.tick;
    std::vector<Vec3> shifts(match.units.size());
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        UnitState& state = snapshot.unitStates[unit];
        const auto here = match.tracks[unit].poseAt(snapshot.tick);
        const auto next = match.tracks[unit].poseAt(snapshot.tick + 1);
        if (!here || !next || state.pose.position != here->position || state.presence == Presence::Destroyed)
            continue;
        shifts[unit] = (next->position - here->position) * share;
        state.pose.position = state.pose.position + shifts[unit];
        state.pose.hull.yaw += turnBetween(here->hull.yaw, next->hull.yaw) * share;
        if (current)
            explanation->snapshot.unitStates[unit].pose = state.pose;
    }
    if (!current)
        return;
    for (ExplainedRay& checked : explanation->rays.list) {
        Segment& ends = checked.line.ray;
        ends = {ends.from + shifts[explanation->question.observer], ends.to + shifts[explanation->question.target]};
    }
}

void ViewModel::compareWith(std::shared_ptr<const Execution> b)
{
    sideB = std::make_shared<const ViewModel>(std::move(b), snapshot.tick, selection);
    // Asked about a whole team, each side has its own deciding check. The one that sees has more to tell.
    const bool onlyBSees = exposure && !isShown(exposure->visibility) && isShown(sideB->exposure->visibility);
    if (const std::optional<Explanation>& leading = onlyBSees ? sideB->explanation : explanation) {
        contrasted = leading->question;
        contrast = contrastOf(explain(*execution, *contrasted), explain(*sideB->execution, *contrasted));
    }
}

Headline ViewModel::headline() const
{
    if (selection.shot && !shot)
        return {"NO SUCH SHOT"};
    if (shot) {
        std::string word = upperAscii(nameOf(shot->outcome));
        std::ranges::replace(word, '-', ' ');
        return {word,
            shot->outcome == ShotOutcome::Hit           ? Tone::Open
                : shot->outcome == ShotOutcome::Unknown ? Tone::Uncertain
                : shot->outcome == ShotOutcome::Refused ? Tone::Covered
                                                        : Tone::Spotted,
            shot->summary};
    }
    if (exposure) {
        const Visibility visibility = exposure->known ? exposure->visibility : Visibility::Unknown;
        return {upperAscii(nameOf(visibility)),
            isShown(visibility)                     ? Tone::Spotted
                : visibility == Visibility::Unknown ? Tone::Uncertain
                                                    : Tone::Open,
            exposure->summary};
    }
    Headline result = explanation ? explanation->headline : Headline{};
    if (!alterations.empty())
        result.sentence.insert(0, "With the changes: ");
    return result;
}

Visibility ViewModel::exposureOf(UnitIndex unit) const
{
    // The timeline knows nothing of the sandbox.
    if (!alterations.empty() && explanation && unit == explanation->question.target)
        return !explanation->spotted ? Visibility::Unknown
            : *explanation->spotted  ? Visibility::Spotted
                                     : Visibility::Hidden;
    Visibility most = Visibility::Hidden;
    for (TeamIndex team = 0; team < context().teamCount(); ++team) {
        const Visibility visibility = execution->timeline().visibilityAt(team, unit, snapshot.tick);
        if (visibility != Visibility::Hidden && (most == Visibility::Hidden || visibility < most))
            most = visibility;
    }
    return most;
}

Visibility ViewModel::knownTo(TeamIndex team, UnitIndex unit) const
{
    const bool known
        = team == kNoTeam || team == teams().ofUnit[unit] || snapshot.unitStates[unit].presence == Presence::Destroyed;
    return known ? Visibility::Spotted : execution->timeline().visibilityAt(team, unit, snapshot.tick);
}

Markers ViewModel::sceneMarkers(TeamIndex team, const Vec3& focus, bool hasSurvey) const
{
    SceneQuery scene{context(), snapshot, execution->timeline(), selection.shot ? kNoUnit : selection.target,
        observer(), {}, focus, hasSurvey};
    for (UnitIndex unit = 0; unit < context().unitCount(); ++unit) {
        if (snapshot.unitStates[unit].canBeChecked() && isShown(knownTo(team, unit)))
            scene.shown.push_back(unit);
    }
    Markers markers;
    for (const auto& system : systems)
        system->markScene(scene, markers);
    return markers;
}

bool isCloseRange(const Execution& execution)
{
    return std::ranges::any_of(execution.systems(), [](const auto& system) { return system->traits().closeRange; });
}

} // namespace sightline
