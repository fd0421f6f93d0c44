#include "core/data/import/acmi/acmi.h"

#include "core/data/import/acmi/combat.h"
#include "core/data/import/acmi/lines.h"
#include "core/data/import/acmi/placement.h"
#include "core/data/import/acmi/records.h"
#include "core/foundation/limits.h"
#include <set>

namespace sightline::acmi {
namespace {

/// Frames are timed to hundredths of a second.
constexpr double kTickRate = 100;

using Words = std::map<std::string, std::string, std::less<>>;

bool describes(std::string_view property)
{
    constexpr std::array kWords{"Type", "Name", "Pilot", "CallSign", "Coalition", "Color", "Parent"};
    return std::ranges::count(kWords, property) > 0;
}

std::string firstOf(const Words& words, std::initializer_list<const char*> names)
{
    for (const char* name : names) {
        if (const auto found = words.find(name); found != words.end() && !found->second.empty())
            return printable(found->second, "\n");
    }
    return {};
}

/// A first reading, for what a line can depend on that comes after it.
class Survey {
public:
    Placement placement;
    /// For each object in the order of appearing, the words that it is first given after its first line.
    std::map<std::size_t, Words> lateWords;
    bool lastLineIsCut = false;
    ObjectId lastLineMoves = 0; ///< The object whose last number may have lost digits.

    void read(const Line& line)
    {
        try {
            take(recordOf(line.text), line.unterminated);
        } catch (const InputError&) {
            if (!line.unterminated)
                throw;
            lastLineIsCut = true;
        }
    }

private:
    struct Object {
        std::size_t number = 0;
        Transform transform = {};
        std::vector<std::string> described = {};
    };

    void take(const Record& record, bool unterminated)
    {
        if (unterminated && record.id != 0 && (record.removes || record.properties.empty())
            && !m_objects.contains(record.id))
            refuse("the id is cut");
        if (record.removes)
            return void(m_objects.erase(record.id));
        if (record.id == 0)
            return takeGlobals(record);
        const auto [entry, fresh] = m_objects.try_emplace(record.id, Object{m_count});
        m_count += fresh ? 1 : 0;
        if (m_objects.size() > limits::kLiveObjects)
            refuse("more than {} objects exist at once", limits::kLiveObjects);
        Object& object = entry->second;
        for (const auto& [name, value] : record.properties) {
            if (name == "T") {
                const std::size_t before = object.transform.fields;
                object.transform.update(value);
                const bool endsFile = unterminated && &value == &record.properties.back().second;
                if (endsFile && object.transform.fields != before && object.transform.fields != 9)
                    refuse("the position is cut");
                lastLineMoves = endsFile ? record.id : lastLineMoves;
                placement.learn(object.transform);
            } else if (describes(name) && std::ranges::count(object.described, name) == 0) {
                object.described.push_back(name);
                if (!fresh)
                    lateWords[object.number][name] = value;
            }
        }
    }

    void takeGlobals(const Record& record)
    {
        for (const auto& [name, value] : record.properties) {
            if (name == "FileVersion" && !value.starts_with('2'))
                refuse("only version 2 of Tacview's format can be read; save it anew in Tacview");
            if (name == "ReferenceLongitude" || name == "ReferenceLatitude")
                (name == "ReferenceLongitude" ? placement.referenceLongitude : placement.referenceLatitude)
                    = std::clamp(parseNumber(value).value_or(0), -360.0, 360.0);
        }
    }

    std::map<ObjectId, Object> m_objects;
    std::size_t m_count = 0;
};

class FlightReader {
public:
    FlightReader(Survey survey, double start, const Overflow& overflow)
        : m_survey(std::move(survey))
        , m_start(start)
        , m_intake(overflow)
    {
        m_survey.placement.settle();
        match().info.clock.tickRate = kTickRate;
        match().info.allPoses = false; // A client records only what is in its range.
    }

    void read(const Line& line)
    {
        if (line.unterminated && m_survey.lastLineIsCut)
            return;
        if (const Tick tick = tickAt(line.seconds); tick != m_now) {
            endFrame();
            m_combat.settle(m_now = tick);
        }
        const Record record = recordOf(line.text);
        if (record.removes)
            remove(record.id);
        else if (record.id == 0)
            readGlobals(record);
        else
            readObject(record, line.unterminated && record.id == m_survey.lastLineMoves);
    }

