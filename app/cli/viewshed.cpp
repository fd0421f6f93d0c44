#include "core/tools/overlays/viewshed.h"

#include "app/cli/command.h"
#include "app/options/output.h"

#include <tbb/task_arena.h>

namespace sightline {
namespace {

struct ViewshedFlags : CommonOptions {
    std::string from;
    ViewshedOptions options;
    Path output;
};

ExitStatus runViewshed(const ViewshedFlags& flags)
{
    checkOutput(flags.output, ".png", flags.source);
    ViewshedOptions options = flags.options;
    const std::vector<double> from = numbersIn("--from", flags.from, 2, "500,499");
    options.from = {from[0], from[1], 0};
    const Map map = mapOf(flags.source);
    const Picture picture
        = tbb::task_arena(flags.threads > 0 ? flags.threads : tbb::task_arena::automatic).execute([&] {
              return viewshedOf(map, options);
          });
    savePng(picture, flags.output);
    const auto visible = std::ranges::count(picture.bytes, kInSight);
    const auto unknown = std::ranges::count(picture.bytes, kSightUnknown);
    if (flags.json)
        printJson({{"output", flags.output.string()}, {"width", picture.width}, {"height", picture.height},
            {"visible", visible}, {"unknown", unknown}});
    else
        say(fmt::format("Wrote {}: {} of {} × {} samples are visible{}.", flags.output.string(), visible, picture.width,
            picture.height, unknown > 0 ? fmt::format(", and {} are grey for want of known ground", unknown) : ""));
    return ExitStatus::Fine;
}

} // namespace

Command viewshedCommand(CLI::App& parent)
{
    const auto flags = std::make_shared<ViewshedFlags>();
    const auto length = CLI::Range(0.0, 1e8).description("");
    CLI::App* app = parent.add_subcommand("viewshed", "Draw all of the terrain that can be seen from one place");
    app->add_option("--from", flags->from, "Metres from the south-west sample")->required()->type_name("X,Y");
    app->add_option("--eye", flags->options.eye, "Above the ground there (2)")->type_name("METRES")->check(length);
    app->add_option("--target-height", flags->options.targetHeight, "Above each sample (0)")
        ->type_name("METRES")
        ->check(length);
    app->add_option("--range", flags->options.range, "Nothing further away is visible")
        ->type_name("METRES")
        ->check(length);
    app->add_option("-o,--output", flags->output, "The picture to write")->required()->type_name("X.png");
    addThreadsOption(*app, flags->threads);
    addJsonFlag(*app, flags->json);
    addMapOptions(*app, flags->source);
    return {app, [flags] { return runViewshed(*flags); }};
}

} // namespace sightline
