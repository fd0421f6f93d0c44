#include "app/workbench/widgets/style.h"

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

    void drawPrimitive(
        PrimitiveElement element, const QStyleOption* option, QPainter* painter, const QWidget* widget) const override
    {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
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
