#include "core/engine/execution.h"

#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

namespace sightline {
namespace {

/// A stretch of ticks on its way through the pipeline.
struct TickBlock {
    std::optional<Course> keyframe; ///< The course before its first tick.
    std::vector<Moment> moments;
};

constexpr std::size_t kTicksPerBlock = 64;
constexpr std::size_t kChecksPerBlock = 8192;

/// As often as blocks begin, unless the match is so large that the keyframes would outgrow their budget.
Tick keyframeSpacing(const Stage& stage)
{
    constexpr double kBudgetBytes = 64 << 20;
    const double units = stage.unitCount();
    const double bytesEach = (stage.usesRays() ? 9 * units * units : 0) + (1300 + 80.0 * stage.teams.count()) * units;
    return static_cast<Tick>(
        std::clamp<double>(stage.match->end * bytesEach / kBudgetBytes, kTicksPerBlock, kNever / 2.0));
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

Execution::Execution(Stage stage, const RunOptions& options)
    : m_stage(std::move(stage))
    , m_timeline(m_stage)
{
    if (!m_stage.usesRays() && !m_stage.grid)
        refuse("the sight model \"{}\" works on the cells of the terrain, and this match has none; add a heightmap "
               "with --map, or use ray spotting",
            nameOf(rules().sight));
    std::optional<tbb::global_control> allowance;
    if (options.threads > tbb::this_task_arena::max_concurrency())
        allowance.emplace(tbb::global_control::max_allowed_parallelism, options.threads);
    tbb::task_arena arena(options.threads > 0 ? options.threads : tbb::task_arena::automatic);
    arena.execute([&] { run(options); });
}

/// The three parts of step() as a pipeline. Only the checks, which read and share nothing mutable, run side by side;
/// the parts before and after them see the ticks in order, so the thread count cannot change a result.
void Execution::run(const RunOptions& options)
{
    using Block = std::shared_ptr<TickBlock>;
    const Tick end = match().end;
    const Tick spacing = keyframeSpacing(m_stage);
    InputReader inputs(match(), 0);
    State state;
    Tick next = 0;
    Tick nextKeyframe = 0;

    const auto plan = [&](tbb::flow_control& flow) {
        auto block = std::make_shared<TickBlock>();
        if (next > end) {
            flow.stop();
            return block;
        }
        if (next >= nextKeyframe) {
            block->keyframe = state.course;
            nextKeyframe = next + spacing;
        }
        for (std::size_t checks = 0; next <= end && block->moments.size() < kTicksPerBlock && checks < kChecksPerBlock;
            ++next) {
            block->moments.push_back(state.course.advance(inputs.next(), m_stage));
            checks += std::max(block->moments.back().checks.size(), block->moments.back().conditions.size() / 2);
        }
        return block;
    };
    const auto cast = [&](Block block) {
        for (Moment& moment : block->moments)
            decideChecks(moment, m_stage);
        return block;
    };
    const auto merge = [&](const Block& block) {
        const Tick first = block->moments.front().tick;
        report(options.progress, static_cast<double>(first) / (end + 1));
        if (block->keyframe)
            m_keyframes.push_back({first, {std::move(*block->keyframe), state.knowledge, state.watch, state.meters}});
        for (Moment& moment : block->moments)
            m_timeline.append(learn(state, std::move(moment), m_stage), match());
    };
    tbb::parallel_pipeline(std::size_t{4} * tbb::this_task_arena::max_concurrency(),
        tbb::make_filter<void, Block>(tbb::filter_mode::serial_in_order, plan)
            & tbb::make_filter<Block, Block>(tbb::filter_mode::parallel, cast)
            & tbb::make_filter<Block, void>(tbb::filter_mode::serial_in_order, merge));
}

const Execution::Keyframe& Execution::keyframeFor(Tick tick) const
{
    if (tick < 0 || tick > match().end)
        refuse("tick {} is outside the match, which runs from 0 to {}", tick, match().end);
    return *(std::ranges::upper_bound(m_keyframes, tick, {}, &Keyframe::tick) - 1);
}

State Execution::stateAt(Tick tick) const
{
    const Keyframe& keyframe = keyframeFor(tick);
    State state = keyframe.state;
    InputReader inputs(match(), keyframe.tick);
    for (Tick played = keyframe.tick; played <= tick; ++played)
        step(state, inputs.next(), m_stage);
    return state;
}

void Execution::sweep(Tick first, Tick last, const std::function<void(const Moment&, const Course&)>& visit) const
{
    const Keyframe& keyframe = keyframeFor(first);
    Course course = keyframe.state.course;
    InputReader inputs(match(), keyframe.tick);
    for (Tick tick = keyframe.tick; tick <= last; ++tick) {
        const Moment moment = course.advance(inputs.next(), m_stage);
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
