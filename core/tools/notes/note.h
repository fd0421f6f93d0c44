#pragma once

#include "core/data/match/match.h"

namespace sightline {

enum class NoteKind { Bookmark, Range, Caption, Arrow, Circle, Label, Camera, Slow, Hold };

constexpr auto namesOf(NoteKind)
{
    return std::array{"bookmark", "range", "caption", "arrow", "circle", "label", "camera", "slow", "hold"};
}

/// Whether it has an end as well as a start.
constexpr bool lasts(NoteKind kind)
{
    return kind != NoteKind::Bookmark && kind != NoteKind::Camera && kind != NoteKind::Hold;
}

/// Whether it is drawn at a place in the scene.
constexpr bool isDrawing(NoteKind kind)
{
    return kind == NoteKind::Arrow || kind == NoteKind::Circle || kind == NoteKind::Label;
}

/// A unit to follow, by its id, or else a fixed point.
struct Anchor {
    std::string unit;
    Vec3 point = {};

    friend bool operator==(const Anchor&, const Anchor&) = default;
};

/// Which side of a comparison a note is shown on.
enum class NoteSide { Both, A, B };
constexpr auto namesOf(NoteSide)
{
    return std::array{"both", "a", "b"};
}

/// What a bookmark brings back beside its time.
struct KeptView {
    std::string target; ///< These two are ids, or empty.
    std::string observer;
    std::optional<double> shot; ///< When the selected shot was fired.
    Vec3 eye;
    Vec3 focus;

    friend bool operator==(const KeptView&, const KeptView&) = default;
};

/// Something that a user has added to a recording. Times are seconds, so that a note outlives a change of tick rate.
struct Note {
    static constexpr double kSlowest = 0.01;
    static constexpr double kLongestHold = 60;

    NoteKind kind = NoteKind::Bookmark;
    double from = 0;
    double to = 0;
    std::string text = {};
    Anchor at = {}; ///< An arrow's tip, and what a camera looks at.
    Anchor tail = {};
    Vec3 eye = {};
    double radius = 8;
    double speed = 0.25;
    double seconds = 2; ///< Of a hold.
    JsonText extra = {};
    /// In place of an arrow's tail: how far right of its tip and above it that lies, in heights of the view.
    std::optional<std::array<double, 2>> offset = {};
    NoteSide side = NoteSide::Both;
    std::optional<KeptView> view = {};

    bool showsAt(Tick tick, const Clock& clock) const { return tick >= clock.ticks(from) && tick <= clock.ticks(to); }
    bool overlaps(double first, double last) const { return atMost(from, last + 1e-3) && atMost(first, to + 1e-3); }
    /// Its text, or else what it does.
    std::string title() const;

    friend bool operator==(const Note&, const Note&) = default;
};

/// By their start.
using Notes = std::vector<Note>;

void addNote(Notes& notes, const Note& note);

/// The unit with exactly this id; kNoUnit if there is none.
UnitIndex unitOf(const Anchor& anchor, const Match& match);

/// The notes of `original` as they fit `copy`, which may be a slice of it. Notes outside the copy's time go, and one
/// that followed a missing unit stays where that unit was.
Notes notesFor(const Notes& notes, const Match& original, const Match& copy);

} // namespace sightline
