#include "core/data/match/match.h"

#include "core/foundation/limits.h"

namespace sightline {

namespace {

constexpr std::string_view kCutCure = "nothing is known of what came after";

/// Folded, and without a clan tag in brackets at either end.
std::string bareName(std::string_view name)
{
    const std::string whole = folded(trimmed(name));
    std::string_view bare = whole;
    for (const std::string_view brackets : {"[]", "()", "{}", "<>"}) {
        if (const std::size_t close = bare.find(brackets[1]); bare.starts_with(brackets[0]) && close < bare.size() - 1)
            bare = trimmed(bare.substr(close + 1));
        if (const std::size_t open = bare.rfind(brackets[0]);
            bare.ends_with(brackets[1]) && open > 0 && open < bare.size())
            bare = trimmed(bare.substr(0, open));
    }
    return std::string(bare);
}

/// kNoUnit if none has that whole name. Refuses one that several have.
UnitIndex unitNamed(const std::vector<Unit>& units, std::string_view idOrName)
{
    using Test = bool (*)(const Unit&, std::string_view);
    const std::array<Test, 4> tests{
        [](const Unit& unit, std::string_view text) { return unit.id == text; },
        [](const Unit& unit, std::string_view text) { return unit.label() == text; },
        [](const Unit& unit, std::string_view text) {
            return folded(unit.label()) == folded(text) || equalsIgnoringCase(unit.id, text);
        },
        [](const Unit& unit, std::string_view text) { return bareName(unit.label()) == bareName(text); },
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
    return kNoUnit;
}

} // namespace

std::optional<std::string> engineVersionOf(const MatchInfo& info)
{
    const std::vector<std::string> words
        = split(info.engineVersion.empty() ? info.name : info.engineVersion, " ,;:()-");
    if (info.engineVersion.empty() && (words.empty() || !hasTag({"Spring", "Recoil", "Warzone"}, words.front())))
        return std::nullopt;
    const auto number = std::ranges::find_if(words, [](const std::string& word) {
        return word.find_first_not_of("0123456789.") == std::string::npos && word.find('.') != std::string::npos;
    });
    return number == words.end() ? std::nullopt : std::optional(*number);
}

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
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* spawn = inputEvent.as<Spawn>())
            tracks[spawn->unit].markSpawn(inputEvent.tick);
    }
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

void Match::markCut(std::string cause)
{
    info.complete = false;
    doubts.push_back({"input", std::move(cause), std::string(kCutCure)});
}

void Match::markAltered(const std::string& how)
{
    claims.clear();
    expectations.clear();
    map.probes.clear();
    info.allClaims = info.allChecks = false;
    doubts.insert(
        doubts.begin(), storedDoubt("altered", "this is not the match as it was played, but one altered by " + how));
}

void Match::deleteObjects(const std::set<std::string, std::less<>>& ids)
{
    forEachObjectList(
        [&](auto& list) { std::erase_if(list, [&](const MapObject& object) { return ids.contains(object.id); }); },
        map);
    std::erase_if(inputEvents, [&](const InputEvent& event) { return ids.contains(event.object()); });
}

bool Match::isCut(const Doubt& doubt)
{
    return doubt.cure == kCutCure;
}

std::optional<Tick> Match::clockEnd() const
{
    if (info.timeLimit > 0)
        return info.timeLimit;
    return info.complete && info.endsWithClock && !isOneSided() ? std::optional(end) : std::nullopt;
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
    if (const UnitIndex found = unitNamed(units, idOrName); found != kNoUnit)
        return found;
    const std::vector<UnitIndex> like = trimmed(idOrName).empty() ? std::vector<UnitIndex>{} : unitsLike(idOrName);
    if (like.size() == 1)
        return like.front();
    std::vector<std::string> known;
    for (const UnitIndex index : std::span(like).first(std::min<std::size_t>(like.size(), 6)))
        known.push_back(units[index].label());
    if (!like.empty())
        refuse("{} names hold \"{}\", among them {}; type more of it", like.size(), idOrName, listed(known));
    return findWholeName(idOrName);
}

UnitIndex Match::findWholeName(std::string_view idOrName) const
{
    if (const UnitIndex found = unitNamed(units, idOrName); found != kNoUnit)
        return found;
    std::vector<std::string> known;
    for (const Unit& unit : units)
        known.insert(known.end(), {unit.label(), unit.id.size() > 2 ? unit.id : unit.label()});
    const std::string hint = didYouMean(idOrName, known);
    refuse("no unit is named \"{}\"{}", idOrName, hint.empty() ? "; `sightline info` lists them" : hint);
}

Tick Match::parseTime(std::string_view text) const
{
    text = trimmed(text);
    const bool minus = text.starts_with('-') && text.find(':') != std::string_view::npos;
    const bool left = minus || lowerAscii(text).ends_with("left");
    if (left && !clockEnd())
        refuse("\"{}\" counts back from the end of the match's clock, which this recording does not give; write the "
               "time from its start, or add \"timeLimit\" to the match record",
            text);
    const Tick tick = left ? *clockEnd() - clock().parse(minus ? text.substr(1) : text.substr(0, text.size() - 4))
                           : clock().parse(text);
    if (tick < 0)
        refuse("{} is before the start of the match, which has {} on its clock", text, clock().format(*clockEnd()));
    if (tick > end)
        refuse("{} is after the end of the match, which is at {}", text, clock().format(end));
    return tick;
}

} // namespace sightline
