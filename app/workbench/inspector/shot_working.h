#pragma once

#include "core/tools/view/view_model.h"

#include <QString>

namespace sightline {

/// For an insight with a selected shot. `side` is "A: ", "B: " or empty.
QString shotVerdictHtml(const Insight& insight, const QString& side);
/// The parts of its miss, and the solution that it was fired with.
QString shotPartsHtml(const Insight& insight);
/// Its notes, and the ideal solution for the selected pair.
QString gunneryNotesHtml(const Insight& insight);

} // namespace sightline
