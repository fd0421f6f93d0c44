#include "app/workbench/session/session.h"

#include "core/integration/validate.h"

namespace sightline {
namespace {

/// Without a time, the target's first spot; without a target, the first moment at which anyone is there.
Question startingPoint(const Execution& execution, const QuestionOptions& asked)
{
    const Match& match = execution.match();
    Question question{asked.at.empty() ? kNever : match.parseTime(asked.at),
        asked.observer.empty() ? kNoUnit : match.findUnit(asked.observer),
        asked.target.empty() ? kNoUnit : match.findUnit(asked.target)};
    if (question.tick == kNever && question.target == kNoUnit && !match.expectations.empty()) {
        const Expectation& pinned = match.expectations.front();
        return {pinned.tick, pinned.observer, pinned.target};
    }
    if (question.tick == kNever && question.target != kNoUnit) {
        for (const Episode& episode : episodesOf(execution, question.target)) {
            if (episode.from >= match.info.opensAt)
                question.tick = std::min(question.tick, episode.from);
        }
    }
    for (UnitIndex unit = 0; unit < match.units.size() && asked.at.empty() && question.target == kNoUnit; ++unit) {
        if (const auto presence = execution.timeline().presence(unit); !presence.empty())
            question.tick = std::min(question.tick, presence.front().tick);
    }
    if (asked.at.empty())
        question.tick = std::max(match.info.opensAt, question.tick == kNever ? 0 : question.tick);
    return question.observer != kNoUnit ? withinSlack(question, execution) : question;
}

/// Whether every unit of the earlier match has kept its place, so that a selection still holds.
bool continues(const Match& later, const Match& earlier)
{
    const auto same = [](const Unit& a, const Unit& b) { return a.id == b.id && a.team == b.team; };
    return std::ranges::mismatch(earlier.units, later.units, same).in1 == earlier.units.end();
}

std::shared_ptr<const Insight> firstInsight(
    const std::shared_ptr<const Execution>& execution, const std::optional<QuestionOptions>& asked)
{
    const Question start = asked ? startingPoint(*execution, *asked) : Question{};
    if (!asked || asked->shooter.empty())
        return std::make_shared<const Insight>(execution, start.tick, Selection{start.target, start.observer});
    const Shot& shot = nearestShot(*execution, execution->match().findUnit(asked->shooter), start.tick);
    return std::make_shared<const Insight>(
        execution, asked->at.empty() ? shot.tick : start.tick, Selection::of(shot, execution->stage().teams));
}

} // namespace

Session::Session(int threads)
    : m_threads(threads)
{
    // Until every panel has taken a new match, what one of them sets must not reach another that still has the old.
    connect(this, &Session::opened, this, [this] { blockSignals(true); });
    for (const Worker* worker : {&m_inspector, &m_auditor, &m_sweeper})
        connect(worker, &Worker::failed, this, &Session::failed);
    connect(&m_loader, &Worker::failed, this, [this](const QString& message) {
        if (m_growing && m_opening)
            Q_EMIT waiting(message);
        else
            Q_EMIT failed(message);
    });
    connect(&m_loader, &Worker::busyChanged, this, [this](bool busy) { m_opening = m_opening && busy; });
    connect(&m_notebook, &Notebook::rejected, this, &Session::failed);
    connect(this, &Session::selectionChanged, this, &Session::findChances);
    connect(this, &Session::insightChanged, this, [this] { m_surveying.setInsight(m_insight, m_knownTo); });
    connect(&m_sideB, &SideB::executed, this, [this] {
        m_sandbox.reset();
        m_framingWanted = m_framingWanted
            || (!m_insight->sideB && m_selection.target != kNoUnit && std::exchange(m_justOpened, false));
        inspect();
    });
}

void Session::open(const Source& source, const QuestionOptions& question, const Against& against)
{
    load(source, question, against);
}

void Session::reopen(const Source& source)
{
    load(source, std::nullopt);
}

void Session::load(const Source& source, const std::optional<QuestionOptions>& question, const Against& against)
{
    m_loader.cancel();
    m_loader.submit(
        [this, source, question, against, threads = m_threads](const Progress& progress) -> std::function<void()> {
            const auto [match, rules] = sightline::load(source, stageOf(progress, 0, 0.3));
            against.appliedTo(*rules); // A mistake in B is refused like one in A.
            const auto execution = std::make_shared<const Execution>(
                Stage(match, rules), RunOptions{threads, stageOf(progress, 0.3, 0.95), Purpose::Browsing});
            const auto scenery = std::make_shared<const Scenery>(execution->stage());
            const auto insight = firstInsight(execution, question);
            const Problems problems = validate(*match, *execution->stage().world);
            const auto survey = question && !question->overlay.empty()
                ? std::optional(parseName<SurveyKind>(question->overlay, "--overlay"))
                : std::nullopt;
            const auto view = question && !question->view.empty()
                ? std::optional(parseName<CameraMode>(question->view, "--view"))
                : std::nullopt;
            return [this, source, against, execution, scenery, insight, problems, view, survey,
                       asked = question.has_value()] {
                const bool fresh = asked || !isOpen() || !continues(execution->match(), this->match());
                m_problems = problems;
                m_inspector.cancel();
                const auto lastAudit = std::exchange(m_audit, nullptr); // Panels point into it until they have heard.
                m_chances = {};
                m_sandbox.reset();
                m_source = source;
                m_startingView = view;
                m_execution = execution;
                m_scenery = scenery;
                m_insight = insight;
                if (fresh) {
                    m_playhead = insight->snapshot.tick;
                    m_selection = insight->selection;
                    m_knownTo = kNoTeam;
                } else {
                    m_playhead = std::min(m_playhead, execution->match().end);
                    m_insight = std::make_shared<const Insight>(execution, m_playhead, m_selection);
                }
                startAudit();
                m_sideB.setSideA(execution, against);
                m_justOpened = fresh && m_sideB.choice().given();
                Q_EMIT opened(fresh);
                blockSignals(false);
                m_notebook.open(source.file);
                Q_EMIT selectionChanged();
                Q_EMIT playheadMoved();
                Q_EMIT insightChanged();
                if (survey)
                    m_surveying.setKind(*survey);
                if (fresh && m_selection.target != kNoUnit)
                    Q_EMIT framingRequested();
            };
        });
    m_opening = true;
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

void Session::setSandbox(const std::optional<Alterations>& sandbox)
{
    if (sandbox && !m_sandbox) {
        if (!isOpen() || !m_insight->explanation)
            return;
        const Question question = m_insight->explanation->question;
        seek(question.tick);
        select({question.target, question.observer});
    }
    m_sandbox = sandbox;
    inspect();
}

Alterations::Move Session::moveOf(const Movable& thing) const
{
    const auto& moves = thing.foliage ? m_sandbox->foliage : m_sandbox->units;
    return moves.contains(thing.index) ? moves.at(thing.index) : Alterations::Move{};
}

void Session::move(const Movable& thing, const Alterations::Move& move)
{
    auto& moves = thing.foliage ? m_sandbox->foliage : m_sandbox->units;
    moves[thing.index] = move;
    if (move == Alterations::Move{})
        moves.erase(thing.index);
    inspect();
    Q_EMIT moved(thing);
}

void Session::inspect()
{
    m_inspector.submit([this, execution = m_execution, tick = m_playhead, selection = m_selection, sandbox = m_sandbox,
                           b = m_sideB.execution()](const Progress&) -> std::function<void()> {
        const auto insight = std::make_shared<Insight>(execution, tick, selection, sandbox);
        if (b)
            insight->compareWith(b);
        return [this, insight] {
            m_insight = insight;
            Q_EMIT insightChanged();
            if (insight->selection == m_selection && std::exchange(m_framingWanted, false))
                Q_EMIT framingRequested();
        };
    });
}

void Session::seek(Tick tick)
{
    if (!isOpen() || std::clamp(tick, 0, match().end) == m_playhead)
        return;
    m_playhead = std::clamp(tick, 0, match().end);
    inspect();
    Q_EMIT playheadMoved();
}

void Session::select(Selection selection)
{
    if (!isOpen())
        return;
    if (selection.target == kNoUnit
        || (selection.observer != kNoUnit && stage().teams.allied(selection.observer, selection.target)))
        selection.observer = kNoUnit;
    if (selection.observer == kNoUnit || selection.shot)
        m_sandbox.reset();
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
    seek(key.tick);
    select(Selection::of(*shot, stage().teams));
    requestFraming();
}

void Session::showNote(const Note& note)
{
    m_notebook.select(note);
    if (!note.showsAt(m_playhead, match().clock()))
        seek(match().clock().ticks(note.from));
    if (note.kind == NoteKind::Camera)
        Q_EMIT viewpointRequested({note.eye, note.at.point});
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
        Q_EMIT insightChanged();
}

void Session::setKnownTo(TeamIndex team)
{
    if (std::exchange(m_knownTo, team) != team && isOpen())
        Q_EMIT insightChanged();
}

} // namespace sightline
