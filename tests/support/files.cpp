#include "tests/support/files.h"

#include <random>

namespace sightline {

Path projectFile(const Path& relative)
{
    return Path(SIGHTLINE_SOURCE) / relative;
}

Path realFile(const Path& relative)
{
    return Path(SIGHTLINE_SOURCE).parent_path() / "shared/data" / relative;
}

std::string contentOf(const Path& path)
{
    return readFile(path, std::size_t{1} << 30);
}

Scratch::Scratch()
    : m_path(std::filesystem::temp_directory_path() / fmt::format("sightline-test-{:08x}", std::random_device{}()))
{
    std::filesystem::create_directory(m_path);
}

Scratch::~Scratch()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

Path Scratch::write(const Path& name, std::string_view content) const
{
    std::ofstream(m_path / name, std::ios::binary) << content;
    return m_path / name;
}

std::vector<std::string> messagesOf(const Doubts& doubts)
{
    std::vector<std::string> messages;
    std::ranges::transform(doubts, std::back_inserter(messages), &Doubt::message);
    return messages;
}

std::string refusalOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(it was accepted)";
}

} // namespace sightline
