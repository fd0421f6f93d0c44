#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

class QListWidget;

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
    QListWidget* makeRecent();
    QListWidget* makeGallery();

    Session& m_session;
    QWidget* m_recentTitle = nullptr;
    QListWidget* m_recent = nullptr;
    std::vector<Source> m_sources;
};

} // namespace sightline
