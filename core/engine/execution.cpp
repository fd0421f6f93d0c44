#include "core/engine/execution.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

namespace sightline {
namespace {

/// A run of ticks that the course has played. Its storage is reused, which spares each tick its allocations.
struct TickBatch {
    static constexpr std::size_t kMostTicks = 128;
    static constexpr std::size_t kMostChecks = 16'384;

    std::vector<TickState> moments{kMostTicks};
    std::vector<std::shared_ptr<const Simulation>> keyframes{kMostTicks}; ///< The course before some of them.
    std::size_t count = 0;

    void play(Simulation& simulation, InputReader& inputs, const MatchContext& context, Tick first, Tick spacing)
    {
        count = 0;
        std::size_t checks = 0;
        for (Tick tick = first; tick <= context.match->end && count < kMostTicks && checks < kMostChecks; ++tick) {
            keyframes[count] = tick % spacing == 0 ? std::make_shared<Simulation>(simulation) : nullptr;
            TickState& moment = moments[count++];
            simulation.advance(inputs.next(), context, moment);
            checks += std::max(moment.checks.size(), moment.unitStates.size() / 2);
        }
    }

    void decide(const MatchContext& context)
    {
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) { decideChecks(moments[index], context); });
    }
};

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
    const double pairs = !context.usesRays() ? 0 : units * (context.reach < kInfinity ? kMostNeighbours : units);
    const double bytesEach = 12 * pairs + (1300 + 80.0 * context.teams.count()) * units;
    const double budget = std::clamp(kBudgetBytesATick * context.match->end, kLeastBudgetBytes, kMostBudgetBytes);
    return static_cast<Tick>(
        std::clamp(context.match->end * bytesEach / budget, purpose == Purpose::Browsing ? 24.0 : 64.0, kNever / 2.0));
}

const DueCheck* findDue(const std::vector<DueCheck>& checks, UnitIndex observer, UnitIndex target)
{
    const auto found = std::ranges::find_if(
        checks, [&](const DueCheck& due) { return due.observer == observer && due.target == target; });
    return found == checks.end() ? nullptr : &*found;
}

} // namespace

DueCheck Snapshot::pair(UnitIndex observer, UnitIndex target) const
{
    const DueCheck* due = findDue(checks, observer, target);
    return due != nullptr ? *due : DueCheck{observer, target, schedule.turnOf(observer, target)};
}

bool Snapshot::isDue(UnitIndex observer, UnitIndex target) const
{
    return findDue(checks, observer, target) != nullptr;
}

Execution::Execution(MatchContext context, const RunOptions& options, const Execution* earlier)
    : m_context(std::move(context))
    , m_timeline(m_context)
    , m_inputs(match())
{
    if (!m_context.usesRays() && !m_context.grid)
        refuse("the sight model \"{}\" works on the cells of the terrain, and this match has none; add a heightmap "
               "with --map, or use ray spotting",
            nameOf(rules().sight));
    std::optional<tbb::global_control> allowance;
    if (options.threads > tbb::this_task_arena::max_concurrency())
        allowance.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
    tbb::task_arena arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic);
    arena.execute([&] {
        if (earlier != nullptr && earlier->m_cache && earlier->m_cache->serves(m_context))
            rerun(*earlier, options.progress);
        else
            run(options);
        m_timeline.finish();
    });
}

void Execution::keep(Tick tick, std::shared_ptr<const Simulation> simulation, const EngineState& state)
{
    constexpr std::size_t kKeyframesPerState = 8;
    m_keyframes.push_back({tick, std::move(simulation),
        m_keyframes.size() % kKeyframesPerState == 0
            ? std::make_shared<EngineState>(EngineState{{}, state.knowledge, state.watch, state.meters})
            : nullptr});
}

void Execution::rerun(const Execution& earlier, const Progress& progress)
{
    EngineState state;
    m_cache = earlier.m_cache;
    m_cache->replay(m_context, [&](TickState& moment) {
        if (const std::size_t next = m_keyframes.size();
            next < earlier.m_keyframes.size() && earlier.m_keyframes[next].tick == moment.tick) {
            report(progress, static_cast<double>(moment.tick) / (match().end + 1));
            keep(moment.tick, earlier.m_keyframes[next].simulation, state);
        }
        m_timeline.append(moment, learn(state, moment, m_context), match());
    });
}

/// The three parts of step(), each a batch behind the last. The course stays on this thread, and so in its cache. Only
/// the checks, which share nothing mutable, are split further, so the thread count cannot change a result.
void Execution::run(const RunOptions& options)
{
    // Meters and grid sight read every unit on every tick, which a ledger does not keep.
    auto cache = options.purpose >= Purpose::Editing && m_context.usesRays() && !m_context.hasMinds
        ? std::make_shared<CheckCache>(m_context)
        : nullptr;
    EngineState state;
    const auto merge = [&](const TickBatch& batch) {
        for (std::size_t index = 0; index < batch.count; ++index) {
            const TickState& moment = batch.moments[index];
            if (batch.keyframes[index])
                keep(moment.tick, batch.keyframes[index], state);
            if (cache && !cache->add(moment))
                cache.reset();
            m_timeline.append(moment, learn(state, moment, m_context), match());
        }
    };
    const Tick spacing = keyframeSpacing(m_context, options.purpose);
    Simulation simulation;
    InputReader inputs = m_inputs;
    std::array<TickBatch, 3> batches;
    tbb::task_group behind;
    for (Tick next = 0; next <= match().end || batches[0].count + batches[1].count > 0;
        next += static_cast<Tick>(batches[0].count)) {
        report(options.progress, static_cast<double>(next) / (match().end + 1));
        std::ranges::rotate(batches, batches.end() - 1);
        behind.run([&] { batches[1].decide(m_context); });
        behind.run([&] { merge(batches[2]); });
        batches[0].play(simulation, inputs, m_context, next, spacing);
        behind.wait();
    }
    m_cache = std::move(cache);
}

std::vector<Execution::Keyframe>::const_iterator Execution::keyframeFor(Tick tick) const
{
    if (tick < 0 || tick > match().end)
        refuse("tick {} is outside the match, which runs from 0 to {}", tick, match().end);
    return std::ranges::upper_bound(m_keyframes, tick, {}, &Keyframe::tick) - 1;
}

EngineState Execution::stateAt(Tick tick) const
{
    auto keyframe = keyframeFor(tick);
    while (!keyframe->rest)
        --keyframe;
    EngineState state = *keyframe->rest;
    state.simulation = *keyframe->simulation;
    InputReader inputs = m_inputs.from(keyframe->tick);
    for (Tick played = keyframe->tick; played <= tick; ++played)
        step(state, inputs.next(), m_context);
    return state;
}

void Execution::sweep(
    Tick first, Tick last, const std::function<void(const TickState&, const Simulation&)>& visit) const
{
    const Keyframe& keyframe = *keyframeFor(first);
    TickState moment;
    Simulation simulation = *keyframe.simulation;
    InputReader inputs = m_inputs.from(keyframe.tick);
    for (Tick tick = keyframe.tick; tick <= last; ++tick) {
        simulation.advance(inputs.next(), m_context, moment);
        if (tick >= first)
            visit(moment, simulation);
    }
}

Snapshot Execution::snapshotAt(Tick tick) const
{
    Snapshot snapshot;
    sweep(tick, tick, [&](const TickState& moment, const Simulation& simulation) {
        snapshot = {moment, simulation.schedule(), simulation.fireControl()};
    });
    return snapshot;
}

} // namespace sightline
