// The signed distance between two convex shapes, by whichever method is quickest.
#pragma once

#include "collision/gjk.hpp"

namespace sinew {

struct Separation {
    Vec3 normal{0};       ///< From A to B.
    double distance = 0;  ///< m between the surfaces; negative is a depth
    Vec3 coreB{0};        ///< The nearest or deepest point of B's core.
};

/// What the last search between two shapes found, from which the next one starts.
struct SearchHint {
    glm::vec3 normal{0};  ///< In world axes; zero if there has been no search.
    std::array<std::uint16_t, 3> verticesA{};
    std::array<std::uint16_t, 3> verticesB{};
    std::uint8_t count = 0;
};

/// By GJK, and EPA if the cores overlap. Beyond `reach` (m), only the normal and a lower bound are found.
Separation separationAfresh(const PlacedConvex& a, const PlacedConvex& b, double reach, Simplex& simplex,
                            Trace* trace = nullptr);

/// The same, using closed forms and the hint, which it updates. Of two ways out of a shallow overlap it keeps to the
/// one nearer the hint, so a resting contact does not flip. A gap of over `hintReach` along the hint's normal is also
/// returned as a lower bound.
Separation separation(const PlacedConvex& a, const PlacedConvex& b, double reach, SearchHint& hint,
                      double hintReach = kInfinity);

}  // namespace sinew
