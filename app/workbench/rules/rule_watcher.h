#pragma once

#include "app/workbench/session/session.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace sightline {

/// Reads either side's rules again when one of their files changes on disk.
class RuleWatcher : public QObject {
    Q_OBJECT

public:
    RuleWatcher(Session& session, QObject* parent);

Q_SIGNALS:
    /// Never a dialog, for the user is at work in another window.
    void said(const QString& message);

private:
    void watch();
    void reload();

    Session& m_session;
    QFileSystemWatcher m_files;
    QTimer m_settling;
};

} // namespace sightline
