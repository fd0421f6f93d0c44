#include "core/tools/evidence/verify.h"
#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/output_file.h"

namespace sightline {
namespace {

struct VerifyOptions : CommonOptions {
    Path folder;
    Path junit;
};

ExitStatus runVerify(const VerifyOptions& options)
{
    if (!options.junit.empty())
        checkOutput(options.junit, ".xml", options.source);
    const std::vector<Verification> results = verifyFolder(options.folder, options.source, options.threads);
    if (!options.junit.empty())
        writeAtomically(options.junit, [&](std::ostream& stream) { stream << junitOf(results); });
    Json list = Json::array();
    Rows rows;
    for (const auto& [file, name, result, message] : results) {
        const char* status = std::array{"passed", "failed", "unreadable", "unknown"}[static_cast<std::size_t>(result)];
        list.push_back({{"path", file.string()}, {"name", name}, {"status", status}, {"summary", message}});
        rows.push_back({status, file.string(),
            result == Verification::Result::Passed ? name : fmt::format("{}. {}", name, message)});
    }
    const auto passed = std::ranges::count(results, Verification::Result::Passed, &Verification::result);
    if (options.json) {
        printJson({{"passed", passed}, {"failed", std::ssize(results) - passed}, {"expectations", list}});
    } else {
        sayTable(rows);
        say(fmt::format("{} of {} passed.", passed, results.size()));
    }
    return passed == std::ssize(results) ? ExitStatus::Fine : ExitStatus::Finding;
}

} // namespace

Command verifyCommand(CLI::App& parent)
{
    const auto options = std::make_shared<VerifyOptions>();
    CLI::App* app = parent.add_subcommand("verify", "Check every pinned verdict in a folder");
    app->add_option("FOLDER", options->folder, "Searched with its subfolders")->required()->type_name("");
    app->add_option("--junit", options->junit, "Also write the results for a CI server")->type_name("X.xml");
    addCommonOptions(*app, *options);
    return {app, [options] { return runVerify(*options); }};
}

} // namespace sightline
