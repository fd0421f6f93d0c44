#pragma once

#include <QProcess>
#include <QTemporaryFile>

namespace sightline {

/// Has the QGuiApplication that follows paint pictures, with no display needed.
void paintWithoutDisplay();

/// An Xvfb that only this process can use, for as long as this lives. It sets DISPLAY.
class PrivateDisplay {
public:
    PrivateDisplay();
    ~PrivateDisplay();
    PrivateDisplay(const PrivateDisplay&) = delete;
    PrivateDisplay& operator=(const PrivateDisplay&) = delete;

private:
    QTemporaryFile m_authority;
    QProcess m_server;
};

} // namespace sightline
