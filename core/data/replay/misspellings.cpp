#include "core/data/replay/misspellings.h"

#include "core/data/match/variables.h"
#include "core/data/replay/axes.h"
#include "core/data/replay/fields.h"
#include "core/data/replay/resemblance.h"
#include "core/foundation/limits.h"
#include "core/foundation/text.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

std::vector<std::string_view> recordTypes()
{
    std::vector<std::string_view> types{"match", "unit", "pose", "absent", "claim", "expect", "end"};
    types.insert(types.end(), InputEvent::kTypes.begin(), InputEvent::kTypes.end());
    const Map map;
    forEachList(map, [&](const char* type, const char*, const auto&) { types.emplace_back(type); });
    return types;
}

/// A record whose type we do not know. What cannot be made out of it stays open: with no time it touches the whole
/// match, with no unit all units, and with no place the whole map.
class StrangeRecord {
public:
    StrangeRecord(const JsonText& text, const Match& match)
        : m_match(match)
    {
        const auto json = nlohmann::json::parse(text.text);
        for (const auto& field : json.items())
            m_fields[lowerAscii(field.key())] = field.value();
    }

    std::string type() const { return text("type"); }

    /// Whether the log also has the real record, so that this one is the studio's own.
    bool repeats(std::string_view meant) const
    {
        const auto isIt = [&](const InputEvent& event) {
            const auto concerns = [&](const auto& kind) {
                if constexpr (requires { kind.unit; })
                    return unit("id") == kNoUnit || kind.unit == unit("id");
                return true;
            };
            return event.type() == meant && std::visit(concerns, event.what);
        };
        return tick("t") && std::ranges::any_of(between(m_match.inputEvents, *tick("t"), *tick("t")), isIt);
    }

    std::vector<Touch> touchesAs(std::string_view meant) const
    {
        using enum Doubted;
        const Tick from = tick("t").value_or(0);
        const Tick next = tick("t") ? from + 1 : 0;
        if (InputEvent::isAddedType(meant))
            return touchesAsAdded(meant, from, next);
        if (meant == "gunner" && equalsIgnoringCase(text("action"), "range"))
            return {{Tilt, unit("id"), from}};
        if (meant == "fire")
            return {{Shots, unit("id"), from, next}};
        if (meant == "designate")
            return {{Designation, unit("target"), from, next}};
        if (meant == "claim")
            return {{Claims, unit("target"), from, next}};
        if (meant == "expect")
            return {{Expectations}};
        if (meant == "burning")
            return {{Burning, unit("id"), from}};
        if (meant == "destroyed" || meant == "gunner" || meant == "damage" || meant == "match")
            return {{Unit, unit("id"), from}};
        if (meant == "gap")
            return {{Unit, kNoUnit, from, tick("until").value_or(0)}};
        if (meant == "pose" || meant == "absent")
            return {betweenPoses(from, meant == "pose")};
        if (meant == "lamp" || meant == "switch")
            return {{Light, kNoUnit, from}};
        return touchesOnTheMap(meant, from);
    }

private:
    std::string text(const std::string& name) const
    {
        const auto field = m_fields.find(name);
        return field == m_fields.end()  ? ""
            : field->second.is_string() ? field->second.get<std::string>()
                                        : field->second.dump();
    }

    std::optional<double> number(const std::string& name, double most) const
    {
        const auto value = parseNumber(text(name));
        return value && *value >= 0 && *value <= most ? value : std::nullopt;
    }

    std::optional<Tick> tick(const std::string& name) const
    {
        const auto seconds = number(name, limits::kSeconds - 10);
        return seconds ? std::optional(m_match.clock().ticks(*seconds)) : std::nullopt;
    }

    UnitIndex unit(const std::string& name) const
    {
        const auto found = std::ranges::find(m_match.units, text(name), &sightline::Unit::id);
        return found == m_match.units.end() ? kNoUnit : static_cast<UnitIndex>(found - m_match.units.begin());
    }

    Axes axes() const
    {
        const auto all = allOf<Axes>();
        const auto found = std::ranges::find(all, m_match.info.extraAxes, nameOf<Axes>);
        return found == all.end() ? Axes::Sightline : *found;
    }

