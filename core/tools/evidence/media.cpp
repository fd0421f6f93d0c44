#include "core/tools/evidence/media.h"

#include "core/foundation/bytes.h"
#include "core/foundation/error.h"
#include "core/foundation/limits.h"

#include <fstream>
#include <nettle/base64.h>
#include <zlib.h>

namespace sightline {
namespace {

constexpr std::string_view kAnonymousMark = "Anonymised by Sightline";

std::string bigEndian(std::size_t number)
{
    std::string bytes;
    appendBytes(bytes, static_cast<std::uint32_t>(number));
    return {bytes.rbegin(), bytes.rend()};
}

/// The mark as a block of that format, and how many bytes at the end of a file must follow it.
std::pair<std::string, std::size_t> markFor(const std::string& extension)
{
    const std::string mark(kAnonymousMark);
    if (extension == ".mp4")
        return {bigEndian(8 + mark.size()) + "free" + mark, 0};
    if (extension == ".webm")
        return {std::string{'\xEC', static_cast<char>(0x80 | mark.size())} + mark, 0}; // A Void element.
    if (extension == ".gif")
        return {std::string{'\x21', '\xFE', static_cast<char>(mark.size())} + mark + '\0', 1};
    const std::string chunk = std::string("tEXtComment") + '\0' + mark;
    return {bigEndian(chunk.size() - 4) + chunk
            + bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size())),
        12};
}

/// All of a WebM lies within one Segment element, whose length ffmpeg writes in eight bytes.
void growSegment(std::fstream& stream, std::size_t bytes)
{
    std::string start(128, '\0');
    stream.seekg(0).read(start.data(), std::ssize(start));
    const std::size_t length = start.find("\x18\x53\x80\x67") + 4;
    for (std::size_t place = length + 7; bytes > 0; --place, bytes >>= 8) {
        bytes += static_cast<unsigned char>(start.at(place));
        start[place] = static_cast<char>(bytes);
    }
    stream.seekp(0) << start;
}

std::string mediaTypeOf(const Path& clip)
{
    const std::string extension = extensionOf(clip);
    if (extension != ".mp4" && extension != ".webm" && extension != ".gif" && extension != ".png")
        refuse("{}: is not a clip (.mp4, .webm, .gif or .png)", clip.string());
    return (extension == ".gif" || extension == ".png" ? "image/" : "video/") + extension.substr(1);
}

Json playerOf(const Path& clip, const std::string& address)
{
    return {{"video", mediaTypeOf(clip).starts_with("video")}, {"address", address}};
}

} // namespace

Json linkedClip(const Path& name)
{
    return playerOf(name, name.string());
}

void markAsAnonymous(const Path& clip)
{
    const auto [mark, following] = markFor(extensionOf(clip));
    std::fstream stream(clip, std::ios::binary | std::ios::in | std::ios::out);
    if (extensionOf(clip) == ".webm")
        growSegment(stream, mark.size());
    std::string ending(following, '\0');
    stream.seekg(-std::ssize(ending), std::ios::end).read(ending.data(), std::ssize(ending));
    if (!(stream.seekp(-std::ssize(ending), std::ios::end) << mark << ending << std::flush))
        refuse("{}: cannot write", clip.string());
}

bool isMarkedAnonymous(const Path& clip)
{
    const auto [mark, following] = markFor(extensionOf(clip));
    std::string ending(mark.size(), '\0');
    std::ifstream(clip, std::ios::binary)
        .seekg(-static_cast<std::streamoff>(mark.size() + following), std::ios::end)
        .read(ending.data(), std::ssize(ending));
    return ending == mark;
}

Json embeddedClips(const std::vector<Path>& clips, Privacy privacy)
{
    Json players = Json::array();
    for (const Path& clip : clips) {
        const std::string type = mediaTypeOf(clip);
        const std::string bytes = readFile(clip, limits::kEmbeddedBytes);
        if (privacy != Privacy::Named && !isMarkedAnonymous(clip))
            refuse(
                "{}: may show names, so an anonymised page cannot hold it; make it with `sightline clip --anonymise`",
                clip.string());
        std::string encoded(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
        base64_encode_raw(encoded.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
        players.push_back(playerOf(clip, fmt::format("data:{};base64,{}", type, encoded)));
    }
    return players;
}

} // namespace sightline
