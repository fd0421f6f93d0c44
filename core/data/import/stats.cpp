#include "core/data/import/stats.h"

#include "core/data/import/table/measured_column.h"
#include "core/data/replay/fields.h"
#include "core/data/replay/resemblance.h"
#include "core/foundation/csv.h"

#include <set>
#include <span>

namespace sightline {
namespace {

class StatsTable {
public:
    explicit StatsTable(const Path& path)
        : m_path(path)
        , m_table(path,
              {m_id, m_name, m_vehicleType, m_viewRange.column(), m_camo.column(), m_class, m_equipment,
                  m_camoMoving.column(), m_camoFiring.column(), m_length.column(), m_width.column(), m_height.column()})
    {
        bool hasFigures = m_table.has(m_class) || m_table.has(m_equipment);
        for (MeasuredColumn* column :
            {&m_viewRange, &m_camo, &m_camoMoving, &m_camoFiring, &m_length, &m_width, &m_height}) {
            column->locate(m_table);
            hasFigures = hasFigures || column->place();
        }
        if (!m_table.has(m_id) && !m_table.has(m_name) && !m_table.has(m_vehicleType))
            refuse("{}: needs a column \"id\", \"name\" or \"vehicleType\" that says whose figures a row holds",
                path.string());
        if (!hasFigures)
            refuse("{}: needs a column of figures, such as \"viewRange\", \"camo\", \"height\", \"class\" or "
                   "\"equipment\"",
                path.string());
    }

    void apply(Match& match) const
    {
        std::set<std::size_t> used;
        std::set<UnitIndex> filled;
        for (const bool byUnit : {false, true}) {
            std::vector<const CsvTable::Row*> earlier(match.units.size());
            for (const CsvTable::Row& row : m_table.rows()) {
                at(fmt::format("{}:{}", m_path.string(), row.line), [&] {
                    m_table.checkWidth(row);
                    for (UnitIndex index = 0; index < match.units.size(); ++index) {
                        Unit& unit = match.units[index];
                        if (!(byUnit ? namesUnit(row, unit) : namesType(row, unit)))
                            continue;
                        if (earlier[index] != nullptr && earlier[index]->cells != row.cells)
                            refuse(
                                "line {} already gives other figures for \"{}\"", earlier[index]->line, unit.label());
                        earlier[index] = &row;
                        fill(unit, row);
                        used.insert(row.line);
                        filled.insert(index);
                    }
                });
            }
        }
        noteSlips(match, used, filled);
        if (used.empty())
            match.doubts.push_back(
                {"input", fmt::format("{}: no row names a unit or a vehicle type of this match", m_path.string())});
    }

    std::vector<Unit> units() const
    {
        std::vector<Unit> listed;
        for (const CsvTable::Row& row : m_table.rows()) {
            Unit& unit = listed.emplace_back();
            for (const CsvTable::Column* column : {&m_vehicleType, &m_name, &m_id})
                unit.name = unit.name.empty() ? m_table.text(row, *column) : unit.name;
            unit.vehicleType = m_table.text(row, m_vehicleType);
            at(fmt::format("{}:{}", m_path.string(), row.line), [&] {
                m_table.checkWidth(row);
                unit.id = unit.team = "-"; // A record without them would be refused.
                fill(unit, row);
                unit.id = unit.team = "";
            });
        }
        return listed;
    }

private:
    /// Other columns and rows are normal in a table for many matches. One that is a letter or two off is not.
    void noteSlips(Match& match, const std::set<std::size_t>& usedLines, const std::set<UnitIndex>& filled) const
    {
        const std::string file = m_path.filename().string();
        for (const CsvTable::Column* column : {&m_viewRange.column(), &m_camo.column(), &m_camoMoving.column(),
                 &m_camoFiring.column(), &m_class, &m_equipment}) {
            for (const std::string& heading : m_table.headings()) {
                if (m_table.has(*column)
                    || !resembledAmong(heading, std::span(*column).first(std::min<std::size_t>(2, column->size()))))
                    continue;
                Doubt doubt = storedDoubt("input", fmt::format("{}: the column \"{}\" is not used", file, heading),
                    fmt::format("did you mean \"{}\"?", column->front()));
                for (const UnitIndex unit : filled)
                    doubt.touches.push_back({column == &m_class ? Doubted::Unit : Doubted::Figures, unit});
                match.doubts.push_back(std::move(doubt));
            }
        }
        std::vector<std::string> unfilled;
        for (const Unit& unit : match.units) {
            if (!unit.viewRange && !unit.camo)
                unfilled.push_back(unit.label());
        }
        for (const CsvTable::Row& row : m_table.rows()) {
            const std::string_view name = m_table.text(row, m_table.has(m_id) ? m_id : m_name);
            if (const auto meant = usedLines.contains(row.line) ? std::nullopt : nearest(name, unfilled))
                match.doubts.push_back(
                    {"input", fmt::format("{}:{}: the row for \"{}\" is not used", file, row.line, name),
                        fmt::format("did you mean \"{}\"?", *meant)});
        }
    }

