#pragma once

#include "core/foundation/files.h"

namespace sightline {

/// Gives bytes to one of our parsers, and plays the start of whatever match comes of them. A refusal is no fault.
/// Where a format has a checksum or a cipher, the bytes are what lies within it.
void feedParser(std::string_view parser, std::string_view bytes, const Path& folder);

/// The bytes for feedParser that stand for a real file of that parser's format.
std::string seedFrom(std::string_view parser, const Path& file);

} // namespace sightline
