#pragma once

#include "core/replay/capnp_compat.h"

#include <capnp/message.h>

#include <iosfwd>
#include <string>

/// The container of a .slr file: a signature, a version, then compressed and checksummed messages.
namespace sightline {

constexpr std::string_view kReplaySignature{"\x89SLR\r\n\x1A\n", 8};
constexpr std::uint32_t kReplayVersion = 1;

class FrameWriter {
public:
    explicit FrameWriter(std::ostream& stream);

    /// Returns where in the file the frame starts.
    std::uint64_t write(capnp::MessageBuilder& message);

private:
    void put(std::string_view bytes);

    std::ostream& m_stream;
    std::uint64_t m_offset = 0;
};

class FrameReader {
public:
    enum class Status { Whole, Cut, Damaged };

    /// Refuses a file that is not ours or is too new.
    explicit FrameReader(std::istream& stream);

    /// The end of the file counts as Cut: a finished file says so in its last message.
    Status next();

    /// The latest whole message.
    kj::ArrayPtr<const capnp::word> words() const { return m_words; }
    double share() const { return static_cast<double>(m_offset) / static_cast<double>(m_size); }

private:
    bool get(std::size_t count);

    std::istream& m_stream;
    std::uint64_t m_size = 0;
    std::uint64_t m_offset = 0;
    std::string m_bytes;
    kj::Array<capnp::word> m_words;
};

} // namespace sightline
