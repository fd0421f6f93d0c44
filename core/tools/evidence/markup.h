#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sightline {

/// Text that stays text in HTML and XML, between tags or inside an attribute's quotes.
std::string markupText(std::string_view text);

std::string element(std::string_view tag, std::string_view text);
/// Nothing where there is nothing to put under the title.
std::string section(std::string_view title, const std::string& html);
std::string bullets(const std::vector<std::string>& lines);
/// A whole page with our styles, which may load nothing from anywhere.
std::string pageOf(std::string_view title, const std::string& body);

} // namespace sightline
