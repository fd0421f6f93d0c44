#pragma once

#include "core/foundation/json.h"

namespace sightline {

/// Text that stays text in HTML and XML, between tags or inside an attribute's quotes.
std::string markupText(std::string_view text);

/// A whole page, which may load nothing from anywhere, from the template of that name in resources/report.
///
/// Values are escaped, unless the template puts them in three braces. Empty text counts as false, and beside each list
/// `x` there is `has_x`.
std::string pageOf(std::string_view name, const Json& values);

/// Rows under a row of headings, as table.html takes them. Null where there is nothing under the headings.
Json tableValues(const std::vector<std::vector<std::string>>& rows);

} // namespace sightline
