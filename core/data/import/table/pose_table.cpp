#include "core/data/import/table/pose_table.h"

#include "core/data/import/table/pose_columns.h"
#include "core/data/import/table/table_clock.h"
#include "core/data/import/table/unit_rows.h"
#include "core/data/replay/fields.h"
#include "core/foundation/limits.h"
#include <set>

namespace sightline {
namespace {

/// A data frame writes a whole number as "2.0" in a column that has holes.
std::string_view withoutPointZero(std::string_view text)
{
    return text.ends_with(".0") && parseNumber(text) ? text.substr(0, text.size() - 2) : text;
}

std::optional<bool> flagIn(std::string_view text, std::string_view heading)
{
    for (const auto& [yes, no] : {std::pair("true", "false"), {"yes", "no"}, {"t", "f"}, {"y", "n"}}) {
        if (equalsIgnoringCase(text, yes) || equalsIgnoringCase(text, no))
            return equalsIgnoringCase(text, yes);
    }
    if (const auto number = parseDecimal(text))
        return *number > 0;
    if (!isPlaceholder(text))
        refuse("{} is \"{}\"; write true or false", heading, text);
    return std::nullopt;
}

class PoseTable {
public:
    PoseTable(const Path& path, const TableOptions& options)
        : m_name(path.string())
        , m_options(options)
        , m_table(path, headerColumns())
    {
        if (!m_clock.locate(m_table))
            refuse("{}: has no column \"t\"; a table of poses needs t, id, x, y and z", m_name);
        at(m_name, [&] { m_pose.locate(m_table, options.axes); });
        m_viewRange.locate(m_table);
        m_camo.locate(m_table);
    }

    Match read(const Progress& progress, const Overflow& overflow)
    {
        Intake intake(overflow);
        Match& match = intake.match();
        named([&] {
            m_clock.survey([&](const auto& handle) { forEachRow(handle, progress); }, m_options.tickRate, match.doubts);
        });
        match.info.clock = m_clock.clock();
        match.info.endsWithClock = false;
        if (m_options.axes && m_options.axes != TableAxes::Sightline && m_options.axes != TableAxes::Source)
            match.info.extraAxes = nameOf(*m_options.axes);

        double rows = 0;
        forEachRow(
            [&](const CsvReader::Row& row) {
                ++rows;
                const UnitIndex unit = unitOf(row, match);
                m_rows[unit].survey(m_clock.tickOf(row));
                if (!isPlaceholder(CsvReader::textAt(row, m_teamPlace)))
                    m_withTeam.insert(unit);
            },
            progress);
        double done = 0;
        forEachRow(
            [&](const CsvReader::Row& row) {
                addRow(row, intake);
                report(progress, ++done / rows);
            },
            {});
        for (UnitIndex unit = 0; unit < m_rows.size(); ++unit)
            named([&] { m_rows[unit].finish(unit, m_teams, intake); });
        noteGuesses(match.doubts);
        return intake.finish();
    }

private:
    std::vector<CsvReader::Column> headerColumns() const
    {
        std::vector<CsvReader::Column> columns{m_clock.timeColumn(), m_clock.tickColumn(), m_id};
        std::ranges::copy(m_pose.ofPosition(), std::back_inserter(columns));
        return columns;
    }

    /// Puts the file's name before an error that does not yet have it.
    void named(const auto& work) const
    {
        try {
            work();
        } catch (const InputError& error) {
            refuse("{}{}", std::string_view(error.what()).starts_with(m_name + ":") ? "" : m_name + ": ", error.what());
        }
    }

    void forEachRow(const auto& handle, const Progress& progress)
    {
        m_table.rewind();
        for (CsvReader::Row row; m_table.next(row); report(progress, 0)) {
            try {
                m_table.checkWidth(row);
                handle(row);
            } catch (const InputError& error) {
                refuse("{}:{}: {}", m_name, row.line, error.what());
            }
        }
    }

    void noteGuesses(Doubts& doubts) const
    {
        if (!m_teamPlace && m_units.size() > 1)
            doubts.push_back(
                storedDoubt("input", "the table has no column \"team\", so every unit is a team of its own", "add one",
                    m_units.size() > 2 ? std::vector<Touch>{{Doubted::Team}} : std::vector<Touch>{}));
        if (m_table.has({"steamid"}) && !m_options.axes)
            doubts.push_back(
                storedDoubt("input", "the table looks like a demo parser's, but is read in metres and our angles",
                    "if it is one, give --axes source"));
        m_pose.noteGuesses(doubts);
    }

    /// Bots have no account, and a spreadsheet rounds a long number until it tells nobody apart.
    std::string_view idOf(const CsvReader::Row& row) const
    {
        const std::string_view id = m_idPlace ? withoutPointZero(CsvReader::textAt(row, m_idPlace)) : "unit";
        const std::string_view name = CsvReader::textAt(row, m_namePlace);
        const bool rounded = id.find("E+") != std::string_view::npos || id.find("e+") != std::string_view::npos;
        if ((rounded || id.empty() || (id == "0" && m_idPlace == m_accountPlace)) && !name.empty())
            return name;
        if (id.empty() || (rounded && parseDecimal(id)))
            refuse("the id is {}",
                id.empty() ? "missing"
                           : fmt::format("\"{}\", which a spreadsheet has rounded; save that column as text", id));
        return id;
    }

