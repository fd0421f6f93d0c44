#include "app/workbench/widgets/style.h"
#include "app/scene/theme.h"

#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace sightline {
namespace {

class OutlinedFusion : public QProxyStyle {
public:
    OutlinedFusion()
        : QProxyStyle("Fusion")
    {
    }

    /// Five tabs must fit over a side panel.
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override
    {
        return metric == PM_TabBarTabHSpace ? 12 : QProxyStyle::pixelMetric(metric, option, widget);
    }

    /// Fusion's own is black in any theme.
    QIcon standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const override
    {
        if (icon != SP_ToolBarHorizontalExtensionButton)
            return QProxyStyle::standardIcon(icon, option, widget);
        QPixmap picture(32, 32);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().text, 4));
        for (const double x : {4.0, 16.0})
            painter.drawPolyline(QPolygonF({{x, 5}, {x + 10, 16}, {x, 27}}));
        return picture;
    }

    void drawPrimitive(
        PrimitiveElement element, const QStyleOption* option, QPainter* painter, const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element == PE_PanelButtonTool && option->state.testFlag(State_On))
            painter->fillRect(option->rect.adjusted(2, option->rect.height() - 3, -2, -1), theme().accent);
        if (element != PE_IndicatorCheckBox)
            return;
        QColor outline = option->palette.color(QPalette::Text);
        outline.setAlphaF(0.55F);
        painter->save();
        painter->setPen(outline);
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

} // namespace

QStyle* newWorkbenchStyle()
{
    return new OutlinedFusion;
}

} // namespace sightline
