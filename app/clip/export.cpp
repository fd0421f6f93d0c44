#include "app/clip/export.h"

#include "app/clip/encoding.h"
#include "app/clip/ffmpeg.h"
#include "core/foundation/output_file.h"
#include "core/tools/evidence/media.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <condition_variable>
#include <deque>
#include <future>

namespace sightline {
namespace {

using namespace std::chrono_literals;

/// Hands frames to ffmpeg on a thread of its own. It holds only a few, so a slow encoder slows rendering down.
class FrameFeed {
public:
    FrameFeed(const QString& folder, const QStringList& arguments)
        : m_done(std::async(std::launch::async, [=, this] { feed(folder, arguments); }))
    {
    }

    ~FrameFeed()
    {
        m_abandoned = true;
        if (m_done.valid())
            m_done.wait();
    }

    FrameFeed(const FrameFeed&) = delete;
    FrameFeed& operator=(const FrameFeed&) = delete;

    /// A null frame is the end.
    void push(const QImage& frame, const std::function<void()>& waiting)
    {
        while (!tryPush(frame)) {
            if (m_done.wait_for(0ms) == std::future_status::ready)
                m_done.get();
            waiting();
        }
    }

    void finish(const std::function<void()>& waiting)
    {
        push({}, waiting);
        while (m_done.wait_for(kPatience) != std::future_status::ready)
            waiting();
        m_done.get();
    }

private:
    static constexpr std::size_t kMostWaiting = 4;
    static constexpr auto kPatience = 40ms;

    bool tryPush(const QImage& frame)
    {
        std::unique_lock lock(m_mutex);
        if (!m_changed.wait_for(lock, kPatience, [this] { return m_frames.size() < kMostWaiting; }))
            return false;
        m_frames.push_back(frame);
        m_changed.notify_all();
        return true;
    }

    void stopIfAbandoned() const
    {
        if (m_abandoned)
            throw Cancelled();
    }

    QImage pop()
    {
        std::unique_lock lock(m_mutex);
        do
            stopIfAbandoned();
        while (!m_changed.wait_for(lock, kPatience, [this] { return !m_frames.empty(); }));
        QImage frame = std::move(m_frames.front());
        m_frames.pop_front();
        m_changed.notify_all();
        return frame;
    }

    void feed(const QString& folder, const QStringList& arguments)
    {
        Ffmpeg ffmpeg(folder, arguments, [this] { stopIfAbandoned(); });
        for (QImage frame = pop(); !frame.isNull(); frame = pop())
            ffmpeg.write(reinterpret_cast<const char*>(frame.constBits()), frame.sizeInBytes());
        ffmpeg.finish();
    }

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<QImage> m_frames;
    std::atomic<bool> m_abandoned = false;
    std::future<void> m_done;
};

class ClipScratch : public QTemporaryDir {
public:
    ClipScratch()
    {
        if (!isValid())
            refuse("cannot make a temporary folder: {}", errorString().toStdString());
    }
};

/// Returns whether the result had to be squeezed.
bool encodeFilm(Film& film, const ClipScratch& scratch, const Progress& progress)
{
    const ClipStyle& style = film.style();
    const bool gif = style.format == ClipFormat::Gif;
    const bool mastered = gif || style.mostBytes > 0;
    double done = 0;
    const auto waiting = [&] { report(progress, done); };

    FrameFeed feed(scratch.path(),
        rawInput(style) + (gif ? QStringList() : videoOutput(style.format))
            + (mastered ? masterOutput() : QStringList()));
    for (int index = 0; index < film.frameCount(); ++index) {
        feed.push(film.frame(index), waiting);
        report(progress, done = (mastered ? 0.85 : 0.99) * (index + 1) / film.frameCount());
    }
    feed.finish(waiting);

    const auto run = [&](const std::vector<QStringList>& passes) {
        for (const QStringList& pass : passes) {
            Ffmpeg(scratch.path(), pass, waiting).finish();
            done += (1 - done) / 3;
        }
    };
    if (gif)
        run(gifPasses(style, 1));
    const auto limit = static_cast<double>(style.mostBytes);
    const auto size = [&] { return static_cast<double>(QFileInfo(scratch.filePath(resultName(style.format))).size()); };
    const double fullRate = size() * 8 * style.framesPerSecond / film.frameCount();
    constexpr double kLeastShare = 0.03; // Below it nothing can be read, and encoders refuse.
    double share = 1;
    for (int attempt = 0; attempt < 5 && limit > 0 && size() > limit; ++attempt) {
        share *= 0.92 * limit / size();
        if (share < kLeastShare)
            break;
        run(gif ? gifPasses(style, share) : videoPasses(style.format, fullRate * share));
    }
    return share < 1;
}

} // namespace

void checkEncoder(ClipFormat format)
{
    if (format == ClipFormat::Png)
        return;
    const ClipScratch scratch;
    const ClipStyle small{.format = format, .width = 64, .height = 64, .framesPerSecond = 10};
    const bool gif = format == ClipFormat::Gif;
    at(fmt::format("cannot make a .{}", nameOf(format)), [&] {
        Ffmpeg ffmpeg(
            scratch.path(), rawInput(small) + masterOutput() + (gif ? QStringList{"clip.gif"} : videoOutput(format)));
        const QByteArray black(qsizetype{4} * small.width * small.height, '\0');
        ffmpeg.write(black.constData(), black.size());
        ffmpeg.finish();
    });
}

ClipResult exportClip(Film& film, const Path& output, const Progress& progress)
{
    const ClipStyle& style = film.style();
    checkWritable(output);
    checkEncoder(style.format);
    const ClipScratch scratch;
    const QString made = scratch.filePath(resultName(style.format));
    ClipResult result{style.format == ClipFormat::Png ? 1 : film.frameCount()};
    if (style.format != ClipFormat::Png)
        result.squeezed = encodeFilm(film, scratch, progress);
    else if (!film.frame(film.keyFrame()).save(made))
        refuse("cannot write to the temporary folder {}", scratch.path().toStdString());

    if (film.plan().anonymous)
        markAsAnonymous(made.toStdString());
    std::ifstream bytes = openFile(made.toStdString());
    result.bytes = std::filesystem::file_size(made.toStdString());
    if (style.mostBytes > 0 && result.bytes > style.mostBytes)
        refuse("the clip does not fit in {} kB: the least that it came to is {} kB; make it shorter or smaller",
            style.mostBytes / 1000, (result.bytes + 999) / 1000);
    report(progress, 1);
    writeAtomically(output, [&](std::ostream& stream) {
        if (!(stream << bytes.rdbuf()) || bytes.peek() != std::ifstream::traits_type::eof())
            stream.setstate(std::ios::failbit); // Copying a buffer stops quietly at a full disk.
    });
    return result;
}

} // namespace sightline
