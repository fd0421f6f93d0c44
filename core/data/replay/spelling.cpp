#include "core/data/replay/spelling.h"

#include "core/data/replay/fields.h"
#include "core/data/replay/misspellings.h"
#include "core/data/replay/resemblance.h"

#include <simdjson.h>

namespace sightline {
namespace {

/// The codec that sums up each optional field in a number, so that those left at their defaults can be told.
class OptionalFields {
public:
    std::vector<std::pair<std::string_view, double>> values;

    void need(std::string_view, const auto&, Quantity = Quantity::Any) { }
    void added(std::string_view name, const auto& value) { may(name, value); }
    void addedFlag(std::string_view name, bool value) { may(name, value); }
    void addedList(std::string_view name, const auto& records) { may(name, records); }
    void extra(const JsonText&) { }
    void geometry(const TerrainTile& tile)
    {
        values.insert(values.end(), {{"origin", length(tile.origin)}, {"flip", 0}});
    }
    void alternative(const InputEvent::What& what)
    {
        std::visit([this](const auto& kind) { describe(*this, kind); }, what);
    }

    template <class Value>
    void may(std::string_view name, const Value& value, Quantity = Quantity::Any)
    {
        if constexpr (requires { value.has_value(); })
            values.emplace_back(name, value.has_value());
        else if constexpr (requires { value.size(); })
            values.emplace_back(name, value.size());
        else if constexpr (requires { value.text; })
            values.emplace_back(name, value.text.size());
        else if constexpr (requires { value.bits; })
            values.emplace_back(name, value.bits);
        else
            values.emplace_back(name, static_cast<double>(value));
    }

    void nested(std::string_view name, const auto& record)
    {
        OptionalFields inner;
        describe(inner, record);
        values.emplace_back(name, 0);
        for (const auto& field : inner.values)
            values.back().second += field.second;
    }

    void geometry(const Box& box)
    {
        const bool turned = box.axes[0].y != 0 || box.axes[0].z != 0 || box.axes[1].z != 0;
        for (const std::string_view name : {"yaw", "pitch", "roll", "rot"})
            values.emplace_back(name, turned);
    }

    void geometry(const Solid& solid)
    {
        geometry(solid.box);
        values.emplace_back("scale", 0);
    }
};

template <class Record>
std::vector<std::string_view> unstatedFieldsOf(const Record& record, const Record& blank)
{
    OptionalFields stated;
    OptionalFields usual;
    describe(stated, record);
    describe(usual, blank);
    std::vector<std::string_view> names;
    for (std::size_t index = 0; index < stated.values.size(); ++index) {
        if (stated.values[index] == usual.values[index])
            names.push_back(stated.values[index].first);
    }
    return names;
}

bool isAmong(std::string_view name, std::initializer_list<std::string_view> names)
{
    return std::ranges::count(names, name) > 0;
}

/// "tag" or "var" is an everyday name, so it is taken for a slip only if it holds what ours would.
bool couldBe(std::string_view ours, simdjson::dom::element value)
{
    return ours == "vars" ? value.is_object() : !isAmong(ours, {"tags", "look", "rays"}) || value.is_array();
}

class FieldSearch {
public:
    explicit FieldSearch(const Match& match)
        : m_match(match)
    {
    }

    Misspellings& found() { return m_found; }

    void inHeader()
    {
        std::vector<std::string_view> unstated = unstatedFieldsOf(m_match.info, {});
        if (m_match.info.extraAxes.empty())
            unstated.emplace_back("axes");
        search("match", m_match.info.extra, unstated, [](std::string_view field) -> std::vector<Touch> {
            if (field == "vars")
                return {{Doubted::Variables}};
            if (isAmong(field, {"tickRate", "rules", "rulesToml", "mode", "axes"}))
                return {{Doubted::Unit}};
            if (isAmong(field, {"ambientLight", "difficulty", "recorder"}))
                return {{field == "ambientLight" ? Doubted::Light
                        : field == "recorder"    ? Doubted::Team
                                                 : Doubted::Figures}};
            return {};
        });
        for (UnitIndex index = 0; index < m_match.units.size(); ++index) {
            const Unit& unit = m_match.units[index];
            const auto touching = [index](Doubted value) {
                return [=](std::string_view) { return std::vector<Touch>{{value, index}}; };
            };
            inRecord("weapon", unit.weapon, touching(Doubted::Figures));
            inRecord("dims", unit.dims, touching(Doubted::Unit));
            inRecord("unit", unit, [&](std::string_view field) {
                // A missing view range or camouflage is unknown in any case.
                if (isAmong(field, {"name", "vehicleType", "dispersionKey", "assumed", "viewRange", "camo"}))
                    return std::vector<Touch>{};
                if (field == "vars" || field == "tags")
                    return touching(field == "vars" ? Doubted::Variables : Doubted::Tagging)(field);
                return touching(isAmong(field, {"class", "mind", "dims", "spotters", "checkPoints"})
                        ? Doubted::Unit
                        : Doubted::Figures)(field);
            });
        }
    }

    void inMap()
    {
        const auto touching = [](const Touch& touch, const std::string& id = {}) {
            return [=](std::string_view field) {
                if (field == "tags")
                    return std::vector<Touch>{{.value = Doubted::Tagging, .name = id}};
                // A larger scale or another turn can put a mesh anywhere.
                return field == "id" ? std::vector<Touch>{}
                                     : std::vector{field == "scale" ? Touch{touch.value} : touch};
            };
        };
        const Map& map = m_match.map;
        for (const TerrainTile& tile : map.terrain)
            inRecord("terrain", tile, touching({Doubted::Map}));
        for (const Solid& solid : map.solids) {
            if (!solid.extra.text.empty())
                inRecord("solid", solid, touching(touchRound(Doubted::Map, solid.bounds()), solid.id));
        }
        for (const Foliage& foliage : map.foliage) {
            if (!foliage.extra.text.empty())
                inRecord("foliage", foliage, touching(touchRound(Doubted::Map, foliage.box.bounds()), foliage.id));
        }
        for (const Lamp& lamp : map.lamps)
            inRecord("lamp", lamp, touching({Doubted::Light}));
        for (const Zone& zone : map.zones)
            inRecord("zone", zone, touching({Doubted::Figures}));
    }

