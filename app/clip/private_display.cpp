#include "app/clip/private_display.h"

#include "app/clip/ffmpeg.h"
#include "core/foundation/error.h"

#include <QDataStream>
#include <QRandomGenerator>

namespace sightline {

void paintWithoutDisplay()
{
#ifndef Q_OS_WIN // The offscreen platform finds no fonts there, and the usual one needs no display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
}

PrivateDisplay::PrivateDisplay()
{
    // One Xauthority entry for any address and display: family, address, number, scheme, cookie.
    constexpr quint16 kAnyFamily = 0xFFFF;
    if (!m_authority.open())
        refuse("cannot make a temporary file: {}", m_authority.errorString().toStdString());
    QDataStream entry(&m_authority);
    entry << kAnyFamily << quint16{0} << quint16{0} << quint16{18};
    entry.writeRawData("MIT-MAGIC-COOKIE-1", 18);
    entry << quint16{16} << QRandomGenerator::system()->generate64() << QRandomGenerator::system()->generate64();
    m_authority.close();

    // With -terminate it ends with its last client, even one that is killed.
    shieldFromTerminal(m_server);
    m_server.start("Xvfb",
        {"-displayfd", "1", "-auth", m_authority.fileName(), "-nolisten", "tcp", "-terminate", "-screen", "0",
            "64x64x24"});
    if (!m_server.waitForStarted(-1))
        refuse("there is no display, and Xvfb is not installed to stand in for one; --layout map needs neither");
    while (!m_server.canReadLine()) {
        if (!m_server.waitForReadyRead())
            refuse("Xvfb did not start: {}; --layout map does not need it",
                m_server.readAllStandardError().simplified().toStdString());
    }
    qputenv("DISPLAY", ":" + m_server.readLine().trimmed());
    qputenv("XAUTHORITY", m_authority.fileName().toLocal8Bit());
}

PrivateDisplay::~PrivateDisplay()
{
    m_server.terminate();
    m_server.waitForFinished();
}

} // namespace sightline
