#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/tools/generate/generator.h"
#include "core/tools/generate/tile.h"

#include <charconv>

namespace sightline {
namespace {

struct GenerateFlags : CommonOptions {
    std::string seed = "1";
    std::string scenario{nameOf(ScenarioKind::Arena)};
    std::optional<int> units;
    std::string duration;
    bool allChecks = false;
    bool gpu = false;
    Path output;
};

std::unique_ptr<HeightShader> heightShaderAloud()
{
    try {
        auto shader = openHeightShader();
        complain(fmt::format("The land's heights are computed on {}.", shader->renderer()));
        return shader;
    } catch (const InputError& error) {
        complain(fmt::format("warning: the land's heights are computed on the CPU: {}", error.what()));
        return nullptr;
    }
}

ExitStatus runGenerate(const GenerateFlags& flags)
{
    Source source = flags.source;
    checkOutput(flags.output, source);
    GenerateOptions options{0, parseName<ScenarioKind>(flags.scenario, "--scenario"), flags.units, {}, flags.allChecks};
    const char* const end = flags.seed.data() + flags.seed.size();
    if (const auto parsed = std::from_chars(flags.seed.data(), end, options.seed);
        parsed.ec != std::errc{} || parsed.ptr != end)
        refuse("--seed is \"{}\" but must be a whole number from 0 to {}", flags.seed, UINT64_MAX);
    if (!flags.duration.empty())
        options.duration = at("--duration", [&] { return Clock{}.seconds(Clock{}.parse(flags.duration)); });
    options.map = mapOf(source);
    source.rules = source.rules.empty() ? std::string(sheetOf(options.scenario).rules) : source.rules;

    const auto shader = flags.gpu ? heightShaderAloud() : nullptr;
    options.shader = shader.get();
    const Match match = generate(options, rulesOf(source), progressAloud("Generating"));
    complainOf(match.doubts);
    save(match, flags.output);
    saySaved(flags.output, match, flags.json);
    return ExitStatus::Fine;
}

} // namespace

Command generateCommand(CLI::App& parent)
{
    const auto flags = std::make_shared<GenerateFlags>();
    CLI::App* app = parent.add_subcommand("generate", "Have bots play a match on generated land");
    app->add_option("--seed", flags->seed, "The same seed gives the same match (1)")->type_name("N");
    app->add_option("--scenario", flags->scenario, fmt::format("{} (arena)", fmt::join(namesOf(ScenarioKind{}), ", ")))
        ->type_name("NAME");
    app->add_option_function<int>(
           "--units", [flags = flags.get()](int units) { flags->units = units; },
           "In all; in the wasteland, for each tile")
        ->type_name("N");
    app->add_option("--duration", flags->duration, "Seconds or m:ss (600; the wasteland 900)")->type_name("TIME");
    app->add_flag("--all-checks", flags->allChecks, "Claim every check, not only what teams learn");
    app->add_flag("--gpu", flags->gpu, "Compute the land's heights with OpenGL; the match is the same");
    app->add_option("-o,--output", flags->output, "The replay, or match log, to write")->required()->type_name("X.slr");
    addRuleOptions(*app, flags->source);
    addThreadsOption(*app, flags->threads);
    addJsonFlag(*app, flags->json);
    addMapOptions(*app, flags->source);
    return {app, [flags] { return runGenerate(*flags); }};
}

} // namespace sightline
