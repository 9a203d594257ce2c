// A soft body's vertices and boxes, eight to a batch, and searches through them.
#pragma once

#include <span>

#include "collision/aabb_tree.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// m, in a body's frame. Spare lanes repeat the last point.
using Cloud = std::span<const Lanes3>;

inline glm::vec3 pointOf(Cloud cloud, std::size_t index) { return cloud[index / kLanes].get(index % kLanes); }

/// The first of the points that lie farthest along `direction`.
std::uint32_t farthestAlong(Cloud cloud, const glm::vec3& direction);
/// The first of those that are nearest to `point`.
std::uint32_t nearestTo(Cloud cloud, const glm::vec3& point);

struct BoxBatch {
    Lanes3 low, high;

    [[nodiscard]] CompactBox get(std::size_t lane) const { return {low.get(lane), high.get(lane)}; }
    void set(std::size_t lane, const CompactBox& box) {
        low.set(lane, box.low);
        high.set(lane, box.high);
    }
};

/// How one body moves in another's frame over a step.
struct Course {
    glm::mat3 rotation;
    glm::vec3 position;  ///< m. So are the rest, but for the turn.
    glm::vec3 travel;
    glm::vec3 turn;   ///< rad
    glm::vec3 drift;  ///< The travel, and what the frame's own turning adds to it.
    float bend;       ///< The most that a point leaves the line that drift and turn start it on.
    float turning;    ///< The most that it leaves the line of the travel.
};

/// Around each of that body's boxes and `margin` (m) more, all along its course.
BoxBatch sweptAlong(const BoxBatch& boxes, const Course& course, float margin);

/// A bit for each lane whose box overlaps `box`.
std::uint32_t overlapsOf(const BoxBatch& boxes, const CompactBox& box);

}  // namespace sinew
