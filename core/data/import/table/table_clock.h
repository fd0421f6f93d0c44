#pragma once

#include "core/data/import/table/measured_column.h"
#include "core/data/import/table/written_times.h"
#include "core/data/match/doubt.h"
#include <functional>

namespace sightline {

/// When each row of a table is, from its columns of times, ticks and rounds.
class TableClock {
public:
    using EachRow = std::function<void(const std::function<void(const CsvReader::Row&)>&)>;

    const CsvReader::Column& timeColumn() const { return m_time.column(); }
    const CsvReader::Column& tickColumn() const { return m_tick; }

    /// False if the table has neither.
    bool locate(CsvReader& table);
    /// Goes through the rows, to learn how their times are meant.
    void survey(const EachRow& eachRow, std::optional<double> tickRate, Doubts& doubts);

    const Clock& clock() const { return m_clock; }
    Tick tickOf(const CsvReader::Row& row) const;
    /// Counted in the order of play; 0 without such a column.
    std::uint32_t roundOf(const CsvReader::Row& row) const;

private:
    struct Round {
        double earliest = kInfinity;
        double latest = -kInfinity;
        std::array<double, 2> ticks{}; ///< At those two.
        double shift = 0;
        std::uint32_t number = 0;
    };

    double writtenSeconds(const CsvReader::Row& row) const;
    double roundNameOf(const CsvReader::Row& row) const;
    void guessUnit(Doubts& doubts);
    void joinRounds(std::optional<double> tickRate, Doubts& doubts);

    MeasuredColumn m_time{
        {"t", "time", "seconds", "timestamp", "game time", "datetime", "date time", "elapsed"}, Dimension::Time};
    CsvReader::Column m_tick{"tick", "frame"};
    CsvReader* m_table = nullptr;
    CsvReader::Place m_tickPlace;
    CsvReader::Place m_roundPlace;
    std::optional<WrittenTimes> m_written;
    Clock m_clock;
    double m_unit = 1; ///< In seconds.
    std::map<double, Round> m_rounds;
};

} // namespace sightline
