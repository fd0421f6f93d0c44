#pragma once

#include "core/systems/spotting/spotting.h"
#include "core/tools/explain/explain.h"
#include "tests/support/files.h"

namespace sightline {

Match matchFromLog(const std::string& log);
std::string logOf(const Match& match);
std::string replayOf(const Match& match);
Match matchFromReplay(const std::string& bytes);

/// Visits each check that falls due, from the start through tick `last`.
void forEachDueCheck(const Execution& execution, Tick last, const std::function<void(const Pairing&)>& visit);

/// Whether units, guns, teams and guards stand alike.
bool areAlike(const EngineState& one, const EngineState& other);

/// `fields` are further JSON fields, such as `"class":"lt"`.
using Fields = std::string;

/// A dispute on flat ground between "observer" (team blue, 400 m view range) and "target" (team red, 0.37 camouflage).
/// Both stand still, 200 m apart along the Y axis, unless they are told otherwise.
class Scenario {
public:
    Scenario& match(const Fields& fields);
    Scenario& rules(const std::string& preset);
    /// The text of a rule file, in place of a preset.
    Scenario& ruleFile(const std::string& text);
    Scenario& set(const std::string& setting);
    Scenario& observer(const Fields& fields);
    Scenario& target(const Fields& fields);
    Scenario& targetAt(double y, const Fields& pose = {});

    /// One spotter point and one check point, both 2 m up, so that a check is one level ray.
    Scenario& oneRay();

    /// A round volume, 2 m up on the line between the two.
    Scenario& bush(double y, double radius = 5, const Fields& fields = {});
    Scenario& wall(double y, const Fields& fields = {});
    Scenario& fires(const std::vector<double>& times);
    Scenario& pose(double t, const std::string& id, const Vec3& position, const Fields& fields = {});
    Scenario& record(const std::string& type, const Fields& fields);
    Scenario& withoutGround();

    std::string log() const;
    Execution run() const;
    Explanation explainAt(double t = 0) const;
    /// As `explain --json` gives it.
    Json jsonAt(double t = 0) const;
    CheckReport check(double t = 0) const;

    /// The target's events as "kind@tick".
    std::vector<std::string> story() const;

private:
    Fields m_match;
    std::string m_rules{kDefaultRules};
    std::string m_ruleFile;
    std::vector<std::string> m_settings;
    Fields m_observer;
    Fields m_target;
    double m_targetY = 200;
    Fields m_targetPose;
    bool m_ground = true;
    int m_bushes = 0;
    std::string m_records;
};

} // namespace sightline
