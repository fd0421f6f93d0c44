#pragma once

#include "core/foundation/json.h"
#include "core/systems/markers.h"
#include "core/world/knowledge/timeline.h"

namespace sightline {

/// One observer, one target, one tick.
struct Question {
    Tick tick = 0;
    UnitIndex observer = kNoUnit;
    UnitIndex target = kNoUnit;

    friend bool operator==(const Question&, const Question&) = default;
};

/// One line of a sum, with where its figure came from.
struct Term {
    std::string name;
    std::string value;
    std::string source;
    bool assumed = false; ///< The figure is our guess, not the game's.
    bool total = false;
};

/// A part of the working. It has terms, lines or a table.
struct Section {
    std::string title;
    std::vector<Term> terms = {};
    std::vector<std::string> lines = {};
    std::vector<std::vector<std::string>> table = {}; ///< Under a row of headings.
    std::string_view system = {}; ///< Filled in for the system that wrote it.
};

/// The answer at a glance.
struct Headline {
    std::string word; ///< In capitals, such as "SPOTTED".
    Tone tone = Tone::Text;
    std::string sentence = {};
};

/// How a figure is drawn over time.
enum class Plot : std::uint8_t {
    Alone,
    Hides, ///< These three are a stack: what hides the target, what gives it away, and their sum.
    Betrays,
    Sum,
    Limit, ///< The distance within which the observer sees.
};

/// A number that a server may record with a check, under this name.
struct Figure {
    std::string_view name;
    std::optional<double> value;
    double tolerance = 0; ///< Servers work in floats, and round what they log.
    Plot plot = Plot::Alone;
};

/// What a system makes of a pair on one tick, without words.
struct Examination {
    Outcome outcome = Outcome::Failed;
    double distance = 0;
    std::pair<int, double> shortfall = {}; ///< The less, the nearer to passing.
    std::vector<std::string> objects = {}; ///< Ids of the parts of the map that bear on it, the likeliest first.
    std::vector<Figure> figures = {}; ///< Causes before their effects.
    bool blocked = false; ///< On every ray, so that no distance is near enough but the very nearest.

    std::optional<double> figure(std::string_view name) const;
};

struct ExplainedRay {
    std::size_t spotter = 0;
    std::size_t point = 0;
    SightLine line;
    double bonus = 0;
};

struct Pairing;

/// A row for each point that rays start from, and a column for each that they end at.
struct RayTable {
    std::vector<std::string> spotters;
    std::vector<std::string> points;
    std::vector<ExplainedRay> list; ///< By spotter, then by point. A spotter may have none.
    std::size_t deciding = 0;

    /// For the pair's own points.
    static RayTable of(const Pairing& pair, std::vector<ExplainedRay> rays);

    std::size_t count(Clearance clearance) const;

    /// Picks as deciding the clearest ray, or the one that gets furthest.
    void pickClearest();

    /// For a table with no ray that is open or uncertain.
    std::string blockedWords(const Map& map) const;

    /// "hatch to barrel tip".
    std::string wordsFor(const ExplainedRay& ray) const { return spotters[ray.spotter] + " to " + points[ray.point]; }
};

/// The verdict under one reading of what the recording leaves open.
struct Reading {
    std::string words; ///< "as recorded", "if Heron fired at 0:06.00".
    std::string verdict; ///< "spotted", "not spotted", or a guard's state.
    std::optional<bool> spotted;
};

/// A list of them, as `explain --json` gives it.
Json raysJson(const RayTable& rays, const Map& map);

/// A ray or a number that the game recorded with its check, and what we have for it.
struct Counterpart {
    std::string name;
    std::variant<ClaimedRay, double> theirs;
    std::optional<double> ours = {}; ///< Of a ray, 1 if it is open.
    std::string oursWords = {};
    bool differs = false;
};

enum class CauseKind { Proximity, Fired, Moved, Exposed, CameCloser, CoverGone, SmokeCleared, Modifier, Sense, Other };
constexpr auto namesOf(CauseKind)
{
    return std::array{"proximity", "fired", "moved", "exposed", "came-closer", "cover-gone", "smoke-cleared",
        "modifier", "sense", "other"};
}

/// What turned a pair's last failing check into a passing one.
struct SpotCause {
    CauseKind kind = CauseKind::Other;
    std::string name; ///< Of the object, the modifier or the sense.
    Tick tick = 0;
    std::string words; ///< A sentence; empty where the verdict's own says it all.
    std::string toPlayer; ///< The same for the target, with no ids.
};

class SightSystem;
using Systems = std::vector<std::shared_ptr<const SightSystem>>;

/// The answer to a question, with all of its working. The terminal, the inspector, reports and clips lay it out, and
/// know no system.
struct Explanation {
    /// Filled in before any system is asked.
    Question question;
    TickState snapshot;
    Systems systems; ///< Those that run for this observer.
    std::uint32_t turn = 0;
    bool altered = false; ///< In the sandbox.
    bool brief = false; ///< Only the verdict, the rays and the sentence are wanted.
    bool due = false;
    std::optional<Timed<Outcome>> previous; ///< The pair's last check before this tick.
    bool stands = false; ///< That check passed, and nothing has voided it since.
    std::optional<Tick> next;
    Visibility visibility = Visibility::Hidden; ///< For the observer's team.

    /// The verdict, from the system that gives the team its sight.
    std::optional<Examination> examination; ///< Nothing when either unit is destroyed or has no position.
    std::optional<bool> spotted; ///< Nothing when it cannot be known. It follows from the examination.
    std::string reason; ///< A Reason's name, "destroyed" or "asleep".
    std::string summary;
    std::string sense; ///< The studio's sense by which it passes, where the model's check does not.
    std::optional<SpotCause> cause;
    bool assumed = false; ///< It rests on typical figures.
    bool withinReach = true; ///< False where no figures at all could reach so far.
    std::vector<std::string> missing; ///< What the recording lacks for this check.

    Doubts doubts; ///< Those that could reverse the verdict.
    std::vector<Reading> readings; ///< Only where they differ.
    const Claim* server = nullptr; ///< Its latest word on this verdict.
    std::size_t serverWords = 0; ///< How many bytes at the start of the summary quote it.
    std::vector<Counterpart> counterparts; ///< Of that claim, if it is about this very check. Causes come first.

    /// What to show. A later system may add to it or take it over.
    Headline headline; ///< Left empty, it follows from the verdict.
    std::string gist; ///< A few words of why, for a picture: "beyond 80 m". It may be empty.
    std::vector<Section> sections;
    std::vector<std::string> notes;
    RayTable rays;
    Markers markers;
    std::optional<std::pair<Gauge, std::string>> reading; ///< How near it is to the limit, and that in words.
    std::optional<MeterScale> meter; ///< Where the headline is about the pair's meter.

    /// The systems' own fields of `explain --json`, worked out only on request.
    std::vector<std::function<Json(const MatchContext&)>> jsonFields;

    /// Null if there is none.
    const SightLine* decidingLine() const { return rays.list.empty() ? nullptr : &rays.list[rays.deciding].line; }

    /// Adds to `missing` what leaves a ray uncertain, if anything does.
    void noteMissing(const SightLine& line, const Map& map);

    /// "Not spotted by …: why", or that the last check still stands.
    std::string failingWords(const Pairing& pair, const std::string& why) const;
};

} // namespace sightline
