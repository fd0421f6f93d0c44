#pragma once

#include "core/foundation/error.h"
#include "core/foundation/files.h"

#include <functional>
#include <ostream>

namespace sightline {

/// The one writer of files.

/// The work was done but could not be stored, which is no fault of the input.
class OutputError : public InputError {
public:
    using InputError::InputError;
};

enum class Output {
    New, ///< It may replace no file that this run reads.
    Edited, ///< Notes or rules that the user opened in order to change them. A link to them stays a link.
    Private, ///< Our own, such as a cached result. Only this user can read it.
};

/// For a program's `main`: inputs are protected, and a signal that ends the program first removes unfinished files.
void guardFiles();

/// Refuses now what writeAtomically would refuse after long work.
void checkWritable(const Path& path, Output kind = Output::New);

/// Writes beside `path`, waits for the disk and renames, so a failure or a power cut leaves whatever was there.
/// A file that is replaced keeps its mode.
void writeAtomically(const Path& path, const std::function<void(std::ostream&)>& write, Output kind = Output::New);

/// Text for a reader of ours that takes at most `limit` bytes. More is refused, since it could not be read back.
void writeText(const Path& path, std::string_view text, Output kind = Output::New, std::size_t limit = SIZE_MAX);

} // namespace sightline
