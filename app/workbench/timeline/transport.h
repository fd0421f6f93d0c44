#pragma once

#include "app/workbench/session/playback.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolBar>

namespace sightline {

/// Play, step, loop and go-to controls.
class Transport : public QToolBar {
    Q_OBJECT

public:
    Transport(Session& session, Playback& playback);

    /// Every command, for the menu; a null entry separates groups.
    const QList<QAction*>& commands() const { return m_commands; }

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// `symbol` spells the icon from the shapes < > | and the letters that iconOf() knows; empty for no button.
    QAction* addCommand(
        const QString& text, const QKeySequence& key, const QString& symbol, const std::function<void()>& run);
    void addStepCommands();
    void addLoopCommands();
    void refresh();
    void showTime();
    void goToTypedTime();

    Session& m_session;
    Playback& m_playback;
    QList<QAction*> m_commands;
    QAction* m_play = nullptr;
    QAction* m_loop = nullptr;
    QComboBox* m_speed = new QComboBox;
    QLineEdit* m_time = new QLineEdit;
    QLabel* m_total = new QLabel;
};

} // namespace sightline
