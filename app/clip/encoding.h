#pragma once

#include "app/options/clip_options.h"

#include <QStringList>

namespace sightline {

/// The arguments of each run of ffmpeg. Every run works in a scratch folder on names of our own, so that no user's text
/// reaches its command line.

constexpr const char* kMasterName = "master.nut";

QString resultName(ClipFormat format);

/// From frames of QImage::Format_RGB32 on standard input.
QStringList rawInput(const ClipStyle& style);
/// To a lossless master on disk, from which later passes read. A GIF's palette in one pass would hold every frame in
/// memory.
QStringList masterOutput();
/// To the result, at a constant quality.
QStringList videoOutput(ClipFormat format);

/// The runs that turn the master into the result, at full quality or squeezed to `share` of the size that that gave.
std::vector<QStringList> gifPasses(const ClipStyle& style, double share);
std::vector<QStringList> videoPasses(ClipFormat format, double bitsPerSecond);

} // namespace sightline