    std::optional<Vec3> vector(const std::string& name) const
    {
        const auto field = m_fields.find(name);
        const auto isNumber = [](const nlohmann::json& value) {
            return value.is_number() && std::abs(value.get<double>()) < limits::kCoordinate / 4;
        };
        if (field == m_fields.end() || !field->second.is_array() || field->second.size() != 3
            || !std::ranges::all_of(field->second, isNumber))
            return std::nullopt;
        return fromEngine(axes(), {field->second[0], field->second[1], field->second[2]});
    }

    bool isDestroyedBy(UnitIndex own, Tick last) const
    {
        return std::ranges::any_of(between(m_match.inputEvents, 0, last), [&](const InputEvent& event) {
            return event.as<Destroyed>() != nullptr && event.as<Destroyed>()->unit == own;
        });
    }

    /// Studios have long had records of their own with these names, so one counts only where it could be ours.
    std::vector<Touch> touchesAsAdded(std::string_view meant, Tick from, Tick next) const
    {
        const UnitIndex own = unit("id");
        if (meant == "set" && (own != kNoUnit || text("id").empty()))
            return touchesOfVars(text("vars"), own, from);
        if (meant == "set")
            return touchesOfAnybodysVars(from);
        if (meant == "sound")
            return {{Doubted::Sounds, own, from, next}};
        if (meant == "spawn" && own != kNoUnit && isDestroyedBy(own, tick("t").value_or(kNever)))
            return {{Doubted::Unit, own, from}};
        if (meant == "move")
            return touchesOfMove();
        const auto member = std::ranges::find(m_match.units, text("to"), &sightline::Unit::team);
        if (meant == "share" && member != m_match.units.end())
            return {{Doubted::Team, static_cast<UnitIndex>(member - m_match.units.begin()), from}};
        if (meant == "share" && std::ranges::count(m_match.units, text("from"), &sightline::Unit::team) > 0)
            return {{Doubted::Team, kNoUnit, from}};
        return {};
    }

    /// For a `set` whose id names no unit.
    std::vector<Touch> touchesOfAnybodysVars(Tick from) const
    {
        std::vector<Touch> touches;
        for (UnitIndex each = 0; each < m_match.units.size() && !text("vars").empty(); ++each)
            std::ranges::copy(touchesOfVars(text("vars"), each, from), std::back_inserter(touches));
        return touches;
    }

    /// The object may be anywhere, from its last known place on.
    std::vector<Touch> touchesOfMove() const
    {
        Tick from = tick("t").value_or(0);
        for (const InputEvent& event : between(m_match.inputEvents, 0, from)) {
            if (const auto* move = event.as<Move>(); move != nullptr && move->object == text("id"))
                from = event.tick;
        }
        std::vector<Touch> touches = touchesOnTheMap("remove", from);
        std::erase_if(touches, [](const Touch& touch) { return touch.value != Doubted::Map; });
        if (!touches.empty())
            touches.push_back({Doubted::Obstacle, kNoUnit, from});
        return touches;
    }

    Touch betweenPoses(Tick at, bool reachesBack) const
    {
        const UnitIndex own = unit("id");
        if (own == kNoUnit || !tick("t"))
            return {Doubted::Unit, own, at};
        const std::vector<PoseSample>& samples = m_match.tracks[own].samples;
        const std::size_t count = m_match.tracks[own].countThrough(at);
        const bool repeated = count > 0 && samples[count - 1].tick == at;
        if (repeated && reachesBack)
            return {Doubted::Unit, own, at, at}; // The real pose of that tick stands.
        return {Doubted::Unit, own, reachesBack && count > 0 ? samples[count - 1].tick + 1 : at,
            count < samples.size() ? samples[count].tick : 0};
    }

    std::vector<Touch> touchesOnTheMap(std::string_view meant, Tick from) const
    {
        const auto center = vector("center") ? vector("center") : vector("pos");
        const auto radius = number("radius", limits::kCoordinate);
        if (meant == "smoke") {
            const Tick until = tick("duration")
                ? std::min(from + *tick("duration") + 1, m_match.clock().ticks(limits::kSeconds))
                : 0;
            if (center && radius)
                return {{Doubted::Smoke, kNoUnit, from, until, {*center}, lengthFromEngine(axes(), *radius)}};
            return {{Doubted::Obstacle, kNoUnit, from, until}};
        }
        if (meant == "solid" || meant == "foliage" || meant == "terrain") {
            if (const auto size = vector("size"); center && size)
                return {{Doubted::Obstacle, kNoUnit, from, 0, {*center}, length(*size) / 2}};
            return {{Doubted::Obstacle, kNoUnit, from}};
        }
        std::vector<Touch> touches;
        for (const Solid& solid : m_match.map.solids) {
            if (meant == "remove" && solid.id == text("id"))
                touches.push_back(touchRound(Doubted::Map, solid.bounds(), from));
        }
        for (const Foliage& foliage : m_match.map.foliage) {
            if (meant == "remove" && foliage.id == text("id"))
                touches.push_back(touchRound(Doubted::Map, foliage.box.bounds(), from));
        }
        if (meant == "remove" && std::ranges::count(m_match.map.lamps, text("id"), &Lamp::id) > 0)
            touches.push_back({Doubted::Light, kNoUnit, from});
        if (meant == "zone")
            touches.push_back({Doubted::Figures});
        return touches;
    }

