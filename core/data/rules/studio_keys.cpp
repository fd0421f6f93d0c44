#include "core/data/rules/studio_keys.h"

#include "core/data/match/variables.h"
#include "core/foundation/limits.h"

#include <fmt/ranges.h>

namespace sightline {

namespace {

/// A formula can read anything, and a sense remembers.
constexpr Affects kOfFormulas
    = Affects::Camouflage | Affects::ViewRange | Affects::Obstacles | Affects::Meters | Affects::LaterTicks;

void addKeys(KeyList& keys, const std::string& name, ModifierRules& rules)
{
    keys.table("modifier." + name, kOfFormulas);
    keys.makeFurtherKeysOptional(false);
    keys.add("when", rules.when, {}, "Whether the modifier applies");
    keys.makeFurtherKeysOptional();
    keys.add("camouflage", rules.camouflage, kSignedFractionRule, "Added to own camouflage, before the floor");
    keys.add("view_range_factor", rules.viewRangeFactor, kFactorRule, "Multiplies the view range");
    keys.add("hides", rules.hides, {}, "The model's check fails, however near the target is");
}

void addKeys(KeyList& keys, const std::string& name, SenseRules& rules)
{
    keys.table("sense." + name, kOfFormulas);
    keys.makeFurtherKeysOptional(false);
    keys.add("when", rules.when, {}, "Whether to look at all");
    keys.add("rays", rules.rays, {}, "Cast from each spotter point to each check point");
    keys.add("interval", rules.interval, kSecondsRule, "Between a pair's checks; 0 for every tick");
    keys.makeFurtherKeysOptional();
    keys.add("ignores", rules.ignores, {}, "What its rays pass through: tags, terrain, solids, foliage or smoke");
    keys.add("units_block", rules.unitsBlock, {}, "Other living units block its rays");
    keys.add("detects", rules.detects, {}, "The verdict");
    keys.choice("gives", rules.gives, "What the team then has");
    keys.add("linger", rules.linger, kSecondsRule, "How long a target that it loses stays known");
    keys.add("gain", rules.gain, {}, "Points a second for a guard's meter");
    keys.table(fmt::format("sense.{}.terms", name), kOfFormulas);
    keys.makeFurtherKeysOptional(false);
    for (auto& [term, formula] : rules.terms)
        keys.add(term, formula, {}, "A named step");
}

void checkSpelling(std::string_view what, std::string_view name, bool inFormulas)
{
    const std::string letters = std::string("abcdefghijklmnopqrstuvwxyz0123456789_") + (inFormulas ? "" : "-");
    if (name.empty() || lowerAscii(name).find_first_not_of(letters) != std::string::npos
        || (inFormulas && name.front() <= '9'))
        refuse("the name of the {} \"{}\" may hold only letters, digits and _{}", what, name,
            inFormulas ? ", and begins with no digit" : " or -");
}

void checkRoom(std::string_view what, std::size_t count, std::size_t most)
{
    if (count > most)
        refuse("there are more than {} {}, the limit", most, what);
}

void declareVariable(Vars& vars, const std::string& name, bool ofWorld)
{
    checkSpelling("variable", name, true);
    const auto all = allOf<Builtin>();
    const auto* builtin = std::ranges::find(all, name, nameOf<Builtin>);
    if (isBuiltInVariable(name, kNoUnit) || isBuiltInVariable(name, 0)
        || (!ofWorld && builtin != all.end() && *builtin >= Builtin::ViewRange))
        refuse("\"{}\" is a built-in name, so it needs no declaring; for a variable of your own, choose another", name);
    vars.try_emplace(name, 0.0);
    checkRoom("variables", vars.size(), limits::kVariables);
}

template <class Entry>
Entry& declareEntry(std::map<std::string, Entry>& entries, std::string& name, std::string_view what)
{
    checkSpelling(what, name, false);
    const auto same
        = std::ranges::find_if(entries, [&](const auto& entry) { return equalsIgnoringCase(entry.first, name); });
    name = same == entries.end() ? name : same->first;
    Entry& entry = entries[name];
    checkRoom(fmt::format("{}s", what), entries.size(), limits::kStudioEntries);
    return entry;
}

std::vector<std::string> namesIn(const auto& entries)
{
    std::vector<std::string> names;
    std::ranges::transform(entries, std::back_inserter(names), [](const auto& entry) { return entry.first; });
    return names;
}

void refuseIfNear(std::string_view what, const std::string& name, const std::vector<std::string>& known)
{
    if (const auto meant = nearest(name, known); meant && std::ranges::count(known, name) == 0)
        refuse("there is no {} \"{}\"; did you mean \"{}\"?", what, name, *meant);
}

} // namespace

void addStudioKeys(KeyList& keys, StudioRules& rules)
{
    keys.makeFurtherKeysOptional(false);
    for (const auto& [table, vars] : {std::pair("vars.unit", &rules.unitVars), {"vars.world", &rules.worldVars}}) {
        keys.table(table, kOfFormulas);
        for (auto& [name, value] : *vars)
            keys.add(name, value, {}, "Its value until the log sets it");
    }
    for (auto& [name, modifier] : rules.modifiers)
        addKeys(keys, name, modifier);
    for (auto& [name, sense] : rules.senses)
        addKeys(keys, name, sense);
}

bool isStudioKey(std::string_view typed)
{
    const std::string table = lowerAscii(typed.substr(0, typed.find('.')));
    return table == "vars" || table == "modifier" || table == "sense";
}

std::string declareStudioKey(StudioRules& rules, std::string_view typed)
{
    const std::vector<std::string> written = split(typed, ".");
    std::vector<std::string> parts = split(lowerAscii(typed), ".");
    if (parts[0] == "vars" && parts.size() > 1 && parts[1] != "unit" && parts[1] != "world")
        refuse("variables are declared under [vars.unit] or [vars.world], not as \"{}\"", typed);
    if (parts[0] == "vars" && parts.size() == 3)
        declareVariable(
            parts[1] == "world" ? rules.worldVars : rules.unitVars, parts[2] = written[2], parts[1] == "world");
    if (parts[0] == "modifier" && parts.size() > 1)
        declareEntry(rules.modifiers, parts[1] = written[1], "modifier");
    if (parts[0] == "sense" && parts.size() > 1) {
        SenseRules& sense = declareEntry(rules.senses, parts[1] = written[1], "sense");
        if (parts.size() == 4 && parts[2] == "terms") {
            checkSpelling("term", parts[3] = written[3], true);
            if (isReservedInFormulas(parts[3]))
                refuse("\"{}\" is a built-in name; give the term another", parts[3]);
            sense.terms.try_emplace(parts[3]);
            checkRoom("terms", sense.terms.size(), limits::kStudioEntries);
        }
    }
    return fmt::to_string(fmt::join(parts, "."));
}

void checkNoSlip(const StudioRules& rules, std::string_view typed)
{
    const std::vector<std::string> written = split(typed, ".");
    const std::vector<std::string> parts = split(lowerAscii(typed), ".");
    if (parts.size() < 3)
        return;
    if (parts[0] == "vars")
        return refuseIfNear("variable", written[2], namesIn(parts[1] == "world" ? rules.worldVars : rules.unitVars));
    const std::vector<std::string> known = parts[0] == "sense" ? namesIn(rules.senses) : namesIn(rules.modifiers);
    const auto same = std::ranges::find(known, parts[1], [](const std::string& name) { return lowerAscii(name); });
    if (same != known.end() && parts[0] == "sense" && parts.size() == 4)
        refuseIfNear("term", written[3], namesIn(rules.senses.at(*same).terms));
    if (same != known.end())
        return;
    refuseIfNear(parts[0], written[1], known);
    // With nothing but its defaults, a sense detects everyone.
    if (parts[0] == "sense" && parts[2] != "when" && parts[2] != "detects" && parts[2] != "gain")
        refuse("these rules have no sense \"{}\"; to add one, set its `when` or `detects` first", written[1]);
}

void addDormant(StudioRules& rules, const StudioRules& other)
{
    rules.unitVars.insert(other.unitVars.begin(), other.unitVars.end());
    rules.worldVars.insert(other.worldVars.begin(), other.worldVars.end());
    for (const auto& entry : other.modifiers) {
        if (const auto [added, fresh] = rules.modifiers.insert(entry); fresh)
            added->second.when = {"false"};
    }
    for (const auto& entry : other.senses) {
        const auto [own, fresh] = rules.senses.insert(entry);
        own->second.terms.insert(entry.second.terms.begin(), entry.second.terms.end());
        if (fresh)
            own->second.when = {"false"};
    }
}

} // namespace sightline
