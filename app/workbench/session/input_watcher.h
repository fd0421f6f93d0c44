#pragma once

#include "app/workbench/session/session.h"

#include <QTimer>

namespace sightline {

/// Reads either side's rules, maps and figures again when one of their files changes on disk.
class InputWatcher : public QObject {
    Q_OBJECT

public:
    InputWatcher(Session& session, QObject* parent);

Q_SIGNALS:
    /// Never a dialog, for the user is at work in another window.
    void said(const QString& message);

private:
    using Stamps = std::map<Path, std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

    Stamps stamps() const;
    void watch();
    void poll();
    void reload(const std::vector<Path>& changed);

    Session& m_session;
    Stamps m_read;
    Stamps m_lastSeen;
    QTimer m_timer;
};

} // namespace sightline
