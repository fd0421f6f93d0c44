#include "app/workbench/inspector/profile_view.h"

#include "app/scene/drawing_painter.h"
#include "app/scene/theme.h"
#include "core/tools/figures/figures.h"

#include <QPainter>

namespace sightline {

ProfileView::ProfileView(Session& session)
    : m_session(session)
{
    setAccessibleName("Side profile");
    setFixedHeight(fontMetrics().height() * 8);
    connect(&session, &Session::viewModelChanged, this, qOverload<>(&QWidget::update));
}

void ProfileView::paintEvent(QPaintEvent* /*event*/)
{
    if (!m_session.isOpen() || !m_session.viewModel()->sideView)
        return;
    const ViewModel& viewModel = *m_session.viewModel();
    const int textRow = fontMetrics().height() + 2;
    QPainter painter(this);
    painter.fillRect(rect().adjusted(0, 0, 0, -textRow), theme().panel);
    paintDrawing(painter, profileFigure(*viewModel.sideView, *viewModel.line(), width(), height(), textRow));
}

} // namespace sightline
