#include "app/workbench/events/event_model.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

#include <QIcon>

namespace sightline {
namespace {

QIcon eventIcon(EventKind kind)
{
    switch (kind) {
    case EventKind::Spotted: return glyphIcon(Glyph::Square, theme().spotted);
    case EventKind::Unknown: return glyphIcon(Glyph::Question, theme().uncertain);
    case EventKind::Contact: return glyphIcon(Glyph::Ring, theme().covered);
    case EventKind::Alert:
    case EventKind::Bark: return glyphIcon(Glyph::Diamond, theme().covered);
    case EventKind::Indicator: return glyphIcon(Glyph::Dot, theme().covered);
    case EventKind::Shot: return glyphIcon(Glyph::Triangle, theme().text);
    case EventKind::Hit: return glyphIcon(Glyph::Triangle, theme().blocked);
    case EventKind::Destroyed: return glyphIcon(Glyph::Cross, theme().text);
    default: return glyphIcon(Glyph::Ring, theme().dimText);
    }
}

} // namespace

EventModel::EventModel(Session& session)
    : m_session(session)
{
    connect(&session, &Session::opened, this, &EventModel::rebuild);
}

void EventModel::setFilter(const Filter& filter)
{
    m_filter = filter;
    rebuild();
}

bool EventModel::isOfKind(const Row& row) const
{
    using enum EventKind;
    if (row.claim != nullptr) {
        // A server that records every check would bury the list; those claims are on the observers' lanes.
        const bool routine = m_execution->match().isRoutine(*row.claim);
        const bool headline = row.claim->spotted && !m_execution->match().info.allClaims;
        return !routine
            && (m_filter.kinds == Kinds::Claims || m_filter.kinds == Kinds::All
                || (m_filter.kinds == Kinds::Main && headline));
    }
    const Event& event = *row.event;
    switch (m_filter.kinds) {
    case Kinds::Main:
        return event.kind == Destroyed || event.kind == Spawned || event.kind == Alert || event.kind == Bark
            || (event.kind == Spotted
                && !isShown(m_execution->timeline().visibilityAt(event.team, event.unit, event.tick - 1)));
    case Kinds::Visibility: return event.changesVisibility() || event.kind == Indicator;
    case Kinds::Combat:
        return event.kind == Shot || event.kind == Hit || event.kind == Destroyed || event.kind == Spawned;
    case Kinds::FireControl: return event.kind >= Refused && event.kind <= NoReturn;
    default: return m_filter.kinds == Kinds::All;
    }
}

QString EventModel::textOf(const Row& row) const
{
    const MatchContext& context = m_execution->context();
    return qs(row.claim != nullptr ? "Server: " + claimWords(*row.claim, context) : eventWords(*row.event, context));
}

void EventModel::rebuild()
{
    beginResetModel();
    m_rows.clear();
    if (m_session.isOpen()) {
        m_execution = m_session.viewModel()->execution;
        const std::vector<std::string> words = split(folded(m_filter.text.toStdString()), " ");
        const auto add = [&](const Row& row) {
            if (isOfKind(row) && std::ranges::all_of(words, [&](const std::string& word) {
                    return folded(textOf(row).toStdString()).find(word) != std::string::npos;
                }))
                m_rows.push_back(row);
        };
        for (const Claim& claim : m_execution->match().claims)
            add({claim.tick, nullptr, &claim});
        for (const Event& event : m_execution->timeline().events())
            add({event.tick, &event, nullptr});
        std::ranges::stable_sort(m_rows, {}, &Row::tick);
    }
    endResetModel();
}

Question EventModel::questionAt(int row) const
{
    const auto& [tick, event, claim] = m_rows[row];
    if (claim != nullptr)
        return questionOf(*claim, *m_execution).value_or(Question{tick, kNoUnit, claim->target});
    return questionOf(*event, *m_execution).value_or(Question{tick, kNoUnit, event->unit});
}

std::optional<ShotKey> EventModel::shotAt(int row) const
{
    const Event* event = m_rows[row].event;
    if (event == nullptr
        || (event->kind != EventKind::Shot && event->kind != EventKind::Refused && event->kind != EventKind::Impact))
        return std::nullopt;
    for (const Shot& shot : between(m_execution->timeline().shots(), 0, event->tick)) {
        const Tick tick = event->kind == EventKind::Impact ? shot.landing.value_or(Landing{}).tick : shot.tick;
        if (shot.shooter == event->unit && tick == event->tick)
            return ShotKey{shot.tick, shot.shooter};
    }
    return std::nullopt;
}

int EventModel::rowAt(Tick tick) const
{
    return static_cast<int>(std::ranges::upper_bound(m_rows, tick, {}, &Row::tick) - m_rows.begin()) - 1;
}

int EventModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int EventModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant EventModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Row& row = m_rows[index.row()];
    if (role == Qt::DisplayRole)
        return index.column() == Time ? qs(m_execution->match().clock().format(row.tick)) : unbroken(textOf(row));
    if (role == Qt::ToolTipRole)
        return "<p>" + textOf(row).toHtmlEscaped() + "</p>";
    if (role == Qt::DecorationRole && index.column() == Time)
        return row.claim != nullptr ? glyphIcon(row.claim->spotted ? Glyph::Diamond : Glyph::Ring, theme().claim)
                                    : eventIcon(row.event->kind);
    return {};
}

QVariant EventModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == Time ? "Time" : "Event";
}

} // namespace sightline
