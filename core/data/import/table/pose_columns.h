#pragma once

#include "core/data/import/table/measured_column.h"
#include "core/data/import/table/pose_table.h"

namespace sightline {

/// The columns of a table that give a unit's pose.
class PoseColumns {
public:
    std::vector<CsvReader::Column> ofPosition() const { return {m_x.column(), m_y.column(), m_z.column()}; }

    /// Refuses a table that has no x or y.
    void locate(const CsvReader& table, std::optional<TableAxes> axes);
    /// Nothing for a row with no position.
    std::optional<Pose> read(const CsvReader::Row& row) const;
    /// Metres in a length whose heading states no unit.
    double unit() const;
    void noteGuesses(Doubts& doubts) const;

private:
    void readAngles(const CsvReader::Row& row, Pose& pose) const;

    MeasuredColumn m_x{{"x", "pos x", "position x", "location x", "loc x", "m_vecX", "east"}, Dimension::Length};
    MeasuredColumn m_y{{"y", "pos y", "position y", "location y", "loc y", "m_vecY", "north"}, Dimension::Length};
    MeasuredColumn m_z{
        {"z", "pos z", "position z", "location z", "loc z", "m_vecZ", "up", "altitude", "alt", "height", "elevation"},
        Dimension::Length};
    MeasuredColumn m_yaw{{"yaw", "heading", "view x"}, Dimension::Angle};
    MeasuredColumn m_pitch{{"pitch", "view y"}, Dimension::Angle};
    MeasuredColumn m_roll{{"roll"}, Dimension::Angle};
    MeasuredColumn m_turret{{"turret"}, Dimension::Angle};
    MeasuredColumn m_gun{{"gun"}, Dimension::Angle};
    std::array<CsvReader::Place, 4> m_rotation;
    const CsvReader* m_table = nullptr;
    std::optional<TableAxes> m_axes;
};

} // namespace sightline
