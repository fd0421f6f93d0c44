#pragma once

#include "app/options/options.h"

namespace sightline {

enum class Layout { Scene, Map, Sight, Eye };

constexpr auto namesOf(Layout)
{
    return std::array{"3d", "map", "sight", "eye"};
}

enum class ClipFormat { Mp4, Webm, Gif, Png };

constexpr auto namesOf(ClipFormat)
{
    return std::array{"mp4", "webm", "gif", "png"};
}

/// The shots of a directed clip, in their order. A "shot" is a gun's everywhere else in the code.
enum class Take { Place, Cause, Evidence, Outcome };
constexpr auto namesOf(Take)
{
    return std::array{"place", "cause", "evidence", "outcome"};
}

enum class TakeView { Usual, Wide, Target, Observer, CloseUp, Map, Eye, Sight };
constexpr auto namesOf(TakeView)
{
    return std::array{"usual", "wide", "target", "observer", "close-up", "map", "eye", "sight"};
}

struct TakeChoice {
    static constexpr double kLongest = 60;

    bool kept = true;
    TakeView view = TakeView::Usual;
    std::optional<double> seconds = {}; ///< Of the match; for the evidence, of the hold.
};
using Takes = TableBy<Take, TakeChoice>;

enum class Quality { Fine, Plain };
constexpr auto namesOf(Quality)
{
    return std::array{"fine", "plain"};
}

constexpr int kLongestClip = 4 * 3600;
constexpr int kSmallestClip = 64;
constexpr int kLargestClip = 4096;

/// How a clip looks, whatever it shows.
struct ClipStyle {
    ClipFormat format = ClipFormat::Mp4;
    Layout layout = Layout::Scene;
    int width = 1280;
    int height = 720;
    double framesPerSecond = 30;
    std::uintmax_t mostBytes = 0; ///< 0 for no limit.
    Quality quality = Quality::Fine; ///< Plain has no shadows and no smooth edges.
    bool bare = false; ///< Only the picture, with no header, captions or close-up.

    static ClipStyle usualFor(ClipFormat format);
    /// The most frames a second that players take at this size. It is 0 if they do not take the size.
    double fastest() const;
};

struct ClipOptions {
    CommonOptions common;
    QuestionOptions question;
    Against against;
    Path output;
    std::string from;
    std::string to;
    std::string range;
    bool alert = false;
    std::size_t difference = 0;
    bool allDisputes = false;
    std::size_t topDifferences = 0;
    std::string layout;
    std::string size;
    std::string framesPerSecond;
    std::string mostBytes;
    std::string format;
    std::string quality;
    std::string shots;
    bool bare = false;
    Privacy privacy = Privacy::Named;
    bool withoutNotes = false;

    bool makesFolder() const { return allDisputes || topDifferences > 0; }
    /// Refuses flags that are wrong or do not fit together.
    ClipStyle style() const;
    Takes takes() const;
};

void addClipOptions(CLI::App& app, ClipOptions& options);
/// For the program that renders, which gets the arguments that followed `sightline clip`.
ClipOptions parseClipOptions(int count, const char* const* arguments);

} // namespace sightline