    const Match& m_match;
    std::map<std::string, nlohmann::json> m_fields;
};

} // namespace

void Misspellings::add(
    std::string_view owner, std::string_view written, std::string_view meant, const std::vector<Touch>& touches)
{
    const std::string cause = owner.empty()
        ? fmt::format("records of type \"{}\" are not read, and look like \"{}\"", written, meant)
        : fmt::format("the field \"{}\" of {} records is not read, and looks like \"{}\"", written, owner, meant);
    add({"input", cause, fmt::format("write \"{}\", or if it is your own, give it a name unlike ours", meant)},
        touches);
}

void Misspellings::add(const Doubt& blank, const std::vector<Touch>& touches)
{
    auto& [doubt, latest] = m_entries.try_emplace(blank.cause, Entry{blank}).first->second;
    for (const Touch& touch : touches) {
        if (touch.until != 0 && touch.until <= touch.from)
            continue;
        const auto [entry, first] = latest.try_emplace({touch.value, touch.unit});
        if (Touch* last = first ? nullptr : &doubt.touches[entry->second]; last != nullptr
            && touch.value != Doubted::Variables && last->name == touch.name && last->place == touch.place
            && touch.from >= last->from && touch.from <= last->end()) {
            last->until = touch.end() > last->end() ? touch.until : last->until;
        } else {
            entry->second = doubt.touches.size();
            doubt.touches.push_back(touch);
        }
    }
}

void Misspellings::moveTo(Doubts& doubts)
{
    for (auto& [cause, entry] : std::exchange(m_entries, {}))
        addDoubt(doubts, std::move(entry.doubt));
}

Touch touchRound(Doubted value, const Bounds& bounds, Tick from)
{
    return {value, kNoUnit, from, 0, {bounds.center()}, std::min(length(bounds.size()) / 2, limits::kCoordinate)};
}

std::vector<Touch> touchesOfVars(std::string_view vars, UnitIndex unit, Tick from)
{
    const auto json = nlohmann::json::parse(vars, nullptr, false);
    if (!json.is_object())
        return {{Doubted::Variables, unit, from}};
    std::vector<Touch> touches;
    for (const auto& field : json.items())
        touches.push_back({.value = Doubted::Variables,
            .unit = field.key() == kAmbientLight ? kNoUnit : unit,
            .from = from,
            .name = field.key()});
    return touches;
}

std::vector<Touch> touchesOfUnread(const Match& match, std::string_view type)
{
    std::vector<Touch> touches;
    for (const JsonText& text : match.otherRecords) {
        if (const StrangeRecord record(text, match); equalsIgnoringCase(record.type(), type))
            std::ranges::copy(record.touchesAs(type), std::back_inserter(touches));
    }
    return touches;
}

void findMisspeltRecords(const Match& match, Misspellings& found)
{
    const std::vector<std::string_view> types = recordTypes();
    std::map<std::string, std::optional<std::string_view>> meanings;
    for (const JsonText& text : match.otherRecords) {
        const StrangeRecord record(text, match);
        const auto [entry, fresh] = meanings.try_emplace(record.type());
        if (fresh)
            entry->second = resembledAmong(entry->first, types);
        // One with our very name is a misfit, or comes from a replay of format 1.
        const auto meant = entry->second;
        if (!meant || equalsIgnoringCase(entry->first, *meant) || record.repeats(*meant))
            continue;
        if (const auto touches = record.touchesAs(*meant); !touches.empty() || !InputEvent::isAddedType(*meant))
            found.add({}, entry->first, *meant, touches);
    }
}

} // namespace sightline
