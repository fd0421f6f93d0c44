#include "core/systems/senses/sense_rays.h"
#include <numeric>

namespace sightline {

namespace {

/// The length that any of the spans covers.
double depthOf(std::vector<Span>& spans, const Segment& ray)
{
    std::ranges::sort(spans, {}, [](const Span& span) { return std::pair(span.enter, span.exit); });
    double share = 0;
    double reached = 0;
    for (const Span& span : spans) {
        share += std::max(0.0, span.exit - std::max(span.enter, reached));
        reached = std::max(reached, span.exit);
    }
    return spans.empty() ? 0 : share * length(ray.step());
}

/// From the least up, so that the order in which volumes were found cannot change a bit.
double orderedSum(const SightLine& line)
{
    if (line.foliage.size() <= 2)
        return line.foliageSum;
    thread_local std::vector<double> values;
    values.clear();
    for (const Cover& cover : line.foliage)
        values.push_back(cover.counted() ? cover.value : 0);
    std::ranges::sort(values);
    return std::accumulate(values.begin(), values.end(), 0.0);
}

class SenseCaster {
public:
    SenseCaster(const CompiledSense& sense, const Pairing& pair)
        : m_sense(sense)
        , m_pair(pair)
        , m_around(pair.surroundings)
        , m_sighting{pair.observer.position(), pair.target.position(), pair.target.state.firedRecently()}
        , m_query(m_around.query({}))
    {
        m_query.withoutTerrain = sense.ignores.terrain;
        m_query.withoutSolids = sense.ignores.solids;
        m_query.ignoredTags = sense.ignores.tags.empty() ? nullptr : &sense.ignores.tags;
        m_tagsInDoubt = m_query.ignoredTags != nullptr && !pair.context.doubts().onFormulas().empty();
        m_result.certain.cast = m_result.possible.cast = m_result.butForSmoke.cast
            = static_cast<double>(spotters().size() * points().size());
        if (sense.unitsBlock)
            findBodies();
    }

    SenseRays forVerdict(Evaluation& values)
    {
        m_values = &values;
        const std::size_t eyesEach = points().size() <= wide::kWidth ? wide::kMostStarts : 1;
        for (std::size_t spotter = 0; spotter < spotters().size() && !m_settled; spotter += eyesEach) {
            for (std::size_t point = 0; point < points().size() && !m_settled; point += wide::kWidth)
                cast({spotter, std::min(eyesEach, spotters().size() - spotter), point});
        }
        return m_result;
    }

    SenseRays every(RayTable& table)
    {
        std::vector<ExplainedRay> rays;
        for (std::size_t spotter = 0; spotter < spotters().size(); ++spotter) {
            for (std::size_t point = 0; point < points().size(); ++point) {
                traceAlone(spotter, point, Detail::Full);
                rays.push_back({spotter, point, m_scratch.line, bonusFor(m_scratch.line.foliageSum)});
            }
        }
        table = RayTable::of(m_pair, std::move(rays));
        table.pickClearest();
        return m_result;
    }

private:
    struct Scratch {
        Meetings meetings;
        Trace trace;
        SightLine line;
        std::vector<Span> spans;
    };

    static Scratch& scratch()
    {
        thread_local Scratch own;
        return own;
    }

    const std::vector<BodyPoint>& spotters() const { return m_pair.observer.stats.body.spotters; }
    const std::vector<BodyPoint>& points() const { return m_pair.target.stats.body.checkPoints; }
    bool uses(Builtin name) const { return (m_sense.uses & usesOf(name)) != 0; }
    bool countsRays() const { return (m_sense.uses & kCountsRays) != 0; }
    bool ignores(const Smoke& smoke) const { return m_sense.ignores.smoke || m_sense.ignores.anyOf(smoke.tags); }
    bool ignoresFoliage(std::uint32_t index) const
    {
        return m_sense.ignores.foliage || m_sense.ignores.anyOf(m_around.map.foliage[index].tags);
    }

    double bonusFor(double foliageSum) const
    {
        return bonusOf(foliageSum, m_pair.observer.loadout(), m_pair.target.loadout(), m_around.rules.foliage);
    }

    bool hasTagsInDoubt(std::string_view id) const
    {
        return m_tagsInDoubt
            && m_pair.context.doubts().onFormula(Doubted::Tagging, kNoUnit, m_around.tick, m_around.tick, id)
            != nullptr;
    }

