#include "core/data/match/match.h"

#include "core/foundation/limits.h"

namespace sightline {

UnitIndex Match::addUnit(Unit unit)
{
    if (units.size() == limits::kUnits)
        refuse("there are more than {} units, the limit for one match", limits::kUnits);
    units.push_back(std::move(unit));
    tracks.emplace_back();
    return static_cast<UnitIndex>(units.size() - 1);
}

void Match::settleTimedRecords()
{
    const auto order = [](auto& records, auto tickOf) {
        if (!std::ranges::is_sorted(records, {}, tickOf))
            std::ranges::stable_sort(records, {}, tickOf);
    };
    order(inputEvents, &InputEvent::tick);
    order(claims, &Claim::tick);
    for (Track& track : tracks)
        track.settle();
}

void Match::settle(std::optional<Tick> statedEnd)
{
    settleTimedRecords();
    Tick last = 0;
    const auto reach = [&](const auto& records, auto tickOf) {
        for (const auto& record : records)
            last = std::max(last, record.*tickOf);
    };
    for (const Track& track : tracks)
        last = std::max(last, track.samples.empty() ? 0 : track.samples.back().tick);
    reach(inputEvents, &InputEvent::tick);
    reach(claims, &Claim::tick);
    reach(map.terrain, &MapObject::appears);
    reach(map.solids, &MapObject::appears);
    reach(map.foliage, &MapObject::appears);
    reach(map.lamps, &MapObject::appears);
    reach(map.zones, &MapObject::appears);
    end = statedEnd.value_or(last);
}

void Match::markCut(std::string_view file)
{
    info.complete = false;
    warnings.push_back(
        fmt::format("{}: the recording is cut after {}; all before that was read", file, clock().format(end)));
}

bool Match::restsOnTypicalFigures() const
{
    return std::ranges::any_of(units, [](const Unit& unit) { return !unit.assumed.empty(); });
}

std::size_t Match::unitsLackingFigures() const
{
    return std::ranges::count_if(units, [](const Unit& unit) { return !unit.viewRange || !unit.camo; });
}

std::size_t Match::poseCount() const
{
    std::size_t count = 0;
    for (const Track& track : tracks)
        count += std::ranges::count(track.samples, false, &PoseSample::absent);
    return count;
}

std::size_t Match::shotCount() const
{
    return std::ranges::count_if(
        inputEvents, [](const InputEvent& inputEvent) { return inputEvent.as<Fire>() != nullptr; });
}

std::vector<UnitIndex> Match::unitsLike(std::string_view part) const
{
    const std::string wanted = folded(trimmed(part));
    std::vector<UnitIndex> found;
    for (UnitIndex index = 0; index < units.size(); ++index) {
        if (units[index].id == part || folded(units[index].label()).find(wanted) != std::string::npos)
            found.push_back(index);
    }
    return found;
}

UnitIndex Match::findUnit(std::string_view idOrName) const
{
    using Test = bool (*)(const Unit&, std::string_view);
    const std::array<Test, 3> tests{
        [](const Unit& unit, std::string_view text) { return unit.id == text; },
        [](const Unit& unit, std::string_view text) { return unit.label() == text; },
        [](const Unit& unit, std::string_view text) {
            return folded(unit.label()) == folded(text) || equalsIgnoringCase(unit.id, text);
        },
    };
    for (const Test test : tests) {
        std::vector<std::string> ids;
        UnitIndex found = kNoUnit;
        for (UnitIndex index = 0; index < units.size(); ++index) {
            if (test(units[index], idOrName)) {
                ids.push_back(units[index].id);
                found = index;
            }
        }
        if (ids.size() > 1)
            refuse("{} units are named \"{}\"; give an id: {}", ids.size(), idOrName, listed(ids, "or"));
        if (found != kNoUnit)
            return found;
    }
    const std::vector<UnitIndex> like = trimmed(idOrName).empty() ? std::vector<UnitIndex>{} : unitsLike(idOrName);
    if (like.size() == 1)
        return like.front();
    std::vector<std::string> known;
    for (const UnitIndex index : std::span(like).first(std::min<std::size_t>(like.size(), 6)))
        known.push_back(units[index].label());
    if (!like.empty())
        refuse("{} names hold \"{}\", among them {}; type more of it", like.size(), idOrName, listed(known));
    for (const Unit& unit : units)
        known.insert(known.end(), {unit.label(), unit.id});
    const std::string hint = didYouMean(idOrName, known);
    refuse("no unit is named \"{}\"{}", idOrName, hint.empty() ? "; `sightline info` lists them" : hint);
}

Tick Match::parseTime(std::string_view text) const
{
    text = trimmed(text);
    const bool minus = text.starts_with('-') && text.find(':') != std::string_view::npos;
    const bool left = minus || lowerAscii(text).ends_with("left");
    const Tick tick = left ? clockEnd() - clock().parse(minus ? text.substr(1) : text.substr(0, text.size() - 4))
                           : clock().parse(text);
    if (tick < 0)
        refuse("{} is before the start of the match, which has {} on its clock", text, clock().format(clockEnd()));
    if (tick > end)
        refuse("{} is after the end of the match, which is at {}", text, clock().format(end));
    return tick;
}

} // namespace sightline
