#pragma once

#include "core/tools/view/view_model.h"

#include <QString>

namespace sightline {

/// What stops the ray, or else the first plant that covers it.
std::optional<Bounds> objectOn(const SightLine& line, const ViewModel& viewModel);

/// The text as HTML, with a link on each unit and object of the view model that it names.
QString withObjectLinks(std::string_view text, const ViewModel& viewModel);
Bounds linkedObject(const QString& link);

} // namespace sightline
