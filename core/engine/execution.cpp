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
    if (purpose <= Purpose::Listing)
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
    struct Played {
        TickState now;
        TickVerdicts verdicts;
        std::optional<Keyframe> before;
        Tick until = 0; ///< Up to here, the ticks that follow are the same but have no verdicts.
    };

    std::vector<Played> ticks;
    std::size_t count = 0;

    void prepare(const MatchContext& context, const Systems& systems, const RerunCache::Preparer& fromCache)
    {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
            if (fromCache)
                fromCache(ticks[index].now, ticks[index].verdicts);
            else
                prepareTick(ticks[index].now, context, systems, ticks[index].verdicts);
        });
    }
};

/// The simulation and the schedules, which run ahead of the verdicts and leap over ticks on which nothing happens.
class Execution::Player {
public:
    Player(const Execution& run, const Execution* gunsFrom)
        : m_run(run)
        , m_gunsFrom(gunsFrom)
        , m_inputs(run.m_inputs)
    {
    }

    Tick next() const { return m_next; }

    void play(Batch& batch)
    {
        constexpr std::size_t kMostChecks = 16'384;
        std::size_t checks = 0;
        for (batch.count = 0;
            m_next <= m_run.match().end && batch.count < batch.ticks.size() && checks < kMostChecks;) {
            auto& [now, verdicts, before, until] = batch.ticks[batch.count++];
            before = m_next % m_run.m_spacing == 0 ? std::optional(keyframe()) : std::nullopt;
            const TickInputs inputs = m_inputs.next();
            m_simulation.advance(
                inputs, m_run.m_context, now, m_gunsFrom != nullptr ? m_gunsFrom->m_kept->guns.get() : nullptr);
            scheduleTick(m_schedules, now, m_run.m_context, m_run.m_systems, verdicts);
            checks += std::max(verdicts.checks.size() + verdicts.senses.size(), now.unitStates.size() / 2);
            if (m_next >= m_steadyUntil) {
                m_kept.reset();
                if (inputs.isEmpty() && m_gunsFrom == nullptr)
                    m_steadyUntil = std::min(m_inputs.nextInput(), m_simulation.steadyUntil(now, m_run.m_context));
            }
            until = m_next = nextToPlay();
            m_inputs.skipTo(m_next);
        }
    }

private:
    Keyframe keyframe()
    {
        if (!m_kept) {
            m_kept = std::make_shared<Simulation>(m_simulation);
            if (m_gunsFrom != nullptr)
                m_kept->takeFireControl(*m_gunsFrom->keyframeFor(m_next)->simulation);
        }
        const bool whole = m_next / m_run.m_spacing % kKeyframesPerState == 0;
        return {m_next, m_kept, whole ? std::make_shared<std::vector<std::any>>(m_schedules) : nullptr};
    }

    Tick nextToPlay() const
    {
        if (m_steadyUntil <= m_next + 1)
            return m_next + 1;
        const Tick toKeyframe = m_run.m_spacing - m_next % m_run.m_spacing;
        Tick next = m_next + std::min({m_steadyUntil - m_next, m_run.match().end + 1 - m_next, toKeyframe});
        for (std::size_t index = 0; index < m_schedules.size(); ++index)
            next = std::min(next, m_run.m_systems[index]->nextDue(m_schedules[index], m_next));
        return std::max(next, m_next + 1);
    }

    const Execution& m_run;
    const Execution* m_gunsFrom;
    InputReader m_inputs;
    Simulation m_simulation;
    std::vector<std::any> m_schedules;
    Tick m_next = 0;
    Tick m_steadyUntil = 0;
    std::shared_ptr<Simulation> m_kept; ///< The latest keyframe's, while it still holds.
};

Execution::Execution(MatchContext context, const RunOptions& options, const Execution* earlier)
    : m_context(std::move(context))
    , m_systems(systemsFor(m_context))
    , m_timeline(m_context, options.purpose != Purpose::Events)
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
        const RerunCache* cache = options.onlyGuns ? nullptr : kept->cache.get();
        const bool serves = cache != nullptr && cache->serves(m_context, changed);
        if (cache != nullptr && !serves)
            fromCache = cache->preparer(m_context, changed);
        m_reuse = serves ? Reuse::Verdicts : fromCache ? Reuse::Rays : Reuse::Guns;
    }
    m_spacing = m_reuse == Reuse::Nothing || options.purpose <= Purpose::Listing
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
    constexpr Tick kMostTicksKept = 1 << 22;
    auto kept = options.purpose >= Purpose::Once && match().end < kMostTicksKept
        ? std::make_shared<Kept>(Kept{m_context.rules})
        : nullptr;
    const auto guns = kept && gunsFrom == nullptr ? std::make_shared<GunTrack>() : nullptr;
    if (kept)
        kept->guns = guns ? guns : gunsFrom->m_kept->guns;

    // A cache has only what its own system reads of each tick.
    if (kept && options.purpose >= Purpose::Editing && m_systems.size() == 1)
        kept->cache = sight().makeCache(m_context);

    // Checks that are put off are decided in order, which repays only while few threads could have shared them.
    constexpr int kFewThreads = 4;
    const int threads = tbb::this_task_arena::max_concurrency();
    const auto sparing
        = options.purpose == Purpose::Events && m_systems.size() == 1 && !fromCache && threads <= kFewThreads
        ? sight().forEventsAlone(m_context)
        : nullptr;
    const Systems systems = sparing ? Systems{sparing} : m_systems;

    EngineState state;
    const auto finish = [&](const TickState& now, TickVerdicts& verdicts) {
        m_timeline.append(now, verdicts, finishTick(state, now, m_context, systems, verdicts), match());
        if (kept && guns && !guns->add(now.guns))
            kept.reset();
        if (kept && kept->cache && !kept->cache->add(now, verdicts))
            kept->cache.reset();
    };
    const auto finishAll = [&](Batch& batch) {
        for (auto& [now, verdicts, before, until] : std::span(batch.ticks).first(batch.count)) {
            if (before)
                keep(*before, state);
            finish(now, verdicts);
            verdicts.clear();
            while (++now.tick < until && (kept || !state.knowledge.isCalm()))
                finish(now, verdicts);
        }
    };

    Player player(*this, gunsFrom);
    std::array<Batch, 3> batches;
    for (Batch& batch : batches)
        batch.ticks.resize(threads == 1 ? 12 : 128); // One thread finds a short batch still in its cache.
    tbb::task_group behind;
    while (player.next() <= match().end || batches[0].count + batches[1].count > 0) {
        report(options.progress, static_cast<double>(player.next()) / (match().end + 1));
        std::ranges::rotate(batches, batches.end() - 1);
        behind.run([&] { batches[1].prepare(m_context, systems, fromCache); });
        behind.run([&] { finishAll(batches[2]); });
        player.play(batches[0]);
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
