#include "app/workbench/rules/rule_panel.h"

#include "app/scene/theme.h"
#include "app/workbench/rules/distance_plot.h"
#include "core/data/rules/rule_file.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace sightline {
namespace {

enum RuleColumn { KeyColumn, ColumnA, ColumnB, MarkColumn };

} // namespace

RulePanel::RulePanel(Session& session, const QList<QAction*>& commands)
    : m_session(session)
    , m_search(new QLineEdit)
    , m_scope(new QComboBox)
    , m_list(new QTreeWidget)
    , m_editor(new RuleEditor(session.sideB()))
{
    m_search->setPlaceholderText("Find a rule");
    m_search->setAccessibleName("Find a rule");
    m_search->setClearButtonEnabled(true);
    m_search->installEventFilter(this);
    m_scope->setAccessibleName("Which rules");
    m_scope->addItems({"All rules", "B against A", "B against its parent"});
    m_list->setObjectName("Rule list");
    m_list->setAccessibleName("Rules");
    m_list->setHeaderLabels({"Rule", "A", "B", "Mark"});
    m_list->setRootIsDecorated(false);
    m_list->setAlternatingRowColors(true);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(KeyColumn, QHeaderView::Stretch);
    for (const int column : {ColumnA, ColumnB, MarkColumn})
        m_list->setColumnWidth(
            column, fontMetrics().horizontalAdvance(column == MarkColumn ? "never ran" : "subtract") + 14);

    auto* top = new QHBoxLayout;
    top->addWidget(m_search);
    top->addWidget(m_scope);
    auto* buttons = new QHBoxLayout;
    for (QAction* command : commands) {
        auto* button = new QToolButton;
        button->setDefaultAction(command);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addLayout(top);
    column->addWidget(m_list, 1);
    column->addWidget(m_editor);
    column->addLayout(buttons);
    column->addWidget(new DistancePlot(session));
    setFocusProxy(m_search);

    connect(m_search, &QLineEdit::textChanged, this, &RulePanel::filter);
    connect(m_scope, &QComboBox::currentIndexChanged, this, &RulePanel::listRules);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RulePanel::showCurrent);
    connect(m_list, &QTreeWidget::itemActivated, m_editor, [this] { m_editor->setFocus(Qt::TabFocusReason); });
    connect(&session.sideB(), &SideB::rulesChanged, this, &RulePanel::listRules);
    connect(&session.sideB(), &SideB::causesFound, this, &RulePanel::listRules);
}

void RulePanel::listRules()
{
    const SideB& side = m_session.sideB();
    const bool againstParent = m_scope->currentIndex() == 2;
    m_rules = sightline::listRules(side.rules());
    m_parent = parentOf(side.rules());
    try {
        m_fromParent = changesBetween(loadRules(m_parent), side.rules());
    } catch (const InputError&) {
        m_fromParent.clear(); // Its file has been broken since; the watcher has said so.
    }
    const std::vector<RuleChange> changes
        = againstParent ? m_fromParent : changesBetween(m_session.execution().rules(), side.rules());
    m_list->headerItem()->setText(ColumnA, againstParent ? "Parent" : "A");

    // Rows are rewritten in place, so that the list keeps its place while a slider is dragged.
    while (m_list->topLevelItemCount() > std::ssize(m_rules))
        delete m_list->topLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; const ListedRule& rule : m_rules) {
        QTreeWidgetItem* item
            = row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        ++row;
        const auto change = std::ranges::find(changes, rule.key, &RuleChange::key);
        const bool idle = std::ranges::any_of(side.comparison().rules,
            [&](const RuleEffect& effect) { return effect.change.key == rule.key && effect.ran == 0; });
        const std::array<std::string, 4> texts{rule.key, change != changes.end() ? change->from : rule.value,
            rule.value, idle ? "never ran" : std::string(nameOf(rule.standing))};
        QFont weight = font();
        weight.setBold(change != changes.end());
        for (int column = 0; column < std::ssize(texts); ++column) {
            item->setText(column, qs(texts[column]).remove('"'));
            item->setToolTip(column, item->text(column).toHtmlEscaped());
            item->setFont(column, column == MarkColumn ? font() : weight);
        }
    }
    filter();
}

void RulePanel::filter()
{
    QTreeWidgetItem* first = nullptr;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const QString words = qs(m_rules[row].key + " " + m_rules[row].help);
        const auto occurs = [&](const QString& word) { return words.contains(word, Qt::CaseInsensitive); };
        item->setHidden((m_scope->currentIndex() > 0 && !item->font(KeyColumn).bold())
            || !std::ranges::all_of(m_search->text().split(' '), occurs));
        first = first == nullptr && !item->isHidden() ? item : first;
    }
    if (first != nullptr && (m_list->currentItem() == nullptr || m_list->currentItem()->isHidden()))
        m_list->setCurrentItem(first);
    showCurrent();
}

void RulePanel::showCurrent()
{
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    if (row < 0 || row >= std::ssize(m_rules))
        return;
    const ListedRule& rule = m_rules[row];
    constexpr std::array kMarks{
        "The game's makers published this value.", "This value is our guess.", "This value is your own."};
    std::string remarks = kMarks[static_cast<std::size_t>(rule.standing)];
    if (const auto change = std::ranges::find(m_fromParent, rule.key, &RuleChange::key); change != m_fromParent.end())
        remarks += fmt::format(" {} has {}.", Path(m_parent).filename().string(), change->from);
    for (const auto& [change, ran, decided, differences] : m_session.sideB().comparison().rules) {
        if (change.key == rule.key)
            remarks += ran == 0
                ? " It never ran in this match, so the edit cannot matter here."
                : fmt::format(" It ran {}, and causes {}.", counted(ran, "time"), counted(differences, "difference"));
    }
    m_editor->present(rule, remarks);
}

/// Down goes to the list, and Enter to the value of the first match.
bool RulePanel::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter)
        return QWidget::eventFilter(watched, event);
    (key == Qt::Key_Down ? static_cast<QWidget*>(m_list) : m_editor)->setFocus(Qt::TabFocusReason);
    return true;
}

} // namespace sightline
