#include "core/foundation/png.h"

#include "core/foundation/error.h"
#include "core/foundation/output_file.h"

#include <png.h>

namespace sightline {

void savePng(const Picture& picture, const Path& path)
{
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.width;
    image.height = picture.height;
    image.format
        = picture.bytes.size() == std::size_t{picture.width} * picture.height ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.bytes.data(), 0, nullptr) == 0)
        refuse("{}: cannot be written: {}", path.string(), image.message);
    writeText(path, {bytes.data(), size});
}

} // namespace sightline
