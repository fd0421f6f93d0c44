#pragma once

#include <cstddef>

/// Sizes past which input is refused. docs/limits.md lists them for users.
namespace sightline::limits {

constexpr std::size_t kUnits = 4096;
constexpr double kSeconds = 24 * 3600;
constexpr double kTickRate = 1000;
constexpr double kCoordinate = 1e8; ///< Metres from the origin; a double still resolves 15 nm there.
constexpr std::size_t kTerrainSamples = std::size_t{4097} * 4097;
constexpr std::size_t kOwnPoints = 64;
constexpr std::size_t kMeshValues = 8'000'000; ///< Vertices and indices.
constexpr std::size_t kRecordsInList = 1'000'000; ///< In a replay: a map's objects of one kind, or a chunk's records.
constexpr std::size_t kNesting = 64; ///< Of JSON within JSON.
constexpr std::size_t kLineBytes = std::size_t{512} << 20;
static_assert(
    kLineBytes > 26 * kTerrainSamples, "A line holds the largest terrain, at the longest that a number is spelt.");
constexpr std::size_t kKeyParts = 16; ///< Of a dotted key in a rule file.
constexpr std::size_t kFormulaBytes = 2000;
constexpr int kFormulaNesting = 32; ///< Of brackets and calls.
constexpr int kFormulaSteps = 256; ///< In one chain of operators and terms, each of which needs the next.
constexpr std::size_t kStudioEntries = 64; ///< Senses; modifiers; one sense's terms.
constexpr std::size_t kVariables = 256; ///< Of units, and of the world.
constexpr std::size_t kUnitsWithSenses = 512; ///< Senses keep every pair.
constexpr std::size_t kUnitVariants = 50'000; ///< Different sets of built-in values, over all units.
constexpr std::size_t kInflatedBytes = std::size_t{256} << 20;
constexpr std::size_t kStoredSamples = kInflatedBytes / sizeof(double); ///< Of all the terrain in a replay.
constexpr std::size_t kFittedMatches = 200;
constexpr int kTracedTicks = 200'000;
constexpr std::size_t kInflation = 200; ///< How many times its size a ZIP may hold.
constexpr std::size_t kLiveObjects = 200'000; ///< In a Tacview recording, units or not.
constexpr std::size_t kSmallFileBytes = std::size_t{16} << 20; ///< Rule files, notes and tables.
constexpr std::size_t kEmbeddedBytes = std::size_t{64} << 20; ///< A clip within a report.

} // namespace sightline::limits
