#include "core/world/state/doubt_index.h"

#include "core/data/import/oddities.h"

namespace sightline {
namespace {

double distanceTo(const Segment& line, const Vec3& point)
{
    const double squared = dot(line.step(), line.step());
    return distance(
        point, line.at(squared > 0 ? std::clamp(dot(point - line.from, line.step()) / squared, 0.0, 1.0) : 0));
}

} // namespace

DoubtIndex::DoubtIndex(const Match& match, const Rules& rules)
    : m_doubts(doubtsUnder(match, rules))
    , m_oneSided(match.isOneSided())
    , m_hasHoles(m_oneSided || std::ranges::count(m_doubts, "gap", &Doubt::kind) > 0)
{
    if (std::ranges::any_of(match.map.foliage, &Foliage::approximate)) {
        m_approximate = {"approximate", "the map has only a box round each real plant on the way",
            "use a map with the plants' true shapes", {{Doubted::Foliage}}};
        m_ofAll.push_back({&m_approximate, m_approximate.touches.data()});
        m_touchPairs = true;
    }
    for (const Doubt& doubt : m_doubts) {
        for (const Touch& touch : doubt.touches) {
            if (touch.value >= Doubted::Variables || touch.value == Doubted::Figures)
                m_ofFormulas.push_back({&doubt, &touch});
            if (touch.value == Doubted::Unit || touch.value == Doubted::Team) {
                (touch.value == Doubted::Unit ? m_wholeUnits : m_teams).push_back({&doubt, &touch});
            } else if (touch.value < Doubted::Team) {
                m_touchPairs = true;
                m_ofUnit.resize(match.units.size());
                (touch.unit == kNoUnit ? m_ofAll : m_ofUnit[touch.unit]).push_back({&doubt, &touch});
            }
        }
    }
}

const Doubt* DoubtIndex::on(Doubted value, UnitIndex unit, Tick first, Tick last) const
{
    const auto isIt
        = [&](const Touch& touch) { return touch.value == value && touch.isFor(unit) && touch.overlaps(first, last); };
    const auto found
        = std::ranges::find_if(m_doubts, [&](const Doubt& doubt) { return std::ranges::any_of(doubt.touches, isIt); });
    return found == m_doubts.end() ? nullptr : &*found;
}

bool passesNear(const Segment& line, double reach, const Touch& touch)
{
    if (touch.place.empty())
        return true;
    // The distance from a point that slides along one line to the other has a single dip.
    const Segment place{touch.place.front(), touch.place.back()};
    Span span;
    for (int narrowing = 0; narrowing < 24 && touch.place.size() > 1; ++narrowing) {
        const double third = (span.exit - span.enter) / 3;
        if (distanceTo(line, place.at(span.enter + third)) < distanceTo(line, place.at(span.exit - third)))
            span.exit -= third;
        else
            span.enter += third;
    }
    return distanceTo(line, place.at(span.enter)) <= reach + touch.radius.value_or(0);
}

} // namespace sightline
