#include "core/world/state/state_changes.h"

#include "core/data/match/variables.h"
#include "core/data/replay/fields.h"
#include "core/foundation/limits.h"

namespace sightline {

StateChanges::StateChanges(const Match& match, const Rules& rules, const DoubtIndex& doubts, const Teams& declared,
    std::vector<UnitStats>& stats)
    : m_program(rules.studio.program)
    , m_sounds(match.units.size())
{
    const auto learn = [&](const auto& words) {
        for (const auto& word : words)
            m_words->emplace(codeOf(word), word);
    };
    learn(m_program->words);
    learn(declared.names);
    learn(namesOf(UnitClass{}));
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* sound = inputEvent.as<Sound>())
            m_sounds[sound->unit].push_back({inputEvent.tick, sound->loudness});
        m_hasSpawns = m_hasSpawns || inputEvent.as<Spawn>() != nullptr;
    }
    addAssignments(match, rules, stats);
    addUnknowns(match, doubts);
    addTeams(match, declared);
    std::ranges::stable_sort(m_changes, {}, &StateChange::tick);
}

void StateChanges::addAssignments(const Match& match, const Rules& rules, std::vector<UnitStats>& stats)
{
    std::map<UnitIndex, Vars> builtIns;
    std::map<std::pair<UnitIndex, std::string>, StatsIndex> variants;
    const auto statsOf = [&](UnitIndex unit) {
        const auto [variant, fresh]
            = variants.try_emplace({unit, textOfVars(builtIns[unit])}, static_cast<StatsIndex>(stats.size()));
        if (!fresh)
            return variant->second;
        if (variants.size() > limits::kUnitVariants)
            refuse("units are set to more than {} different figures, the limit; for a value that changes all the time, "
                   "use a variable of your own",
                limits::kUnitVariants);
        Unit record = match.units[unit];
        for (const auto& [name, value] : builtIns[unit])
            assignBuiltIn(record, name, value);
        stats.emplace_back(record, match.info, rules);
        return variant->second;
    };
    forEachAssignment(match, [&](Tick tick, UnitIndex unit, const Vars& vars) {
        StateChange change{tick, unit};
        bool refigured = false;
        for (const auto& [name, value] : vars) {
            if (const auto index = m_program->indexOf(unit, name)) {
                const bool fits = typeOf(value) == m_program->variablesOf(unit)[*index].type;
                change.values.emplace_back(*index, fits ? codeOfValue(value) : std::nan(""));
                if (const auto* word = std::get_if<std::string>(&value))
                    m_words->emplace(codeOf(*word), *word);
            } else if (isBuiltInVariable(name, unit) && unit != kNoUnit) {
                builtIns[unit][name] = value;
                refigured = true;
            } else if (isBuiltInVariable(name, unit) && std::holds_alternative<double>(value)) {
                change.ambientLight = std::get<double>(value);
            }
        }
        if (refigured)
            change.stats = statsOf(unit);
        if (change.stats || change.ambientLight || !change.values.empty())
            m_changes.push_back(std::move(change));
    });
}

void StateChanges::addUnknowns(const Match& match, const DoubtIndex& doubts)
{
    for (const auto& [doubt, touch] : doubts.onFormulas()) {
        if (touch->value != Doubted::Variables)
            continue;
        if (touch->unit != kNoUnit && touch->unit >= match.units.size())
            continue;
        StateChange change{touch->from, touch->unit};
        const std::vector<Variable>& variables = m_program->variablesOf(touch->unit);
        for (std::uint32_t index = 0; index < variables.size(); ++index) {
            if (touch->name.empty() || touch->name == variables[index].name)
                change.values.emplace_back(index, std::nan(""));
        }
        if (!change.values.empty())
            m_changes.push_back(std::move(change));
    }
}

void StateChanges::addTeams(const Match& match, const Teams& declared)
{
    std::vector<std::pair<Tick, std::function<void(Teams&)>>> edits;
    forEachAssignment(match, [&](Tick tick, UnitIndex unit, const Vars& vars) {
        const auto team = vars.find("team");
        if (unit != kNoUnit && team != vars.end() && std::holds_alternative<std::string>(team->second))
            edits.emplace_back(tick, [unit, to = declared.find(std::get<std::string>(team->second))](Teams& teams) {
                teams.transfer(unit, to);
            });
    });
    for (const InputEvent& inputEvent : match.inputEvents) {
        const auto* share = inputEvent.as<Share>();
        if (share == nullptr || declared.find(share->from) == kNoTeam || declared.find(share->to) == kNoTeam)
            continue;
        edits.emplace_back(inputEvent.tick, [share](Teams& teams) {
            const std::pair link(teams.find(share->from), teams.find(share->to));
            teams.shares.erase(link);
            if (share->on)
                teams.shares.insert(link);
        });
    }
    std::ranges::stable_sort(edits, {}, [](const auto& edit) { return edit.first; });
    Teams teams = declared;
    Teams last = declared;
    for (std::size_t index = 0; index < edits.size(); ++index) {
        edits[index].second(teams);
        const bool endsTick = index + 1 == edits.size() || edits[index + 1].first != edits[index].first;
        if (endsTick && (teams.ofUnit != last.ofUnit || teams.shares != last.shares))
            m_changes.push_back({.tick = edits[index].first, .teams = std::make_shared<Teams>(last = teams)});
    }
}

std::shared_ptr<const TickVariables> StateChanges::grownTo(const TickVariables* before, UnitIndex units) const
{
    const auto grown = std::make_shared<TickVariables>(
        before != nullptr ? *before : TickVariables{{}, {}, m_program->unitVars.size(), m_words});
    for (const Variable& variable : std::span(m_program->worldVars).subspan(grown->ofWorld.size()))
        grown->ofWorld.push_back(codeOfValue(variable.fallback));
    while (grown->ofUnits.size() < units * grown->eachUnit)
        grown->ofUnits.push_back(codeOfValue(m_program->unitVars[grown->ofUnits.size() % grown->eachUnit].fallback));
    return grown;
}

double StateChanges::loudest(UnitIndex unit, Tick last, Tick tick) const
{
    const auto made = unit < m_sounds.size() ? between(m_sounds[unit], last + 1, tick) : std::span<const TimedSound>{};
    return made.empty() ? 0 : std::ranges::max(made, {}, &TimedSound::loudness).loudness;
}

} // namespace sightline