    UnitIndex unitOf(const CsvReader::Row& row, Match& match)
    {
        auto known = m_units.find(idOf(row));
        if (known == m_units.end()) {
            Unit unit;
            unit.id = idOf(row);
            unit.vehicleType = m_table.text(row, {"vehicleType", "vehicle"});
            unit.unitClass = m_options.axes == TableAxes::Source ? UnitClass::Infantry : unit.unitClass;
            if (const std::string_view name = m_table.text(row, {"class"}); !name.empty())
                unit.unitClass = parseName<UnitClass>(name, "class");
            known = m_units.emplace(idOf(row), match.addUnit(std::move(unit))).first;
            m_rows.emplace_back();
        }
        if (std::string& name = match.units[known->second].name; name.empty())
            name = CsvReader::textAt(row, m_namePlace);
        return known->second;
    }

    /// A team keeps its first spelling. "NA" can be one, but not for a unit that has another.
    std::uint32_t teamOf(const CsvReader::Row& row, UnitIndex unit)
    {
        const std::string_view name = withoutPointZero(CsvReader::textAt(row, m_teamPlace));
        if (name.empty() || name == "NaN" || (isPlaceholder(name) && m_withTeam.contains(unit)))
            return 0;
        if (const auto spelt = m_teamsBySpelling.find(name); spelt != m_teamsBySpelling.end())
            return spelt->second;
        const auto [team, fresh] = m_teamsBySpelling.try_emplace(folded(name), m_teams.size() + 1);
        if (fresh)
            m_teams.emplace_back(name);
        if (m_teams.size() > limits::kUnits)
            refuse("there are more than {} teams", limits::kUnits);
        return m_teamsBySpelling[std::string(name)] = team->second;
    }

    std::optional<bool> isAlive(const CsvReader::Row& row) const
    {
        const CsvReader::Place place = m_alivePlace ? m_alivePlace : m_deadPlace ? m_deadPlace : m_healthPlace;
        const auto flag = place ? flagIn(CsvReader::textAt(row, place), m_table.headings()[*place]) : std::nullopt;
        return flag && place == m_deadPlace ? !*flag : flag;
    }

    /// In Source, teams 0 and 1 are those who have not joined and those who watch.
    bool isSpectator(const CsvReader::Row& row) const
    {
        const std::string_view team = withoutPointZero(CsvReader::textAt(row, m_teamPlace));
        return equalsIgnoringCase(team, "spectator")
            || (m_options.axes == TableAxes::Source && m_teamPlace == m_teamNumberPlace
                && (team == "0" || team == "1"));
    }

    void addRow(const CsvReader::Row& row, Intake& intake)
    {
        const UnitIndex unit = m_units.find(idOf(row))->second;
        const RowState state{m_clock.tickOf(row), m_clock.roundOf(row), teamOf(row, unit), isAlive(row),
            m_viewRange.read(m_table, row, m_pose.unit()), m_camo.read(m_table, row)};
        checkQuantity("viewRange", state.viewRange.value_or(0), Quantity::Length);
        checkQuantity("camo", state.camo.value_or(0), Quantity::Fraction);
        const std::optional<Pose> pose = isSpectator(row) ? std::nullopt : m_pose.read(row);
        m_rows[unit].add(state, pose ? std::optional(pose->position) : std::nullopt);
        // A dead player's rows may follow whoever they watch.
        if (state.alive.value_or(true))
            intake.add(unit, pose ? PoseSample::of(state.tick, *pose) : PoseSample::absentFrom(state.tick));
    }

    const CsvReader::Column m_id{"id", "unit", "unit id", "steamid", "steamid64", "player steamid", "account id",
        "xuid", "player id", "user id", "entity", "entity id", "player", "name", "player name", "nickname"};
    TableClock m_clock;
    PoseColumns m_pose;
    MeasuredColumn m_viewRange{{"viewRange"}, Dimension::Length};
    MeasuredColumn m_camo{{"camo", "camouflage"}, Dimension::Fraction};

    std::string m_name;
    TableOptions m_options;
    CsvReader m_table;
    CsvReader::Place m_idPlace = m_table.find(m_id);
    CsvReader::Place m_accountPlace = m_table.find({"steamid", "steamid64", "player steamid", "account id", "xuid"});
    CsvReader::Place m_namePlace = m_table.find({"name", "player", "player name", "nickname"});
    CsvReader::Place m_teamPlace = m_table.find({"team", "side", "team num", "team number", "m_iTeamNum", "team id",
        "team name", "faction", "coalition", "alliance", "army", "force"});
    CsvReader::Place m_teamNumberPlace = m_table.find({"team num", "m_iTeamNum"});
    CsvReader::Place m_alivePlace = m_table.find({"alive", "is alive"});
    CsvReader::Place m_deadPlace = m_table.find({"dead", "is dead", "life state", "m_lifeState"});
    CsvReader::Place m_healthPlace = m_table.find({"health", "hp", "m_iHealth"});
    std::map<std::string, UnitIndex, std::less<>> m_units;
    std::vector<UnitRows> m_rows;
    std::set<UnitIndex> m_withTeam;
    std::vector<std::string> m_teams;
    std::map<std::string, std::uint32_t, std::less<>> m_teamsBySpelling;
};

} // namespace

bool isPoseTable(const Path& path)
{
    try {
        const PoseTable table(path, {});
        return true;
    } catch (const InputError&) {
        return false;
    }
}

Match importPoseTable(const Path& path, const TableOptions& options, const Progress& progress, const Overflow& overflow)
{
    return PoseTable(path, options).read(progress, overflow);
}

} // namespace sightline
