// The closest points of a point, segment and triangle (Ericson, "Real-Time Collision Detection", 5.1).
#pragma once

#include <array>
#include <optional>
#include <sinew/internal/vectors.hpp>

namespace sinew {

/// The weights on `corners` of their nearest point to `point`. Those of corners that it does not need are exactly 0.
/// The triangle may have no area.
inline Vec3 closestOnTriangle(const Vec3& point, const std::array<Vec3, 3>& corners) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    Vec3 areas;
    for (int i = 0; i < 3; ++i)
        areas[i] = glm::dot(normal, glm::cross(corners[(i + 1) % 3] - point, corners[(i + 2) % 3] - point));
    if (smallest(areas) > 0) return areas / (areas.x + areas.y + areas.z);

    Vec3 best{1, 0, 0};
    double least = kInfinity;
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vec3 side = corners[to] - corners[from];
        const double squared = lengthSquared(side);
        const double along = squared > 0 ? std::clamp(glm::dot(point - corners[from], side) / squared, 0.0, 1.0) : 0;
        const double distance = lengthSquared(corners[from] + side * along - point);
        if (distance >= least) continue;
        least = distance;
        best = Vec3{0};
        best[from] = 1 - along;
        best[to] = along;
    }
    return best;
}

/// How far along each of two segments they are nearest, if that is inside both and they are not parallel.
inline std::optional<glm::dvec2> closestInsideSegments(const Vec3& startA, const Vec3& spanA, const Vec3& startB,
                                                       const Vec3& spanB) {
    const Vec3 normal = glm::cross(spanA, spanB);
    const double squared = lengthSquared(normal);
    if (squared <= 1e-4 * lengthSquared(spanA) * lengthSquared(spanB)) return std::nullopt;
    const Vec3 turned = glm::cross(normal, startB - startA) / squared;
    const glm::dvec2 along{glm::dot(turned, spanB), glm::dot(turned, spanA)};
    if (std::min(along.x, along.y) <= 0 || std::max(along.x, along.y) >= 1) return std::nullopt;
    return along;
}

}  // namespace sinew
