#pragma once

#include "app/workbench/session/session.h"

class QMenu;

namespace sightline {

/// The Compare menu.
class CompareCommands : public QObject {
    Q_OBJECT

public:
    CompareCommands(Session& session, QWidget& window, QMenu& menu);

    const QList<QAction*>& forDifferences() const { return m_forDifferences; }
    const QList<QAction*>& forRules() const { return m_forRules; }

    /// B then is that file.
    void saveRules(const Path& path);

    /// B's map and units.
    void saveEdits(const Path& path);
    /// Compares the rules of A and B on every match in it. The open match's own map is not lent to them.
    void compareFolder(const Path& folder);

private:
    void listChoices(QMenu& menu);
    void stepDifference(int way);

    Session& m_session;
    QWidget& m_window;
    QList<QAction*> m_forDifferences;
    QList<QAction*> m_forRules;
    std::optional<std::pair<std::size_t, Tick>> m_lastShown; ///< A difference, and where it put the playhead.
};

} // namespace sightline
