#include "tests/support/scenario.h"

#include "core/data/replay/log.h"
#include "core/data/replay/slr.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/json/match_json.h"
#include "core/tools/validate/validate.h"

#include <nlohmann/json.hpp>

#include <sstream>

namespace sightline {
namespace {

/// Later fields replace earlier ones of the same name.
std::string logLine(const std::string& type, const Fields& first, const Fields& second = {})
{
    auto json = nlohmann::ordered_json{{"type", type}};
    for (const Fields& fields : {first, second})
        json.update(nlohmann::ordered_json::parse("{" + fields + "}"));
    return json.dump() + "\n";
}

void addFields(Fields& fields, const Fields& more)
{
    fields += (fields.empty() ? "" : ",") + more;
}

} // namespace

Match matchFromLog(const std::string& log)
{
    std::istringstream stream(log);
    return readLog(stream, "match.jsonl");
}

std::string logOf(const Match& match)
{
    std::ostringstream stream;
    writeLog(stream, match, match.info);
    return stream.str();
}

std::string replayOf(const Match& match)
{
    std::ostringstream stream;
    writeReplay(stream, match);
    return stream.str();
}

Match matchFromReplay(const std::string& bytes)
{
    std::istringstream stream(bytes);
    return readReplay(stream, "match.slr");
}

Scenario& Scenario::match(const Fields& fields)
{
    addFields(m_match, fields);
    return *this;
}

Scenario& Scenario::rules(const std::string& preset)
{
    m_rules = preset;
    return *this;
}

Scenario& Scenario::ruleFile(const std::string& text)
{
    m_ruleFile = text;
    return *this;
}

Scenario& Scenario::set(const std::string& setting)
{
    m_settings.push_back(setting);
    return *this;
}

Scenario& Scenario::observer(const Fields& fields)
{
    addFields(m_observer, fields);
    return *this;
}

Scenario& Scenario::target(const Fields& fields)
{
    addFields(m_target, fields);
    return *this;
}

Scenario& Scenario::targetAt(double y, const Fields& pose)
{
    m_targetY = y;
    m_targetPose = pose;
    return *this;
}

Scenario& Scenario::oneRay()
{
    return observer(R"("spotters":[[0,0,2]])").target(R"("checkPoints":[[0,0,2]])");
}

Scenario& Scenario::bush(double y, double radius, const Fields& fields)
{
    m_records += logLine("foliage",
        fmt::format(R"("id":"bush-{0}","center":[0,{1},2],"size":[{2},{2},{2}])", ++m_bushes, y, 2 * radius), fields);
    return *this;
}

Scenario& Scenario::wall(double y, const Fields& fields)
{
    m_records += logLine("solid", fmt::format(R"("id":"wall","center":[0,{},5],"size":[40,2,10])", y), fields);
    return *this;
}

Scenario& Scenario::fires(const std::vector<double>& times)
{
    for (const double t : times)
        record("fire", fmt::format(R"("t":{},"id":"target")", t));
    return *this;
}

Scenario& Scenario::pose(double t, const std::string& id, const Vec3& position, const Fields& fields)
{
    m_records += logLine(
        "pose", fmt::format(R"("t":{},"id":"{}","pos":[{},{},{}])", t, id, position.x, position.y, position.z), fields);
    return *this;
}

Scenario& Scenario::record(const std::string& type, const Fields& fields)
{
    m_records += logLine(type, fields);
    return *this;
}

Scenario& Scenario::withoutGround()
{
    m_ground = false;
    return *this;
}

std::string Scenario::log() const
{
    return logLine("match", m_match)
        + (m_ground ? logLine("terrain", R"("origin":[-1000,-1000],"cell":2000,"heights":[[0,0],[0,0]])") : "")
        + logLine("unit", R"("id":"observer","team":"blue","viewRange":400,"camo":0.1)", m_observer)
        + logLine("unit", R"("id":"target","team":"red","viewRange":0,"camo":0.37)", m_target)
        + logLine("pose", R"("t":0,"id":"observer","pos":[0,0,0],"turret":0)")
        + logLine("pose", fmt::format(R"("t":0,"id":"target","pos":[0,{},0],"turret":0)", m_targetY), m_targetPose)
        + m_records + logLine("end", R"("t":30)");
}

Execution Scenario::run() const
{
    Rules rules = m_ruleFile.empty() ? loadRules(m_rules) : parseRules(m_ruleFile, "rules.toml");
    for (const std::string& setting : m_settings)
        applySetting(rules, setting);
    return Execution(inspected({std::make_shared<Match>(matchFromLog(log())), std::make_shared<Rules>(rules)}));
}

Explanation Scenario::explainAt(double t) const
{
    const Execution execution = run();
    return explain(execution, {execution.match().clock().ticks(t), 0, 1});
}

Json Scenario::jsonAt(double t) const
{
    const Execution execution = run();
    return toJson(explain(execution, {execution.match().clock().ticks(t), 0, 1}), execution.context());
}

CheckReport Scenario::check(double t) const
{
    const Execution execution = run();
    const Explanation explanation = explain(execution, {execution.match().clock().ticks(t), 0, 1});
    return examine(checkOf(Pairing::of(execution.context(), explanation.snapshot, 0, 1, explanation.turn)));
}

std::vector<std::string> Scenario::story() const
{
    const Execution execution = run();
    std::vector<std::string> lines;
    for (const Event& event : execution.timeline().events()) {
        if (event.unit == 1 && event.kind != EventKind::Shot)
            lines.push_back(fmt::format("{}@{}", nameOf(event.kind), event.tick));
    }
    return lines;
}

void forEachDueCheck(const Execution& execution, Tick last, const std::function<void(const Pairing&)>& visit)
{
    std::vector<std::any> schedules;
    TickVerdicts verdicts;
    execution.sweep(0, last, [&](const TickState& now) {
        scheduleTick(schedules, now, execution.context(), execution.systems(), verdicts);
        for (const DueCheck& due : verdicts.checks)
            visit(Pairing::of(execution.context(), now, due.observer, due.target, due.turn));
    });
}

bool areAlike(const EngineState& one, const EngineState& other)
{
    const auto gunsOf = [](const EngineState& state) {
        std::vector<std::pair<double, double>> angles;
        for (const Gun& gun : state.simulation.fireControl().guns())
            angles.emplace_back(gun.actual.turret, gun.actual.elevation);
        return angles;
    };
    return one.simulation.unitStates() == other.simulation.unitStates() && gunsOf(one) == gunsOf(other)
        && one.knowledge == other.knowledge && one.meters == other.meters;
}

} // namespace sightline
