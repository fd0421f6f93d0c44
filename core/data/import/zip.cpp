#include "core/data/import/zip.h"

#include "core/foundation/error.h"
#include "core/foundation/limits.h"

#include <archive.h>
#include <archive_entry.h>

namespace sightline {

bool startsLikeZip(std::string_view firstBytes)
{
    return firstBytes.starts_with("PK\3\4");
}

bool startsLikeArchive(std::string_view firstBytes)
{
    return startsLikeZip(firstBytes) || firstBytes.starts_with("7z\xBC\xAF\x27\x1C");
}

ZipReader::ZipReader(const Path& path)
    : m_archive(archive_read_new(), archive_read_free)
    , m_size(std::filesystem::file_size(path))
    , m_inOrder(openFile(path).peek() == 'P')
{
    constexpr std::size_t kBlock = 1 << 16;
    (m_inOrder ? archive_read_support_format_zip_streamable : archive_read_support_format_7zip)(m_archive.get());
#ifdef _WIN32
    const auto openArchive = archive_read_open_filename_w;
#else
    const auto openArchive = archive_read_open_filename;
#endif
    if (openArchive(m_archive.get(), path.c_str(), kBlock) != ARCHIVE_OK)
        refuse("{}: is an archive that is cut or damaged at its start", path.string());
}

std::optional<std::string> ZipReader::next()
{
    archive_entry* entry = nullptr;
    const int status = m_cut ? ARCHIVE_FATAL : archive_read_next_header(m_archive.get(), &entry);
    m_cut = status < ARCHIVE_WARN;
    if (m_cut || status == ARCHIVE_EOF)
        return std::nullopt;
    const char* name = archive_entry_pathname(entry); // Null for a name that the locale cannot spell.
    return name != nullptr ? name : "";
}

std::size_t ZipReader::read(char* bytes, std::size_t room)
{
    // libarchive drops what a failing call had gathered, so small steps lose the least before a cut.
    constexpr std::size_t kStep = 1 << 12;
    const la_ssize_t count = m_cut ? 0 : archive_read_data(m_archive.get(), bytes, std::min(room, kStep));
    if (count < 0) {
        const char* cause = archive_error_string(m_archive.get());
        m_cut = m_inOrder && count == ARCHIVE_FATAL && share() >= 1;
        if (!m_cut)
            refuse("the archive is damaged: {}", cause != nullptr ? cause : "it does not inflate");
        return 0;
    }
    m_inflated += static_cast<std::uintmax_t>(count);
    if (m_inflated > limits::kSmallFileBytes
        && m_inflated / limits::kInflation
            > (m_inOrder ? static_cast<std::uintmax_t>(archive_filter_bytes(m_archive.get(), -1)) : m_size))
        refuse("the archive inflates to more than {} times its size", limits::kInflation);
    return static_cast<std::size_t>(count);
}

std::string ZipReader::readMember()
{
    std::string bytes;
    std::array<char, 1 << 12> block{};
    while (const std::size_t count = read(block.data(), block.size())) {
        if (bytes.append(block.data(), count).size() > limits::kInflatedBytes / 2)
            refuse("a member of the ZIP inflates to more than {} MB", limits::kInflatedBytes >> 21);
    }
    return bytes;
}

double ZipReader::share() const
{
    return static_cast<double>(archive_filter_bytes(m_archive.get(), -1)) / static_cast<double>(m_size);
}

} // namespace sightline
