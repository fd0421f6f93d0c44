#include "core/data/replay/record_reader.h"
#include "core/data/match/gunner_value.h"
#include "core/data/replay/misspellings.h"

namespace sightline {
namespace {

template <class Record>
Record recordFrom(JsonIn& json, Record record = {})
{
    describe(json, record);
    checkRecord(record);
    return record;
}

} // namespace

std::string whyNotJson(std::string_view line, simdjson::error_code error)
{
    constexpr std::size_t kLongestSearched = 1 << 20;
    const std::string text = lowerAscii(line.substr(0, kLongestSearched));
    for (const std::string& token : split(text, "[]{},: ")) {
        for (const std::string_view word : {"nan", "-nan", "inf", "-inf", "infinity", "-infinity"}) {
            if (token == word)
                return "a number is NaN or infinite; every number must be finite";
        }
    }
    if (error == simdjson::UTF8_ERROR)
        return "the line is not UTF-8 text; save the log as UTF-8";
    if (line.find("}\r{") != std::string_view::npos)
        return "its lines end in a carriage return alone; save the log with line feeds";
    if (error == simdjson::NUMBER_ERROR)
        return "bad JSON: a number is malformed or too large";
    if (error == simdjson::DEPTH_ERROR)
        return "bad JSON: it is nested too deeply";
    if (!line.starts_with('{') || !line.ends_with('}'))
        return "bad JSON: each line must be one whole object, from { to }";
    return "bad JSON: look for a missing or extra comma, quote or bracket";
}

RecordReader::RecordReader(NamedMapReader readMapFile, Overflow overflow)
    : m_intake(std::move(overflow))
{
    m_context.readMapFile = std::move(readMapFile);
}

std::string RecordReader::typeOf(simdjson::dom::object record)
{
    m_json.open(record);
    std::string type;
    m_json.need("type", type);
    for (char& letter : type)
        letter = lowerAscii(letter);
    return type;
}

JsonIn& RecordReader::opened(simdjson::dom::object record)
{
    typeOf(record);
    return m_json;
}

void RecordReader::declareClock(simdjson::dom::object record)
{
    if (std::exchange(m_hasClock, true))
        refuse("a second \"match\" record; one log holds one match");
    opened(record).may("axes", m_context.axes);
    m_json.may("tickRate", m_context.clock.tickRate, Quantity::TickRate);
}

void RecordReader::declareUnit(simdjson::dom::object record)
{
    Unit unit = recordFrom<Unit>(opened(record));
    if (m_context.units.contains(unit.id))
        refuse("unit \"{}\" is declared twice; for a unit that respawns, write a \"spawn\" record", unit.id);
    const Unit& added = m_intake.match().units[m_intake.match().addUnit(std::move(unit))];
    m_context.units.emplace(added.id, m_context.units.size());
    m_teams.insert(added.team);
    noteTeam(added.vars);
    noteMisfits("unit", {.unit = m_context.units.at(added.id)});
}

void RecordReader::noteTeam(const Vars& vars)
{
    if (const auto team = vars.find("team"); team != vars.end() && std::holds_alternative<std::string>(team->second))
        m_teams.insert(std::get<std::string>(team->second));
}

void RecordReader::declareTeam(simdjson::dom::object record)
{
    Vars vars;
    opened(record).added("vars", vars);
    noteTeam(vars);
}

void RecordReader::noteMisfits(std::string_view type, const Touch& subject)
{
    for (const auto& [field, why] : m_json.misfits()) {
        Touch touch = subject;
        touch.value = field == "look" ? Doubted::Look : Doubted::Tagging;
        if (field == "vars")
            m_misfits.addField(type, field, why, touchesOfVars(simdjson::minify(*m_json.take(field)), subject.unit, 0));
        else if (field == "look" || field == "tags")
            m_misfits.addField(type, field, why, {touch});
        else if (field == "rays")
            m_misfits.addField(type, field, why, {});
    }
}

Match RecordReader::finish()
{
    Match match = m_intake.finish(m_end);
    m_misfits.moveTo(match);
    return match;
}

Match RecordReader::soFar() const
{
    Match match = Intake(m_intake).finish(m_end);
    Misfits(m_misfits).moveTo(match);
    return match;
}

void RecordReader::declareMatch(simdjson::dom::object record)
{
    MatchInfo info;
    opened(record).take("axes");
    describe(m_json, info);
    if (m_context.axes != Axes::Sightline)
        info.extraAxes = nameOf(m_context.axes);
    m_intake.match().info = std::move(info);
    noteMisfits("match", {});
}

void RecordReader::read(simdjson::dom::object record)
{
    if (readKnown(typeOf(record)))
        ++m_knownRecords;
    else
        m_intake.match().otherRecords.push_back({simdjson::minify(record)});
}

bool RecordReader::readKnown(const std::string& type)
{
    using namespace std::string_view_literals;
    Match& match = m_intake.match();
    if (type == "pose"sv || type == "absent"sv) {
        readPose(type == "absent"sv);
    } else if (type == "claim") {
        readClaim();
    } else if (auto what = inputEventOfType(type)) {
        return readInputEvent(type, std::move(*what));
    } else if (type == "expect") {
        match.expectations.push_back(recordFrom<Expectation>(m_json));
    } else if (type == "doubt") {
        return readDoubt();
    } else if (type == "end") {
        m_json.need("t", m_end);
        match.endExtra = {};
        m_json.extra(match.endExtra);
    } else if (type != "unit" && type != "match") {
        return readMapRecord(type);
    }
    return true;
}

/// What is in the engine's own units, and is not read as a field of its own.
void RecordReader::convertInput(InputEvent& inputEvent)
{
    if (auto* move = std::get_if<Move>(&inputEvent.what); move != nullptr && m_json.has("rot"))
        move->yaw = m_json.attitude().yaw;
    // In a map log it deletes an object for good. In a match, a time that is forgotten must not pass for 0.
    if (auto* remove = std::get_if<Remove>(&inputEvent.what);
        remove != nullptr && !m_json.has("t") && m_context.units.empty()) {
        describe(m_json, *remove);
        return m_json.extra(inputEvent.extra);
    }
    describe(m_json, inputEvent);
    if (auto* input = std::get_if<GunnerInput>(&inputEvent.what);
        input != nullptr && input->action == GunnerAction::Range)
        input->value.text = fmt::to_string(lengthFromEngine(m_context.axes, rangeOf(*input)));
}

bool RecordReader::readInputEvent(const std::string& type, InputEvent::What what)
{
    InputEvent inputEvent{0, std::move(what)};
    try {
        convertInput(inputEvent);
        checkRecord(inputEvent);
        if (const auto* share = inputEvent.as<Share>()) {
            checkTeam(share->from);
            checkTeam(share->to);
        }
    } catch (const InputError& error) {
        const auto* input = inputEvent.as<GunnerInput>();
        if (!InputEvent::isAddedType(type) && (input == nullptr || input->action != GunnerAction::Range))
            throw;
        m_misfits.addRecord(type, error.what());
        return false;
    }
    if (const auto* set = inputEvent.as<SetVars>())
        noteTeam(set->vars);
    noteMisfits(type, {.from = inputEvent.tick, .name = type});
    m_intake.add(std::move(inputEvent));
    return true;
}

void RecordReader::checkTeam(const std::string& team) const
{
    if (!m_teams.contains(team))
        refuse("unknown team \"{}\"; the units belong to {}", team, listed({m_teams.begin(), m_teams.end()}));
}

bool RecordReader::readMapRecord(const std::string& type)
{
    Map& map = m_intake.match().map;
    bool known = false;
    forEachList(map, [&]<class Record>(const char* listType, const char*, std::vector<Record>& list) {
        if (type != listType)
            return;
        known = true;
        list.push_back(recordFrom<Record>(m_json));
        if constexpr (std::is_base_of_v<MapObject, Record>) {
            if (list.back().id.empty())
                list.back().id = fmt::format("{}#{}", type, list.size());
            noteMisfits(type, {.name = list.back().id});
        }
    });
    map.append(m_json.restOfFile());
    for (const Doubt& doubt : m_json.restOfFile().doubts)
        addDoubt(m_intake.match().doubts, doubt);
    if (type == "terrain")
        m_intake.checkTerrain();
    return known;
}

void RecordReader::readPose(bool absent)
{
    Tick tick = 0;
    UnitIndex unit = kNoUnit;
    m_json.need("t", tick);
    m_json.need("id", unit);
    Pose pose;
    std::optional<Vec3> velocity;
    if (!absent) {
        m_json.need("pos", pose.position);
        pose.hull = m_json.attitude();
        m_json.may("turret", pose.turret);
        m_json.may("gun", pose.gun);
        if (m_json.may("light", pose.light, Quantity::NonNegative))
            pose.light = std::min(*pose.light, 1.0);
        m_json.added("look", pose.look);
        m_json.added("velocity", velocity);
        if (!m_json.misfits().empty())
            noteMisfits("pose", {.unit = unit, .from = tick});
    }
    JsonText extra;
    m_json.extra(extra);
    PoseSample sample = absent ? PoseSample::absentFrom(tick) : PoseSample::of(tick, pose);
    if (velocity)
        sample.setVelocity(*velocity);
    m_intake.add(unit, sample, std::move(extra));
}

/// Logs of format 1 were free to use the name, so one without our fields stays an unknown record.
bool RecordReader::readDoubt()
{
    if (!m_json.has("cause") || !m_json.has("kind"))
        return false;
    Doubt doubt = recordFrom<Doubt>(m_json);
    Doubts& doubts = m_intake.match().doubts;
    const auto [place, fresh] = m_doubtPlaces.try_emplace(doubt.cause, doubts.size());
    if (fresh) {
        doubts.emplace_back(std::move(doubt)).refound = false;
        return true;
    }
    // A recorder may give one cause again for each stretch that it touches.
    Doubt& first = doubts[place->second];
    first.touches.insert(first.touches.end(), doubt.touches.begin(), doubt.touches.end());
    first.severity = std::max(first.severity, doubt.severity);
    if (first.cure.empty())
        first.cure = doubt.cure;
    return true;
}

void RecordReader::readClaim()
{
    Claim blank;
    blank.means = m_json.has("observer") ? ClaimKind::Check : ClaimKind::Team;
    Claim claim = recordFrom(m_json, blank);
    if ((claim.means == ClaimKind::Check || claim.means == ClaimKind::Team) && !m_json.has("spotted"))
        refuse("a claim that means \"{}\" needs \"spotted\"", nameOf(claim.means));
    if (claim.means == ClaimKind::Team)
        checkTeam(claim.team);
    noteMisfits("claim", {});
    m_intake.add(std::move(claim));
}

} // namespace sightline
