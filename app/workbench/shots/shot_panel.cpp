#include "app/workbench/shots/shot_panel.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/world/words/phrases.h"

#include <QComboBox>
#include <QGridLayout>

#include <set>

namespace sightline {
namespace {

enum class ShotKinds { All, Misses, Refused };

QIcon outcomeIcon(ShotOutcome outcome)
{
    if (outcome == ShotOutcome::Unknown)
        return glyphIcon(Glyph::Question, theme().uncertain);
    if (outcome == ShotOutcome::Hit)
        return glyphIcon(Glyph::Dot, theme().open);
    return outcome == ShotOutcome::Refused ? glyphIcon(Glyph::Square, theme().covered)
                                           : glyphIcon(Glyph::Cross, theme().spotted);
}

} // namespace

ShotPanel::ShotPanel(Session& session)
    : m_session(session)
    , m_kinds(new QComboBox)
    , m_shooter(new QComboBox)
    , m_summary(plainLabel("shot summary"))
    , m_list(new QuestionList(session, "Shot list"))
{
    m_kinds->addItems({"All shots", "Misses", "Refused, ignored"});
    m_kinds->setAccessibleName("Kinds of shot");
    m_shooter->setAccessibleName("Shooter");
    m_shooter->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, 4, 0);
    grid->setSpacing(4);
    grid->addWidget(m_kinds, 0, 0);
    grid->addWidget(m_shooter, 0, 1);
    grid->addWidget(m_summary, 1, 0, 1, 2);
    grid->addWidget(m_list, 2, 0, 1, 2);
    setFocusProxy(m_list);

    connect(m_kinds, &QComboBox::activated, this, &ShotPanel::refresh);
    connect(m_shooter, &QComboBox::activated, this, &ShotPanel::refresh);
    connect(&session, &Session::opened, this, [this] {
        std::set<UnitIndex> shooters;
        for (const Shot& shot : m_session.execution().timeline().shots())
            shooters.insert(shot.shooter);
        m_shooter->clear();
        m_shooter->addItem("By anyone", kNoUnit);
        for (const UnitIndex unit : shooters)
            m_shooter->addItem(qs(m_session.context().label(unit)), unit);
        refresh();
    });
}

void ShotPanel::refresh()
{
    const Execution& execution = m_session.execution();
    const auto kinds = static_cast<ShotKinds>(m_kinds->currentIndex());
    const auto isChosen = [shooter = m_shooter->currentData().toUInt()](
                              UnitIndex unit) { return shooter == kNoUnit || shooter == unit; };
    std::vector<QuestionList::Row> rows;
    TableBy<ShotOutcome, std::size_t> counts;
    for (const Shot& shot : between(execution.timeline().shots(), execution.match().info.opensAt, kNever)) {
        if (!isChosen(shot.shooter))
            continue;
        const ShotReport report = reportOn(shot, execution);
        ++counts[report.outcome];
        if (kinds == ShotKinds::All
            || (kinds == ShotKinds::Refused ? shot.refused() : !shot.refused() && report.outcome != ShotOutcome::Hit))
            rows.push_back({outcomeIcon(report.outcome), shot.tick, report.summary, {}, report.key()});
    }
    for (const Event& event : between(execution.timeline().events(), execution.match().info.opensAt, kNever)) {
        if (event.isInVain() && kinds != ShotKinds::Misses && isChosen(event.unit))
            rows.push_back({glyphIcon(Glyph::Ring, theme().dimText), event.tick,
                sentence(eventWords(event, execution.context())), {event.tick, kNoUnit, event.unit}});
    }
    std::ranges::stable_sort(rows, {}, &QuestionList::Row::tick);
    m_summary->setText(execution.timeline().shots().empty()
            ? "This match has no gunner input and no recorded shells."
            : qs(fmt::format("{}, {}, {} blocked, {} refused.", counted(counts[ShotOutcome::Hit], "hit"),
                  counted(counts[ShotOutcome::Miss], "miss", "misses"), counts[ShotOutcome::Blocked],
                  counts[ShotOutcome::Refused])));
    m_list->setRows(std::move(rows));
}

} // namespace sightline
