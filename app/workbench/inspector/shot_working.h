#pragma once

#include "core/tools/view/view_model.h"

#include <QString>

namespace sightline {

/// For a view model with a selected shot.
/// The parts of its miss, and the solution that it was fired with.
QString shotPartsHtml(const ViewModel& viewModel);
/// Its notes, and the ideal solution for the selected pair.
QString gunneryNotesHtml(const ViewModel& viewModel);

} // namespace sightline
