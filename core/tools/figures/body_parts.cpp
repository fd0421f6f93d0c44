#include "core/tools/figures/body_parts.h"

namespace sightline {

namespace {

class BodyBuilder {
public:
    BodyBuilder(const Body& body, const Pose& pose)
        : m_body(body)
        , m_dims(body.dims)
        , m_pose(pose)
        , m_placed(body, pose)
    {
    }

    std::vector<BodyPart> build(UnitClass unitClass)
    {
        if (unitClass == UnitClass::Infantry) {
            addSoldier();
        } else if (unitClass == UnitClass::Aircraft) {
            addAircraft();
        } else if (unitClass == UnitClass::Ship) {
            addShip();
        } else {
            unitClass == UnitClass::Afv ? addWheels() : addTracks();
            addHull();
            unitClass == UnitClass::Spg ? addHowitzer() : addTurret();
        }
        return std::move(m_parts);
    }

private:
    static constexpr bool kRound = true;

    void add(const Vec3& origin, const Basis& basis, const Vec3& middle, const Vec3& size, double brightness,
        bool round = false)
    {
        if (size.x * size.y * size.z > 0)
            m_parts.push_back({Box::turned(origin + basis(middle), size, basis), round, brightness});
    }

    void onHull(const Vec3& middle, const Vec3& size, double brightness, bool round = false)
    {
        add(m_pose.position, m_placed.hull, middle, size, brightness, round);
    }

    /// A slanting piece of the hull: `along` is half of its length, and the other two are half of its section.
    void slanted(const Vec3& middle, const Vec3& along, const Vec3& wide, const Vec3& thick, double brightness)
    {
        const Basis& hull = m_placed.hull;
        if (const Box box{m_pose.position + hull(middle), {hull(along), hull(wide), hull(thick)}};
            box.signedVolume() != 0)
            m_parts.push_back({box, false, brightness});
    }

    void addTracks()
    {
        const double track = m_dims.width / 5;
        const double high = m_dims.hullHeight * 0.56;
        for (const double side : {-1.0, 1.0}) {
            const double x = side * (m_dims.width - track) / 2;
            onHull({x, 0, high / 2}, {track, m_dims.length * 0.84, high}, 0.25);
            for (int wheel = -3; wheel <= 3; ++wheel)
                onHull({x + side * track * 0.3, wheel * m_dims.length * 0.138, high / 2},
                    {track * 0.7, m_dims.length * 0.125, high}, 0.5, kRound);
        }
    }

    void addWheels()
    {
        const double across = m_dims.hullHeight * 0.7;
        for (const double side : {-1.0, 1.0}) {
            for (const double axle : {-0.33, 0.0, 0.33})
                onHull({side * m_dims.width * 0.42, axle * m_dims.length, across / 2},
                    {m_dims.width * 0.3, across, across}, 0.2, kRound);
        }
    }

    void addHull()
    {
        const double high = m_dims.hullHeight;
        const double length = m_dims.length;
        onHull({0, 0, high * 0.42}, {m_dims.width * 0.6, length * 0.9, high * 0.3}, 0.6);
        onHull({0, -length * 0.1, high * 0.78}, {m_dims.width, length * 0.8, high * 0.44}, 0.85);
        slanted({0, length * 0.4, high * 0.66}, {0, length * 0.1, -high * 0.12}, {m_dims.width / 2, 0, 0},
            {0, 0, high * 0.22}, 0.85);
    }

    void addBarrel(double bore)
    {
        add(m_placed.gunPivot, m_placed.gun, {0, m_dims.barrel / 2, 0}, {bore, m_dims.barrel, bore}, 0.7);
        add(m_placed.gunPivot, m_placed.gun, {0, m_dims.barrel - bore, 0}, Vec3{1.5, 2, 1.5} * bore, 0.5);
    }

    void addTurret()
    {
        const double high = m_dims.height - m_dims.hullHeight;
        const double wide = m_dims.turretWidth;
        const auto onTurret = [&](const Vec3& middle, const Vec3& size, double brightness, bool round) {
            add(m_placed.gunPivot, m_placed.turret, middle, size, brightness, round);
        };
        onTurret({}, {wide, m_dims.turretLength, high}, 1, false);
        onTurret({0, m_dims.turretLength / 2, 0}, {wide * 0.45, wide * 0.4, high * 0.9}, 0.8, kRound);
        onTurret({-wide / 4, -m_dims.turretLength / 8, high / 2}, Vec3{wide, wide, high * 1.6} * 0.3, 0.8, kRound);
        addBarrel(std::min(0.2, wide / 8));
    }

    /// A thick tube with its recoil gear, over two spades.
    void addHowitzer()
    {
        const double high = m_dims.height - m_dims.hullHeight;
        const double bore = std::min(0.36, m_dims.turretWidth / 6);
        add(m_placed.gunPivot, m_placed.turret, {}, {m_dims.turretWidth, m_dims.turretLength, high}, 1);
        add(m_placed.gunPivot, m_placed.gun, {0, m_dims.barrel * 0.4, bore}, {bore * 2, m_dims.barrel * 0.3, bore},
            0.55);
        addBarrel(bore);
        for (const double side : {-1.0, 1.0})
            slanted({side * m_dims.width * 0.28, -m_dims.length * 0.54, m_dims.hullHeight * 0.35},
                {0, -m_dims.length * 0.07, -m_dims.hullHeight * 0.35}, {m_dims.width * 0.12, 0, 0}, {0, 0.1, 0}, 0.45);
    }

