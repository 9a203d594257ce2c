// The signed distance between two convex shapes, by whichever method is quickest.
#pragma once

#include "collision/gjk.hpp"

namespace sinew {

struct Separation {
    Vec3 normal{0};       ///< From A to B.
    double distance = 0;  ///< m between the surfaces; negative is a depth
    Vec3 coreB{0};        ///< The nearest or deepest point of B's core.
};

/// The last separating axis and GJK simplex of two shapes, which warm start the next query.
struct SimplexCache {
    glm::vec3 normal{0};  ///< In world axes; zero if there has been no search.
    std::array<std::uint16_t, 3> verticesA{};
    std::array<std::uint16_t, 3> verticesB{};
    std::uint8_t count = 0;
};

/// By GJK, and EPA if the cores overlap. Beyond `range` (m), only the normal and a lower bound are found.
Separation separationFromScratch(const PlacedConvex& a, const PlacedConvex& b, double range, Simplex& simplex,
                                 Trace* trace = nullptr);

/// The same, using closed forms and the cache, which it updates. Of two ways out of a shallow overlap it keeps to the
/// one nearer the cached axis, so a resting contact does not flip. A gap of over `axisRange` along that axis is also
/// returned as a lower bound.
Separation separation(const PlacedConvex& a, const PlacedConvex& b, double range, SimplexCache& cache,
                      double axisRange = kInfinity);

}  // namespace sinew
