#include "core/engine/execution.h"

#include "core/data/rules/diff.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace sightline {
namespace {

constexpr Tick kKeyframesPerState = 8;

/// Wider where keyframes would outgrow their budget, which is larger for a longer match.
Tick keyframeSpacing(const MatchContext& context, Purpose purpose)
{
    if (purpose == Purpose::Listing)
        return kNever;
    constexpr double kLeastBudgetBytes = 64 << 20;
    constexpr double kMostBudgetBytes = 1 << 30;
    constexpr double kBudgetBytesATick = 2400;
    constexpr double kMostNeighbours = 128;
    const double units = context.unitCount();
    const double pairs = units * (context.match->info.allChecks ? units : std::min(units, kMostNeighbours));
    const double bytesEach = 12 * pairs / kKeyframesPerState + (1300 + 80.0 * context.teamCount()) * units;
    const double budget = std::clamp(kBudgetBytesATick * context.match->end, kLeastBudgetBytes, kMostBudgetBytes);
    return static_cast<Tick>(
        std::clamp(context.match->end * bytesEach / budget, purpose == Purpose::Browsing ? 24.0 : 64.0, kNever / 2.0));
}

/// Without a gunner, damage or a recorded shell, fire control only counts shots, and no rule of it matters.
bool worksGuns(const Match& match)
{
    return std::ranges::any_of(match.inputEvents, [](const InputEvent& event) {
        const auto* fire = event.as<Fire>();
        return event.as<GunnerInput>() != nullptr || event.as<Damage>() != nullptr
            || (fire != nullptr && fire->velocity);
    });
}

} // namespace

/// A run of ticks that the simulation has played. Its storage is reused, which spares each tick its allocations.
struct Execution::Batch {
    static constexpr std::size_t kMostTicks = 128;
    static constexpr std::size_t kMostChecks = 16'384;

    struct Played {
        TickState now;
        TickVerdicts verdicts;
        std::optional<Keyframe> before;
    };

    std::vector<Played> ticks{kMostTicks};
    std::size_t count = 0;

    void play(EngineState& ahead, InputReader& inputs, Tick first, const Execution& run, const Execution* gunsFrom)
    {
        count = 0;
        std::size_t checks = 0;
        for (Tick tick = first; tick <= run.match().end && count < kMostTicks && checks < kMostChecks; ++tick) {
            auto& [now, verdicts, before] = ticks[count++];
            before.reset();
            if (tick % run.m_spacing == 0) {
                const auto simulation = std::make_shared<Simulation>(ahead.simulation);
                if (gunsFrom != nullptr)
                    simulation->takeFireControl(*gunsFrom->keyframeFor(tick)->simulation);
                before = {tick, simulation};
                if (tick / run.m_spacing % kKeyframesPerState == 0)
                    before->schedules = std::make_shared<std::vector<std::any>>(ahead.schedules);
            }
            ahead.simulation.advance(
                inputs.next(), run.m_context, now, gunsFrom != nullptr ? gunsFrom->m_kept->guns.get() : nullptr);
            scheduleTick(ahead.schedules, now, run.m_context, run.m_systems, verdicts);
            checks += std::max(verdicts.checks.size() + verdicts.senses.size(), now.unitStates.size() / 2);
        }
    }

    void prepare(const Execution& run, const RerunCache::Preparer& fromCache)
    {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
            if (fromCache)
                fromCache(ticks[index].now, ticks[index].verdicts);
            else
                prepareTick(ticks[index].now, run.m_context, run.m_systems, ticks[index].verdicts);
        });
    }
};

Execution::Execution(MatchContext context, const RunOptions& options, const Execution* earlier)
    : m_context(std::move(context))
    , m_systems(systemsFor(m_context))
    , m_timeline(m_context)
    , m_inputs(match())
{
    // One that kept no keyframes cannot lend the guns' states.
    const Kept* kept = earlier != nullptr && earlier->m_spacing != kNever
            && (options.onlyGuns || earlier->m_context.world == m_context.world)
        ? earlier->m_kept.get()
        : nullptr;
    const Affects changed = kept != nullptr ? affectedBetween(*kept->rules, rules()) : Affects::Everything;
    RerunCache::Preparer fromCache;
    if (kept != nullptr && !(overlap(changed, Affects::Guns) && worksGuns(match()))) {
        const RerunCache* cache = options.onlyGuns || m_context.doubts().touchPairs() ? nullptr : kept->cache.get();
        const bool serves = cache != nullptr && cache->serves(m_context, changed);
        if (cache != nullptr && !serves)
            fromCache = cache->preparer(m_context, changed);
        m_reuse = serves ? Reuse::Verdicts : fromCache ? Reuse::Rays : Reuse::Guns;
    }
    m_spacing = m_reuse == Reuse::Nothing || options.purpose == Purpose::Listing
        ? keyframeSpacing(m_context, options.purpose)
        : earlier->m_spacing;

    std::optional<tbb::global_control> allowance;
    if (options.threads > tbb::this_task_arena::max_concurrency())
        allowance.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
    tbb::task_arena arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic);
    arena.execute([&] {
        if (m_reuse == Reuse::Verdicts)
            rerun(*earlier, changed, options.progress);
        else
            run(options, m_reuse != Reuse::Nothing ? earlier : nullptr, fromCache);
        m_timeline.finish();
    });
}

