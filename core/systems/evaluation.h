#pragma once

#include "core/foundation/limits.h"
#include "core/systems/pairing.h"
#include "core/world/knowledge/sense_log.h"

namespace sightline {

/// Where a unit's eyes and middle are, and where it looks. Working that out costs more than most formulas.
struct Bearing {
    Vec3 eyes;
    Vec3 middle;
    Vec3 gaze;
    std::optional<double> light = {};
};

/// What a sense's rays found.
struct RayFigures {
    double cast = 0;
    double open = 0;
    double cover = 0; ///< These three are the least of any open ray.
    double smokeDepth = 0;
    double foliageDepth = 0;

    void add(const RayFigures& ray)
    {
        const bool first = open++ == 0;
        cover = first ? ray.cover : std::min(cover, ray.cover);
        smokeDepth = first ? ray.smokeDepth : std::min(smokeDepth, ray.smokeDepth);
        foliageDepth = first ? ray.foliageDepth : std::min(foliageDepth, ray.foliageDepth);
    }
};

/// Works out formulas for one pair. A term is worked out once, and only if it is needed.
class Evaluation {
public:
    /// `bearings` are kept from pair to pair, by unit; they serve only pairs that stand as the tick has them.
    explicit Evaluation(
        const Pairing& pair, std::span<const Expression> terms = {}, std::span<std::optional<Bearing>> bearings = {})
        : m_pair(pair)
        , m_terms(terms)
        , m_bearings(bearings)
        , m_hasDoubts(!pair.context.doubts().onFormulas().empty())
    {
    }

    void remember(const SenseMemory& memory)
    {
        m_memory = memory;
        m_known = 0;
    }

    void setRays(const RayFigures& rays)
    {
        m_rays = rays;
        for (std::size_t term = 0; term < m_terms.size(); ++term)
            m_known &= (m_terms[term].root.uses & kUsesRays) != 0 ? ~(std::uint64_t{1} << term) : m_known;
    }

    /// NaN where it is unknown.
    double operator()(const FormulaNode& node)
    {
        if (node.kind == FormulaNode::Kind::Constant)
            return node.value;
        if (node.kind == FormulaNode::Kind::Term && (m_known >> node.index & 1) != 0)
            return m_values[node.index];
        return node.is(Builtin::Distance) ? m_distance : workOut(node);
    }

    const Pairing& pair() const { return m_pair; }
    const Expression& term(const FormulaNode& node) const { return m_terms[node.index]; }
    UnitIndex unitOf(Party party) const;

    /// The doubt that leaves this name open, if one does.
    const Doubt* doubtOn(const FormulaNode& leaf) const;

private:
    const Actor& actorOf(Party party) const { return party == Party::Observer ? m_pair.observer : m_pair.target; }
    double workOut(const FormulaNode& node);
    Bearing& bearingOf(Party party);
    Tick lastCheck() const;
    double ofPair(Builtin name);
    double ofUnit(Builtin name, Party party) const;
    double has(const FormulaNode& node) const;
    double isInRange(const FormulaNode& node) const;
    double call(const FormulaNode& node);
    double curve(const std::vector<FormulaNode>& operands);

    const Pairing& m_pair;
    std::span<const Expression> m_terms;
    std::span<std::optional<Bearing>> m_bearings;
    bool m_hasDoubts;
    double m_distance = m_pair.distance();
    std::array<std::optional<Bearing>, 2> m_own;
    SenseMemory m_memory;
    std::optional<RayFigures> m_rays;
    std::uint64_t m_known = 0; ///< A bit for each term.
    std::array<double, limits::kStudioEntries> m_values;
};

/// Of a flag.
inline Outcome outcomeOfFlag(double flag)
{
    return std::isnan(flag) ? Outcome::Unknown : flag != 0 ? Outcome::Passed : Outcome::Failed;
}

} // namespace sightline