    bool namesUnit(const CsvTable::Row& row, const Unit& unit) const
    {
        const std::string_view id = m_table.text(row, m_id);
        const std::string_view key = id.empty() ? m_table.text(row, m_name) : id;
        return equalsIgnoringCase(key, unit.id) || equalsIgnoringCase(key, withPlainSpaces(unit.label()));
    }

    /// A type may be written without its nation, and may stand in the id column of a table that has no other.
    bool namesType(const CsvTable::Row& row, const Unit& unit) const
    {
        const bool ownColumn = m_table.has(m_vehicleType);
        if (ownColumn && !m_table.text(row, m_id).empty())
            return false;
        const std::string_view key = m_table.text(row, ownColumn ? m_vehicleType : m_table.has(m_id) ? m_id : m_name);
        const std::string type = withPlainSpaces(unit.vehicleType);
        return !key.empty()
            && (equalsIgnoringCase(key, type) || equalsIgnoringCase(key, type.substr(type.find(':') + 1)));
    }

    void fillFigure(Unit& unit, std::optional<double>& figure, const CsvTable::Row& row, const MeasuredColumn& column,
        Quantity quantity) const
    {
        if (const auto value = column.read(m_table, row)) {
            checkQuantity(column.column().front(), *value, quantity);
            figure = value;
            std::erase(unit.assumed, column.column().front());
        }
    }

    void fill(Unit& unit, const CsvTable::Row& row) const
    {
        fillFigure(unit, unit.viewRange, row, m_viewRange, Quantity::Length);
        fillFigure(unit, unit.camo, row, m_camo, Quantity::Fraction);
        fillFigure(unit, unit.camoMoving, row, m_camoMoving, Quantity::Fraction);
        fillFigure(unit, unit.camoFiring, row, m_camoFiring, Quantity::Fraction);
        fillFigure(unit, unit.dims.length, row, m_length, Quantity::PositiveLength);
        fillFigure(unit, unit.dims.width, row, m_width, Quantity::PositiveLength);
        fillFigure(unit, unit.dims.height, row, m_height, Quantity::PositiveLength);
        checkRecord(unit);
        if (const std::string_view name = m_table.text(row, m_class); !name.empty())
            unit.unitClass = parseName<UnitClass>(name, "class");
        if (const std::string_view names = m_table.text(row, m_equipment); !names.empty())
            unit.equipment
                = split(folded(names), " \t\r\n,;+|"); // Folding turns every kind of space into the plain one.
    }

    const CsvTable::Column m_id{"id", "unit", "unit id"};
    const CsvTable::Column m_name{"name", "player", "nickname"};
    const CsvTable::Column m_vehicleType{"vehicleType", "vehicle", "type", "tank"};
    MeasuredColumn m_viewRange{{"viewRange", "view"}, Dimension::Length};
    MeasuredColumn m_camo{{"camo", "camouflage"}, Dimension::Fraction};
    MeasuredColumn m_camoMoving{{"camoMoving", "camouflageMoving", "movingCamo", "camoOnTheMove"}, Dimension::Fraction};
    MeasuredColumn m_camoFiring{
        {"camoFiring", "camouflageFiring", "firingCamo", "camoAfterFiring"}, Dimension::Fraction};
    MeasuredColumn m_length{{"length"}, Dimension::Length};
    MeasuredColumn m_width{{"width"}, Dimension::Length};
    MeasuredColumn m_height{{"height"}, Dimension::Length};
    const CsvTable::Column m_class{"class"};
    const CsvTable::Column m_equipment{"equipment"};
    Path m_path;
    CsvTable m_table;
};

} // namespace

void applyStats(Match& match, const Path& table)
{
    StatsTable(table).apply(match);
}

std::vector<Unit> unitsOfTable(const Path& table)
{
    return StatsTable(table).units();
}

void applyTypicalStats(Match& match, const Rules& rules)
{
    for (Unit& unit : match.units) {
        const auto fill = [&](std::optional<double>& figure, const char* name, double typical) {
            if (!figure) {
                figure = typical;
                unit.assumed.emplace_back(name);
            }
        };
        fill(unit.viewRange, "viewRange", rules.classes[unit.unitClass].typicalViewRange);
        fill(unit.camo, "camo", rules.classes[unit.unitClass].typicalCamo);
    }
}

} // namespace sightline
