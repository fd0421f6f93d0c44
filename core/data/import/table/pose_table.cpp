#include "core/data/import/table/pose_table.h"

#include "core/data/replay/fields.h"
#include "core/data/replay/resemblance.h"
#include "core/data/replay/spelling.h"
#include "core/foundation/csv.h"
#include "core/foundation/limits.h"

#include <chrono>
#include <deque>
#include <map>

namespace sightline {
namespace {

struct Measure {
    std::string_view name;
    double factor = 1; ///< To metres, seconds or degrees.
};

constexpr std::array kLengthMeasures{
    Measure{"m", 1}, Measure{"cm", 0.01}, Measure{"mm", 0.001}, Measure{"km", 1000}, Measure{"ft", 0.3048}};
constexpr std::array kTimeMeasures{Measure{"s", 1}, Measure{"sec", 1}, Measure{"ms", 0.001}};
constexpr std::array kAngleMeasures{
    Measure{"deg", 1}, Measure{"rad", 1 / kRadiansPerDegree}, Measure{"radians", 1 / kRadiansPerDegree}};

/// A column whose heading may end in its unit: "x (cm)" or "x_cm".
class MeasuredColumn {
public:
    MeasuredColumn(std::initializer_list<std::string_view> names, std::span<const Measure> measures)
        : m_column(names)
        , m_measures(measures)
    {
        for (const std::string_view name : names) {
            for (const Measure& measure : measures)
                m_column.push_back(m_spellings.emplace_back(fmt::format("{} {}", name, measure.name)));
        }
    }

    const CsvReader::Column& column() const { return m_column; }
    CsvReader::Place place() const { return m_place; }

    void locate(const CsvReader& table)
    {
        m_place = table.find(m_column);
        const std::vector<std::string> words = split(m_place ? table.headings()[*m_place] : "", " _-()[]");
        for (const Measure& measure : m_measures) {
            if (words.size() > 1 && equalsIgnoringCase(words.back(), measure.name))
                m_factor = measure.factor;
        }
    }

    std::optional<double> read(const CsvReader& table, const CsvReader::Row& row) const
    {
        const auto value = table.numberAt(row, m_place);
        if (value && !(std::abs(*value) < 1e15))
            refuse("{} is {}, which is too large", m_column.front(), *value);
        return value ? std::optional(*value * m_factor) : std::nullopt;
    }

private:
    std::deque<std::string> m_spellings;
    CsvReader::Column m_column;
    std::span<const Measure> m_measures;
    CsvReader::Place m_place;
    double m_factor = 1;
};

/// "1:05.5", "10:01:05" or "2026-03-01T10:01:05.5Z".
double clockSeconds(std::string_view text)
{
    const bool dated = text.size() > 10 && text[4] == '-' && text[7] == '-';
    const bool negative = text.starts_with('-');
    const std::string_view time = text.substr(dated ? 11 : negative ? 1 : 0);
    double seconds = parseSeconds(time.substr(0, time.find_first_of(dated ? "Z+-" : ""))).value_or(std::nan(""))
        * (negative ? -1 : 1);
    const auto datePart = [&](std::size_t from, std::size_t count) {
        return static_cast<int>(parseNumber(text.substr(from, count)).value_or(0));
    };
    if (dated) {
        const auto date = std::chrono::year(datePart(0, 4)) / datePart(5, 2) / datePart(8, 2);
        seconds += date.ok() ? 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count())
                             : std::nan("");
    }
    if (!std::isfinite(seconds))
        refuse("the time is \"{}\"; write seconds, m:ss.s, or a date like 2026-03-01 10:01:05.5", text);
    return seconds;
}

class PoseTable {
public:
    explicit PoseTable(const Path& path)
        : m_name(path.string())
        , m_table(path, {m_time.column(), m_tick, m_id, m_x.column(), m_y.column(), m_z.column()})
        , m_tickPlace(m_table.find(m_tick))
        , m_idPlace(m_table.find(m_id))
    {
        for (MeasuredColumn* column : {&m_time, &m_x, &m_y, &m_z, &m_yaw, &m_pitch, &m_roll, &m_turret, &m_gun})
            column->locate(m_table);
        for (const auto& [name, place] :
            {std::pair("t", m_time.place() ? m_time.place() : m_tickPlace), {"x", m_x.place()}, {"y", m_y.place()}}) {
            if (!place)
                refuse("{}: has no column \"{}\"; a table of poses needs t, id, x, y and z", m_name, name);
        }
    }

