#include "app/cli/study.h"
#include "app/options/output.h"
#include "core/data/rules/studio_keys.h"
#include "core/tools/compare/measures.h"
#include "core/tools/corpus/tables.h"

namespace sightline {
namespace {

constexpr int kMostSweepPoints = 101;

struct SweepOptions : StudyOptions {
    std::string key;
    double from = 0;
    double to = 0;
    int steps = 7;
    std::string values;
    std::string measure;
};

std::vector<std::string> valuesOf(const SweepOptions& options)
{
    std::vector<std::string> values = split(options.values, options.values.find(';') != std::string::npos ? ";" : ",");
    for (int step = 0; options.values.empty() && options.from != options.to && step < options.steps; ++step)
        values.push_back(fmt::format("{:.9g}",
            std::round((options.from + (options.to - options.from) * step / (options.steps - 1)) * 1e9) / 1e9 + 0.0));
    if (values.size() < 2 || values.size() > kMostSweepPoints)
        refuse("a sweep takes 2 to {} values: give --from and --to, or --values", kMostSweepPoints);
    return values;
}

/// The chosen measure as bars from its least to its greatest mean; without one, a column for each.
void saySweep(const Json& report, bool withBars)
{
    constexpr double kLongestBar = 30;
    Rows rows{{report["key"]}};
    for (const Json& value : report["values"])
        rows.push_back({value});
    for (const Json& row : report["measures"]) {
        if (row["by"] != "all")
            continue;
        rows.front().push_back(
            fmt::format("{} ({})", row["measure"].get<std::string>(), row["unit"].get<std::string>()));
        double greatest = 1e-9;
        for (const Json& point : row["points"])
            greatest = std::max(greatest, point["mean"].is_null() ? 0 : point["mean"].get<double>());
        for (std::size_t index = 1; const Json& point : row["points"]) {
            std::vector<std::string>& cells = rows[index++];
            cells.push_back(
                estimateWords({{"mean", point["mean"]}, {"interval", withBars ? point["interval"] : Json()}}));
            if (withBars && !point["mean"].is_null())
                cells.emplace_back(std::lround(kLongestBar * point["mean"].get<double>() / greatest), '#');
        }
    }
    say();
    sayTable(rows);
    sayStudyFiles(report);
}

ExitStatus runSweep(const SweepOptions& options)
{
    const auto metric
        = options.measure.empty() ? std::nullopt : std::optional(parseName<Metric>(options.measure, "--measure"));
    Study study{
        options.source, {}, isStudioKey(options.key) ? options.key : lowerAscii(options.key), valuesOf(options)};
    study.privacy = options.privacy;
    auto report = runStudy(study, options);
    if (!report)
        return ExitStatus::Fine;
    if (metric)
        std::erase_if((*report)["measures"].get_ref<Json::array_t&>(),
            [&](const Json& row) { return row["measure"] != nameOf(*metric); });
    deliverStudy(*report, study, options);
    if (!options.json)
        saySweep(*report, metric.has_value());
    return ExitStatus::Fine;
}

} // namespace

Command sweepCommand(CLI::App& parent, std::span<char*> arguments)
{
    const auto options = std::make_shared<SweepOptions>();
    options->arguments = arguments;
    CLI::App* app = parent.add_subcommand("sweep", "Vary one rule over a range, and plot measures against it");
    app->add_option("--key", options->key, "The rule, such as foliage.bush")->required()->type_name("KEY");
    auto* from = app->add_option("--from", options->from, "Its first value")->type_name("X");
    auto* to = app->add_option("--to", options->to, "Its last value")->type_name("X")->needs(from);
    from->needs(to);
    app->add_option("--steps", options->steps, "How many values, both ends included (7)")
        ->type_name("N")
        ->check(CLI::Range(2, kMostSweepPoints).description(""));
    app->add_option("--values", options->values, "Or a list; separate it with ; if a value holds a comma")
        ->type_name("A,B,C")
        ->excludes(from);
    app->add_option("--measure", options->measure, fmt::format("Only one of {}", fmt::join(namesOf(Metric{}), ", ")))
        ->type_name("NAME");
    addStudyOptions(*app, *options);
    return {app, [options] { return runSweep(*options); }};
}

} // namespace sightline
