#pragma once

#include "core/tools/shots/gun_state.h"
#include "core/tools/shots/shot_report.h"
#include "tests/support/scenario.h"

namespace sightline {

/// A Scenario on 8 km of flat ground in which "observer" has a gunner. Its gun is 1.95 m up, and its sight 0.95 m
/// to the right. There is no dispersion unless a test sets some.
class FiringLine : public Scenario {
public:
    explicit FiringLine(double targetY = 1000)
    {
        withoutGround().targetAt(targetY).set("ballistics.dispersion=0");
        record("terrain", R"("origin":[-4000,-4000],"cell":8000,"heights":[[0,0],[0,0]])");
    }

    FiringLine& does(double t, const std::string& action, const Fields& fields = {}, const std::string& id = "observer")
    {
        record("gunner",
            fmt::format(R"("t":{},"id":"{}","action":"{}"{}{})", t, id, action, fields.empty() ? "" : ",", fields));
        return *this;
    }
    FiringLine& chooses(double t, const std::string& action, const std::string& value)
    {
        return does(t, action, fmt::format(R"("value":"{}")", value));
    }
    FiringLine& aims(double t, double bearing, double elevation = 0)
    {
        return does(t, "aim", fmt::format(R"("bearing":{},"elevation":{})", bearing, elevation));
    }
    FiringLine& nudges(double t, double dx, double dy = 0)
    {
        return does(t, "nudge", fmt::format(R"("dx":{},"dy":{})", dx, dy));
    }
    FiringLine& loses(double t, const std::string& part)
    {
        record("damage", fmt::format(R"("t":{},"id":"observer","part":"{}")", t, part));
        return *this;
    }
    /// One more enemy, 500 m away on a bearing, which is marked at `t`.
    FiringLine& marks(double t, const std::string& id, double bearing)
    {
        record("unit", fmt::format(R"("id":"{}","team":"red")", id)).pose(0, id, directionOf(bearing) * 500);
        return aims(t, bearing - 0.11).does(t, "mark");
    }
    /// The target crosses eastward from the line of sight.
    FiringLine& crossing(double y, double speed)
    {
        targetAt(y).pose(30, "target", {30 * speed, y, 0});
        return *this;
    }

    Json gunAt(double t) const
    {
        const Execution execution = run();
        return gunJson(execution.snapshotAt(execution.match().clock().ticks(t)), execution.context(), 0);
    }
    double figure(const char* name, double t) const { return gunAt(t)[name].get<double>(); }

    ShotReport shot(std::size_t index = 0) const
    {
        const Execution execution = run();
        return reportOn(execution.timeline().shots().at(index), execution);
    }

    /// Events of these kinds as "kind detail@tick".
    std::vector<std::string> log(std::initializer_list<EventKind> kinds) const
    {
        const Execution execution = run();
        std::vector<std::string> lines;
        for (const Event& event : execution.timeline().events()) {
            if (std::ranges::count(kinds, event.kind) > 0)
                lines.push_back(fmt::format(
                    "{}{}{}@{}", nameOf(event.kind), event.detail.empty() ? "" : " ", event.detail, event.tick));
        }
        return lines;
    }
};

} // namespace sightline
