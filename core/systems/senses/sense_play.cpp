#include "core/systems/senses/sense_play.h"

#include "core/world/knowledge/listening.h"

namespace sightline {

namespace {

bool isPlayedInOrder(const CompiledSense& sense)
{
    return sense.gain || (sense.uses & kUsesMemory) != 0;
}

/// A bit for each sense whose rays one of this tick's new clouds blocks.
std::uint64_t sensesInNewSmoke(const TickState& now, const Program& program)
{
    std::uint64_t blocked = 0;
    for (const Smoke& smoke : now.smoke.all().last(now.newClouds)) {
        for (std::size_t index = 0; index < program.senses.size(); ++index) {
            if (const CompiledSense& sense = program.senses[index];
                sense.smokeBlocks() && !sense.ignores.anyOf(smoke.tags))
                blocked |= std::uint64_t{1} << index;
        }
    }
    return blocked;
}

std::span<std::optional<Bearing>> freshBearings(std::size_t units)
{
    thread_local std::vector<std::optional<Bearing>> bearings;
    bearings.assign(units, std::nullopt);
    return bearings;
}

void addGain(const Pairing& pair, const Sensing& sum, std::vector<Gain>& gains)
{
    const Rules& rules = pair.surroundings.rules;
    const double nearness = nearnessAt(
        pair.distance(), pair.observer.viewRangeFrom(pair.observer.stats.viewRange.value_or(0)), rules.stealth);
    const auto rateOf = [&](double points) { return Gain::Rate{cappedGain(points, rules), nearness}; };
    const std::array bounds{rateOf(sum.leastGain), rateOf(sum.mostGain)};
    if (bounds[1].points > 0)
        gains.push_back({pair.observerIndex, pair.targetIndex, rateOf(sum.gain),
            bounds[0] != bounds[1] ? std::optional(bounds) : std::nullopt});
}

} // namespace

/// A pair is checked on the first tick on which it can be, also after a death, an absence or a change of sides.
void SenseSchedule::restart(const TickState& now, const MatchContext& context)
{
    const std::vector<CompiledSense>& senses = context.program().senses;
    const UnitIndex units = context.unitCount();
    const auto spawned = [&](UnitIndex unit) { return std::ranges::count(now.spawned, unit) > 0; };
    m_rows.resize(units);
    m_teams.resize(units, kNoTeam);
    m_earliest = 0;
    for (UnitIndex observer = 0; observer < units; ++observer) {
        const bool anew = std::exchange(m_teams[observer], now.teams->ofUnit[observer]) != now.teams->ofUnit[observer]
            || spawned(observer);
        m_rows[observer].resize(units * senses.size());
        for (UnitIndex target = 0; target < units; ++target) {
            const bool canBe = now.unitStates[observer].canCheck() && now.unitStates[target].canBeChecked()
                && !now.teams->allied(observer, target);
            for (std::size_t sense = 0; sense < senses.size(); ++sense) {
                Slot& slot = m_rows[observer][target * senses.size() + sense];
                if (!canBe || !serves(senses[sense], now.stats(context, observer)))
                    slot = {};
                else if (anew || spawned(target) || slot.due == kNever)
                    slot = {now.tick};
            }
        }
    }
}

void SenseSchedule::advance(const TickState& now, const MatchContext& context, std::vector<SenseCheck>& checks)
{
    const std::vector<CompiledSense>& senses = context.program().senses;
    if (now.presenceChanged || m_rows.size() != context.unitCount())
        restart(now, context);
    const std::uint64_t forced = sensesInNewSmoke(now, context.program());
    if (now.tick < m_earliest && forced == 0)
        return;
    std::array<Tick, limits::kStudioEntries> intervals;
    std::ranges::transform(senses, intervals.begin(), [&](const CompiledSense& sense) {
        return sense.gain ? 1 : std::max(1, context.clock().ticks(sense.interval));
    });
    m_earliest = kNever;
    for (UnitIndex observer = 0; observer < m_rows.size(); ++observer) {
        Slot* slot = m_rows[observer].data();
        for (UnitIndex target = 0; target < m_rows.size(); ++target) {
            for (std::size_t sense = 0; sense < senses.size(); ++sense, ++slot) {
                if (slot->due == kNever)
                    continue;
                if (slot->due <= now.tick || (forced >> sense & 1) != 0) {
                    const bool first = slot->last == SenseMemory::kNotYet;
                    checks.push_back({observer, target, std::exchange(slot->last, now.tick),
                        static_cast<std::uint8_t>(sense), first});
                    slot->due = slot->due <= now.tick ? now.tick + intervals[sense] : slot->due;
                }
                m_earliest = std::min(m_earliest, slot->due);
            }
        }
    }
}

void prepareSenses(const TickState& now, const MatchContext& context, std::vector<SenseCheck>& checks)
{
    const auto bearings = freshBearings(checks.empty() ? 0 : now.unitStates.size());
    for (SenseCheck& check : checks) {
        const CompiledSense& sense = context.program().senses[check.sense];
        if (isPlayedInOrder(sense))
            continue;
        const Sensing sensing = judgeSense(
            sense, Pairing::of(context, now, check.observer, check.target), {.checked = check.last}, bearings);
        check.outcome = sensing.detected;
        check.maybeSmoked = sensing.maybeSmoked;
    }
}

void SenseMemories::advance(const TickState& now, const MatchContext& context, TickVerdicts& verdicts)
{
    const std::vector<CompiledSense>& senses = context.program().senses;
    if (m_rows.size() != context.unitCount()) {
        m_rows.resize(context.unitCount());
        for (std::vector<SenseMemory>& row : m_rows)
            row.resize(context.unitCount() * senses.size());
    }
    const auto bearings = freshBearings(verdicts.senses.empty() ? 0 : now.unitStates.size());
    Sensing sum;
    for (auto check = verdicts.senses.begin(); check != verdicts.senses.end(); ++check) {
        const CompiledSense& sense = senses[check->sense];
        SenseMemory& memory = m_rows[check->observer][check->target * senses.size() + check->sense];
        memory = check->first ? SenseMemory{} : memory;
        if (isPlayedInOrder(sense)) {
            const Sensing sensing
                = judgeSense(sense, Pairing::of(context, now, check->observer, check->target), memory, bearings);
            check->outcome = sensing.outcomeFor(sense);
            check->maybeSmoked = sensing.maybeSmoked;
            sum = {{}, sum.gain + sensing.gain, sum.leastGain + sensing.leastGain, sum.mostGain + sensing.mostGain};
        }
        check->news = sense.detects
            && (check->outcome != memory.outcome || check->outcome == Outcome::Smoked || check->maybeSmoked);
        memory.take(now.tick, check->outcome);

        const auto next = check + 1;
        if (next != verdicts.senses.end() && next->observer == check->observer && next->target == check->target)
            continue;
        if (sum.mostGain > 0 && now.stats(context, check->observer).mind == Mind::Guard)
            addGain(Pairing::of(context, now, check->observer, check->target), sum, verdicts.gains);
        sum = {};
    }
}

} // namespace sightline
