#include "app/cli/cluster.h"

#include "app/options/output.h"

#include <csignal>
#include <cstring>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sightline {

void workOnCluster(const StudyRunner& runner, const std::vector<Path>& files, const std::string& address,
    std::span<char*> arguments, const std::atomic<bool>& stop)
{
    const Path program = std::filesystem::read_symlink("/proc/self/exe");
    std::vector<std::string> command(arguments.begin(), arguments.end());
    command.front() = program.string();
    std::vector<std::string> missing;
    for (const Path& file : files) {
        if (!runner.isDone(file))
            missing.push_back(file.string());
    }
    std::filesystem::create_directories(runner.folder());
    const Path plan = runner.folder() / fmt::format("plan-{}.json", getpid());
    const Json contents{{"address", address}, {"folder", std::filesystem::current_path().string()},
        {"command", command}, {"files", missing}};
    writeAtomically(plan, [&](std::ostream& stream) { stream << textOf(contents); });

    // Debian's Dask is installed for Debian's Python, which need not be the first on the path.
    const char* chosen = std::getenv("SIGHTLINE_PYTHON");
    std::array<std::string, 3> words{chosen != nullptr ? chosen : "/usr/bin/python3",
        program.parent_path() / "../share/sightline/cluster/driver.py", plan};
    std::array<char*, 4> passed{words[0].data(), words[1].data(), words[2].data(), nullptr};
    pid_t driver = 0;
    const int error = posix_spawnp(&driver, passed[0], nullptr, nullptr, passed.data(), environ);
    int status = 0;
    for (bool told = false; error == 0 && waitpid(driver, &status, WNOHANG) == 0; usleep(50'000)) {
        if (stop && !std::exchange(told, true))
            kill(driver, SIGTERM);
    }
    std::filesystem::remove(plan);
    if (stop)
        throw Cancelled();
    if (error != 0)
        refuse("--cluster needs Python, but {} does not start: {}; SIGHTLINE_PYTHON names another", words[0],
            lowerAscii(std::strerror(error)));
    if (status != 0)
        refuse("the cluster did not finish; without --cluster, the same command does the rest here");
}

} // namespace sightline
