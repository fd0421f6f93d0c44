#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

namespace sightline {

using Path = std::filesystem::path;

/// Opens a plain file, or says why it cannot be read.
std::ifstream openFile(const Path& path);

/// Refuses a file larger than `limit` bytes, and gives the size of any other.
std::size_t checkSize(const Path& path, std::size_t limit);

/// The whole file. One larger than `limit` bytes is refused unread.
std::string readFile(const Path& path, std::size_t limit);

std::string hashOfFile(const Path& path);

/// Refuses now what writeAtomically would refuse after long work.
void checkWritable(const Path& path);

/// Writes beside `path`, waits for the disk and renames, so a failure or a power cut leaves whatever was there.
void writeAtomically(const Path& path, const std::function<void(std::ostream&)>& write);

/// ".png" for "Map.PNG".
std::string extensionOf(const Path& path);

/// Whether it is one of a list such as ".png .bmp".
bool hasExtension(const Path& path, std::string_view extensions);

} // namespace sightline
