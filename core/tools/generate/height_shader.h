#pragma once

#include "core/foundation/math/vec.h"
#include "core/foundation/platform.h"
#include "core/tools/generate/land.h"

namespace sightline {

/// Land::height for a square of samples, from an OpenGL compute shader. It rounds as its GPU does, so its heights are
/// only very nearly the CPU's; makeTile makes them the same. It belongs to the thread that opened it.
class HeightShader {
public:
    virtual ~HeightShader() = default;

    virtual std::string renderer() const = 0;
    /// Row by row, from `corner`.
    virtual std::vector<double> heights(const Land& land, const Vec3& corner, double cell, std::uint32_t side) const
        = 0;
};

} // namespace sightline

/// The one symbol of the module sightline-gpu. The caller owns the result, which is null without usable OpenGL.
extern "C" SIGHTLINE_MODULE_ENTRY sightline::HeightShader* sightlineHeightShader();
