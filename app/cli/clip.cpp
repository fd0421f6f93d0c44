#include "app/cli/command.h"
#include "app/options/clip_options.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"

namespace sightline {

Command clipCommand(CLI::App& parent, std::span<char*> arguments)
{
    const auto options = std::make_shared<ClipOptions>();
    CLI::App* app = parent.add_subcommand("clip", "Make a video, a GIF or a picture of an event or a time range");
    addClipOptions(*app, *options);
    return {app, [options, arguments]() -> ExitStatus {
                options->style();
                if (!options->makesFolder())
                    checkWritable(options->output);
                handOverTo("sightline-clip", arguments.subspan(2));
            }};
}

} // namespace sightline
