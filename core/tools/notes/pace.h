#pragma once

#include "core/tools/notes/note.h"

namespace sightline {

/// Which moment of a match each moment of a clip shows, under its slow motion and holds.
class Pace {
public:
    struct Instant {
        double seconds = 0; ///< Of the match.
        double speed = 1; ///< 0 in a hold.
    };

    /// Where slow stretches overlap, the slowest counts; of holds at one time, the longest.
    Pace(double from, double to, const Notes& notes);

    double length() const { return m_length; }
    Instant at(double clipSeconds) const;
    /// When the clip first shows that moment of the match.
    double clipTimeOf(double seconds) const;

private:
    struct Leg {
        double clipStart = 0;
        Instant start;
    };

    std::vector<Leg> m_legs;
    double m_length = 0;
    double m_to;
};

struct Viewpoint {
    Vec3 eye;
    Vec3 focus;
};

/// A smooth path through the camera notes that never overshoots one, and rests before the first and after the last.
/// Nothing where there is none.
std::optional<Viewpoint> viewpointAt(const Notes& notes, double seconds);

} // namespace sightline