    /// The living units that stand near enough to the line between the two.
    void findBodies()
    {
        const Segment line{m_pair.observer.position(), m_pair.target.position()};
        const double reach = std::max(m_pair.observer.stats.body.pointReach, m_pair.target.stats.body.pointReach);
        const double squared = std::max(kTolerance, dot(line.step(), line.step()));
        for (UnitIndex unit = 0; unit < m_pair.now.unitStates.size(); ++unit) {
            const Actor other = m_pair.now.actor(m_pair.context, unit);
            const Dims& dims = other.stats.body.dims;
            const Vec3 nearest
                = line.at(std::clamp(dot(other.position() - line.from, line.step()) / squared, 0.0, 1.0));
            if (unit == m_pair.observerIndex || unit == m_pair.targetIndex || !other.state.canBeChecked()
                || distance(nearest, other.position()) > reach + other.stats.body.armourReach
                || dims.width * dims.length * dims.height <= 0 || m_sense.ignores.anyOf(other.stats.record->tags)
                || m_around.without == other.stats.record->id)
                continue;
            const Basis hull = basisOf(other.state.pose.hull);
            m_bodies.emplace_back(unit,
                Volume(Box::turned(
                    other.position() + hull.up * (dims.height / 2), {dims.width, dims.length, dims.height}, hull)));
        }
    }

    void count(const RayFigures& ray, bool doubt, bool smoke)
    {
        // Where nothing that the sense heeds is on any map, it needs none.
        doubt = doubt && !(m_sense.ignores.terrain && m_sense.ignores.solids && m_sense.ignores.foliage);
        if (!doubt)
            m_result.butForSmoke.add(ray);
        if (!smoke)
            m_result.possible.add(ray);
        if (doubt || smoke)
            return;
        const bool clearest = m_result.certain.open == 0 || ray.cover < m_result.certain.cover;
        m_result.certain.add(ray);
        const RayFigures& best = m_result.certain;
        m_settled = !countsRays() && (!uses(Builtin::Cover) || best.cover <= bonusFor(0))
            && (!uses(Builtin::SmokeDepth) || best.smokeDepth == 0)
            && (!uses(Builtin::FoliageDepth) || best.foliageDepth == 0);
        if (!m_settled && clearest && m_sense.turnsOnCover && m_values != nullptr)
            m_settled = verdictWith(best.cover) == verdictWith(bonusFor(0));
    }

    double verdictWith(double cover)
    {
        m_values->setRays({m_result.certain.cast, 1, cover});
        return (*m_values)(m_sense.detects->root);
    }

    void traceAlone(std::size_t spotter, std::size_t point, Detail detail)
    {
        if (!m_placed)
            m_placed.emplace(PlacedBody(m_pair.observer.stats.body, m_pair.observer.state.pose),
                PlacedBody(m_pair.target.stats.body, m_pair.target.state.pose));
        Trace& trace = m_scratch.trace;
        SightLine& line = m_scratch.line;
        std::vector<Span>& spans = m_scratch.spans;
        RayQuery query = m_query;
        line.ray = query.ray = {m_placed->first.at(spotters()[spotter]), m_placed->second.at(points()[point])};
        query.stopAtAnyBlocker = detail == Detail::Verdict && !m_tagsInDoubt;
        m_around.world.trace(query, trace);
        if (trace.blocker && trace.blocker->kind == ObstacleKind::Solid
            && hasTagsInDoubt(m_around.map.solids[trace.blocker->index].id))
            trace.doubt = std::exchange(trace.blocker, std::nullopt);
        for (const auto& [unit, body] : m_bodies) {
            if (const auto span = body.crossing(line.ray))
                keepNearer(trace.blocker, {ObstacleKind::Unit, unit, span->enter, &m_pair.context.match->units[unit]});
        }
        if (trace.blocker && detail == Detail::Verdict)
            return;

        RayFigures figures;
        spans.clear();
        for (const FoliageCrossing& crossing : trace.foliage) {
            spans.push_back(crossing.span);
            if (hasTagsInDoubt(m_around.map.foliage[crossing.index].id))
                keepNearer(trace.doubt, {ObstacleKind::DoubtedMap, 0, crossing.span.enter});
        }
        figures.foliageDepth = depthOf(spans, line.ray);
        std::erase_if(trace.foliage, [&](const FoliageCrossing& crossing) { return ignoresFoliage(crossing.index); });
        judgeFoliage(trace, m_sighting, m_around, line);
        figures.cover = bonusFor(line.foliageSum = orderedSum(line));
        spans.clear();
        m_around.smoke.forEachOn(line.ray, [&](std::uint32_t index, const Span& span) {
            if (ignores(m_around.smoke[index]))
                spans.push_back(span);
            else
                keepNearer(hasTagsInDoubt("smoke") ? line.doubt : line.smoke, {ObstacleKind::Smoke, index, span.enter});
        });
        figures.smokeDepth = depthOf(spans, line.ray);
        if (!line.blocker)
            count(figures, line.doubt.has_value(), line.smoke.has_value());
    }

