#include "app/clip/export.h"
#include "core/data/import/source.h"
#include "tests/bench/measure.h"

#include <QGuiApplication>
#include <QTemporaryDir>

#include <sys/resource.h>

namespace sightline {
namespace {

/// Frames a second of the 3D view while the match plays, against the same with no map and no unit.
void benchView(const Path& file)
{
    Source source;
    source.file = file;
    const auto [match, rules] = load(source);
    auto empty = std::make_shared<Match>();
    empty->end = match->end;
    const auto rateOf = [&, rules = rules](const std::shared_ptr<const Match>& shown) {
        ClipPlan plan = planOf(std::make_shared<const Execution>(MatchContext(shown, rules)), nullptr, file, {});
        plan.from = shown->clock().ticks(60);
        plan.to = shown->clock().ticks(63);
        Studio studio(std::make_shared<const Scenery>(plan.a->context()));
        Film film(plan, {}, studio);
        film.frame(1);
        return film.frameCount() / secondsFor([&] {
            for (int index = 0; index < film.frameCount(); ++index)
                film.frame(index);
        });
    };
    const double full = rateOf(match);
    fmt::print("The 3D view of a battle: {:.0f} frames a second, {:.0f} % of an empty scene's\n\n", full,
        100 * full / rateOf(empty));
}

void benchClips(const Path& file)
{
    Source source;
    source.file = file;
    const auto [match, rules] = load(source);
    ClipPlan plan = planOf(std::make_shared<const Execution>(MatchContext(match, rules)), nullptr, file, {});
    plan.centerOn({{match->findUnit("u5"), match->findUnit("u17")}, match->parseTime("2:52.70")});
    Studio studio(std::make_shared<const Scenery>(plan.a->context()));
    const QTemporaryDir folder;
    const auto exporting
        = [&](Film& film) { return secondsFor([&] { exportClip(film, folder.filePath("clip").toStdString()); }); };

    fmt::print("| 5 s clip | frames a second, bare | export against that |\n|---|---|---|\n");
    for (const Layout layout : {Layout::Scene, Layout::Map}) {
        for (const ClipFormat format : {ClipFormat::Mp4, ClipFormat::Webm, ClipFormat::Gif}) {
            ClipStyle style = ClipStyle::usualFor(format);
            style.layout = layout;
            Film film(plan, style, studio);
            film.frame(1);
            const double bare = secondsFor([&] {
                for (int index = 0; index < film.frameCount(); ++index)
                    film.frame(index);
            });
            fmt::print("| {}, {} | {:.0f} | {:.0f} % |\n", nameOf(layout), nameOf(format), film.frameCount() / bare,
                100 * bare / exporting(film));
        }
    }
    ClipPlan held = plan;
    held.direct({});
    Film heldFilm(held, {}, studio);
    std::array<std::vector<int>, 2> frames; // Those that move, and those that are held.
    for (int index = 0; index < heldFilm.frameCount(); ++index)
        frames[heldFilm.instantOf(index).speed == 0 ? 1 : 0].push_back(index);
    const auto secondsEach = [&](std::span<const int> some) {
        return secondsFor([&] { std::ranges::for_each(some, [&](int index) { heldFilm.frame(index); }); })
            / static_cast<double>(some.size());
    };
    heldFilm.frame(1);
    const double moving = secondsEach(std::span(frames[0]).last(20));
    fmt::print("\nA held frame against one that is drawn anew: {:.1f} %\n", 100 * secondsEach(frames[1]) / moving);

    const auto peakAfter = [&](int seconds) {
        plan.to = plan.from + match->clock().ticks(seconds);
        Film film(plan, {.framesPerSecond = 10}, studio);
        exporting(film);
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        return static_cast<double>(usage.ru_maxrss);
    };
    const double brief = peakAfter(6);
    fmt::print("\nPeak memory after a 60 s clip against after a 6 s one: {:.2f}×\n", peakAfter(60) / brief);
}

} // namespace
} // namespace sightline

int main(int count, char** arguments)
try {
    const QGuiApplication application(count, arguments);
    if (count != 3)
        sightline::refuse("run this through scripts/bench");
    (std::string_view(arguments[1]) == "view" ? sightline::benchView : sightline::benchClips)(arguments[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
