#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#ifndef _WIN32
#define SIGHTLINE_API __attribute__((visibility("default")))
#elif defined(SIGHTLINE_BUILDING)
#define SIGHTLINE_API __declspec(dllexport)
#else
#define SIGHTLINE_API __declspec(dllimport)
#endif

/// The installed library: C++17 or later, `find_package(Sightline)`, and link `Sightline::sightline`.
/// Programs written against this header keep working in later releases.
namespace sightline {

/// Everything here reports unusable input by throwing this. The message names the place and the cause.
class SIGHTLINE_API Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Writes a .slr replay from the records of a match log. It holds a few bytes a pose until finish().
/// The match record comes first, and a unit's before any that names it. A refused record changes nothing.
class SIGHTLINE_API ReplayWriter {
public:
    explicit ReplayWriter(const std::filesystem::path& path);
    /// Without finish(), as after a crash, the records so far stay in a match log beside it: PATH.unfinished.jsonl.
    ~ReplayWriter();
    ReplayWriter(const ReplayWriter&) = delete;
    ReplayWriter& operator=(const ReplayWriter&) = delete;

    /// Any record, as its line of JSON.
    void record(std::string_view json);

    /// In the match record's axes. `rotation` is a quaternion x, y, z, w; `turret` and `gun` are degrees from the hull.
    void pose(double seconds, std::string_view id, const std::array<double, 3>& position,
        const std::array<double, 4>& rotation, std::optional<double> turret = {}, std::optional<double> gun = {});

    /// Writes the file atomically. If that fails it may be tried again; once it succeeds, the writer takes no more.
    void finish();

private:
    struct Inside;
    std::unique_ptr<Inside> m_inside;
};

/// A recording of any known format, re-executed. Results are the JSON that the command of the same name prints.
class SIGHTLINE_API Replay {
public:
    /// `rules` is a preset or a file, in place of the recording's own. `settings` are KEY=VALUE.
    /// A folder among `maps` is one in which the files that a log names may also lie.
    explicit Replay(const std::filesystem::path& file, const std::vector<std::filesystem::path>& maps = {},
        const std::string& rules = {}, const std::vector<std::string>& settings = {});

    double duration() const;
    std::string digest() const;

    std::string info() const;
    /// The list of events alone.
    std::string events() const;
    std::string state(double seconds) const;
    /// Units are named by id or by name.
    std::string explain(double seconds, std::string_view observer, std::string_view target) const;

    /// Sets the server's claims against the re-execution, and seeks the cause of any difference.
    std::string audit() const;
    /// Side A is this replay, whose file is read again. The arguments are `--against`, `--set-b` and `--map-b`.
    std::string compare(const std::string& rules, const std::vector<std::string>& settings = {},
        const std::vector<std::filesystem::path>& maps = {}) const;
    /// Answers one row of `explain --tickets`, whose columns the arguments are, and gives the row's "state",
    /// "spotted at", "spotted by", "answer" and "reply". `question` is "seen", "unseen" or "shot".
    std::string ticket(std::string_view player, std::string_view time = {}, std::string_view question = "seen",
        std::string_view other = {}) const;

private:
    struct Inside;
    std::shared_ptr<const Inside> m_inside;
};

} // namespace sightline
