#include "app/workbench/compare/difference_panel.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace sightline {

DifferencePanel::DifferencePanel(Session& session, const QList<QAction*>& commands)
    : m_session(session)
    , m_summary(plainLabel("difference summary"))
    , m_list(new QuestionList(session, "Differences"))
{
    auto* buttons = new QHBoxLayout;
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        button->setPopupMode(QToolButton::InstantPopup);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->addLayout(buttons);
    column->addWidget(m_summary);
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);
    connect(&session, &Session::opened, this, &DifferencePanel::refresh);
    connect(&session.sideB(), &SideB::executed, this, &DifferencePanel::refresh);
    connect(&session.sideB(), &SideB::causesFound, this, &DifferencePanel::refresh);
}

void DifferencePanel::refresh()
{
    const SideB& side = m_session.sideB();
    if (!side.execution()) {
        m_summary->setText("Choose a second rule set, or edit a rule, to see what it does to this match.");
        return m_list->setRows({});
    }
    const auto& [differences, effects] = side.comparison();
    const auto idle = static_cast<std::size_t>(std::ranges::count(effects, 0, &RuleEffect::ran));
    m_summary->setText(qs(fmt::format("{}.{} Movement is as recorded: this is exposure, not who would have won.",
        counted(differences.size(), "difference"),
        idle > 0 ? fmt::format(" {} never ran.", counted(idle, "changed rule")) : "")));

    // The longest, where there are too many to list.
    std::vector<Difference> shown = differences;
    std::ranges::stable_sort(shown, std::greater{}, &Difference::length);
    std::ranges::stable_sort(
        std::span(shown).first(std::min(shown.size(), QuestionList::kMostRows)), {}, &Difference::from);
    std::vector<QuestionList::Row> rows(shown.size());
    const QIcon onlyA = glyphIcon(Glyph::Ring, theme().changed);
    const QIcon onlyB = glyphIcon(Glyph::Dot, theme().changed);
    for (std::size_t row = 0; row < std::min(shown.size(), QuestionList::kMostRows); ++row)
        rows[row]
            = {shown[row].onlyInB ? onlyB : onlyA, shown[row].from, differenceWords(shown[row], m_session.context()),
                questionOf(shown[row], m_session.execution(), *side.execution()), shown[row].shot()};
    m_list->setRows(std::move(rows));
}

} // namespace sightline
