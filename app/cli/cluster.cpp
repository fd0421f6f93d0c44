#include "app/cli/cluster.h"

#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"

#include <random>

namespace sightline {
namespace {

/// A scheduler without TLS runs whatever anyone who can reach it sends.
void checkClusterAddress(const StudyOptions& options)
{
    std::string_view address = options.cluster;
    if (address.starts_with("tls://")) {
        if (options.clusterKey.empty())
            refuse("a tls:// cluster needs --cluster-key, the file that its scheduler was started with");
        openFile(options.clusterKey);
        return;
    }
    if (address.starts_with("tcp://"))
        address.remove_prefix(6);
    const std::string_view host = address.substr(0, address.rfind(':'));
    if (host != "127.0.0.1" && host != "localhost" && host != "[::1]")
        refuse(
            "--cluster is \"{}\", but without TLS a scheduler runs whatever anyone on the network sends; start it as "
            "docs/comparing.md shows, and give tls://HOST:PORT with --cluster-key",
            options.cluster);
}

/// Debian's Dask is installed for Debian's Python, which need not be the first on the path.
std::string pythonProgram()
{
    if (const char* chosen = std::getenv("SIGHTLINE_PYTHON"))
        return chosen;
    return std::filesystem::exists("/usr/bin/python3") ? "/usr/bin/python3" : "python";
}

/// The driver reads its plan from the file, and leaves its outcome there.
Json drive(const Json& plan, const Path& file, const std::atomic<bool>& stop)
{
    const Path driver = ownProgram().parent_path() / "../share/sightline/cluster/driver.py";
    writeText(file, textOf(plan), Output::Private);
    try {
        runToEnd({pythonProgram(), driver.string(), file.string()}, stop);
    } catch (const InputError& error) {
        std::filesystem::remove(file);
        refuse("--cluster needs Python, but {}; SIGHTLINE_PYTHON names another", error.what());
    }
    Json outcome = Json::parse(readFile(file, limits::kInflatedBytes), nullptr, false);
    std::filesystem::remove(file);
    return outcome.is_object() ? outcome : Json::object();
}

} // namespace

Failures workOnCluster(const StudyRunner& runner, const std::vector<Path>& files, const StudyOptions& options,
    const std::atomic<bool>& stop)
{
    checkClusterAddress(options);
    std::vector<std::string> command(options.arguments.begin(), options.arguments.end());
    command.front() = ownProgram().string();
    std::vector<std::string> missing;
    for (const Path& file : files) {
        if (!runner.isDone(file))
            missing.push_back(file.string());
    }

    runner.makeFolder();
    const Json outcome
        = drive({{"address", options.cluster}, {"key", options.clusterKey.string()},
                    {"folder", std::filesystem::current_path().string()}, {"command", command}, {"files", missing}},
            runner.folder() / fmt::format("plan-{:08x}.json", std::random_device{}()), stop);
    if (stop)
        throw Cancelled();
    if (!outcome.contains("crashed"))
        refuse("the cluster did not finish: {}; without --cluster, the same command does the rest here",
            outcome.value("error", "its driver failed"));

    Failures failures;
    for (const auto& [file, cause] : outcome["crashed"].items())
        failures[file] = fmt::format("{}: {}", file, cause.get<std::string>());
    return failures;
}

} // namespace sightline
