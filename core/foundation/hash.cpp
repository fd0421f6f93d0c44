#include "core/foundation/bytes.h"
#include "core/foundation/files.h"

#include <xxhash.h>

namespace sightline {

std::string hashOf(std::string_view bytes)
{
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

std::string hashOfFile(const Path& path)
{
    std::ifstream stream = openFile(path);
    std::string block(1 << 18, '\0');
    std::string hash;
    do {
        stream.read(block.data(), std::ssize(block));
        hash = hashOf(hash + hashOf({block.data(), static_cast<std::size_t>(stream.gcount())}));
    } while (stream);
    return hash;
}

} // namespace sightline
