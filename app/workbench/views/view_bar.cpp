#include "app/workbench/views/view_bar.h"

#include "app/scene/theme.h"
#include "app/workbench/views/map_view.h"
#include "app/workbench/views/scene_view.h"

#include <QActionGroup>
#include <QComboBox>
#include <QLabel>

namespace sightline {

ViewBar::ViewBar(Session& session, SceneView* scene, MapView& map)
    : m_session(session)
    , m_knownTo(new QComboBox)
{
    if (scene != nullptr)
        addCameraModes(*scene);
    addAction(addCommand("Frame pair", Qt::Key_F, [this] { m_session.requestFraming(); }));
    addAction(addCommand("Whole map", Qt::Key_0, [scene, &map] {
        if (scene != nullptr)
            scene->showAll();
        map.showAll();
    }));
    addCommand("Show what the next team knew", Qt::Key_T,
        [this] { m_knownTo->setCurrentIndex((m_knownTo->currentIndex() + 1) % m_knownTo->count()); });
    auto* spacer = new QLabel(scene != nullptr ? "" : "  No OpenGL 3.3: the map stands in for 3D.");
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    spacer->setMinimumWidth(1);
    addWidget(spacer);
    m_knownTo->setAccessibleName("Show");
    m_knownTo->setToolTip("Show everything, or only what one team knew (T)");
    m_knownTo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_knownTo->setMinimumWidth(fontMetrics().horizontalAdvance("Everything") + 30);
    addWidget(m_knownTo);

    connect(m_knownTo, &QComboBox::currentIndexChanged, this,
        [this] { m_session.setKnownTo(m_knownTo->currentData().toUInt()); });
    connect(&session, &Session::opened, this, &ViewBar::listTeams);
}

QAction* ViewBar::addCommand(const QString& text, const QKeySequence& key, const std::function<void()>& run)
{
    auto* action = new QAction(text, this);
    action->setShortcut(key);
    action->setToolTip(QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    action->setEnabled(false);
    connect(action, &QAction::triggered, this, run);
    m_commands << action;
    return action;
}

void ViewBar::addCameraModes(SceneView& scene)
{
    auto* group = new QActionGroup(this);
    for (const char* name : {"Orbit", "Follow", "Top-down", "Observer's eye", "Gunner's sight", "Shell"}) {
        const auto index = static_cast<int>(group->actions().size());
        QAction* action
            = addCommand(name, Qt::Key_1 + index, [&scene, index] { scene.setMode(static_cast<CameraMode>(index)); });
        action->setCheckable(true);
        group->addAction(action);
        addAction(action);
    }
    addSeparator();
    connect(&scene, &SceneView::modeChanged, this,
        [group, &scene] { group->actions()[static_cast<int>(scene.mode())]->setChecked(true); });
}

void ViewBar::listTeams()
{
    constexpr int kLongestTeam = 16;
    for (QAction* action : m_commands)
        action->setEnabled(true);
    const QSignalBlocker quiet(m_knownTo);
    m_knownTo->clear();
    m_knownTo->addItem("Everything", kNoTeam);
    const Teams& teams = *m_session.context().declaredTeams();
    for (TeamIndex team = 0; team < teams.count(); ++team)
        m_knownTo->addItem("Known to " + qs(teams.names[team]).left(kLongestTeam), team);
    m_knownTo->setCurrentIndex(m_knownTo->findData(m_session.knownTo()));
}

} // namespace sightline