    /// The stance follows from how high the unit is, or its own check points are.
    void addSoldier()
    {
        constexpr double kHighestProne = 0.7;
        constexpr double kHead = 0.25;
        double highest = 0;
        for (const BodyPoint& point : m_body.checkPoints)
            highest = std::max(highest, point.offset.z);
        const double top = std::max(kHead, std::min(m_dims.height, highest + kHead));
        const bool prone = top < kHighestProne;
        const double neck = top - kHead;
        const double hip = std::max(neck * 0.35, neck - 0.62);
        const double knee = top < 1.45 ? 0.3 : 0;
        for (const double side : {-1.0, 1.0}) {
            if (prone) {
                onHull({side * 0.13, -0.48, 0.09}, {0.18, 0.86, 0.18}, 0.6);
                onHull({side * 0.22, 0.62, 0.07}, {0.11, 0.5, 0.12}, 0.75);
                continue;
            }
            for (const double half : {1.0, -1.0})
                slanted({side * 0.11, knee / 2, hip * (0.5 - half / 4)}, {0, half * knee / 2, hip / 4}, {0.085, 0, 0},
                    {0, 0.09, 0}, 0.6);
            slanted({side * 0.15, 0.17, neck - 0.08}, {-side * 0.1, 0.2, 0.05}, {0.05, 0, 0}, {0, 0, 0.055}, 0.75);
        }
        if (prone)
            onHull({0, 0.24, 0.13}, {0.44, 0.66, 0.26}, 0.9);
        else
            onHull({0, 0, (neck + hip) / 2}, {0.42, 0.26, neck - hip}, 0.9);
        const Vec3 head = m_pose.position + m_placed.hull(Vec3{0, prone ? 0.7 : 0, top - kHead / 2});
        const Basis gaze = basisOf({bearingOf(m_pose.gaze()), elevationOf(m_pose.gaze()), 0});
        add(head, gaze, {}, {kHead, kHead * 1.1, kHead * 1.1}, 1.15, kRound);
        add(head, gaze, {0, kHead * 0.45, 0}, {kHead * 0.8, kHead * 0.4, kHead * 0.3}, 0.15);
        if (top == m_dims.height && !prone)
            add(m_placed.gunPivot, m_placed.gun, {0, m_dims.barrel / 2, 0}, {0.05, m_dims.barrel, 0.07}, 0.3);
        else
            add(head, m_placed.gun, {0.12, 0.3, -0.12}, {0.05, 0.7, 0.07}, 0.3);
    }

    void addAircraft()
    {
        const double length = m_dims.length;
        const double level = m_dims.height * 0.4;
        const double thick = length / 160;
        onHull({0, 0, level}, {length * 0.13, length, length * 0.11}, 0.95, kRound);
        onHull({0, length * 0.24, level + length * 0.045}, {length * 0.06, length * 0.2, length * 0.06}, 0.25, kRound);
        for (const double side : {-1.0, 1.0}) {
            const double span = side * m_dims.width / 4;
            slanted(
                {span, -length * 0.1, level}, {span, -length * 0.11, 0}, {0, length * 0.11, 0}, {0, 0, thick}, 0.85);
            slanted({span * 0.42, -length * 0.42, level}, {span * 0.42, -length * 0.04, 0}, {0, length * 0.045, 0},
                {0, 0, thick}, 0.75);
        }
        const double fin = (m_dims.height - level) / 2;
        slanted({0, -length * 0.39, level + fin}, {0, -length * 0.05, fin}, {0, length * 0.06, 0}, {thick, 0, 0}, 0.75);
    }

    void addShip()
    {
        const double length = m_dims.length;
        const double deck = m_dims.hullHeight;
        const double above = m_dims.height - deck;
        const double half = m_dims.width / 2;
        onHull({0, -length * 0.125, deck / 2}, {m_dims.width, length * 0.75, deck}, 0.7);
        // A diamond, whose front half is the bow.
        slanted({0, length / 4, deck * 0.499}, {half / 2, length / 8, 0}, {-half / 2, length / 8, 0}, {0, 0, deck / 2},
            0.7);
        onHull({0, -length * 0.06, deck + above * 0.2}, {half * 1.4, length * 0.38, above * 0.4}, 1);
        onHull({0, length * 0.04, deck + above * 0.52}, {half * 1.1, length * 0.12, above * 0.24}, 1.1);
        onHull({0, -length * 0.16, deck + above * 0.55}, {half * 0.6, length * 0.06, above * 0.3}, 0.4);
        onHull({0, 0, deck + above * 0.7}, {half * 0.12, half * 0.12, above * 0.6}, 0.6);
        const Vec3 mount = m_pose.position + m_placed.hull(Vec3{0, length * 0.26, deck + above * 0.1});
        add(mount, m_placed.turret, {}, {half * 0.8, half, above * 0.2}, 0.9);
        add(mount, m_placed.gun, {0, half, 0}, {half * 0.08, half * 1.4, half * 0.08}, 0.5);
    }

    const Body& m_body;
    const Dims& m_dims;
    const Pose& m_pose;
    PlacedBody m_placed;
    std::vector<BodyPart> m_parts;
};

} // namespace

std::vector<BodyPart> bodyPartsOf(const UnitStats& stats, const Pose& pose)
{
    return BodyBuilder(stats.body, pose).build(stats.record->unitClass);
}

} // namespace sightline
