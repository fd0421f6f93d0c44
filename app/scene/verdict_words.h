#pragma once

#include "core/tools/view/view_model.h"

#include <QColor>
#include <QString>

namespace sightline {

/// A word or two in capitals, such as "SPOTTED" or "MISS", with its colour. Empty when nothing is selected.
std::pair<QString, QColor> verdictWord(const ViewModel& viewModel);
/// The sentence that gives the reason, as plain text.
QString sentenceOf(const ViewModel& viewModel);

} // namespace sightline
