#include "app/workbench/views/overlay_bar.h"

#include "app/scene/theme.h"

#include <QAction>
#include <QActionGroup>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace sightline {

OverlayBar::OverlayBar(Session& session)
    : m_session(session)
    , m_step(new QSpinBox)
    , m_slider(new QSlider(Qt::Horizontal))
{
    for (const Overlay overlay : allOf<Overlay>()) {
        auto* action = new QAction(qs(nameOf(overlay)), this);
        action->setShortcut(QKeySequence(QString("Alt+%1").arg(m_switches.size() + 1)));
        action->setCheckable(true);
        action->setEnabled(false);
        connect(action, &QAction::triggered, this, [this, overlay](bool on) {
            apply();
            if (on && overlay == Overlay::Spawns)
                m_step->setFocus();
        });
        m_switches << action;
    }
    addLooks();
    addSurveys();
    m_step->setAccessibleName("Spawn step");
    m_slider->setFocusPolicy(Qt::NoFocus);
    addWidget(new QLabel("  Spawn order, up to step  "));
    addWidget(m_step);
    addWidget(m_slider);
    connect(m_slider, &QSlider::valueChanged, m_step, &QSpinBox::setValue);
    connect(m_step, &QSpinBox::valueChanged, m_slider, &QSlider::setValue);
    connect(m_step, &QSpinBox::valueChanged, this, &OverlayBar::apply);
    connect(&session, &Session::opened, this, [this](bool fresh) {
        if (fresh)
            m_switches[static_cast<int>(Overlay::Probes)]->setChecked(
                std::ranges::count(m_session.doubts(), "probes", &Doubt::kind) > 0);
        offerWhatThereIs();
    });
    hide();
}

void OverlayBar::addLooks()
{
    m_closeUp = new QAction("Close-up of the target", this);
    m_closeUp->setShortcut(Qt::Key_E);
    m_closeUp->setCheckable(true);
    m_closeUp->setChecked(true);
    connect(m_closeUp, &QAction::triggered, this, &OverlayBar::apply);
    m_looks << m_closeUp;

    auto* group = new QActionGroup(this);
    for (const char* text : {"Label every unit", "Label only the selection", "No labels"}) {
        const auto labels = static_cast<Labels>(group->actions().size());
        QAction* action = group->addAction(text);
        action->setShortcut(Qt::Key_7 + static_cast<int>(labels));
        action->setCheckable(true);
        action->setChecked(labels == m_labels);
        connect(action, &QAction::triggered, this, [this, labels] {
            m_labels = labels;
            apply();
        });
    }
    m_looks << group->actions() << new QAction(this);
    m_looks.back()->setSeparator(true);
}

void OverlayBar::addSurveys()
{
    constexpr std::array kSurveys{std::tuple(SurveyKind::Fog, "Fog; where the target would be spotted", Qt::Key_F),
        std::tuple(SurveyKind::Sensors, "Radar and sonar cover", Qt::Key_R),
        std::tuple(SurveyKind::FromHere, "What it would see from the cursor", Qt::Key_V),
        std::tuple(SurveyKind::Detection, "Time to detection", Qt::Key_H),
        std::tuple(SurveyKind::SeesFirst, "What it sees first, standing still", Qt::Key_U),
        std::tuple(SurveyKind::SeesFirstMoving, "What it sees first, moving", Qt::Key_I),
        std::tuple(SurveyKind::SeesFirstFired, "What it sees first, just after firing", Qt::Key_J),
        std::tuple(SurveyKind::BestPlaces, "The best places of the map", Qt::Key_M)};
    for (const auto& [listed, text, key] : kSurveys) {
        auto* action = new QAction(text, this);
        action->setShortcut(Qt::SHIFT | key);
        action->setCheckable(true);
        action->setEnabled(false);
        const SurveyKind kind = listed;
        connect(action, &QAction::triggered, this,
            [this, kind](bool on) { m_session.surveying().setKind(on ? kind : SurveyKind::None); });
        connect(&m_session.surveying(), &Surveying::changed, action,
            [this, action, kind] { action->setChecked(m_session.surveying().kind() == kind); });
        connect(&m_session, &Session::opened, action, [this, action, kind] {
            action->setEnabled(isAvailable(kind, m_session.context(), m_session.execution().systems()));
        });
        m_surveys << action;
    }
}

void OverlayBar::offerWhatThereIs()
{
    for (const Overlay overlay : allOf<Overlay>())
        m_switches[static_cast<int>(overlay)]->setEnabled(isAvailable(overlay, m_session.context()));
    int last = 0;
    for (const Guide& guide : m_session.match().map.guides)
        last = std::max(last, static_cast<int>(guide.order.value_or(0)));
    const QSignalBlocker quietBox(m_step);
    const QSignalBlocker quietSlider(m_slider);
    m_step->setRange(0, last);
    m_step->setSuffix(QString(" of %1").arg(last));
    m_step->setValue(last);
    m_slider->setRange(0, last);
    m_slider->setValue(last);
    apply();
}

void OverlayBar::apply()
{
    Overlays overlays;
    for (int index = 0; index < m_switches.size(); ++index)
        overlays.shown[index] = m_switches[index]->isEnabled() && m_switches[index]->isChecked();
    overlays.spawnStep = m_step->value();
    overlays.closeUp = m_closeUp->isChecked();
    overlays.labels = m_labels;
    setVisible(overlays.has(Overlay::Spawns));
    m_session.setOverlays(overlays);
}

} // namespace sightline