    void inTimedRecords()
    {
        for (UnitIndex unit = 0; unit < m_match.tracks.size() && !m_match.poseExtras.empty(); ++unit)
            inPoses(unit);
        for (const InputEvent& event : m_match.inputEvents) {
            if (event.extra.text.empty())
                continue;
            search(event.type(), event.extra, unstatedFieldsOf(event, {0, *inputEventOfType(event.type())}),
                [&](std::string_view field) {
                    if (field == "tags")
                        return std::vector<Touch>{{.value = Doubted::Tagging, .from = event.tick, .name = "smoke"}};
                    if (event.as<Move>() != nullptr)
                        return std::vector<Touch>{{Doubted::Map}};
                    const auto* burning = event.as<Burning>();
                    return burning != nullptr ? std::vector<Touch>{{Doubted::Burning, burning->unit, event.tick}}
                                              : std::vector<Touch>{};
                });
        }
        for (const Claim& claim : m_match.claims)
            inRecord("claim", claim, [&](std::string_view) {
                return std::vector<Touch>{{Doubted::Claims, claim.target, claim.tick, claim.tick + 1}};
            });
    }

private:
    template <class Record>
    void inRecord(std::string_view type, const Record& record, const auto& touchesOf)
    {
        if (!record.extra.text.empty())
            search(type, record.extra, unstatedFieldsOf(record, {}), touchesOf);
    }

    void inPoses(UnitIndex unit)
    {
        const std::vector<PoseSample>& samples = m_match.tracks[unit].samples;
        // Any one pose may really face north, so a yaw is missing only if all those with other fields do.
        const auto isNever = [&](std::size_t angle) {
            return std::ranges::all_of(samples,
                [&](const PoseSample& sample) { return sample.millidegrees[angle] == 0 || sample.extra == 0; });
        };
        const std::array never{isNever(0), isNever(1), isNever(2)};
        std::vector<std::string_view> unstated;
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const PoseSample& sample = samples[index];
            if (sample.extra == 0 || sample.absent())
                continue;
            const Pose pose = sample.pose();
            unstated.clear();
            for (const auto& [name, lacking] : {std::pair("yaw", never[0]), {"pitch", never[1]}, {"roll", never[2]},
                     {"rot", never[0] && never[1] && never[2]}, {"turret", !pose.turret}, {"gun", !pose.gun},
                     {"light", !pose.light}, {"look", !pose.look}}) {
                if (lacking)
                    unstated.emplace_back(name);
            }
            search("pose", m_match.poseExtras[sample.extra - 1], unstated, [&](std::string_view field) {
                return touchesOfPoseField(field, unit, index > 0 ? samples[index - 1].tick + 1 : 0,
                    index + 1 < samples.size() ? std::max(samples[index + 1].tick, sample.tick + 1) : 0);
            });
        }
    }

    void search(std::string_view type, const JsonText& extra, const std::vector<std::string_view>& unstated,
        const auto& touchesOf)
    {
        simdjson::dom::object fields;
        if (extra.text.empty() || m_parser.parse(extra.text).get(fields) != simdjson::SUCCESS)
            return;
        for (const auto field : fields) {
            for (const std::string_view ours : unstated) {
                if (isLike(field.key, ours) && couldBe(ours, field.value))
                    m_found.add(type, field.key, ours, touchesOf(ours));
            }
        }
    }

    /// A studio may put its own fields on millions of poses. One of ours under its own name was left for a reason.
    bool isLike(std::string_view theirs, std::string_view ours)
    {
        auto known = m_verdicts.find(theirs);
        if (known == m_verdicts.end())
            known = m_verdicts.try_emplace(std::string(theirs)).first;
        const auto [entry, fresh] = known->second.try_emplace(ours);
        if (fresh)
            entry->second = !equalsIgnoringCase(theirs, ours) && resembles(theirs, ours);
        return entry->second;
    }

    const Match& m_match;
    Misspellings m_found;
    simdjson::dom::parser m_parser;
    std::map<std::string, std::map<std::string_view, bool>, std::less<>> m_verdicts;
};

} // namespace

std::vector<Touch> touchesOfPoseField(std::string_view field, UnitIndex unit, Tick from, Tick until)
{
    std::vector<Touch> touches;
    const auto add = [&](Doubted value, std::initializer_list<std::string_view> fields) {
        if (isAmong(field, fields))
            touches.push_back({value, unit, from, until});
    };
    add(Doubted::Facing, {"yaw", "rot"});
    add(Doubted::Motion, {"yaw", "rot"}); // Turning the hull counts as speed.
    add(Doubted::Tilt, {"pitch", "roll", "rot", "gun"});
    add(Doubted::Turret, {"turret"});
    add(Doubted::Light, {"light"});
    add(Doubted::Look, {"look"});
    return touches;
}

void noteMisspeltTimedFields(Match& match)
{
    FieldSearch search(match);
    search.inTimedRecords();
    search.found().moveTo(match.doubts);
}

void noteMisspellings(Match& match)
{
    FieldSearch search(match);
    search.inHeader();
    search.inMap();
    search.inTimedRecords();
    findMisspeltRecords(match, search.found());
    search.found().moveTo(match.doubts);
}

} // namespace sightline
