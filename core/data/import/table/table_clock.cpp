#include "core/data/import/table/table_clock.h"

#include "core/foundation/limits.h"

namespace sightline {

bool TableClock::locate(CsvReader& table)
{
    m_table = &table;
    m_time.locate(table);
    m_tickPlace = table.find(m_tick);
    m_roundPlace = table.find({"round", "round num", "round number", "total rounds played"});
    return m_time.place() || m_tickPlace;
}

double TableClock::writtenSeconds(const CsvReader::Row& row) const
{
    if (m_written)
        return m_written->seconds(CsvReader::textAt(row, m_time.place()));
    const auto value = m_time.place() ? m_time.read(*m_table, row) : m_table->numberAt(row, m_tickPlace);
    if (!value)
        refuse("the time is missing");
    return m_time.place() ? *value : *value / m_clock.tickRate;
}

double TableClock::roundNameOf(const CsvReader::Row& row) const
{
    return parseDecimal(CsvReader::textAt(row, m_roundPlace)).value_or(-1);
}

void TableClock::survey(const EachRow& eachRow, std::optional<double> tickRate, Doubts& doubts)
{
    constexpr double kLatestStart = 3600;
    constexpr std::size_t kMostRounds = 10'000;
    m_clock.tickRate = tickRate.value_or(m_clock.tickRate);
    if (!m_time.place() && !tickRate)
        refuse("the table counts ticks, and does not say how many make a second; give --tick-rate, such as --tick-rate "
               "64");
    if (CsvReader::Row first;
        m_table->next(first) && CsvReader::textAt(first, m_time.place()).find(':') != std::string_view::npos) {
        m_written.emplace();
        eachRow([&](const CsvReader::Row& row) { m_written->learn(CsvReader::textAt(row, m_time.place())); });
        m_written->settle();
    }
    eachRow([&](const CsvReader::Row& row) {
        Round& round = m_rounds[roundNameOf(row)];
        const double seconds = writtenSeconds(row);
        const double tick = m_roundPlace ? m_table->numberAt(row, m_tickPlace).value_or(0) : 0;
        if (seconds < round.earliest)
            std::tie(round.earliest, round.ticks[0]) = std::pair(seconds, tick);
        if (seconds > round.latest)
            std::tie(round.latest, round.ticks[1]) = std::pair(seconds, tick);
        if (m_rounds.size() > kMostRounds)
            refuse("there are more than {} rounds", kMostRounds);
    });
    if (m_rounds.empty())
        refuse("has no rows under its header");
    if (m_time.place() && !m_written && !m_time.statesUnit())
        guessUnit(doubts);
    joinRounds(tickRate, doubts);

    double earliest = kInfinity;
    double latest = -kInfinity;
    for (const auto& [name, round] : m_rounds) {
        earliest = std::min(earliest, round.earliest + round.shift);
        latest = std::max(latest, round.latest + round.shift);
    }
    if (!(latest - earliest <= limits::kSeconds))
        refuse("its times span more than 24 hours{}",
            m_written ? "" : "; if they are milliseconds, head the column \"t (ms)\"");
    for (auto& [name, round] : m_rounds)
        round.shift -= earliest < 0 || earliest > kLatestStart || latest > limits::kSeconds ? earliest : 0;
}

/// Times since 1970, and a spreadsheet's days since 1900, are told by their size.
void TableClock::guessUnit(Doubts& doubts)
{
    constexpr double kIn1989 = 6e8;
    constexpr double kIn2096 = 4e9;
    const double earliest = m_rounds.begin()->second.earliest;
    const double span = m_rounds.rbegin()->second.latest - earliest;
    for (const double digits : {1e13, 1e16}) {
        if (earliest > 1.97 * digits && earliest < 2.1 * digits)
            refuse("its times look like dates with nothing between their parts; write them like 2026-03-01 10:01:05");
    }
    const char* words = nullptr;
    for (const auto& [unit, name] : {std::pair(1e-3, "milliseconds"), {1e-6, "microseconds"}, {1e-9, "nanoseconds"}}) {
        if (earliest * unit > kIn1989 && earliest * unit < kIn2096)
            std::tie(m_unit, words) = std::pair(unit, name);
    }
    if (earliest > 30'000 && earliest < 70'000 && span > 0 && span < 1)
        std::tie(m_unit, words) = std::pair(86400.0, "a spreadsheet's dates, in days");
    if (words != nullptr)
        doubts.push_back(storedDoubt("input", fmt::format("the table's times are taken as {}", words),
            "say so in the heading, as in \"t (ms)\" or \"t (days)\""));
    for (auto& [name, round] : m_rounds) {
        round.earliest *= m_unit;
        round.latest *= m_unit;
    }
}

/// Where the clock starts again in each round, the ticks say when that round was; without them, it follows the last.
void TableClock::joinRounds(std::optional<double> tickRate, Doubts& doubts)
{
    constexpr double kPause = 1;
    const Round* before = nullptr;
    bool restarts = false;
    for (auto& [name, round] : m_rounds) {
        if (!tickRate && round.latest > round.earliest && round.ticks[1] > round.ticks[0])
            tickRate = (round.ticks[1] - round.ticks[0]) / (round.latest - round.earliest);
        if (name < 0)
            continue; // Rows between rounds have none.
        restarts = restarts
            || (before != nullptr && round.earliest < before->latest && round.earliest <= before->earliest + kPause);
        round.number = before == nullptr ? 1 : before->number + 1;
        before = &round;
    }
    before = nullptr;
    for (auto& [name, round] : m_rounds) {
        if (restarts && before != nullptr) {
            const bool byTicks = tickRate && round.ticks[0] > before->ticks[1];
            round.shift = before->latest + before->shift
                + (byTicks ? (round.ticks[0] - before->ticks[1]) / *tickRate : kPause) - round.earliest;
            if (!byTicks)
                addDoubt(doubts,
                    storedDoubt("input",
                        "the clock starts again in each round, so the rounds are laid end to end, a second apart",
                        "add a column of times that run on"));
        }
        before = &round;
    }
}

Tick TableClock::tickOf(const CsvReader::Row& row) const
{
    return m_clock.ticks(std::max(0.0, writtenSeconds(row) * m_unit + m_rounds.at(roundNameOf(row)).shift));
}

std::uint32_t TableClock::roundOf(const CsvReader::Row& row) const
{
    return m_rounds.at(roundNameOf(row)).number;
}

} // namespace sightline
