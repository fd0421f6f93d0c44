#pragma once

#include "core/foundation/progress.h"

#include <QProcess>

namespace sightline {

/// Keeps Ctrl+C from reaching a helper program before we have stopped it ourselves.
void shieldFromTerminal(QProcess& process);

/// One run of the ffmpeg program, which is killed if it is still running when this goes.
class Ffmpeg {
public:
    /// `waiting` is called now and then while ffmpeg keeps us waiting, and may throw.
    Ffmpeg(const QString& folder, const QStringList& arguments, std::function<void()> waiting = {});
    ~Ffmpeg();
    Ffmpeg(const Ffmpeg&) = delete;
    Ffmpeg& operator=(const Ffmpeg&) = delete;

    /// Returns once the pipe has taken all of it.
    void write(const char* bytes, qint64 size);
    /// Refuses with ffmpeg's own words if it failed. Returns its standard output.
    QByteArray finish();

private:
    QProcess m_process;
    std::function<void()> m_waiting;
};

} // namespace sightline
