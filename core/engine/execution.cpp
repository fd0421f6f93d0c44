#include "core/engine/execution.h"

#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace sightline {
namespace {

/// A stretch of ticks on its way through the pipeline.
struct TickBlock {
    std::shared_ptr<const Course> keyframe; ///< The course before its first tick.
    std::vector<Moment> storage; ///< It outlasts the block, which spares each tick its allocations.
    std::span<Moment> moments;
};

constexpr std::size_t kTicksPerBlock = 64;
constexpr std::size_t kTicksPerBlockForSeeking = 24;
constexpr std::size_t kChecksPerBlock = 8192;

/// As often as blocks begin, unless keyframes would outgrow their budget, which is larger for a longer match.
Tick keyframeSpacing(const Stage& stage, std::size_t blockTicks)
{
    constexpr double kLeastBudgetBytes = 64 << 20;
    constexpr double kMostBudgetBytes = 1 << 30;
    constexpr double kBudgetBytesATick = 2400;
    constexpr double kMostNeighbours = 128;
    const double units = stage.unitCount();
    const double pairs = !stage.usesRays() ? 0 : units * (stage.reach < kInfinity ? kMostNeighbours : units);
    const double bytesEach = 12 * pairs + (1300 + 80.0 * stage.teams.count()) * units;
    const double budget = std::clamp(kBudgetBytesATick * stage.match->end, kLeastBudgetBytes, kMostBudgetBytes);
    return static_cast<Tick>(
        std::clamp<double>(stage.match->end * bytesEach / budget, static_cast<double>(blockTicks), kNever / 2.0));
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

Execution::Execution(Stage stage, const RunOptions& options, const Execution* earlier)
    : m_stage(std::move(stage))
    , m_timeline(m_stage)
    , m_inputs(match())
{
    if (!m_stage.usesRays() && !m_stage.grid)
        refuse("the sight model \"{}\" works on the cells of the terrain, and this match has none; add a heightmap "
               "with --map, or use ray spotting",
            nameOf(rules().sight));
    std::optional<tbb::global_control> allowance;
    if (options.threads > tbb::this_task_arena::max_concurrency())
        allowance.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
    tbb::task_arena arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic);
    arena.execute([&] {
        if (earlier != nullptr && earlier->m_ledger && earlier->m_ledger->serves(m_stage))
            rerun(*earlier, options.progress);
        else
            run(options);
        m_timeline.finish();
    });
}

void Execution::keep(Tick tick, std::shared_ptr<const Course> course, const State& state)
{
    constexpr std::size_t kKeyframesPerState = 8;
    m_keyframes.push_back({tick, std::move(course),
        m_keyframes.size() % kKeyframesPerState == 0
            ? std::make_shared<State>(State{{}, state.knowledge, state.watch, state.meters})
            : nullptr});
}

void Execution::rerun(const Execution& earlier, const Progress& progress)
{
    State state;
    m_ledger = earlier.m_ledger;
    m_ledger->replay(m_stage, [&](Moment& moment) {
        if (const std::size_t next = m_keyframes.size();
            next < earlier.m_keyframes.size() && earlier.m_keyframes[next].tick == moment.tick) {
            report(progress, static_cast<double>(moment.tick) / (match().end + 1));
            keep(moment.tick, earlier.m_keyframes[next].course, state);
        }
        m_timeline.append(moment, learn(state, moment, m_stage), match());
    });
}

/// The three parts of step() as a pipeline. Only the checks, which read and share nothing mutable, run side by side;
/// the parts before and after them see the ticks in order, so the thread count cannot change a result.
void Execution::run(const RunOptions& options)
{
    // A cancelled pipeline drops what is on its way without destroying it, so it only borrows the blocks.
    using Block = TickBlock*;
    std::vector<TickBlock> blocks(std::size_t{4} * tbb::this_task_arena::max_concurrency() - 3);
    std::size_t begun = 0;
    const Tick end = match().end;
    const std::size_t blockTicks = options.purpose == Purpose::Browsing ? kTicksPerBlockForSeeking : kTicksPerBlock;
    const Tick spacing = options.purpose == Purpose::Listing ? end + 1 : keyframeSpacing(m_stage, blockTicks);
    InputReader inputs = m_inputs;
    // Meters and grid sight read every unit on every tick, which a ledger does not keep.
    auto ledger = options.purpose >= Purpose::Editing && m_stage.usesRays() && !m_stage.hasMinds
        ? std::make_shared<Ledger>(m_stage)
        : nullptr;
    State state;
    Tick next = 0;
    Tick nextKeyframe = 0;

    const auto plan = [&](tbb::flow_control& flow) {
        TickBlock* block = &blocks[begun++ % blocks.size()];
        if (next > end) {
            flow.stop();
            return block;
        }
        if (next >= nextKeyframe) {
            block->keyframe = std::make_shared<Course>(state.course);
            nextKeyframe = next + spacing;
        }
        block->storage.resize(blockTicks);
        std::size_t count = 0;
        for (std::size_t checks = 0; next <= end && count < blockTicks && checks < kChecksPerBlock; ++next) {
            Moment& moment = block->storage[count++];
            state.course.advance(inputs.next(), m_stage, moment);
            checks += std::max(moment.checks.size(), moment.conditions.size() / 2);
        }
        block->moments = std::span(block->storage).first(count);
        return block;
    };
    const auto cast = [&](Block block) {
        for (Moment& moment : block->moments)
            decideChecks(moment, m_stage);
        return block;
    };
    const auto merge = [&](Block block) {
        const Tick first = block->moments.front().tick;
        report(options.progress, static_cast<double>(first) / (end + 1));
        if (block->keyframe)
            keep(first, std::exchange(block->keyframe, nullptr), state);
        for (Moment& moment : block->moments) {
            if (ledger && !ledger->add(moment))
                ledger.reset();
            m_timeline.append(moment, learn(state, moment, m_stage), match());
        }
    };
    tbb::parallel_pipeline(blocks.size(),
        tbb::make_filter<void, Block>(tbb::filter_mode::serial_in_order, plan)
            & tbb::make_filter<Block, Block>(tbb::filter_mode::parallel, cast)
            & tbb::make_filter<Block, void>(tbb::filter_mode::serial_in_order, merge));
    m_ledger = std::move(ledger);
}

std::vector<Execution::Keyframe>::const_iterator Execution::keyframeFor(Tick tick) const
{
    if (tick < 0 || tick > match().end)
        refuse("tick {} is outside the match, which runs from 0 to {}", tick, match().end);
    return std::ranges::upper_bound(m_keyframes, tick, {}, &Keyframe::tick) - 1;
}

State Execution::stateAt(Tick tick) const
{
    auto keyframe = keyframeFor(tick);
    while (!keyframe->rest)
        --keyframe;
    State state = *keyframe->rest;
    state.course = *keyframe->course;
    InputReader inputs = m_inputs.from(keyframe->tick);
    for (Tick played = keyframe->tick; played <= tick; ++played)
        step(state, inputs.next(), m_stage);
    return state;
}

void Execution::sweep(Tick first, Tick last, const std::function<void(const Moment&, const Course&)>& visit) const
{
    const Keyframe& keyframe = *keyframeFor(first);
    Moment moment;
    Course course = *keyframe.course;
    InputReader inputs = m_inputs.from(keyframe.tick);
    for (Tick tick = keyframe.tick; tick <= last; ++tick) {
        course.advance(inputs.next(), m_stage, moment);
        if (tick >= first)
            visit(moment, course);
    }
}

Snapshot Execution::snapshotAt(Tick tick) const
{
    Snapshot snapshot;
    sweep(tick, tick, [&](const Moment& moment, const Course& course) {
        snapshot = {moment, course.schedule(), course.fireControl()};
    });
    return snapshot;
}

} // namespace sightline
