#include "app/clip/encoding.h"

#include <cmath>

namespace sightline {
namespace {

QStringList words(const QString& line)
{
    return line.split(' ');
}

/// Players take untagged video for BT.601 or BT.709 by its size, which would shift the colours of the rays.
/// From 7.1 on, FFmpeg takes the tags from the frames alone.
QStringList codecOf(ClipFormat format)
{
    return words("-vf scale=out_color_matrix=bt709:flags=bilinear,format=yuv420p,"
                 "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709")
        + words(format == ClipFormat::Mp4 ? "-c:v libx264 -movflags +faststart" : "-c:v libvpx-vp9 -row-mt 1");
}

} // namespace

QString resultName(ClipFormat format)
{
    return QString("clip.") + nameOf(format).data();
}

QStringList rawInput(const ClipStyle& style)
{
    return words(QString("-f rawvideo -pixel_format bgr0 -video_size %1x%2 -framerate %3 -i pipe:0")
            .arg(style.width)
            .arg(style.height)
            .arg(style.framesPerSecond));
}

QStringList masterOutput()
{
    return words("-c:v utvideo -pix_fmt gbrp") << kMasterName;
}

QStringList videoOutput(ClipFormat format)
{
    return codecOf(format)
        + words(
            format == ClipFormat::Mp4 ? "-preset veryfast -crf 20" : "-deadline realtime -cpu-used 8 -b:v 0 -crf 28")
        << resultName(format);
}

std::vector<QStringList> gifPasses(const ClipStyle& style, double share)
{
    // Frames go first, because a smaller picture blurs its text.
    const double rate = std::max(std::min(5.0, style.framesPerSecond), style.framesPerSecond * share);
    const double scale = std::sqrt(share * style.framesPerSecond / rate);
    const QString fitted = share >= 1
        ? "null"
        : QString("fps=%1,scale=%2:-1:flags=lanczos").arg(rate).arg(std::max(16L, std::lround(style.width * scale)));
    return {words(QString("-i %1 -vf %2,palettegen=stats_mode=full -frames:v 1 -update 1 palette.png")
                    .arg(kMasterName, fitted)),
        words(QString("-i palette.png -i %1 -lavfi [1]%2[fitted];[fitted][0]paletteuse=dither=none:diff_mode=rectangle "
                      "-loop 0 clip.gif")
                .arg(kMasterName, fitted))};
}

std::vector<QStringList> videoPasses(ClipFormat format, double bitsPerSecond)
{
    const QStringList both = QStringList{"-i", kMasterName} + codecOf(format)
            + words(format == ClipFormat::Mp4 ? "-preset medium" : "-deadline good -cpu-used 5")
        << "-b:v" << QString::number(std::max(1000L, std::lround(bitsPerSecond))) << "-pass";
    return {both + QStringList{"1", resultName(format)}, both + QStringList{"2", resultName(format)}};
}

} // namespace sightline
