#include "app/clip/ffmpeg.h"

#include "core/foundation/error.h"

#include <QFileInfo>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace sightline {
namespace {

constexpr int kPollMilliseconds = 40;

/// A bare name is left to the search path.
QString fromAnyFolder(const QString& program)
{
    const QFileInfo file(program);
    return file.fileName() == program ? program : file.absoluteFilePath();
}

} // namespace

void shieldFromTerminal([[maybe_unused]] QProcess& process)
{
#ifdef Q_OS_UNIX
    process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
}

Ffmpeg::Ffmpeg(const QString& folder, const QStringList& arguments, std::function<void()> waiting)
    : m_waiting(waiting ? std::move(waiting) : [] { })
{
    const QString program = qEnvironmentVariable("SIGHTLINE_FFMPEG", "ffmpeg");
    shieldFromTerminal(m_process);
    m_process.setWorkingDirectory(folder);
    // Without -xerror, it exits with 0 when it cannot write the end of a file.
    m_process.start(fromAnyFolder(program),
        QStringList{"-hide_banner", "-nostdin", "-xerror", "-loglevel", "error", "-y"} + arguments);
    if (!m_process.waitForStarted(-1))
        refuse(
            "video needs FFmpeg, but \"{}\" does not start; install it, or name it in SIGHTLINE_FFMPEG. A .png needs "
            "none",
            program.toStdString());
}

Ffmpeg::~Ffmpeg()
{
    m_process.kill();
    m_process.waitForFinished(-1);
}

void Ffmpeg::write(const char* bytes, qint64 size)
{
    m_process.write(bytes, size);
    while (m_process.bytesToWrite() > 0 && m_process.state() == QProcess::Running
        && m_process.error() != QProcess::WriteError) {
        if (!m_process.waitForBytesWritten(kPollMilliseconds))
            m_waiting();
    }
    if (m_process.state() != QProcess::Running || m_process.error() == QProcess::WriteError) {
        finish();
        refuse("FFmpeg stopped before the last frame");
    }
}

QByteArray Ffmpeg::finish()
{
    m_process.closeWriteChannel();
    while (m_process.state() != QProcess::NotRunning && !m_process.waitForFinished(kPollMilliseconds))
        m_waiting();
    if (m_process.exitStatus() != QProcess::NormalExit || m_process.exitCode() != 0) {
        const QByteArray words = m_process.readAllStandardError().trimmed().split('\n').first();
        refuse("FFmpeg failed: {}", words.isEmpty() ? "it was stopped" : words.toStdString());
    }
    return m_process.readAllStandardOutput();
}

} // namespace sightline
