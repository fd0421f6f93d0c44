#include "app/workbench/player/player_panel.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/tools/explain/story.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QVBoxLayout>

namespace sightline {
namespace {

QIcon beatIcon(BeatKind kind)
{
    switch (kind) {
    case BeatKind::Spotted: return glyphIcon(Glyph::Square, theme().spotted);
    case BeatKind::ServerSpotted: return glyphIcon(Glyph::Diamond, theme().claim);
    case BeatKind::Hit: return glyphIcon(Glyph::Triangle, theme().blocked);
    case BeatKind::Killed: break;
    }
    return glyphIcon(Glyph::Cross, theme().text);
}

} // namespace

PlayerPanel::PlayerPanel(Session& session)
    : m_session(session)
    , m_search(new QLineEdit)
    , m_players(new QComboBox)
    , m_summary(plainLabel("story summary"))
    , m_story(new QuestionList(session, "Story"))
{
    m_search->setPlaceholderText("Part of a nickname");
    m_search->setAccessibleName("Find a player");
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_players->setAccessibleName("Player");
    m_players->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_players->setMaxVisibleItems(32);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_search, m_players, m_summary, m_story})
        column->addWidget(part);
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &PlayerPanel::listPlayers);
    connect(m_players, &QComboBox::activated, this, &PlayerPanel::tellStory);
    connect(&session, &Session::opened, this, [this](bool fresh) {
        if (fresh)
            m_search->clear();
        listPlayers();
    });
    connect(&session, &Session::selectionChanged, this, &PlayerPanel::followSelection);
}

void PlayerPanel::listPlayers()
{
    if (!m_session.isOpen())
        return;
    const Match& match = m_session.match();
    m_players->clear();
    for (const UnitIndex unit : match.unitsLike(m_search->text().trimmed().toStdString()))
        m_players->addItem(qs(fmt::format("{}  ·  team {}", match.units[unit].label(), match.units[unit].team)), unit);
    m_players->setCurrentIndex(std::max(0, m_players->findData(m_session.selection().target)));
    m_players->setEnabled(m_players->count() > 0);
    tellStory();
}

void PlayerPanel::followSelection()
{
    const int index = m_players->findData(m_session.selection().target);
    if (index >= 0 && index != m_players->currentIndex()) {
        m_players->setCurrentIndex(index);
        tellStory();
    }
}

void PlayerPanel::tellStory()
{
    if (m_players->count() == 0) {
        m_summary->setText("No player has that in their name.");
        return m_story->setRows({});
    }
    std::vector<QuestionList::Row> rows;
    TableBy<BeatKind, std::size_t> counts;
    for (const Beat& beat : storyOf(m_session.execution(), m_players->currentData().toUInt())) {
        rows.push_back({beatIcon(beat.kind), beat.tick, beat.text, beat.deciding});
        ++counts[beat.kind];
    }
    const bool several = !m_search->text().isEmpty() && m_players->count() > 1;
    m_summary->setText(
        qs(fmt::format("{}{}, {}{}.", several ? fmt::format("{} players match. ", m_players->count()) : "",
            counted(counts[BeatKind::Spotted] + counts[BeatKind::ServerSpotted], "spot"),
            counted(counts[BeatKind::Hit], "hit"), counts[BeatKind::Killed] > 0 ? ", destroyed" : "")));
    m_story->setRows(std::move(rows));
}

/// Enter goes to the beat nearest to the playhead. Up and Down choose among the players who match.
bool PlayerPanel::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (m_players->count() > 0 && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        m_session.select({m_players->currentData().toUInt()});
        m_story->enter();
        return true;
    }
    if (m_players->count() > 0 && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        m_players->setCurrentIndex(
            std::clamp(m_players->currentIndex() + (key == Qt::Key_Up ? -1 : 1), 0, m_players->count() - 1));
        tellStory();
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace sightline
