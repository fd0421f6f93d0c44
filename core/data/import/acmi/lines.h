#pragma once

#include "core/foundation/files.h"
#include "core/foundation/progress.h"

#include <optional>

namespace sightline::acmi {

struct Line {
    std::string_view text; ///< With those that it continues.
    double seconds = 0; ///< Of its frame.
    bool unterminated = false; ///< It ends a plain file with no newline, so it may be cut.
};

/// A recording's lines, plain or in an archive, in the order of their times.
class Lines {
public:
    /// It reads the file once, to learn its times. Only a file whose frames are out of order is held in memory.
    Lines(Path path, const Progress& progress);

    /// An error that `visit` throws is given the line's number.
    void forEach(const std::function<void(const Line&)>& visit, const Progress& progress) const;

    double earliest() const { return m_earliest.value_or(0); }
    double latest() const { return m_latest; }
    bool isCut() const { return m_cut; }

private:
    struct Held {
        double seconds = 0;
        std::size_t number = 0;
        std::size_t begin = 0;
        std::uint32_t size = 0;
        bool unterminated = false;
    };

    void findMember();
    /// Gives frame lines too, with no text. Returns whether the file is cut.
    bool read(const std::function<void(const Line&, std::size_t)>& visit, const Progress& progress) const;

    Path m_path;
    std::optional<std::size_t> m_member;
    std::optional<double> m_earliest;
    double m_latest = 0;
    bool m_cut = false;
    std::string m_text;
    std::vector<Held> m_held;
};

} // namespace sightline::acmi
