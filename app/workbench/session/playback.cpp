#include "app/workbench/session/playback.h"

namespace sightline {
namespace {

/// Keeps the nearest of the ticks that it is offered on one side of the playhead.
struct NearestTick {
    Tick from = 0;
    int way = 1;
    std::optional<Tick> found = {};

    void offer(Tick tick)
    {
        if ((tick - from) * way > 0 && (!found || (tick - *found) * way < 0))
            found = tick;
    }
};

} // namespace

Playback::Playback(Session& session)
    : m_session(session)
{
    m_timer.setInterval(16);
    connect(&m_timer, &QTimer::timeout, this, [this] { advance(static_cast<double>(m_clock.restart()) / 1000); });
    connect(&session, &Session::opened, this, [this](bool fresh) {
        if (fresh) {
            setLoop(std::nullopt);
            play(0);
        }
    });
}

void Playback::play(int direction)
{
    m_direction = m_session.isOpen() ? direction : 0;
    m_owed = 0;
    m_paced.reset();
    if (m_direction == 0) {
        m_timer.stop();
    } else {
        const Tick end = m_session.match().end;
        if (!m_loop && m_session.playhead() == (direction > 0 ? end : 0))
            m_session.seek(direction > 0 ? 0 : end);
        m_clock.start();
        m_timer.start();
    }
    Q_EMIT changed();
}

/// How many ticks so much real time plays, slowed and held as the notes say.
double Playback::pacedTicks(double seconds)
{
    const Clock& clock = m_session.match().clock();
    const Notebook& notebook = m_session.notebook();
    if (m_direction < 0 || !notebook.followed() || notebook.notes().empty())
        return seconds * clock.tickRate;
    const Tick now = m_session.playhead();
    const Pace pace(0, clock.seconds(m_session.match().end) + 1, notebook.notes());
    const double time
        = (m_paced && m_paced->first == now ? m_paced->second : pace.clipTimeOf(clock.seconds(now))) + seconds;
    m_paced = {std::max(now, clock.ticks(pace.at(time).seconds)), time};
    return m_paced->first - now;
}

void Playback::advance(double seconds)
{
    m_owed += pacedTicks(seconds * speed());
    const auto whole = static_cast<Tick>(m_owed);
    m_owed -= whole;
    Tick tick = m_session.playhead() + whole * m_direction;
    if (m_loop) {
        const Tick length = m_loop->last - m_loop->first + 1;
        const bool inside = m_session.playhead() >= m_loop->first && m_session.playhead() <= m_loop->last;
        tick = inside ? m_loop->first + ((tick - m_loop->first) % length + length) % length : m_loop->first;
    }
    m_session.seek(tick);
    if (tick != m_session.playhead())
        play(0);
}

void Playback::setSpeedIndex(int index)
{
    m_speed = std::clamp(index, 0, static_cast<int>(kSpeeds.size()) - 1);
    Q_EMIT changed();
}

void Playback::setLoop(const std::optional<Loop>& loop)
{
    m_loop = loop && loop->first < loop->last ? loop : std::nullopt;
    Q_EMIT changed();
}

void Playback::goTo(std::optional<Tick> tick)
{
    play(0);
    if (tick)
        m_session.seek(*tick);
}

void Playback::stepTicks(Tick ticks)
{
    goTo(m_session.playhead() + ticks);
}

void Playback::stepCheck(int way)
{
    const Selection& selection = m_session.selection();
    const auto selects = [](UnitIndex selected, UnitIndex unit) { return selected == kNoUnit || selected == unit; };
    NearestTick nearest{m_session.playhead(), way};
    for (UnitIndex observer = 0; observer < m_session.context().unitCount(); ++observer) {
        for (UnitIndex target = 0; target < m_session.context().unitCount(); ++target) {
            if (!selects(selection.observer, observer) || !selects(selection.target, target))
                continue;
            const Timeline& timeline = m_session.execution().timeline();
            const Tick reach = m_session.match().clock().ticks(m_session.execution().rules().longestInterval()) + 1;
            for (const Timed<Outcome>& check :
                timeline.allChecks(observer, target, nearest.from - reach, nearest.from + reach))
                nearest.offer(check.tick);
            const auto checks = timeline.checks(observer, target);
            if (const auto* before = latestOf(checks, nearest.from - 1))
                nearest.offer(before->tick);
            if (const auto after = std::ranges::upper_bound(checks, nearest.from, {}, &Timed<Outcome>::tick);
                after != checks.end())
                nearest.offer(after->tick);
        }
    }
    goTo(nearest.found);
}

void Playback::stepVerdict(int way)
{
    play(0);
    m_session.seekVerdict(way);
}

/// Several can be of one moment, so from the selected one it goes by their order.
void Playback::stepBookmark(int way)
{
    const Notebook& notebook = m_session.notebook();
    Notes marks;
    std::ranges::copy_if(
        notebook.notes(), std::back_inserter(marks), [](const Note& note) { return note.kind == NoteKind::Bookmark; });
    if (way < 0)
        std::ranges::reverse(marks);
    const auto ahead
        = [&](const Note& note) { return (m_session.match().clock().ticks(note.from) - m_session.playhead()) * way; };
    auto next = std::ranges::find_if(
        marks, [&](const Note& note) { return note == notebook.selected() && ahead(note) == 0; });
    next = next != marks.end() ? next + 1
                               : std::ranges::find_if(marks, [&](const Note& note) { return ahead(note) >= 0; });
    play(0);
    if (next != marks.end())
        m_session.showNote(*next);
}

void Playback::stepEvent(int way)
{
    const UnitIndex target = m_session.selection().target;
    NearestTick nearest{m_session.playhead(), way};
    for (const Event& event : m_session.execution().timeline().events()) {
        if (target == kNoUnit || event.unit == target)
            nearest.offer(event.tick);
    }
    for (const Claim& claim : m_session.match().claims) {
        if ((target == kNoUnit || claim.target == target) && !m_session.match().isRoutine(claim))
            nearest.offer(tickOf(claim, m_session.execution()));
    }
    goTo(nearest.found);
}

} // namespace sightline
