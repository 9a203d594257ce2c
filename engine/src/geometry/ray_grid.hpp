// Inside tests for a mesh, by casting a grid of parallel rays and counting signed crossings.
#pragma once

#include <functional>
#include <glm/vec2.hpp>

#include "geometry/components.hpp"

namespace sinew {

/// Rays along z. Ray (x, y) passes through `origin + spacing * (x, y)`.
struct RayGrid {
    glm::dvec2 origin{0};
    glm::dvec2 spacing{1};
    glm::ivec2 count{0};
};

/// The part of one ray between two consecutive crossings, from z = `low` to z = `high`.
struct RayInterval {
    glm::ivec2 ray{0};
    double low = 0;
    double high = 0;
    int windingNumber = 0;  ///< The solids that contain it, minus the cavities.
};

/// Visits each interval whose winding number is not zero. Sheets are ignored.
void forEachInterval(const Mesh& mesh, std::span<const Component> components, const RayGrid& grid,
                     const std::function<void(const RayInterval&)>& visit);

}  // namespace sinew
