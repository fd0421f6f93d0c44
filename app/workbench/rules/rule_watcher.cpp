#include "app/workbench/rules/rule_watcher.h"

#include "app/scene/theme.h"
#include "core/data/rules/rule_file.h"

namespace sightline {

RuleWatcher::RuleWatcher(Session& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
{
    m_settling.setSingleShot(true);
    m_settling.setInterval(200); // An editor may write a file in several steps.
    connect(&m_files, &QFileSystemWatcher::fileChanged, &m_settling, qOverload<>(&QTimer::start));
    connect(&m_settling, &QTimer::timeout, this, &RuleWatcher::reload);
    connect(&session, &Session::opened, this, &RuleWatcher::watch);
    connect(&session.sideB(), &SideB::rulesChanged, this, &RuleWatcher::watch);
}

/// A file that is saved by renaming another over it is no longer watched, so the list is made afresh.
void RuleWatcher::watch()
{
    if (!m_files.files().isEmpty())
        m_files.removePaths(m_files.files());
    for (const Rules* rules : {&m_session.execution().rules(), &m_session.sideB().rules()}) {
        for (const Path& file : rules->files)
            m_files.addPath(qs(file.string()));
    }
}

void RuleWatcher::reload()
{
    watch();
    const Rules& a = m_session.execution().rules();
    try {
        Rules now = a.files.empty() ? a : loadRules(a.origin);
        for (const std::string& setting : m_session.source().settings)
            applySetting(now, setting);
        m_session.sideB().choice().appliedTo(now);
        Q_EMIT said("The rule file has changed, and is read again");
        if (changesBetween(a, now).empty())
            m_session.sideB().reload();
        else
            m_session.reopen(m_session.source());
    } catch (const InputError& error) {
        Q_EMIT said("The last good rules stay in force. " + qs(error.what()));
    }
}

} // namespace sightline
