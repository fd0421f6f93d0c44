#include "core/evidence/media.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/evidence/markup.h"

#include <nettle/base64.h>

namespace sightline {
namespace {

std::string mediaTypeOf(const Path& clip)
{
    const std::string extension = extensionOf(clip);
    if (extension != ".mp4" && extension != ".webm" && extension != ".gif" && extension != ".png")
        refuse("{}: is not a clip (.mp4, .webm, .gif or .png)", clip.string());
    return (extension == ".gif" || extension == ".png" ? "image/" : "video/") + extension.substr(1);
}

std::string playerOf(const Path& clip, const std::string& address)
{
    return mediaTypeOf(clip).starts_with("video")
        ? fmt::format("<video controls loop muted playsinline preload=metadata src=\"{}\"></video>\n", address)
        : fmt::format("<img alt=\"A clip of the match\" src=\"{}\">\n", address);
}

} // namespace

std::string linkedClip(const Path& name)
{
    return playerOf(name, markupText(name.string()));
}

std::string embeddedClips(const std::vector<Path>& clips)
{
    std::string html;
    for (const Path& clip : clips) {
        const std::string type = mediaTypeOf(clip);
        const std::string bytes = readFile(clip, limits::kEmbeddedBytes);
        std::string encoded(BASE64_ENCODE_RAW_LENGTH(bytes.size()), '\0');
        base64_encode_raw(encoded.data(), bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
        html += playerOf(clip, fmt::format("data:{};base64,{}", type, encoded));
    }
    return section(clips.size() == 1 ? "Clip" : "Clips", html);
}

} // namespace sightline
