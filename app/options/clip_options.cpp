#include "app/options/clip_options.h"

#include <CLI/CLI.hpp>

namespace sightline {
namespace {

double decimalIn(std::string_view text)
{
    return parseDecimal(text).value_or(0);
}

std::uintmax_t bytesIn(const std::string& text)
{
    const std::size_t unitAt = std::min(text.size(), text.find_first_not_of("0123456789., "));
    const std::string unit = lowerAscii(text.substr(unitAt));
    const std::map<std::string, double> units{{"", 1}, {"b", 1}, {"k", 1e3}, {"kb", 1e3}, {"kib", 0x1p10}, {"m", 1e6},
        {"mb", 1e6}, {"mib", 0x1p20}, {"g", 1e9}, {"gb", 1e9}};
    const double bytes = units.contains(unit) ? decimalIn(text.substr(0, unitAt)) * units.at(unit) : 0;
    if (bytes < 1000 || bytes > 1e12)
        refuse("--max-size is \"{}\"; write a size with its unit, such as 8MB or 500kB", text);
    return static_cast<std::uintmax_t>(bytes);
}

void takeSize(ClipStyle& style, const std::string& text)
{
    std::string spelt = lowerAscii(text);
    if (const std::size_t times = spelt.find("×"); times != std::string::npos)
        spelt.replace(times, std::string_view("×").size(), "x");
    const std::vector<std::string> sides = split(spelt, "x*");
    const auto side = [&](std::size_t index) {
        const double pixels = sides.size() == 2 ? parseNumber(sides[index]).value_or(0) : 0;
        if (pixels < kSmallestClip || pixels > kLargestClip || pixels != std::floor(pixels))
            refuse("--size is \"{}\"; write width and height, such as 1280x720, each from {} to {}", text,
                kSmallestClip, kLargestClip);
        return static_cast<int>(pixels);
    };
    // yuv420p stores colour for squares of four pixels.
    const int step = style.format <= ClipFormat::Webm ? 2 : 1;
    style.width = side(0) / step * step;
    style.height = side(1) / step * step;
}

} // namespace

ClipStyle ClipStyle::usualFor(ClipFormat format)
{
    return format == ClipFormat::Gif ? ClipStyle{format, Layout::Scene, 800, 450, 12.5} : ClipStyle{format};
}

double ClipStyle::fastest() const
{
    constexpr int kFastest = 120;
    if (format == ClipFormat::Gif)
        return 50; // Browsers slow down frames that last under 0.02 s.
    if (format != ClipFormat::Mp4)
        return kFastest;
    // H.264's level 5.1, the highest that Windows' decoder documents, in blocks of 16 × 16 pixels.
    constexpr int kMostInAFrame = 36'864;
    constexpr int kMostInASecond = 983'040;
    const int blocks = ((width + 15) / 16) * ((height + 15) / 16);
    return blocks > kMostInAFrame ? 0 : std::min(kFastest, kMostInASecond / blocks);
}

ClipStyle ClipOptions::style() const
{
    const std::string extension = extensionOf(output);
    ClipStyle made
        = ClipStyle::usualFor(makesFolder() ? parseName<ClipFormat>(format.empty() ? "mp4" : format, "--format")
                                            : parseName<ClipFormat>(extension.substr(extension.empty() ? 0 : 1),
                                                  "the extension of " + output.string()));
    if (!makesFolder() && !format.empty() && parseName<ClipFormat>(format, "--format") != made.format)
        refuse("--format is for a folder of clips; one clip takes its format from its name, {}", output.string());
    if (!layout.empty())
        made.layout = parseName<Layout>(layout, "--layout");
    if (!quality.empty())
        made.quality = parseName<Quality>(quality, "--quality");
    made.bare = bare;
    for (const TakeChoice& take : takes().values) {
        if (made.layout == Layout::Map && take.view >= TakeView::Eye)
            refuse("--layout map has no {} view; use the 3d layout, and the view \"map\" for the other shots",
                nameOf(take.view));
    }
    if (!size.empty())
        takeSize(made, size);
    if (made.fastest() == 0)
        refuse("--size is \"{}\", but Windows plays no .mp4 larger than 4096x2304; a .webm can be", size);
    made.framesPerSecond
        = framesPerSecond.empty() ? std::min(made.framesPerSecond, made.fastest()) : decimalIn(framesPerSecond);
    if (made.framesPerSecond < 1 || made.framesPerSecond > made.fastest())
        refuse("--fps is \"{}\", but must be from 1 to {} for a .{} of {}x{}", framesPerSecond, made.fastest(),
            nameOf(made.format), made.width, made.height);
    if (!mostBytes.empty())
        made.mostBytes = bytesIn(mostBytes);
    if ((difference > 0 || topDifferences > 0) && !against.given())
        refuse("differences need a side B: --against RULES, --set-b KEY=VALUE, --map-b FILE or --stats-b CSV");
    return made;
}

Takes ClipOptions::takes() const
{
    Takes chosen;
    chosen.values.fill({.kept = trimmed(shots).empty()});
    for (const std::string& item : split(shots, ",;")) {
        const std::size_t view = std::min(item.size(), item.find(':'));
        const std::size_t seconds = std::min(view, item.find('='));
        TakeChoice& take = chosen[parseName<Take>(item.substr(0, seconds), "a shot of --shots")];
        take.kept = true;
        if (view < item.size())
            take.view = parseName<TakeView>(item.substr(view + 1), "a view of --shots");
        if (seconds < view)
            take.seconds = parseNumber(trimmed(item.substr(seconds + 1, view - seconds - 1))).value_or(0);
        if (take.seconds && (*take.seconds < 0.1 || *take.seconds > TakeChoice::kLongest))
            refuse(
                "--shots has \"{}\"; a shot lasts from 0.1 to {} s, as in cause=2:target", item, TakeChoice::kLongest);
    }
    return chosen;
}

void addClipOptions(CLI::App& app, ClipOptions& options)
{
    app.add_option("FILE", options.common.source.file, "A recording; for --top-differences, also a folder of them")
        ->required()
        ->type_name("");
    app.add_option("-o,--output", options.output, "The file or the folder to write")
        ->required()
        ->type_name("X.mp4|X.webm|X.gif|X.png");
    const auto positive = CLI::Range(1, 100'000).description("");
    const auto shows
        = [](CLI::Option* option, const char* value) { return option->type_name(value)->group("What it shows"); };
    shows(app.add_option("--from", options.from, "Where it begins"), "TIME");
    shows(app.add_option("--to", options.to, "Where it ends"), "TIME");
    shows(app.add_option("--range", options.range, "The range note with this text"), "TEXT")
        ->excludes("--from", "--to");
    addQuestionOptions(app, options.question);
    for (const char* flag : {"--at", "--target", "--observer"})
        app.get_option(flag)->group("What it shows");
    shows(app.add_option("--shooter", options.question.shooter, "This unit's shot nearest to --at"), "UNIT")
        ->excludes("--target");
    shows(app.add_flag("--alert", options.alert, "The guard's alert nearest to --at"), "")->excludes("--shooter");
    shows(app.add_option("--difference", options.difference, "The Nth difference, by time, between A and B"), "N")
        ->check(positive)
        ->excludes("--target", "--shooter", "--alert", "--at");
    for (CLI::Option* batch :
        {shows(app.add_flag("--all-disputes", options.allDisputes, "A clip of each dispute, in a folder"), ""),
            shows(
                app.add_option("--top-differences", options.topDifferences, "Clips of the N largest, in a folder"), "N")
                ->check(positive)})
        batch->excludes("--from", "--to", "--range", "--target", "--shooter", "--alert", "--at", "--difference");
    app.get_option("--all-disputes")->excludes("--top-differences");
    addAgainstOptions(app, options.against);

    const auto looks = [&](const char* flag, std::string& text, const char* value, const char* help) {
        app.add_option(flag, text, help)->type_name(value)->group("How it looks");
    };
    looks("--layout", options.layout, "3d|map|sight|eye", "The view (3d); with --against, A stands beside B");
    looks("--shots", options.shots, "SHOT[=S][:VIEW],…", "Which of place, cause, evidence and outcome to keep (all)");
    looks("--quality", options.quality, "fine|plain", "Plain has no shadows or smooth edges, and is quicker (fine)");
    app.add_flag("--bare", options.bare, "Only the picture, with no header or captions")->group("How it looks");
    looks("--size", options.size, "WxH", "In pixels (1280x720; a GIF 800x450)");
    looks("--fps", options.framesPerSecond, "N", "Frames a second (30; a GIF 12.5)");
    looks("--max-size", options.mostBytes, "SIZE", "Give up quality to stay under this, such as 8MB");
    looks("--format", options.format, "mp4|webm|gif|png", "For a folder of clips (mp4)");
    app.add_flag("--no-notes", options.withoutNotes, "Leave out the recording's notes")
        ->group("How it looks")
        ->excludes("--range");
    addPrivacyOptions(app, options.privacy, true);
    addCommonOptions(app, options.common);
}

ClipOptions parseClipOptions(int count, const char* const* arguments)
{
    ClipOptions options;
    CLI::App app;
    addClipOptions(app, options);
    parseFor("clip", app, count, arguments);
    return options;
}

} // namespace sightline
