#pragma once

#include "core/foundation/math/vec.h"

#include <QString>

#include <optional>
#include <vector>

namespace sightline {

/// What a gunner sees over the picture in the sight.
struct SightDisplay {
    struct Line {
        QString name;
        QString value;
        bool alarming = false;
    };
    struct Target {
        int number = 0;
        Vec3 position;
        double bearing = 0;
        QString text;
        bool current = false;
    };
    struct ScaleMark {
        int range = 0;
        Vec3 position;
    };

    std::vector<Line> status;
    std::vector<Line> damage;
    std::vector<Target> targets;
    std::vector<ScaleMark> scale;
    Vec3 gunPoint; ///< Where a shell fired now would be at the range in use, with the sight's own offset and drop taken
                   ///< out.
    std::optional<Vec3> leadPoint;
    double bearing = 0;
    double hullBearing = 0;
    double gunBearing = 0;
    std::optional<double> laserBearing;
    std::vector<QString> rounds;
    std::size_t round = 0;
    double loaded = 1; ///< From 0 to 1.
    QString loading;
    QString message; ///< What was last refused or ignored.
    bool cracked = false;
};

} // namespace sightline
