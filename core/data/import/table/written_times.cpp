#include "core/data/import/table/written_times.h"

#include "core/data/match/clock.h"
#include "core/foundation/error.h"
#include "core/foundation/text.h"

#include <date/date.h>

#include <sstream>

namespace sightline {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 86400;
constexpr double kNoon = kDay / 2;

struct WrittenTime {
    std::string_view date;
    double seconds = 0;
    bool isOfDay = false; ///< It has hours.
    std::optional<double> offset;
};

[[noreturn]] void refuseTime(std::string_view cell)
{
    refuse("the time is \"{}\"; write seconds, m:ss.s, or a date like 2026-03-01 10:01:05.5", cell);
}

/// In seconds: since 1970 for a date, or ahead of UTC for an offset.
std::optional<double> parsedAs(std::string_view text, const char* format, bool asOffset = false)
{
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    date::fields<std::chrono::seconds> fields;
    std::chrono::minutes offset{};
    date::from_stream(stream, format, fields, static_cast<std::string*>(nullptr), &offset);
    if (stream.fail() || stream.peek() != EOF || !(asOffset || fields.ymd.ok()))
        return std::nullopt;
    return asOffset ? 60.0 * static_cast<double>(offset.count())
                    : kDay * date::sys_days(fields.ymd).time_since_epoch().count();
}

/// What follows the digits: AM or PM, and then a zone.
void readEnding(std::string_view ending, std::string_view cell, WrittenTime& time)
{
    const std::string lower = lowerAscii(ending);
    std::string_view rest = trimmed(lower);
    if (rest.starts_with("am") || rest.starts_with("pm")) {
        time.seconds = std::fmod(time.seconds, kNoon) + (rest.starts_with("pm") ? kNoon : 0);
        rest = trimmed(rest.substr(2));
    }
    if (rest.empty())
        return;
    rest = trimmed(rest.substr(rest.starts_with("utc") || rest.starts_with("gmt") ? 3 : rest == "z" ? 1 : 0));
    thread_local std::pair<std::string, std::optional<double>> last{"", 0};
    if (rest != last.first)
        last = {std::string(rest),
            rest.empty() ? 0 : parsedAs(rest, rest.find(':') != std::string_view::npos ? "%Ez" : "%z", true)};
    time.offset = last.second;
    if (!time.offset)
        refuse("the time \"{}\" ends in what is no offset from UTC; write one such as +02:00", cell);
}

WrittenTime writtenTimeOf(std::string_view cell)
{
    const std::size_t colon = cell.find(':');
    if (colon == std::string_view::npos || colon == 0)
        refuseTime(cell);
    const std::size_t begin = cell.find_last_not_of("0123456789", colon - 1) + 1;
    const std::size_t end = std::min(cell.find_first_not_of("0123456789:.,", colon), cell.size());
    const std::string_view digits = cell.substr(begin, end - begin);
    const auto seconds = parseSeconds(digits);
    if (!seconds)
        refuseTime(cell);
    if (cell.substr(0, begin) == "-")
        return {{}, -*seconds, false, {}};
    WrittenTime time{cell.substr(0, cell.substr(0, begin).find_last_not_of(" ,T_") + 1), *seconds,
        std::ranges::count(digits, ':') == 2, {}};
    if (!time.date.empty() && !time.isOfDay)
        refuse("the time \"{}\" has no seconds; format the column to show them, and save it again", cell);
    readEnding(cell.substr(end), cell, time);
    return time;
}

} // namespace

void WrittenTimes::learn(std::string_view cell)
{
    constexpr std::size_t kMostDates = 8;
    const WrittenTime time = writtenTimeOf(cell);
    if (std::exchange(m_haveOffsets, time.offset.has_value()).value_or(time.offset.has_value())
        != time.offset.has_value())
        refuse("only some times have an offset from UTC, so the others could be anywhere's; give all one");
    m_hasMidHour
        = m_hasMidHour || time.isOfDay || time.seconds >= kHour || std::abs(time.seconds - kHour / 2) < kHour / 6;
    m_fallsBack = std::exchange(m_previous, time.seconds) > time.seconds + kHour * 0.9 || m_fallsBack;
    if (!time.date.empty() && !m_dates.contains(time.date))
        m_dates.emplace(time.date, 0);
    if (m_dates.size() > kMostDates)
        refuse("its dates span more than 24 hours");
    if (time.isOfDay && time.date.empty() && time.seconds < kNoon)
        m_latestMorning = std::max(m_latestMorning, time.seconds);
    else if (time.isOfDay && time.date.empty())
        m_earliestEvening = std::min(time.seconds, m_earliestEvening.value_or(kDay));
}

/// Only the days between the dates matter. Of the spellings that fit them all, the one that keeps them closest is
/// right, since no match lasts a month.
void WrittenTimes::settle()
{
    constexpr std::array kFormats{"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y",
        "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%y", "%d/%m/%y", "%m/%d/%y", "%d. %m. %Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y",
        "%b %d, %Y", "%b %d %Y", "%a, %d %b %Y", "%a %b %d %Y"};
    std::optional<double> closest;
    for (const char* format : kFormats) {
        auto dates = m_dates;
        const bool fits = std::ranges::all_of(dates, [&](auto& entry) {
            entry.second = parsedAs(entry.first, format).value_or(std::nan(""));
            return !std::isnan(entry.second);
        });
        if (!fits || dates.empty())
            continue;
        const auto [first, last]
            = std::ranges::minmax_element(dates, {}, [](const auto& entry) { return entry.second; });
        if (const double span = last->second - first->second; !closest || span < *closest) {
            closest = span;
            m_dates = dates;
        }
    }
    if (!closest && !m_dates.empty())
        refuse("the date \"{}\" cannot be read, or is spelt unlike the others; write dates like 2026-03-01",
            m_dates.begin()->first);
}

double WrittenTimes::seconds(std::string_view cell) const
{
    const WrittenTime time = writtenTimeOf(cell);
    if (m_fallsBack && !m_hasMidHour && time.seconds < kHour / 2)
        return time.seconds + kHour;
    const bool isNextDay
        = time.isOfDay && time.seconds < kNoon && m_earliestEvening && *m_earliestEvening - m_latestMorning > kNoon;
    return (time.date.empty() ? (isNextDay ? kDay : 0) : m_dates.find(time.date)->second) + time.seconds
        - time.offset.value_or(0);
}

} // namespace sightline
