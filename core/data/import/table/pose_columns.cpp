#include "core/data/import/table/pose_columns.h"

#include "core/data/replay/axes.h"
#include "core/data/replay/fields.h"
#include "core/data/replay/resemblance.h"
#include "core/data/replay/spelling.h"

namespace sightline {
namespace {

/// Source's axes are ours, though its unit and its angles are not.
Axes engineOf(std::optional<TableAxes> axes)
{
    return axes && axes != TableAxes::Source ? static_cast<Axes>(*axes) : Axes::Sightline;
}

} // namespace

void PoseColumns::locate(const CsvReader& table, std::optional<TableAxes> axes)
{
    m_table = &table;
    m_axes = axes;
    for (MeasuredColumn* column : {&m_x, &m_y, &m_z, &m_yaw, &m_pitch, &m_roll, &m_turret, &m_gun})
        column->locate(table);
    for (const MeasuredColumn* column : {&m_x, &m_y, &m_z}) {
        const bool needed = column != &m_z || (engineOf(axes) != Axes::Sightline && axes != TableAxes::Unreal);
        if (needed && !column->place())
            refuse("has no column \"{}\"; a table of poses needs t, id, x, y and z", column->column().front());
    }
    if (engineOf(axes) != Axes::Sightline && lowerAscii(table.headings()[*m_y.place()]).starts_with("north"))
        refuse("its columns are headed by the compass, so it is in no engine's axes; leave out --axes");
    for (std::size_t part = 0; part < m_rotation.size(); ++part) {
        const auto named = [&](const char* start) { return fmt::format("{} {}", start, "xyzw"[part]); };
        m_rotation[part] = table.find(
            {named("rotation"), named("rot"), named("q"), named("quat"), named("quaternion"), named("orientation")});
    }
}

double PoseColumns::unit() const
{
    return m_axes == TableAxes::Source ? 0.0254 : lengthFromEngine(engineOf(m_axes), 1);
}

std::optional<Pose> PoseColumns::read(const CsvReader::Row& row) const
{
    const auto x = m_x.read(*m_table, row, unit());
    const auto y = m_y.read(*m_table, row, unit());
    const auto z = m_z.read(*m_table, row, unit());
    if (!x && !y && !z)
        return std::nullopt;
    if (!x || !y || (!z && m_z.place()))
        refuse("a part of the position is missing; leave all of it empty for a unit that is absent");
    const Axes engine = engineOf(m_axes);
    Pose pose;
    pose.position = fromEngine(engine, {*x, *y, z.value_or(0)}) / lengthFromEngine(engine, 1);
    checkPoint("the position", pose.position);
    readAngles(row, pose);
    return pose;
}

void PoseColumns::readAngles(const CsvReader::Row& row, Pose& pose) const
{
    const auto angle = [&](const MeasuredColumn& column) { return column.read(*m_table, row); };
    pose.hull = {angle(m_yaw).value_or(0), angle(m_pitch).value_or(0), angle(m_roll).value_or(0)};
    pose.turret = angle(m_turret);
    pose.gun = angle(m_gun);
    if (m_axes == TableAxes::Source && m_yaw.place()) {
        // They are the view's: anticlockwise from X, and downward.
        pose.look = {90 - pose.hull.yaw, -turnBetween(0, pose.hull.pitch)};
        pose.hull = {pose.look->bearing, 0, 0};
    }
    if (m_yaw.place() || std::ranges::count(m_rotation, CsvReader::Place()) > 0)
        return;
    if (!m_axes)
        refuse("the table has an engine's rotations; say whose with --axes, such as --axes unity");
    std::array<double, 4> rotation{};
    std::ranges::transform(m_rotation, rotation.begin(),
        [&](CsvReader::Place place) { return m_table->numberAt(row, place).value_or(0); });
    pose.hull = attitudeOf(basisFromEngine(engineOf(m_axes), rotation));
}

void PoseColumns::noteGuesses(Doubts& doubts) const
{
    if (!m_z.place())
        doubts.push_back(storedDoubt("input", "the table has no column \"z\", so every height is 0", "add one"));
    if (!m_yaw.place() && m_rotation[1] && !m_rotation[3])
        doubts.push_back(storedDoubt("input", "the table's three rotations are not read",
            "add the quaternion's w, or a column \"yaw\"", {{Doubted::Facing}}));
    for (const MeasuredColumn* column : {&m_yaw, &m_pitch, &m_roll, &m_turret, &m_gun}) {
        const std::string_view meant = column->column().front();
        for (const std::string& heading : m_table->headings()) {
            if (!column->place() && resembles(heading, meant))
                doubts.push_back(storedDoubt("input",
                    fmt::format(R"(the column "{}" is not read, and looks like "{}")", heading, meant),
                    fmt::format("head it \"{}\"", meant), touchesOfPoseField(meant, kNoUnit)));
        }
    }
}

} // namespace sightline
