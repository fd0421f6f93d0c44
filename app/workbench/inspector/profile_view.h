#pragma once

#include "app/workbench/session/session.h"

#include <QWidget>

namespace sightline {

/// The ground, and what stands on it, along the ray in focus. Heights are stretched to fill the picture.
class ProfileView : public QWidget {
    Q_OBJECT

public:
    explicit ProfileView(Session& session);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Session& m_session;
};

} // namespace sightline
