#pragma once

#include <QLabel>
#include <QScreen>

namespace sightline {

/// For sentences that may hold users' text.
inline QLabel* plainLabel(const char* name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(1);
    return label;
}

/// The size, or as much of it as the widget's screen has room for.
inline QSize fittedToScreen(const QWidget& widget, const QSize& size)
{
    return size.boundedTo(widget.screen()->availableSize() - QSize(20, 50));
}

/// Whoever fills it must escape users' text.
inline QLabel* richLabel(const char* name)
{
    QLabel* label = plainLabel(name);
    label->setTextFormat(Qt::RichText);
    return label;
}

} // namespace sightline
