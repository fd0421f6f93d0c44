#include "core/data/replay/fields.h"

#include "core/data/match/gunner_value.h"
#include "core/data/match/variables.h"
#include "core/foundation/limits.h"

namespace sightline {
namespace {

void checkBox(const Box& box)
{
    constexpr double kSmallestVolume = 1e-12;
    if (!(std::abs(box.signedVolume()) >= kSmallestVolume))
        refuse("the box has no volume; give it some thickness along all three edges");
}

template <std::size_t Index = 0>
InputEvent::What blankInputEvent(std::size_t index)
{
    if constexpr (Index + 1 < std::variant_size_v<InputEvent::What>) {
        if (index != Index)
            return blankInputEvent<Index + 1>(index);
    }
    return InputEvent::What(std::in_place_index<Index>);
}

} // namespace

void checkQuantity(std::string_view field, double value, Quantity quantity)
{
    const auto within = [&](double lowest, double highest) {
        if (!(value >= lowest && value <= highest))
            refuse("\"{}\" is {} but must be from {} to {}", field, value, lowest, highest);
    };
    switch (quantity) {
    case Quantity::Any:
    case Quantity::Terms:
    case Quantity::Level: return within(-limits::kCoordinate, limits::kCoordinate);
    case Quantity::Length:
    case Quantity::Acceleration:
    case Quantity::NonNegative: return within(0, limits::kCoordinate);
    case Quantity::PositiveLength: return within(0.001, limits::kCoordinate);
    case Quantity::Seconds: return within(0, limits::kSeconds);
    case Quantity::TickRate: return within(0.1, limits::kTickRate);
    case Quantity::Fraction:
        if (value > 1 && value <= 100)
            refuse("\"{}\" is {} but must be from 0 to 1; for {} % write {}", field, value, value,
                fractionText(value / 100));
        return within(0, 1);
    }
}

void checkPoint(std::string_view field, const Vec3& point)
{
    for (const double coordinate : {point.x, point.y, point.z})
        checkQuantity(field, coordinate, Quantity::Level);
}

void checkRecord(const Unit& unit)
{
    if (unit.id.empty() || unit.team.empty())
        refuse("a unit's \"id\" and \"team\" must not be empty");
    if (std::max(unit.spotters.size(), unit.checkPoints.size()) > limits::kOwnPoints)
        refuse("unit \"{}\" lists more than {} points of one kind", unit.id, limits::kOwnPoints);
    if (unit.weapon.magazine == 0)
        refuse("\"magazine\" must be at least 1");
    checkQuantity("camoMoving", unit.camoMoving.value_or(0), Quantity::Fraction);
    checkQuantity("camoFiring", unit.camoFiring.value_or(0), Quantity::Fraction);
}

void checkRecord(const Look& look)
{
    checkQuantity("look", look.bearing, Quantity::Any);
    if (std::abs(look.elevation) > 90)
        refuse("\"look\" is [bearing, elevation], and an elevation of {} is steeper than straight up", look.elevation);
}

void checkRecord(const TerrainTile& tile)
{
    const HeightGrid& grid = *tile.heights;
    if (grid.columns < 2 || grid.rows < 2)
        refuse("terrain needs at least 2 rows of 2 heights");
    if (grid.values.size() > limits::kTerrainSamples)
        refuse("the tile has {} heights and the limit is {}; split it into tiles", grid.values.size(),
            limits::kTerrainSamples);
    checkQuantity("cell", tile.cell, Quantity::PositiveLength);
    const Bounds bounds = tile.bounds();
    checkPoint("heights", bounds.low);
    checkPoint("heights", bounds.high);
}

void checkRecord(const Solid& solid)
{
    if (!solid.mesh)
        return checkBox(solid.box);
    if (solid.mesh->triangles.empty())
        refuse("the mesh has no triangles");
    for (const auto& triangle : solid.mesh->triangles) {
        if (const std::uint32_t highest = std::ranges::max(triangle); highest >= solid.mesh->vertices.size())
            refuse(
                "a triangle names vertex {}, but they run from 0 to {}", highest, std::ssize(solid.mesh->vertices) - 1);
    }
}

void checkRecord(const Foliage& foliage)
{
    checkBox(foliage.box);
}

void checkRecord(const Lamp& lamp)
{
    if (lamp.radius == 0)
        refuse("the lamp \"{}\" has a \"radius\" of 0; give the metres at which its light ends", lamp.id);
    if (lamp.cone && lamp.direction.value_or(Vec3{}) == Vec3{})
        refuse("the lamp \"{}\" has a \"cone\" but no \"direction\"", lamp.id);
}

void checkRecord(const Zone& zone)
{
    checkBox(zone.box);
}

void checkRecord(const InputEvent& inputEvent)
{
    if (const auto* gap = inputEvent.as<Gap>(); gap != nullptr && gap->until < inputEvent.tick)
        refuse("the gap ends before it begins");
    if (const auto* input = inputEvent.as<GunnerInput>())
        checkInput(*input);
    if (const auto* move = inputEvent.as<Move>(); move != nullptr && !move->center && !move->yaw)
        refuse("a move needs \"center\" or \"yaw\"");
    if (const auto* set = inputEvent.as<SetVars>();
        set != nullptr && set->unit != kNoUnit && set->vars.contains(kAmbientLight))
        refuse("\"{}\" is the world's, so its record takes no \"id\"", kAmbientLight);
}

void checkRecord(const Claim& claim)
{
    const auto needs = [&](bool present, std::string_view field) {
        if (!present)
            refuse("a claim that means \"{}\" needs \"{}\"", nameOf(claim.means), field);
    };
    needs(claim.means == ClaimKind::Impact || claim.target != kNoUnit, "target");
    needs(claim.means == ClaimKind::Team || claim.observer != kNoUnit, "observer");
    needs(claim.means != ClaimKind::Team || !claim.team.empty(), "team");
    needs(claim.means != ClaimKind::Alert || !claim.state.empty(), "state");
    needs(claim.means != ClaimKind::Impact || claim.position.has_value(), "pos");
    checkQuantity("warnedAfter", claim.warnedAfter.value_or(0), Quantity::Seconds);
}

Doubts storedDoubtsOf(const Match& match)
{
    Doubts stored;
    std::ranges::copy_if(match.doubts, std::back_inserter(stored), std::not_fn(&Doubt::refound));
    return stored;
}

std::optional<InputEvent::What> inputEventOfType(std::string_view type)
{
    const auto found = std::ranges::find(InputEvent::kTypes, type);
    if (found == InputEvent::kTypes.end())
        return std::nullopt;
    return blankInputEvent(static_cast<std::size_t>(found - InputEvent::kTypes.begin()));
}

} // namespace sightline