    Match finish(double seconds)
    {
        endFrame();
        m_combat.settle(kNever);
        Doubts& doubts = match().doubts;
        m_combat.noteDoubts(doubts);
        if (m_start > 0)
            doubts.push_back(storedDoubt("input",
                fmt::format("times count from the earliest frame, {} s after the file's reference time", m_start)));
        if (const double metres = m_survey.placement.furthestGuess(); metres > 0)
            doubts.push_back(storedDoubt("input",
                fmt::format("objects with no flat u|v are placed from one that has, up to {:.0f} m away, with north "
                            "taken as the same",
                    metres)));
        return m_intake.finish(tickAt(seconds));
    }

private:
    struct Object {
        Transform transform;
        Words words;
        Kind kind;
        UnitIndex unit = kNoUnit; ///< Its own, or a weapon's shooter.
        std::string team;
        std::optional<Pose> pose;
        Tick moved = 0;
        Vec3 velocity; ///< For each tick.
    };

    Match& match() { return m_intake.match(); }
    Tick tickAt(double seconds) { return match().clock().ticks(std::max(0.0, seconds - m_start)); }

    /// Objects are not all updated in every frame.
    Sighted sighted(const Object& object) const
    {
        constexpr Tick kLongestCoast = kTickRate / 2;
        return {object.unit, object.pose->position + object.velocity * std::min(kLongestCoast, m_now - object.moved),
            object.team};
    }

    void readGlobals(const Record& record)
    {
        for (const auto& [name, value] : record.properties) {
            const std::vector<std::string> parts = name == "Event" ? split(value, "|") : std::vector<std::string>{};
            if (name == "Title" || name == "ReferenceTime")
                (name == "Title" ? match().info.name : match().info.startedAt) = printable(value, "\n");
            else if (parts.size() > 1 && (parts[0] == "Destroyed" || parts[0] == "LeftArea"))
                account(idIn(parts[1]), parts[0] == "Destroyed");
        }
    }

    /// The event may come just after the object's removal.
    void account(ObjectId id, bool destroyed)
    {
        const auto lives = m_lives.find(id);
        if (lives == m_lives.end())
            return;
        m_combat.account(lives->second.back());
        if (destroyed && m_destroyed.insert(lives->second.back()).second)
            m_intake.add(InputEvent{m_now, Destroyed{lives->second.back()}});
    }

    void remove(ObjectId id)
    {
        const auto found = m_objects.find(id);
        if (found == m_objects.end())
            return;
        if (std::ranges::count(m_launched, id) > 0)
            endFrame();
        end(id, found->second);
        m_objects.erase(found);
    }

    void end(ObjectId id, Object& object)
    {
        if (object.pose && object.kind.role == Role::Weapon)
            m_combat.blast(m_now, sighted(object).position, object.unit);
        if (m_units.erase(id) > 0) {
            m_intake.add(object.unit, PoseSample::absentFrom(m_now));
            m_combat.vanish(m_now, sighted(object));
        }
        object.unit = kNoUnit;
    }

    void readObject(const Record& record, bool mayBeCut)
    {
        const auto [entry, fresh] = m_objects.try_emplace(record.id);
        Object& object = entry->second;
        if (auto late = fresh ? m_survey.lateWords.extract(m_count++) : decltype(m_survey.lateWords)::node_type{})
            object.words = std::move(late.mapped());
        bool moved = false;
        bool described = fresh;
        bool dead = false;
        for (const auto& [name, value] : record.properties) {
            if (name == "T")
                object.transform.update(value);
            else if (describes(name))
                object.words[name] = value;
            moved = moved || name == "T";
            described = described || describes(name);
            dead = dead || (name == "Health" && parseNumber(value) == 0);
        }
        if (described) {
            const Kind kind = kindOf(firstOf(object.words, {"Type"}));
            if (kind.role != object.kind.role)
                end(record.id, object);
            object.kind = kind;
        }
        if (object.transform.placed() && object.kind.role != Role::Other)
            place(record.id, object, moved, described);
        if (mayBeCut && m_units.contains(record.id))
            match().doubts.push_back(storedDoubt("input", "the last line has no newline, so its last number may be cut",
                "if it is whole, add one",
                {{object.transform.fields > 5 ? Doubted::Facing : Doubted::Unit, object.unit, m_movedBefore + 1}}));
        if (dead && m_units.contains(record.id))
            account(record.id, true);
    }

    void place(ObjectId id, Object& object, bool moved, bool described)
    {
        const bool first = !object.pose;
        const bool becomesUnit = object.kind.role == Role::Unit && object.unit == kNoUnit;
        if (moved || first || becomesUnit) {
            const Pose pose = m_survey.placement.poseOf(object.transform, object.pose);
            if (!first && m_now > object.moved)
                object.velocity = (pose.position - object.pose->position) / (m_now - object.moved);
            m_movedBefore = std::exchange(object.moved, m_now);
            object.pose = pose;
        }
        if (first && object.kind.role == Role::Weapon)
            m_launched.push_back(id);
        if (first && object.kind.role == Role::Debris)
            m_combat.blast(m_now, object.pose->position, kNoUnit);
        if (object.kind.role != Role::Unit)
            return;
        if (described || becomesUnit)
            describe(id, object);
        if (moved || becomesUnit)
            m_intake.add(object.unit, PoseSample::of(m_now, *object.pose));
    }

