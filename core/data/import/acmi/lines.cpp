#include "core/data/import/acmi/lines.h"

#include "core/data/import/acmi/acmi.h"
#include "core/data/import/zip.h"
#include "core/foundation/limits.h"
#include "core/foundation/line_source.h"

namespace sightline::acmi {
namespace {

constexpr std::size_t kLinesPerReport = 4096;

double secondsOfFrame(std::string_view line)
{
    const auto seconds = parseNumber(line.substr(1));
    if (!seconds || *seconds < 0)
        refuse("a frame's time must be seconds after the reference time");
    return *seconds;
}

} // namespace

Lines::Lines(Path path, const Progress& progress)
    : m_path(std::move(path))
{
    if (const int first = openFile(m_path).peek(); first == 'P' || first == '7')
        findMember();
    bool inOrder = true;
    m_cut = read(
        [&](const Line& line, std::size_t) {
            if (!line.text.empty())
                return;
            inOrder = inOrder && line.seconds >= m_latest;
            m_earliest = std::min(line.seconds, m_earliest.value_or(line.seconds));
            m_latest = std::max(m_latest, line.seconds);
            if (m_latest - *m_earliest > limits::kSeconds)
                refuse("its frames span more than 24 hours");
        },
        progress);
    if (inOrder)
        return;
    read(
        [&](const Line& line, std::size_t number) {
            m_held.push_back(
                {line.seconds, number, m_text.size(), static_cast<std::uint32_t>(line.text.size()), line.unterminated});
            m_text += line.text;
        },
        {});
    std::ranges::stable_sort(m_held, {}, &Held::seconds);
}

/// An archive may also hold folders, and notes or pictures.
void Lines::findMember()
{
    ZipReader zip(m_path);
    at(m_path.string(), [&] {
        for (std::size_t index = 0; zip.next(); ++index) {
            std::string start(32, '\0');
            start.resize(zip.read(start.data(), start.size()));
            if (startsLikeRecording(start) && std::exchange(m_member, index))
                refuse("holds more than one Tacview recording; unpack the one that you want");
            for (std::array<char, 1 << 12> rest{}; zip.read(rest.data(), rest.size()) > 0;) { }
        }
        if (!m_member)
            refuse("is an archive, but holds neither a Tacview recording nor a World of Tanks Blitz replay");
    });
}

bool Lines::read(const std::function<void(const Line&, std::size_t)>& visit, const Progress& progress) const
{
    std::ifstream stream = openFile(m_path);
    std::optional<ZipReader> zip;
    if (m_member)
        zip.emplace(m_path);
    for (std::size_t index = 0; m_member && index <= *m_member; ++index)
        zip->next();
    const auto inflate = [&](char* bytes, std::size_t room) { return zip->read(bytes, room); };
    LineSource source
        = zip ? LineSource(inflate, limits::kSmallFileBytes) : LineSource(stream, limits::kSmallFileBytes);
    try {
        std::string joined;
        for (double seconds = 0; const auto line = source.next();) {
            // An archive knows whether it is whole. A time at the very end of a plain file can only be cut short.
            const bool doubtful = source.unterminated() && !zip;
            if (source.unterminated() && zip && zip->cut())
                return true;
            if (source.number() % kLinesPerReport == 0)
                report(progress, zip ? std::min(1.0, zip->share()) : source.share());
            joined += trimmed(*line);
            if (joined.size() > limits::kSmallFileBytes)
                refuse("the line, with those that it continues, is longer than {} MB", limits::kSmallFileBytes >> 20);
            if (joined.ends_with('\\')) {
                joined.back() = '\n';
                continue;
            }
            if (doubtful && joined.starts_with('#') && parseNumber(joined.substr(1)).value_or(-1) < seconds)
                return true;
            if (joined.starts_with('#'))
                visit({{}, seconds = secondsOfFrame(joined)}, source.number());
            else if (!joined.empty() && !joined.starts_with("//"))
                visit({joined, seconds, doubtful}, source.number());
            joined.clear();
        }
    } catch (const InputError& error) {
        refuse("{}:{}: {}", m_path.string(), source.number(), error.what());
    }
    return zip && zip->cut();
}

void Lines::forEach(const std::function<void(const Line&)>& visit, const Progress& progress) const
{
    const auto unlessFrame = [&](const Line& line, std::size_t) {
        if (!line.text.empty())
            visit(line);
    };
    if (m_held.empty())
        read(unlessFrame, progress);
    for (std::size_t index = 0; index < m_held.size(); ++index) {
        const Held& held = m_held[index];
        if (index % kLinesPerReport == 0)
            report(progress, static_cast<double>(index) / static_cast<double>(m_held.size()));
        try {
            unlessFrame({std::string_view(m_text).substr(held.begin, held.size), held.seconds, held.unterminated}, 0);
        } catch (const InputError& error) {
            refuse("{}:{}: {}", m_path.string(), held.number, error.what());
        }
    }
}

} // namespace sightline::acmi
