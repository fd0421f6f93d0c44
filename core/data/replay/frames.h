#pragma once

#include "core/data/replay/capnp_compat.h"

#include <capnp/message.h>
#include <capnp/serialize.h>

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>

/// The container of a .slr file: a signature, a version, then compressed and checksummed messages.
namespace sightline {

constexpr std::string_view kReplaySignature{"\x89SLR\r\n\x1A\n", 8};
constexpr std::uint32_t kReplayVersion = 2;

/// One message as it is stored.
using Frame = std::string;

/// Of compression.
enum class Effort { Quick, Thorough };

Frame frameOf(std::string_view raw, Effort effort);
Frame frameOf(capnp::MessageBuilder& message, Effort effort = Effort::Thorough);
/// A list of empty structs takes no room in a message, so its length has a limit of its own.
void checkListLength(const char* name, std::size_t length, std::size_t limit);

/// Nothing if the frame is damaged.
std::optional<kj::Array<capnp::word>> wordsOf(std::string_view frame);

class FrameReader {
public:
    enum class Status { Whole, Cut, Damaged };

    /// Refuses a file that is not ours or is too new.
    explicit FrameReader(std::istream& stream);

    /// The end of the file counts as Cut: a finished file says so in its last message.
    Status next();
    /// The latest whole message.
    kj::ArrayPtr<const capnp::word> words() const { return m_words; }
    std::uint64_t bytesRead() const { return m_offset; }
    double share() const { return static_cast<double>(m_offset) / static_cast<double>(m_size); }

private:
    bool append(std::size_t count);

    std::istream& m_stream;
    std::uint64_t m_size = 0;
    std::uint64_t m_offset = 0;
    std::string m_bytes;
    kj::Array<capnp::word> m_words;
};

} // namespace sightline
