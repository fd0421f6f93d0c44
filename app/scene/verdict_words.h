#pragma once

#include "core/tools/view/view_model.h"

#include <QColor>
#include <QString>

namespace sightline {

/// A word or two in capitals, such as "SPOTTED" or "MISS", with its colour. Empty when nothing is selected.
std::pair<QString, QColor> verdictWord(const Insight& insight);
/// The sentence that gives the reason, as plain text.
QString sentenceOf(const Insight& insight);

} // namespace sightline
