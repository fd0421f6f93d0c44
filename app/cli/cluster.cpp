#include "app/cli/cluster.h"

#include "app/options/output.h"
#include "core/base/platform.h"

#include <random>

namespace sightline {

void workOnCluster(const StudyRunner& runner, const std::vector<Path>& files, const std::string& address,
    std::span<char*> arguments, const std::atomic<bool>& stop)
{
    const Path program = ownProgram();
    std::vector<std::string> command(arguments.begin(), arguments.end());
    command.front() = program.string();
    std::vector<std::string> missing;
    for (const Path& file : files) {
        if (!runner.isDone(file))
            missing.push_back(file.string());
    }
    std::filesystem::create_directories(runner.folder());
    const Path plan = runner.folder() / fmt::format("plan-{:08x}.json", std::random_device{}());
    const Json contents{{"address", address}, {"folder", std::filesystem::current_path().string()},
        {"command", command}, {"files", missing}};
    writeAtomically(plan, [&](std::ostream& stream) { stream << textOf(contents); });

    // Debian's Dask is installed for Debian's Python, which need not be the first on the path.
    const char* chosen = std::getenv("SIGHTLINE_PYTHON");
    const std::string python = chosen != nullptr      ? chosen
        : std::filesystem::exists("/usr/bin/python3") ? "/usr/bin/python3"
                                                      : "python";
    const Path driver = program.parent_path() / "../share/sightline/cluster/driver.py";
    bool finished = false;
    try {
        finished = runToEnd({python, driver.string(), plan.string()}, stop);
    } catch (const InputError& error) {
        std::filesystem::remove(plan);
        refuse("--cluster needs Python, but {}; SIGHTLINE_PYTHON names another", error.what());
    }
    std::filesystem::remove(plan);
    if (stop)
        throw Cancelled();
    if (!finished)
        refuse("the cluster did not finish; without --cluster, the same command does the rest here");
}

} // namespace sightline
