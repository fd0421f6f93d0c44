#include "app/workbench/sandbox/sandbox_bar.h"

#include "app/scene/theme.h"
#include "app/workbench/widgets/labels.h"

#include <QAction>
#include <QHBoxLayout>
#include <QPainter>

namespace sightline {

SandboxBar::SandboxBar(Session& session)
    : m_session(session)
    , m_toggle(new QAction("Sandbox", this))
    , m_hint(plainLabel("sandbox hint"))
{
    m_toggle->setCheckable(true);
    m_toggle->setShortcut(Qt::Key_B);
    m_toggle->setToolTip("Change things and watch the verdict (B)");
    m_toggle->setEnabled(false);
    // One line whatever it says, so that the view does not jump under the mouse.
    m_hint->setWordWrap(false);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 4, 6, 4);
    row->addWidget(m_hint);
    connect(m_toggle, &QAction::triggered, &session, &Session::setSandboxOn);
    connect(&session, &Session::viewModelChanged, this, &SandboxBar::refresh);
    connect(&session.sandbox(), &Sandbox::handChanged, this, &SandboxBar::refresh);
    hide();
}

void SandboxBar::refresh()
{
    m_toggle->setEnabled(!m_session.isScene() && !m_session.sideB().choice().given());
    m_toggle->setChecked(m_session.isEditing());
    setVisible(m_session.isEditing());
    if (m_session.sandbox().inHand())
        m_hint->setText("Click where it is to stand. Enter puts it in the middle; Esc cancels.");
    else if (m_session.isScene() && m_session.match().units.empty())
        m_hint->setText("A map alone. Add a unit of each team, from the Sandbox panel.");
    else
        m_hint->setText(QString(m_session.isScene() ? "Scene" : "Sandbox")
            + ": drag to move, Ctrl+drag to turn, Shift+drag to aim.");
}

void SandboxBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), blend(theme().window, theme().accent, 0.18));
    painter.fillRect(0, 0, 4, height(), theme().accent);
}

} // namespace sightline