    Match read(const Progress& progress, const Overflow& overflow)
    {
        Intake intake(overflow);
        double earliest = kInfinity;
        double latest = -kInfinity;
        const std::size_t rows = forEachRow([&](const CsvReader::Row& row) {
            m_table.checkWidth(row);
            const double seconds = secondsOf(row);
            earliest = std::min(earliest, seconds);
            latest = std::max(latest, seconds);
            if (!m_units.contains(idOf(row)))
                m_units.emplace(idOf(row), intake.match().addUnit(unitOf(row)));
            report(progress, 0);
        });
        if (rows == 0)
            refuse("{}: has no rows under its header", m_name);
        if (latest - earliest > limits::kSeconds)
            refuse(
                "{}: its times span more than 24 hours; if they are milliseconds, head the column \"t (ms)\"", m_name);

        constexpr double kLatestStart = 3600;
        const double start = earliest < 0 || earliest > kLatestStart || latest > limits::kSeconds ? earliest : 0;
        double done = 0;
        forEachRow([&](const CsvReader::Row& row) {
            intake.add(m_units.find(idOf(row))->second, sampleOf(row, Clock{}.ticks(secondsOf(row) - start)));
            report(progress, ++done / static_cast<double>(rows));
        });
        intake.match().info.endsWithClock = false;
        noteGuesses(intake.match().doubts);
        return intake.finish();
    }

private:
    void noteGuesses(Doubts& doubts) const
    {
        if (!m_table.has(m_team) && m_units.size() > 1)
            doubts.push_back(
                storedDoubt("input", "the table has no column \"team\", so every unit is a team of its own", "add one",
                    m_units.size() > 2 ? std::vector<Touch>{{Doubted::Team}} : std::vector<Touch>{}));
        if (!m_time.place())
            doubts.push_back(storedDoubt("input", "the table counts ticks, which are taken as 30 a second",
                "give the time in seconds, in a column \"t\"", {{Doubted::Motion}}));
        for (const MeasuredColumn* column : {&m_yaw, &m_pitch, &m_roll, &m_turret, &m_gun}) {
            const std::string_view meant = column->column().front();
            for (const std::string& heading : m_table.headings()) {
                if (!column->place() && resembles(heading, meant))
                    doubts.push_back(storedDoubt("input",
                        fmt::format(R"(the column "{}" is not read, and looks like "{}")", heading, meant),
                        fmt::format("head it \"{}\"", meant), touchesOfPoseField(meant, kNoUnit)));
            }
        }
    }
    std::size_t forEachRow(const auto& handle)
    {
        std::size_t count = 0;
        m_table.rewind();
        for (CsvReader::Row row; m_table.next(row); ++count) {
            try {
                handle(row);
            } catch (const InputError& error) {
                refuse("{}:{}: {}", m_name, row.line, error.what());
            }
        }
        return count;
    }

    std::string_view idOf(const CsvReader::Row& row) const
    {
        const std::string_view id = m_idPlace ? CsvReader::textAt(row, m_idPlace) : "unit";
        if (id.empty())
            refuse("the id is missing");
        return id;
    }

    double secondsOf(const CsvReader::Row& row) const
    {
        const std::string_view text = CsvReader::textAt(row, m_time.place() ? m_time.place() : m_tickPlace);
        if (text.empty())
            refuse("the time is missing");
        if (!m_time.place())
            return *m_table.numberAt(row, m_tickPlace) / Clock{}.tickRate;
        return text.find(':') != std::string_view::npos ? clockSeconds(text) : *m_time.read(m_table, row);
    }

    Unit unitOf(const CsvReader::Row& row) const
    {
        Unit unit;
        unit.id = idOf(row);
        unit.name = m_table.text(row, {"name", "player", "nickname"});
        unit.vehicleType = m_table.text(row, {"vehicleType", "vehicle"});
        unit.team = m_table.has(m_team) ? m_table.text(row, m_team) : unit.id;
        if (unit.team.empty())
            refuse("the team is missing; give it on the first row of \"{}\"", unit.id);
        if (const std::string_view name = m_table.text(row, {"class"}); !name.empty())
            unit.unitClass = parseName<UnitClass>(name, "class");
        unit.viewRange = m_table.number(row, {"viewRange"});
        unit.camo = m_table.number(row, {"camo", "camouflage"});
        checkQuantity("viewRange", unit.viewRange.value_or(0), Quantity::Length);
        checkQuantity("camo", unit.camo.value_or(0), Quantity::Fraction);
        return unit;
    }

    PoseSample sampleOf(const CsvReader::Row& row, Tick tick) const
    {
        const auto read = [&](const MeasuredColumn& column) { return column.read(m_table, row); };
        const auto x = read(m_x);
        const auto y = read(m_y);
        const auto z = read(m_z);
        if (!x && !y && !z)
            return PoseSample::absentFrom(tick);
        if (!x || !y || (!z && m_z.place()))
            refuse("a part of the position is missing; leave all of it empty for a unit that is absent");
        const Vec3 position{*x, *y, z.value_or(0)};
        checkPoint("the position", position);
        const Attitude hull{read(m_yaw).value_or(0), read(m_pitch).value_or(0), read(m_roll).value_or(0)};
        return PoseSample::of(tick, {position, hull, read(m_turret), read(m_gun), {}});
    }

    MeasuredColumn m_time{{"t", "time", "seconds", "timestamp"}, kTimeMeasures};
    MeasuredColumn m_x{{"x", "pos x", "position x", "east"}, kLengthMeasures};
    MeasuredColumn m_y{{"y", "pos y", "position y", "north"}, kLengthMeasures};
    MeasuredColumn m_z{{"z", "pos z", "position z", "up", "altitude"}, kLengthMeasures};
    MeasuredColumn m_yaw{{"yaw", "heading"}, kAngleMeasures};
    MeasuredColumn m_pitch{{"pitch"}, kAngleMeasures};
    MeasuredColumn m_roll{{"roll"}, kAngleMeasures};
    MeasuredColumn m_turret{{"turret"}, kAngleMeasures};
    MeasuredColumn m_gun{{"gun"}, kAngleMeasures};
    const CsvReader::Column m_tick{"tick", "frame"};
    const CsvReader::Column m_id{"id", "unit", "unit id", "entity", "entity id", "player", "name"};
    const CsvReader::Column m_team{"team", "side"};

    std::string m_name;
    CsvReader m_table;
    CsvReader::Place m_tickPlace;
    CsvReader::Place m_idPlace;
    std::map<std::string, UnitIndex, std::less<>> m_units;
};

} // namespace

bool isPoseTable(const Path& path)
{
    try {
        const PoseTable table(path);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Match importPoseTable(const Path& path, const Progress& progress, const Overflow& overflow)
{
    return PoseTable(path).read(progress, overflow);
}

} // namespace sightline
