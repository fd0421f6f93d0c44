#include "app/scene/lamp_light.h"

#include <tbb/parallel_for.h>

namespace sightline {

namespace {

LampLight lampLightOf(std::span<const std::uint32_t> lit, const Bounds& area, const Surroundings& around)
{
    constexpr int kMostAcross = 448;
    constexpr double kChest = 1.2;
    LampLight light{{}, flat(area.low), std::max({0.2, area.size().x / kMostAcross, area.size().y / kMostAcross})};
    const int columns = static_cast<int>(area.size().x / light.pixel) + 1;
    light.picture = QImage(columns, static_cast<int>(area.size().y / light.pixel) + 1, QImage::Format_RGBA8888);
    uchar* const bytes = light.picture.bits();
    tbb::parallel_for(0, light.picture.height(), [&](int row) {
        std::vector<std::uint32_t> near;
        std::ranges::copy_if(lit, std::back_inserter(near), [&](std::uint32_t index) {
            const Lamp& lamp = around.map.lamps[index];
            return std::abs(lamp.position.y - light.corner.y - (row + 0.5) * light.pixel) < lamp.radius;
        });
        for (int column = 0; column < columns; ++column) {
            Vec3 place = light.corner + Vec3{column + 0.5, row + 0.5, 0} * light.pixel;
            double sum = 0;
            for (const std::uint32_t index : near) {
                const Lamp& lamp = around.map.lamps[index];
                if (groundDistance(lamp.position, place) >= lamp.radius)
                    continue;
                const double ground = around.world.groundAt(place.x, place.y, around.tick).value_or(std::nan(""));
                place.z = std::isnan(ground) ? lamp.position.z : ground + kChest;
                const LampShare share = lightFrom(index, place, around);
                sum += share.shadow ? 0 : share.light;
            }
            std::ranges::copy(std::array<uchar, 4>{255, 226, 130, static_cast<uchar>(255 * std::min(1.0, sum))},
                bytes + 4 * (std::ptrdiff_t{row} * columns + column));
        }
    });
    return light;
}

} // namespace

std::shared_ptr<const LampLight> LampLights::at(
    const MatchContext& context, const TickState& now, std::size_t epoch, const Vec3& focus) const
{
    constexpr double kReach = 180;
    constexpr double kStep = 64; // So that a moving view does not ask for another picture on each frame.
    constexpr std::size_t kMostKept = 8;
    const Vec3 middle = Vec3{std::round(focus.x / kStep), std::round(focus.y / kStep), 0} * kStep;
    const Surroundings around = now.surroundings(context);
    std::vector<std::uint32_t> lit;
    Bounds area;
    for (std::uint32_t index = 0; index < around.map.lamps.size(); ++index) {
        if (const Lamp& lamp = around.map.lamps[index]; groundDistance(lamp.position, middle) < kReach + lamp.radius
            && now.illumination(context).isOn(lamp, around)) {
            lit.push_back(index);
            area.add(Bounds{lamp.position, lamp.position}.padded(lamp.radius));
        }
    }
    if (lit.empty())
        return nullptr;
    std::vector<double> key(lit.begin(), lit.end());
    key.push_back(static_cast<double>(epoch));
    for (const auto& [index, motion] : context.world->movingSolids()) {
        if (const Vec3 corner = motion->at(now.tick).at({1, 1, 1}); area.padded(10).contains(corner))
            key.insert(key.end(), {std::round(2 * corner.x), std::round(2 * corner.y), std::round(2 * corner.z)});
    }
    const std::scoped_lock lock(m_mutex);
    if (m_lights.contains(key))
        return m_lights.at(key);
    if (m_lights.size() == kMostKept)
        m_lights.clear();
    return m_lights[key] = std::make_shared<const LampLight>(lampLightOf(lit, area, around));
}

} // namespace sightline
