#pragma once

#include "app/workbench/window/file_commands.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sightline {

/// A strip above the view that says what the recording lacks or assumes, with the click that mends it.
class GapBanner : public QWidget {
    Q_OBJECT

public:
    GapBanner(Session& session, const FileCommands& files);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& m_session;
    QLabel* m_text;
    QPushButton* m_problems;
    QPushButton* m_map;
    QPushButton* m_figures;
};

} // namespace sightline
