#include "app/workbench/window/dock_grip.h"

#include "app/scene/theme.h"

#include <QMainWindow>
#include <QPainter>
#include <QTimer>

namespace sightline {

namespace {

/// It takes no mouse event, so the panel can be dragged by it as by a title.
class DockGrip : public QWidget {
public:
    using QWidget::QWidget;
    QSize sizeHint() const override { return {40, 7}; }
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).fillRect(width() / 2 - 14, 2, 28, 2, theme().line);
    }
};

} // namespace

void useGripWhenTabbed(QDockWidget& dock, bool namesItself)
{
    auto* window = static_cast<QMainWindow*>(dock.parentWidget());
    auto* grip = new DockGrip(&dock);
    grip->setToolTip("Drag to move this panel; right-click to hide it");
    grip->hide();
    const auto refresh = [window, &dock, grip, namesItself] {
        const bool tabbed = std::ranges::any_of(
            window->tabifiedDockWidgets(&dock), [](const QDockWidget* other) { return !other->isHidden(); });
        QWidget* wanted = !dock.isFloating() && (tabbed || namesItself) ? grip : nullptr;
        if (dock.titleBarWidget() != wanted)
            dock.setTitleBarWidget(wanted);
    };
    // Later, once the move that changes the tabs is over.
    const auto soon = [&dock, refresh] { QTimer::singleShot(0, &dock, refresh); };
    for (QDockWidget* other : window->findChildren<QDockWidget*>()) {
        QObject::connect(other, &QDockWidget::visibilityChanged, &dock, soon);
        QObject::connect(other, &QDockWidget::dockLocationChanged, &dock, soon);
    }
}

} // namespace sightline
