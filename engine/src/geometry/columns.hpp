// What is inside a mesh, found by casting a grid of parallel rays.
#pragma once

#include <functional>
#include <glm/vec2.hpp>

#include "geometry/shells.hpp"

namespace sinew {

/// Rays along z. Ray (x, y) passes through `origin + spacing * (x, y)`.
struct ColumnGrid {
    glm::dvec2 origin{0};
    glm::dvec2 spacing{1};
    glm::ivec2 count{0};
};

/// A stretch of one ray.
struct ColumnSpan {
    glm::ivec2 ray{0};
    double low = 0;
    double high = 0;
    int winding = 0;  ///< How many solids it lies within, less how many cavities.
};

/// Visits each stretch whose winding is not zero. Sheets play no part.
void forEachSpan(const Mesh& mesh, std::span<const Shell> shells, const ColumnGrid& grid,
                 const std::function<void(const ColumnSpan&)>& visit);

}  // namespace sinew
