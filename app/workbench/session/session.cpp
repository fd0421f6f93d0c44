#include "app/workbench/session/session.h"

#include "app/scene/theme.h"
#include "core/foundation/inputs.h"

namespace sightline {

Session::Session(int threads)
    : m_threads(threads)
{
    protectInputs();
    // Until every panel has taken a new match, what one of them sets must not reach another that still has the old.
    connect(this, &Session::opened, this, [this] { blockSignals(true); });
    for (const Worker* worker : {&m_inspector, &m_auditor, &m_sweeper, &m_saver, &m_stager})
        connect(worker, &Worker::failed, this, &Session::failed);
    connect(&m_loader, &Worker::failed, this, [this](const QString& message) {
        if (m_growing && m_opening)
            Q_EMIT waiting(message);
        else if (m_unasked && m_opening)
            Q_EMIT warned("The last good map stays. " + message);
        else
            Q_EMIT failed(message);
    });
    connect(&m_loader, &Worker::busyChanged, this, [this](bool busy) { m_opening = m_opening && busy; });
    connect(&m_notebook, &Notebook::rejected, this, &Session::failed);
    connect(this, &Session::selectionChanged, this, &Session::findChances);
    connect(this, &Session::viewModelChanged, this,
        [this] { m_surveying.setViewModel(m_viewModel, m_knownTo, m_shownSceneries); });
    connect(&m_sandbox, &Sandbox::edited, this, [this] {
        const bool lacksRoom = std::ranges::any_of(m_sandbox.room(),
            [&](const Unit& unit) { return std::ranges::count(match().units, unit.id, &Unit::id) == 0; });
        isScene() || lacksRoom ? restage() : inspect();
    });
    connect(&m_sideB, &SideB::roomNeeded, &m_sandbox, &Sandbox::makeRoomFor);
    connect(&m_surveying, &Surveying::failed, this, &Session::warned);
    connect(&m_sideB, &SideB::executed, this, [this] {
        m_surveying.setHeatMap(m_sideB.heatMap());
        m_framingWanted = m_framingWanted
            || (!m_viewModel->sideB && m_selection.target != kNoUnit && std::exchange(m_justOpened, false));
        inspect();
    });
}

void Session::open(const Source& source, const QuestionOptions& question, const Against& against)
{
    const auto goOn = [this, opening = Opening{source, question, against}] { load(opening); };
    if (m_sandbox.isUnsaved())
        Q_EMIT editsAtStake(goOn);
    else
        goOn();
}

void Session::reopen(const Source& source, bool unasked)
{
    load({source, std::nullopt, {}, m_viewModel, m_sandbox.room(), m_sandbox.edits(), unasked});
}

void Session::load(const Opening& opening)
{
    m_loader.cancel();
    m_loader.submit([this, opening](const Progress& progress) -> std::function<void()> {
        return [this, opening, result = openMatch(opening, m_threads, progress)] { adopt(opening, result); };
    });
    m_opening = true;
    m_unasked = opening.unasked;
}

void Session::adopt(const Opening& opening, const Opened& result)
{
    m_inspector.cancel();
    const auto lastAudit = std::exchange(m_audit, nullptr); // Panels point into it until they have heard.
    m_chances = {};
    if (result.asRead) {
        m_stager.cancel();
        m_asRead = result.asRead;
        // A log that is read on does not name its maps again.
        if (!std::exchange(m_readOn, opening.source.growing != nullptr) || !m_readOn || result.fresh)
            m_mapFiles.clear();
        std::ranges::copy_if(result.mapFiles, std::back_inserter(m_mapFiles),
            [&](const Path& file) { return std::ranges::count(m_mapFiles, file) == 0; });
    }
    if (opening.question)
        m_sandbox.reset(isScene());
    m_shownSceneries = {result.scenery, result.scenery};
    m_shownEdits = isScene() ? opening.edits.ofTheMap() : Alterations{};
    m_source = opening.source;
    m_source.growing.reset();
    m_startingView = result.view;
    m_execution = result.execution;
    m_scenery = result.scenery;
    m_viewModel = result.viewModel;
    m_playhead = result.fresh ? m_viewModel->snapshot.tick : std::min(m_playhead, match().end);
    if (result.fresh) {
        m_selection = m_viewModel->selection;
        m_knownTo = kNoTeam;
        m_trail = {};
    }
    // It may have been read before a unit was placed, or have fewer units than it had.
    const auto isGone = [&](UnitIndex unit) { return unit != kNoUnit && unit >= context().unitCount(); };
    if (isGone(m_selection.target) || isGone(m_selection.observer))
        m_selection = m_viewModel->selection;
    if (m_knownTo != kNoTeam && m_knownTo >= context().declaredTeams()->count())
        m_knownTo = kNoTeam;
    startAudit();
    m_sideB.setSideA(m_execution, m_source, opening.against);
    if (m_playhead != m_viewModel->snapshot.tick || m_selection != m_viewModel->selection || isAltering())
        inspect(); // The user has moved on meanwhile, or has more to lay over it.
    if (result.asRead && !opening.question
        && (opening.edits != m_sandbox.edits() || opening.room.size() != m_sandbox.room().size()))
        restage();
    m_justOpened = result.fresh && m_sideB.choice().given();
    Q_EMIT opened(result.fresh);
    blockSignals(false);
    m_surveying.setHeatMap(nullptr);
    if (result.asRead)
        m_notebook.open(m_source.file);
    if (result.fresh)
        m_surveying.forget();
    Q_EMIT selectionChanged();
    Q_EMIT playheadMoved();
    Q_EMIT viewModelChanged();
    for (const std::string& warning : result.warnings)
        Q_EMIT warned(qs(warning));
    if (result.survey)
        m_surveying.setKind(*result.survey);
    if (result.fresh && m_selection.target != kNoUnit)
        Q_EMIT framingRequested();
}

void Session::startAudit()
{
    m_auditor.cancel();
    m_auditor.submit([this, execution = m_execution](const Progress& progress) -> std::function<void()> {
        // One thread, so that scrubbing keeps the others.
        return [this, result = std::make_shared<const Audit>(sightline::audit(*execution, {1, progress}))] {
            m_audit = result;
            Q_EMIT audited();
        };
    });
}

void Session::findChances()
{
    const UnitIndex target = m_selection.target;
    const UnitIndex observer = m_selection.shot ? kNoUnit : m_selection.observer;
    if (observer == m_chances.observer && target == m_chances.target)
        return;
    m_sweeper.cancel();
    m_chances = {observer, target};
    Q_EMIT chancesChanged();
    if (observer == kNoUnit)
        return;
    m_sweeper.submit(
        [this, execution = m_execution, pair = m_selection](const Progress& progress) -> std::function<void()> {
            return [this, missed = missedChances(*execution, pair.observer, pair.target, progress)] {
                m_chances.missed = missed;
                Q_EMIT chancesChanged();
            };
        });
}

void Session::inspect()
{
    const auto sandbox = isAltering() ? std::optional(m_sandbox.edits()) : std::nullopt;
    const Alterations ofTheMap = isScene() ? m_shownEdits : sandbox.value_or(Alterations{}).ofTheMap();
    // A scenery is kept for as long as only units move, and with it all that has been drawn of it.
    const auto kept = ofTheMap == m_shownEdits ? m_shownSceneries[0] : ofTheMap.empty() ? m_scenery : nullptr;
    m_inspector.submit(
        [=, this, execution = m_execution, tick = m_playhead, selection = m_selection, b = m_sideB.execution(),
            original = m_scenery, ofB = m_shownSceneries[1]](const Progress&) -> std::function<void()> {
            const auto viewModel = std::make_shared<ViewModel>(execution, tick, selection, sandbox);
            std::array sceneries{kept ? kept : Scenery::of(viewModel->context(), original), original};
            if (b) {
                viewModel->compareWith(b);
                sceneries[1] = &ofB->world() == b->context().world.get() ? ofB
                    : b->context().world == execution->context().world   ? original
                                                                         : Scenery::of(b->context(), original);
            }
            return [this, viewModel, sceneries, ofTheMap] {
                m_viewModel = viewModel;
                m_shownSceneries = sceneries;
                m_shownEdits = ofTheMap;
                Q_EMIT viewModelChanged();
                if (viewModel->selection == m_selection && std::exchange(m_framingWanted, false))
                    Q_EMIT framingRequested();
            };
        });
}

void Session::seek(Tick tick)
{
    if (!isOpen() || std::clamp(tick, 0, match().end) == m_playhead)
        return;
    if (std::abs(tick - m_playhead) > match().clock().ticks(1))
        m_trail.leave(place(), false);
    m_playhead = std::clamp(tick, 0, match().end);
    inspect();
    Q_EMIT playheadMoved();
}

void Session::select(Selection selection)
{
    if (!isOpen())
        return;
    if (selection.target == kNoUnit
        || (selection.observer != kNoUnit
            && m_execution->teamsAt(m_playhead).allied(selection.observer, selection.target)))
        selection.observer = kNoUnit;
    if (selection.shot && !isScene())
        m_sandbox.setOn(false);
    if (std::tie(selection.target, selection.observer, selection.shot)
        != std::tie(m_selection.target, m_selection.observer, m_selection.shot))
        m_trail.leave(place(), false);
    if (std::exchange(m_selection, selection) == selection)
        return;
    inspect();
    Q_EMIT selectionChanged();
}

void Session::pick(UnitIndex unit, bool asObserver)
{
    if (asObserver && m_selection.target != kNoUnit)
        select({m_selection.target, unit});
    else
        select({unit});
}

void Session::show(const Question& question)
{
    m_trail.leave(place(), true);
    seek(question.tick);
    select({question.target, question.observer});
    requestFraming();
}

void Session::showShot(const ShotKey& key)
{
    const Shot* shot = findShot(m_execution->timeline(), key);
    if (shot == nullptr && m_sideB.execution())
        shot = findShot(m_sideB.execution()->timeline(), key);
    if (shot == nullptr)
        return show({key.tick, kNoUnit, key.shooter});
    m_trail.leave(place(), true);
    seek(key.tick);
    select(Selection::of(*shot, *m_execution));
    requestFraming();
}

void Session::goTo(const Place& place)
{
    const Trail trail = m_trail;
    m_framingWanted = false;
    seek(place.tick);
    select(place.selection);
    m_trail = trail;
    if (place.viewpoint.eye != place.viewpoint.focus)
        Q_EMIT viewpointRequested(place.viewpoint);
}

void Session::seekVerdict(int way)
{
    const Question from{m_playhead, m_selection.observer, m_selection.target};
    if (from.target == kNoUnit)
        return;
    m_seeker.cancel();
    m_seeker.submit([this, execution = m_execution, from, way](const Progress& progress) -> std::function<void()> {
        return [this, execution, from, found = changeOfVerdict(*execution, from, way, progress)] {
            if (found && execution == m_execution
                && from == Question{m_playhead, m_selection.observer, m_selection.target})
                seek(*found);
        };
    });
}

void Session::showObject(const Bounds& bounds)
{
    m_trail.leave(place(), true);
    Q_EMIT objectRequested(bounds);
}

void Session::retrace(int way)
{
    if (const auto there = m_trail.step(way, place()))
        goTo(*there);
}

void Session::showNote(const Note& note)
{
    m_notebook.select(note);
    if (const auto& view = note.view) {
        Selection selection{unitOf({view->target}, match()), unitOf({view->observer}, match())};
        if (view->shot && selection.target != kNoUnit)
            selection.shot = ShotKey{match().clock().ticks(*view->shot),
                selection.observer != kNoUnit ? selection.observer : selection.target};
        m_trail.leave(place(), true);
        return goTo({match().clock().ticks(note.from), selection, {view->eye, view->focus}});
    }
    if (!note.showsAt(m_playhead, match().clock()))
        seek(match().clock().ticks(note.from));
    if (note.kind == NoteKind::Camera)
        Q_EMIT viewpointRequested({note.eye, note.at.point});
}

void Session::swapRoles()
{
    const UnitIndex observer = m_selection.observer != kNoUnit ? m_selection.observer : m_viewModel->observer();
    if (observer != kNoUnit)
        show({m_playhead, m_selection.target, observer});
}

Note Session::noteAtPlayhead(NoteKind kind) const
{
    const Clock& clock = match().clock();
    const double now = clock.seconds(m_playhead);
    const double length = !lasts(kind) ? 0 : kind == NoteKind::Slow ? 1 : kind == NoteKind::Range ? 10 : 4;
    Note note{kind, now, std::min(now + length, clock.seconds(match().end))};
    const auto id = [&](UnitIndex unit) { return unit == kNoUnit ? "" : match().units[unit].id; };
    if (kind == NoteKind::Bookmark)
        note.view = {id(m_selection.target), id(m_selection.observer),
            m_selection.shot ? std::optional(clock.seconds(m_selection.shot->tick)) : std::nullopt,
            m_notebook.viewpoint().eye, m_notebook.viewpoint().focus};
    return note;
}

void Session::requestFraming()
{
    if (!isOpen())
        return;
    m_framingWanted = true;
    m_inspector.cancel();
    inspect();
}

void Session::setOverlays(const Overlays& overlays)
{
    m_overlays = overlays;
    if (isOpen())
        Q_EMIT viewModelChanged();
}

void Session::setKnownTo(TeamIndex team)
{
    if (std::exchange(m_knownTo, team) != team && isOpen())
        Q_EMIT viewModelChanged();
}

} // namespace sightline
