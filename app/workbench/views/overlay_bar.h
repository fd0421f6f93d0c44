#pragma once

#include "app/workbench/session/session.h"

#include <QToolBar>

class QSlider;
class QSpinBox;

namespace sightline {

/// The switches of the overlays, for the View menu. The bar itself is the stepper through the spawn order,
/// and shows only with the quadtree cells.
class OverlayBar : public QToolBar {
    Q_OBJECT

public:
    explicit OverlayBar(Session& session);

    QList<QAction*> commands() const { return m_looks + m_surveys + m_switches; }

private:
    void addLooks();
    void addSurveys();
    void offerWhatThereIs();
    void apply();

    Session& m_session;
    QList<QAction*> m_looks;
    QAction* m_closeUp = nullptr;
    Labels m_labels = Labels::All;
    QList<QAction*> m_surveys;
    QList<QAction*> m_switches;
    QSpinBox* m_step;
    QSlider* m_slider;
};

} // namespace sightline
