#include "app/workbench/session/input_watcher.h"

#include "app/scene/theme.h"
#include "core/data/rules/diff.h"
#include "core/data/rules/rule_file.h"

namespace sightline {

/// It polls, because a file that an editor renames over, or deletes for a moment, is lost to a system's watch.
InputWatcher::InputWatcher(Session& session, QObject* parent)
    : QObject(parent)
    , m_session(session)
{
    connect(&m_timer, &QTimer::timeout, this, &InputWatcher::poll);
    connect(&session, &Session::opened, this, &InputWatcher::watch);
    connect(&session.sideB(), &SideB::rulesChanged, this, &InputWatcher::watch);
    connect(&session.sideB(), &SideB::executed, this, &InputWatcher::watch);
}

InputWatcher::Stamps InputWatcher::stamps() const
{
    const SideB& side = m_session.sideB();
    Stamps all;
    for (const std::vector<Path>* files :
        {&m_session.execution().rules().files, &side.rules().files, &m_session.mapFiles(), &side.mapFiles()}) {
        for (std::error_code missing; const Path& file : *files)
            all[file] = {std::filesystem::file_size(file, missing), std::filesystem::last_write_time(file, missing)};
    }
    return all;
}

/// A file that is already watched keeps its stamp, so that a change during the work on the last one is not missed.
void InputWatcher::watch()
{
    Stamps now = stamps();
    for (auto& [file, stamp] : now)
        stamp = m_read.contains(file) ? m_read[file] : stamp;
    m_read = now;
    m_timer.start(200);
}

void InputWatcher::poll()
{
    // A program may write a file in several steps, so it must have rested.
    const Stamps now = stamps();
    if (std::exchange(m_lastSeen, now) != now || m_session.loader().busy())
        return;
    std::vector<Path> changed;
    for (const auto& [file, stamp] : now) {
        if (std::error_code missing;
            m_read.contains(file) && m_read[file] != stamp && std::filesystem::exists(file, missing)) {
            m_read[file] = stamp;
            changed.push_back(file);
        }
    }
    if (!changed.empty())
        reload(changed);
}

void InputWatcher::reload(const std::vector<Path>& changed)
{
    const Rules& a = m_session.execution().rules();
    const auto isMapOfA = [&](const Path& file) {
        return std::ranges::count(m_session.mapFiles(), file) > 0
            && std::ranges::none_of(a.files, [&](const Path& own) { return isSameFile(own, file); });
    };
    try {
        Rules now = a.files.empty() ? a : loadRules(a.origin);
        for (const std::string& setting : m_session.source().settings)
            applySetting(now, setting);
        m_session.sideB().choice().appliedTo(now);
        Q_EMIT said(qs(changed.front().filename().string()) + " has changed, and is read again");
        if (changesBetween(a, now).empty() && std::ranges::none_of(changed, isMapOfA))
            m_session.sideB().reload();
        else
            m_session.reopen(m_session.source(), true);
    } catch (const InputError& error) {
        Q_EMIT said("The last good rules stay in force. " + qs(error.what()));
    }
}

} // namespace sightline
