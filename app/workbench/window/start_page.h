#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QTreeWidget;

namespace sightline {

/// What the window shows until a match is open: ways to open one, recent files, and the gallery.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each of `commands` gets a button.
    StartPage(Session& session, const QList<QAction*>& commands);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addEntry(const QString& title, const QString& detail, const Source& source, const QuestionOptions& question);
    void addHeading(const QString& title);

    QTreeWidget* m_list;
    std::vector<std::pair<Source, QuestionOptions>> m_entries;
};

} // namespace sightline
