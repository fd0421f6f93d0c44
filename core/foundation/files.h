#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <vector>

namespace sightline {

using Path = std::filesystem::path;

/// Opens a plain file and notes it as an input, or says why it cannot be read.
std::ifstream openFile(const Path& path);

/// Refuses a file larger than `limit` bytes, and gives the size of any other.
std::size_t checkSize(const Path& path, std::size_t limit);

/// The whole file. One larger than `limit` bytes is refused unread.
std::string readFile(const Path& path, std::size_t limit);

std::string hashOfFile(const Path& path);

/// `start` and `ending` with nothing between them, or else "-2", "-3" and so on.
Path unusedPath(const std::string& start, std::string_view ending);

/// By any path or link. False if either is missing.
bool isSameFile(const Path& first, const Path& second);

/// The files in a folder and below it that have one of these extensions, in order. Links are followed, each folder
/// once. A folder or a link that cannot be read is listed too, so that opening it fails and says why.
std::vector<Path> filesIn(const Path& folder, std::string_view extensions);

/// ".png" for "Map.PNG".
std::string extensionOf(const Path& path);

/// Whether it is one of a list such as ".png .bmp".
bool hasExtension(const Path& path, std::string_view extensions);

} // namespace sightline
