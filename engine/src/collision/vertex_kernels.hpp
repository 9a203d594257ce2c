// A soft body's vertices and boxes, eight to a batch, and searches through them.
#pragma once

#include <span>

#include "collision/aabb_tree.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// m, in a body's frame. Spare lanes repeat the last point.
using VertexBatches = std::span<const Lanes3>;

inline glm::vec3 pointOf(VertexBatches vertices, std::size_t index) {
    return vertices[index / kLanes].get(index % kLanes);
}

/// The first of the points that lie farthest along `direction`.
std::uint32_t farthestAlong(VertexBatches vertices, const glm::vec3& direction);
/// The first of those that are nearest to `point`.
std::uint32_t nearestTo(VertexBatches vertices, const glm::vec3& point);

struct BoxBatch {
    Lanes3 low, high;

    [[nodiscard]] FloatAabb get(std::size_t lane) const { return {low.get(lane), high.get(lane)}; }
    void set(std::size_t lane, const FloatAabb& box) {
        low.set(lane, box.low);
        high.set(lane, box.high);
    }
};

/// How one body moves in another's frame over a step. Lengths are in metres.
struct RelativeMotion {
    glm::mat3 rotation;
    glm::vec3 position;
    glm::vec3 linearMotion;
    glm::vec3 angularMotion;  ///< rad
    glm::vec3 frameMotion;    ///< The linear motion, plus what the frame's own rotation adds to it.
    float maxCurvature;       ///< The most that a point's arc departs from its initial tangent.
    float maxRotationMotion;  ///< The most that rotation alone moves a point.
};

/// Around each of that body's boxes and `margin` (m) more, all through the step.
BoxBatch sweptAlong(const BoxBatch& boxes, const RelativeMotion& motion, float margin);

/// A bit for each lane whose box overlaps `box`.
std::uint32_t overlapsOf(const BoxBatch& boxes, const FloatAabb& box);

}  // namespace sinew
