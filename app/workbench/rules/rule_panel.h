#pragma once

#include "app/workbench/rules/rule_editor.h"

class QTreeWidget;

namespace sightline {

/// Every rule with its value on both sides. An edit changes B, and begins a comparison if there is none.
class RulePanel : public QWidget {
    Q_OBJECT

public:
    /// Each of `commands` gets a button.
    RulePanel(Session& session, const QList<QAction*>& commands);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void listRules();
    void filter();
    void showCurrent();

    Session& m_session;
    QLineEdit* m_search;
    QComboBox* m_scope;
    QTreeWidget* m_list;
    RuleEditor* m_editor;
    std::vector<ListedRule> m_rules;
    std::string m_parent;
    std::vector<RuleChange> m_fromParent;
};

} // namespace sightline