    /// Adds to `unsure` the rays that only an exact trace can measure. Returns those that smoke surely blocks.
    RayMask meetTheRest(const Bundle& bundle, RayMask& unsure)
    {
        m_around.world.meetFoliage(bundle, m_query, m_scratch.meetings);
        unsure |= m_scratch.meetings.unsure;
        for (const auto& [index, rays] : m_scratch.meetings.foliage)
            unsure |= uses(Builtin::FoliageDepth) ? rays : 0;
        for (const auto& body : m_bodies)
            unsure |= body.second.crossedBy(bundle).maybe;
        RayMask smoked = 0;
        m_around.smoke.forEachNear(bundle.corridor, [&](std::uint32_t index) {
            const Crossings crossings = crossingsOf(m_around.smoke[index], bundle);
            if (ignores(m_around.smoke[index])) {
                unsure |= uses(Builtin::SmokeDepth) ? crossings.maybe : 0;
            } else {
                smoked |= crossings.surely;
                unsure |= crossings.maybe & ~crossings.surely;
            }
        });
        return smoked;
    }

    /// Of a ray whose foliage the bundle has made sure of; NaN where their order matters.
    double coverOn(std::size_t ray)
    {
        // Neighbouring rays mostly cross the same plants.
        if (m_coverOf != 0 && std::ranges::all_of(m_scratch.meetings.foliage, [&](const auto& met) {
                return ((met.rays >> ray & 1) != 0) == ((met.rays & m_coverOf) != 0);
            }))
            return m_cover;
        m_coverOf = RayMask{1} << ray;
        return m_cover = workOutCoverOn(ray);
    }

    double workOutCoverOn(std::size_t ray)
    {
        Trace& trace = m_scratch.trace;
        trace.blocker = trace.doubt = std::nullopt;
        trace.foliage.clear();
        for (const auto& [index, rays] : m_scratch.meetings.foliage) {
            if ((rays >> ray & 1) != 0 && !ignoresFoliage(index))
                trace.foliage.push_back({index, {}});
        }
        if (std::ssize(trace.foliage) > m_around.rules.foliage.maxObjects)
            return std::nan("");
        if (trace.foliage.empty() || !uses(Builtin::Cover))
            return bonusFor(0);
        judgeFoliage(trace, m_sighting, m_around, m_scratch.line);
        return bonusFor(orderedSum(m_scratch.line));
    }

    void cast(const BundlePart& part)
    {
        const Bundle bundle = bundleBetween(m_pair.observer.stats.body, m_pair.observer.state.pose,
            m_pair.target.stats.body, m_pair.target.state.pose, part);
        const auto alone = [&](std::size_t ray) {
            traceAlone(part.firstSpotter + Bundle::startOf(ray), part.firstPoint + Bundle::endOf(ray), Detail::Verdict);
        };
        if (m_query.needsExactRays() || m_tagsInDoubt) {
            for (RayMask left = bundle.all; left != 0 && !m_settled; left &= left - 1)
                alone(firstRayOf(left));
            return;
        }
        m_coverOf = 0;
        Meetings& meetings = m_scratch.meetings;
        m_around.world.meetSolids(bundle, m_query, meetings);
        std::optional<RayMask> smoked;
        RayMask unsure = 0;
        const bool onlyCoverTells = !countsRays() && !uses(Builtin::SmokeDepth) && !uses(Builtin::FoliageDepth);
        for (RayMask left = bundle.all; (left &= ~meetings.blocked) != 0 && !m_settled;) {
            const std::size_t ray = firstRayOf(left);
            left &= left - 1;
            const auto isSure = [&] { return (unsure >> ray & 1) == 0; };
            double cover = smoked && isSure() ? coverOn(ray) : std::nan("");
            if (onlyCoverTells && m_result.certain.open > 0 && cover >= m_result.certain.cover)
                continue;
            const RayPassage passage = m_around.world.follow(bundle, ray, m_query, meetings.blocked);
            if (passage.verdict == Passing::Blocked)
                continue;
            if (!smoked) {
                smoked = meetTheRest(bundle, unsure);
                cover = isSure() ? coverOn(ray) : std::nan("");
            }
            if (std::isnan(cover) || passage.verdict != Passing::Clear)
                alone(ray);
            else
                count({.cover = cover}, passage.overUnknown || (meetings.doubted >> ray & 1) != 0,
                    (*smoked >> ray & 1) != 0);
        }
    }

    const CompiledSense& m_sense;
    const Pairing& m_pair;
    const Surroundings& m_around;
    Sighting m_sighting;
    RayQuery m_query;
    Scratch& m_scratch = scratch();
    std::vector<std::pair<UnitIndex, Volume>> m_bodies;
    std::optional<std::pair<PlacedBody, PlacedBody>> m_placed;
    Evaluation* m_values = nullptr;
    RayMask m_coverOf = 0; ///< The ray of this bundle whose cover was last worked out.
    double m_cover = 0;
    bool m_tagsInDoubt = false;
    bool m_settled = false; ///< No further ray could change a figure that is asked for.
    SenseRays m_result;
};

} // namespace

SenseRays castForVerdict(const CompiledSense& sense, Evaluation& values)
{
    return SenseCaster(sense, values.pair()).forVerdict(values);
}

SenseRays castEveryRay(const CompiledSense& sense, const Pairing& pair, RayTable& table)
{
    return SenseCaster(sense, pair).every(table);
}

} // namespace sightline
