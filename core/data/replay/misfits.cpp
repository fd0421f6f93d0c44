#include "core/data/replay/misfits.h"

#include "core/data/replay/misspellings.h"

namespace sightline {

namespace {

Doubt misfitDoubt(const std::string& what, const std::string& why)
{
    return storedDoubt("input", fmt::format("{} not read: {}", what, why),
        "mend it in the log, or if it is your own, give it another name");
}

/// A look is interpolated, so it tells from the pose before it to the pose after.
Touch spreadToNeighbours(Touch touch, const Track& track)
{
    const std::size_t before = track.countThrough(touch.from - 1);
    const std::size_t through = track.countThrough(touch.from);
    touch.from = before > 0 ? track.samples[before - 1].tick + 1 : 0;
    touch.until = through < track.samples.size() ? track.samples[through].tick : 0;
    return touch;
}

} // namespace

void Misfits::addField(
    std::string_view type, std::string_view field, const std::string& why, std::vector<Touch> touches)
{
    auto& own = m_fields.try_emplace(fmt::format("the field \"{}\" of some {} records is", field, type), OfField{why})
                    .first->second.touches;
    std::ranges::move(touches, std::back_inserter(own));
}

void Misfits::moveTo(Match& match)
{
    Misspellings found;
    for (const auto& [what, field] : std::exchange(m_fields, {})) {
        std::vector<Touch> touches = field.touches;
        for (Touch& touch : touches)
            touch = touch.value == Doubted::Look ? spreadToNeighbours(touch, match.tracks[touch.unit]) : touch;
        found.add(misfitDoubt(what, field.why), touches);
    }
    for (const auto& [type, why] : std::exchange(m_records, {}))
        found.add(misfitDoubt(fmt::format("some records of type \"{}\" are", type), why), touchesOfUnread(match, type));
    found.moveTo(match.doubts);
}

} // namespace sightline
