#pragma once

#include "core/data/replay/intake.h"
#include "core/foundation/files.h"
#include "core/foundation/progress.h"

namespace sightline {

/// The first four are those of a log.
enum class TableAxes { Sightline, Unreal, Unity, Godot, Source };
constexpr auto namesOf(TableAxes)
{
    return std::array{"sightline", "unreal", "unity", "godot", "source"};
}

/// What a table of poses does not say about itself.
struct TableOptions {
    std::optional<double> tickRate;
    std::optional<TableAxes> axes;
};

/// Whether the file is a table with columns for a time and a position.
bool isPoseTable(const Path& path);

/// Reads a table with a row for each pose. See docs/recordings.md.
Match importPoseTable(
    const Path& path, const TableOptions& options, const Progress& progress = {}, const Overflow& overflow = {});

} // namespace sightline