    void describe(ObjectId id, Object& object)
    {
        const std::string named = firstOf(object.words, {"Coalition", "Color"});
        const std::string team = named.empty() ? "Neutrals" : named;
        if (object.unit == kNoUnit) {
            std::vector<UnitIndex>& lives = m_lives[id];
            Unit fresh;
            fresh.id = lives.empty() ? fmt::format("{:x}", id) : fmt::format("{:x}#{}", id, lives.size() + 1);
            fresh.team = object.team = team;
            fresh.unitClass = object.kind.unitClass;
            lives.push_back(object.unit = match().addUnit(std::move(fresh)));
            m_units.insert(id);
        }
        if (std::exchange(object.team, team) != team)
            m_intake.add(InputEvent{m_now, SetVars{object.unit, {{"team", team}}}});
        Unit& unit = match().units[object.unit];
        unit.name = firstOf(object.words, {"Pilot", "CallSign", "Name"});
        unit.vehicleType = firstOf(object.words, {"Name"});
        if (std::exchange(unit.unitClass, object.kind.unitClass) != object.kind.unitClass)
            addDoubt(match().doubts,
                storedDoubt("input", "an object changes its class, and has its last one throughout", {},
                    {{Doubted::Unit, object.unit, 0, std::max(1, m_now)}}));
    }

    /// A weapon's line may come before its shooter's.
    void endFrame()
    {
        std::vector<Sighted> units;
        for (const ObjectId id : m_launched.empty() ? std::set<ObjectId>{} : m_units)
            units.push_back(sighted(m_objects.at(id)));
        for (const ObjectId id : std::exchange(m_launched, {})) {
            Object& weapon = m_objects.at(id);
            const ObjectId parent = idIn(firstOf(weapon.words, {"Parent"}));
            const auto carrier = m_objects.find(parent);
            if (weapon.kind.role != Role::Weapon)
                continue;
            if (carrier != m_objects.end() && carrier->second.kind.role == Role::Weapon) {
                weapon.unit = carrier->second.unit; // A bomblet is no shot of its own.
            } else if (m_lives.contains(parent)) {
                weapon.unit = m_lives[parent].back();
                m_intake.add(InputEvent{m_now, Fire{weapon.unit, weapon.pose->position, {}}});
            } else {
                weapon.unit = m_combat.launch(m_now, weapon.pose->position, firstOf(weapon.words, {"Coalition"}),
                    parent == 0 ? units : std::vector<Sighted>{});
            }
        }
    }

    Survey m_survey;
    double m_start;
    Intake m_intake;
    Combat m_combat{m_intake};
    std::map<ObjectId, Object> m_objects;
    std::set<ObjectId> m_units; ///< Those of them that are units now.
    std::map<ObjectId, std::vector<UnitIndex>> m_lives; ///< An id may be used again once its object is removed.
    std::set<UnitIndex> m_destroyed;
    std::vector<ObjectId> m_launched; ///< In this frame.
    std::size_t m_count = 0;
    Tick m_now = 0;
    Tick m_movedBefore = 0; ///< When the object that moved last had moved before that.
};

} // namespace

bool startsLikeRecording(std::string_view firstBytes)
{
    return withoutByteOrderMark(firstBytes).starts_with("FileType=text/acmi");
}

Match importRecording(const Path& path, const Progress& progress, const Overflow& overflow)
{
    constexpr double kLatestStart = 3600;
    const Lines lines(path, stageOf(progress, 0, 0.1));
    Survey survey;
    lines.forEach([&](const Line& line) { survey.read(line); }, stageOf(progress, 0.1, 0.5));
    const bool cut = lines.isCut() || survey.lastLineIsCut;
    const bool startsLate = lines.earliest() > kLatestStart || lines.latest() > limits::kSeconds;
    FlightReader reader(std::move(survey), startsLate ? std::floor(lines.earliest()) : 0, overflow);
    lines.forEach([&](const Line& line) { reader.read(line); }, stageOf(progress, 0.5, 1));
    Match match = reader.finish(lines.latest());
    if (match.units.empty())
        refuse("{}: holds no aircraft, ship or vehicle{}", path.string(), cut ? " before it is cut" : "");
    if (cut)
        match.markCut(fmt::format("{}: the recording is cut after {}", path.string(), match.clock().format(match.end)));
    return match;
}

} // namespace sightline::acmi
