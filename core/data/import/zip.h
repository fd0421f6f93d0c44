#pragma once

#include "core/foundation/files.h"

#include <memory>
#include <optional>

struct archive;

namespace sightline {

bool startsLikeZip(std::string_view firstBytes);

/// A ZIP or a 7z.
bool startsLikeArchive(std::string_view firstBytes);

/// Reads the members of either in order. A ZIP's directory is not used, so a cut one gives all that comes before the
/// cut.
class ZipReader {
public:
    explicit ZipReader(const Path& path);

    /// Turns to the next member and gives its name.
    std::optional<std::string> next();
    /// As much of the member as fits; 0 at its end, and at a cut.
    std::size_t read(char* bytes, std::size_t room);
    std::string readMember();

    /// Whether the file has stopped short.
    bool cut() const { return m_cut; }
    double share() const;

private:
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
    std::uintmax_t m_size = 0;
    std::uintmax_t m_inflated = 0;
    bool m_cut = false;
    bool m_inOrder = true; ///< A 7z is read from its end first.
};

} // namespace sightline
