#include "app/workbench/compare/difference_panel.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"
#include "core/tools/compare/headline.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace sightline {

DifferencePanel::DifferencePanel(Session& session, const QList<QAction*>& commands)
    : m_session(session)
    , m_headline(plainLabel("difference headline"))
    , m_summary(plainLabel("difference summary"))
    , m_choices(new QWidget)
    , m_filter(new QLineEdit)
    , m_order(new QComboBox)
    , m_grouping(new QComboBox)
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
    QFont bold = font();
    bold.setBold(true);
    m_headline->setFont(bold);
    m_filter->setObjectName("difference filter");
    m_filter->setPlaceholderText("Rule, class or unit");
    m_filter->setClearButtonEnabled(true);
    m_order->setObjectName("difference order");
    m_order->addItems({"By time", "Longest first"});
    m_grouping->setObjectName("difference grouping");
    m_grouping->addItems({"One list", "By cause", "By class", "By unit"});
    auto* choices = new QHBoxLayout(m_choices);
    choices->setContentsMargins(0, 0, 0, 0);
    choices->setSpacing(3);
    choices->addWidget(m_filter, 1);
    for (QComboBox* box : {m_order, m_grouping}) {
        box->setAccessibleName(box->objectName());
        box->setMinimumWidth(fontMetrics().averageCharWidth() * 8);
        choices->addWidget(box);
        connect(box, &QComboBox::currentIndexChanged, this, &DifferencePanel::listDifferences);
    }
    connect(m_filter, &QLineEdit::textChanged, this, &DifferencePanel::listDifferences);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 0);
    column->addLayout(buttons);
    column->addWidget(m_headline);
    column->addWidget(m_summary);
    column->addWidget(m_choices);
    column->addWidget(m_list, 1);
    setFocusProxy(m_list);
    connect(&session, &Session::opened, this, &DifferencePanel::refresh);
    connect(&session.sideB(), &SideB::executed, this, &DifferencePanel::refresh);
    connect(&session.sideB(), &SideB::causesFound, this, &DifferencePanel::refresh);
}

void DifferencePanel::refresh()
{
    const SideB& side = m_session.sideB();
    const auto idle = static_cast<std::size_t>(std::ranges::count(side.comparison().rules, 0, &RuleEffect::ran));
    m_headline->setText(side.headline().empty() ? "Finding the causes…" : unbroken(qs(side.headline())));
    m_headline->setVisible(side.execution() != nullptr);
    m_choices->setVisible(side.execution() != nullptr);
    const std::vector<std::string>& warnings = side.comparison().warnings;
    const std::string warning = warnings.empty()
        ? ""
        : fmt::format("Warning: {} {}", warnings.front(),
              warnings.size() > 1 ? fmt::format("There are {} more such. ", warnings.size() - 1) : "");
    m_summary->setText(!side.failure().isEmpty() ? "B cannot be played. " + side.failure()
            : !side.execution()
            ? "Choose other rules or another map, or edit a rule, to see what it does to this match."
            : qs(warning + (idle > 0 ? counted(idle, "changed rule") + " never ran. " : "")
                  + "Movement is as recorded."));
    m_summary->setToolTip("So this measures exposure, not who would have won.");
    listDifferences();
}

std::string DifferencePanel::groupOf(const Difference& difference) const
{
    const Unit& unit = m_session.match().units[difference.subject.target];
    switch (m_grouping->currentIndex()) {
    case 1:
        return difference.because.empty() ? "cause not found yet"
                                          : listed(difference.because, difference.combination ? "and" : "or");
    case 2: return std::string(pluralOf(unit.unitClass));
    case 3: return unit.label();
    default: return {};
    }
}

void DifferencePanel::listDifferences()
{
    const SideB& side = m_session.sideB();
    const std::vector<std::string> wanted = split(folded(m_filter->text().toStdString()), " ");
    std::vector<Difference> shown = side.execution() ? side.comparison().differences : std::vector<Difference>{};
    std::erase_if(shown, [&](const Difference& difference) {
        const UnitClass unitClass = m_session.match().units[difference.subject.target].unitClass;
        const std::string words
            = folded(fmt::format("{} {}", differenceWords(difference, m_session.context()), pluralOf(unitClass)));
        return std::ranges::any_of(wanted, [&](const std::string& word) {
            return words.find(word) == std::string::npos && word != nameOf(unitClass);
        });
    });
    std::ranges::stable_sort(shown, std::greater{}, &Difference::length);
    std::map<std::string, std::vector<Difference>> byName;
    for (const Difference& difference : shown)
        byName[groupOf(difference)].push_back(difference);
    std::vector<std::pair<std::string, std::vector<Difference>>> groups(byName.begin(), byName.end());
    std::ranges::stable_sort(groups, std::greater{}, [](const auto& group) { return group.second.size(); });

    const QIcon onlyA = glyphIcon(Glyph::Ring, theme().changed);
    const QIcon onlyB = glyphIcon(Glyph::Dot, theme().changed);
    std::vector<QuestionList::Row> rows;
    std::size_t leftOut = 0;
    for (auto& [name, members] : groups) {
        if (!name.empty())
            rows.push_back(
                {.icon = {}, .text = fmt::format("{} ({})", name, members.size()), .question = {}, .isHeading = true});
        // The longest of each group, where there are too many to list.
        const std::size_t room = shown.size() + groups.size() <= QuestionList::kMostRows
            ? members.size()
            : std::max<std::size_t>(2, QuestionList::kMostRows / groups.size()) - 1;
        leftOut += members.size() - std::min(room, members.size());
        members.resize(std::min(room, members.size()));
        if (m_order->currentIndex() == 0)
            std::ranges::stable_sort(members, {}, &Difference::from);
        for (const Difference& one : members)
            rows.push_back({one.onlyInB ? onlyB : onlyA, one.from, differenceWords(one, m_session.context()),
                questionOf(one, m_session.execution(), *side.execution()), one.shot()});
    }
    m_list->setRows(std::move(rows), leftOut);
}

} // namespace sightline