void Execution::keep(Keyframe keyframe, const EngineState& state)
{
    keyframe.rest = keyframe.schedules ? std::make_shared<EngineState>(state) : nullptr;
    m_keyframes.push_back(std::move(keyframe));
}

void Execution::rerun(const Execution& earlier, Affects changed, const Progress& progress)
{
    EngineState state;
    m_kept = earlier.m_kept;
    m_kept->cache->replay(m_context, changed, [&](TickState& now, const TickVerdicts& verdicts) {
        if (now.tick % earlier.m_spacing == 0)
            report(progress, static_cast<double>(now.tick) / (match().end + 1));
        if (now.tick % m_spacing == 0)
            keep(*earlier.keyframeFor(now.tick), state);
        m_kept->guns->readEvents(now.tick, now.guns);
        m_timeline.append(now, verdicts, learn(state, now, m_context, m_systems, verdicts), match());
    });
}

/// The three parts of step(), each a batch behind the last. The simulation stays on this thread, and so in its cache.
/// Only prepare, which shares nothing mutable, is split further, so the thread count cannot change a result.
void Execution::run(const RunOptions& options, const Execution* gunsFrom, const RerunCache::Preparer& fromCache)
{
    auto kept = options.purpose >= Purpose::Once ? std::make_shared<Kept>(Kept{m_context.rules}) : nullptr;
    const auto guns = kept && gunsFrom == nullptr ? std::make_shared<GunTrack>() : nullptr;
    if (kept)
        kept->guns = guns ? guns : gunsFrom->m_kept->guns;

    // A cache has only what its own system reads of each tick.
    if (options.purpose >= Purpose::Editing && m_systems.size() == 1 && !m_context.doubts().touchPairs())
        kept->cache = sight().makeCache(m_context);

    EngineState state;
    const auto finish = [&](Batch& batch) {
        for (auto& [now, verdicts, before] : std::span(batch.ticks).first(batch.count)) {
            if (before)
                keep(*before, state);
            m_timeline.append(now, verdicts, finishTick(state, now, m_context, m_systems, verdicts), match());
            if (kept && guns && !guns->add(now.guns))
                kept.reset();
            if (kept && kept->cache && !kept->cache->add(now, verdicts))
                kept->cache.reset();
        }
    };

    EngineState ahead;
    InputReader inputs = m_inputs;
    std::array<Batch, 3> batches;
    tbb::task_group behind;
    for (Tick next = 0; next <= match().end || batches[0].count + batches[1].count > 0;
        next += static_cast<Tick>(batches[0].count)) {
        report(options.progress, static_cast<double>(next) / (match().end + 1));
        std::ranges::rotate(batches, batches.end() - 1);
        behind.run([&] { batches[1].prepare(*this, fromCache); });
        behind.run([&] { finish(batches[2]); });
        batches[0].play(ahead, inputs, next, *this, gunsFrom);
        behind.wait();
    }
    m_kept = std::move(kept);
}

std::vector<Execution::Keyframe>::const_iterator Execution::keyframeFor(Tick tick) const
{
    if (tick < 0 || tick > match().end)
        refuse("tick {} is outside the match, which runs from 0 to {}", tick, match().end);
    return std::ranges::upper_bound(m_keyframes, tick, {}, &Keyframe::tick) - 1;
}

const SightSystem& Execution::sightOf(const UnitStats& observer) const
{
    return **std::ranges::find_if(m_systems, [&](const auto& system) { return system->runsFor(observer); });
}

EngineState Execution::stateAt(Tick tick) const
{
    auto keyframe = keyframeFor(tick);
    while (!keyframe->rest)
        --keyframe;
    EngineState state = *keyframe->rest;
    state.simulation = *keyframe->simulation;
    state.schedules = *keyframe->schedules;
    InputReader inputs = m_inputs.from(keyframe->tick);
    for (Tick played = keyframe->tick; played <= tick; ++played)
        step(state, inputs.next(), m_context, m_systems);
    return state;
}

void Execution::replayFrom(Tick first, Tick last, const GunTrack* keptGuns,
    const std::function<void(const TickState&, const FireControl&)>& visit) const
{
    const Keyframe& keyframe = *keyframeFor(first);
    TickState now;
    now.senseLog = m_timeline.senseLog();
    Simulation simulation = *keyframe.simulation;
    InputReader inputs = m_inputs.from(keyframe.tick);
    for (Tick tick = keyframe.tick; tick <= last; ++tick) {
        simulation.advance(inputs.next(), m_context, now, keptGuns);
        if (tick >= first)
            visit(now, simulation.fireControl());
    }
}

void Execution::sweepGuns(
    Tick first, Tick last, const std::function<void(const TickState&, const FireControl&)>& visit) const
{
    replayFrom(first, last, nullptr, visit);
}

TickState Execution::momentAt(Tick tick) const
{
    TickState moment;
    sweep(tick, tick, [&](const TickState& now) { moment = now; });
    return moment;
}

void Execution::sweep(Tick first, Tick last, const std::function<void(const TickState&)>& visit) const
{
    replayFrom(first, last, m_kept ? m_kept->guns.get() : nullptr,
        [&](const TickState& now, const FireControl&) { visit(now); });
}

Snapshot Execution::snapshotAt(Tick tick) const
{
    Snapshot snapshot;
    sweepGuns(tick, tick, [&](const TickState& now, const FireControl& guns) { snapshot = {now, guns}; });
    return snapshot;
}

} // namespace sightline
