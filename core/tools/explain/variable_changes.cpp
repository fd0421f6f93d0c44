#include "core/tools/explain/variable_changes.h"

#include "core/data/match/variables.h"

namespace sightline {
namespace {

class VariableChanger {
public:
    VariableChanger(const Trial& trial, Party party, std::vector<VariableChange>& changes)
        : m_trial(trial)
        , m_program(trial.context->program())
        , m_party(party)
        , m_unit(party == Party::World     ? kNoUnit
                  : party == Party::Target ? trial.target.index
                                           : trial.observer.index)
        , m_changes(changes)
    {
        forEachAssignment(*trial.context->match, [&](Tick tick, UnitIndex unit, const Vars& vars) {
            if (unit == m_unit && tick <= trial.now->tick)
                m_history.push_back({tick, &vars});
        });
    }

    void run()
    {
        if (!m_history.empty() && m_history.back().tick > 0)
            undoLatest();
        const std::vector<Variable>& variables = m_program.variablesOf(m_unit);
        for (std::size_t index = 0; index < variables.size(); ++index) {
            const bool switches = variables[index].type == ValueType::Flag
                && std::ranges::count(m_trial.system->traits().variables, variables[index].name, &SystemVariable::name)
                    > 0;
            for (const VarValue& value :
                variables[index].read || switches ? othersOf(variables[index]) : std::vector<VarValue>{})
                add(fmt::format("{} with {} {}", who(), variables[index].name, valueWords(value)),
                    settingOf(variables[index].name, value), [unit = m_unit, index, value](Trial& trial) {
                        trial.variables = trial.variables->with(unit, index, value);
                    });
        }
    }

private:
    std::string who() const { return m_unit == kNoUnit ? "the world" : m_trial.context->label(m_unit); }

    std::string settingOf(const std::string& name, const VarValue& value) const
    {
        return fmt::format("{}.{}={}", nameOf(m_party), name, valueWords(value));
    }

    void add(std::string words, std::string setting, std::function<void(Trial&)> apply)
    {
        m_changes.push_back({std::move(words), std::move(setting), std::move(apply)});
    }

    VarValue valueBefore(const Variable& variable, Tick tick) const
    {
        VarValue value = variable.fallback;
        for (const auto& [then, vars] : m_history)
            value = then < tick && vars->contains(variable.name) ? vars->at(variable.name) : value;
        return typeOf(value) == variable.type ? value : VarValue{};
    }

    std::vector<VarValue> othersOf(const Variable& variable) const
    {
        if (variable.type == ValueType::Flag)
            return {true, false};
        std::vector<VarValue> values(variable.words.begin(), variable.words.end());
        values.push_back(variable.fallback);
        if (variable.type == ValueType::Number)
            values.emplace_back(0.0);
        return values;
    }

    void undoLatest()
    {
        const Tick latest = m_history.back().tick;
        std::vector<std::pair<std::string, std::string>> own;
        std::vector<std::string> builtIn;
        std::shared_ptr<const TickVariables> variables = m_trial.variables;
        Unit record = m_unit == kNoUnit ? Unit{} : m_trial.context->match->units[m_unit];
        for (const auto& [tick, vars] : m_history) {
            for (const auto& [name, value] : *vars) {
                if (const auto index = m_program.indexOf(m_unit, name); index && tick == latest) {
                    const VarValue before = valueBefore(m_program.variablesOf(m_unit)[*index], latest);
                    variables = variables->with(m_unit, *index, before);
                    if (before != value)
                        own.emplace_back(fmt::format("{} still {}", name, valueWords(before)), settingOf(name, before));
                } else if (m_unit != kNoUnit && isBuiltInVariable(name, m_unit)) {
                    tick < latest || name == "team" ? assignBuiltIn(record, name, value) : builtIn.push_back(name);
                }
            }
        }
        if (own.empty() && builtIn.empty())
            return;
        std::vector<std::string> phrases;
        std::ranges::transform(own, std::back_inserter(phrases), [](const auto& entry) { return entry.first; });
        add(fmt::format("{} with {}, as before {}", who(),
                own.empty() ? "its earlier " + listed(builtIn) : listed(phrases),
                m_trial.context->clock().format(latest)),
            own.empty() ? fmt::format("{}.{}", nameOf(m_party), builtIn.front()) : own.front().second,
            [party = m_party, variables, record](Trial& trial) {
                trial.variables = variables;
                if (party != Party::World)
                    (party == Party::Target ? trial.target : trial.observer).unit = record;
            });
    }

    const Trial& m_trial;
    const Program& m_program;
    Party m_party;
    UnitIndex m_unit;
    std::vector<VariableChange>& m_changes;
    std::vector<Timed<const Vars*>> m_history;
};

} // namespace

std::vector<VariableChange> variableChangesOf(const Trial& trial)
{
    std::vector<VariableChange> changes;
    for (const Party party : {Party::Target, Party::Observer, Party::World})
        VariableChanger(trial, party, changes).run();
    return changes;
}

} // namespace sightline
