#include "app/cli/sibling.h"

#include "core/base/error.h"

#include <cstring>
#include <filesystem>
#include <unistd.h>
#include <vector>

namespace sightline {

void becomeSibling(std::string_view name, std::span<char*> arguments)
{
    std::string program = (std::filesystem::read_symlink("/proc/self/exe").parent_path() / name).string();
    std::vector<char*> passed{program.data()};
    passed.insert(passed.end(), arguments.begin() + 2, arguments.end());
    passed.push_back(nullptr);
    execv(program.c_str(), passed.data());
    refuse("cannot start {}: {}", program, std::strerror(errno));
}

} // namespace sightline
