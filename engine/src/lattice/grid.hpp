// The grid of boxes that a lattice is cut from. Its frame has the body's origin and the grid's axes.
#pragma once

#include <glm/ext/vector_int3.hpp>

#include "geometry/solid.hpp"
#include "geometry/triangles.hpp"

namespace sinew {

struct LatticeGrid {
    Aabb bounds{};
    glm::ivec3 counts{1};
    Vec3 cellSize{0};    ///< m
    double spacing = 0;  ///< m, the cell size along the longest side

    [[nodiscard]] std::size_t boxCount() const { return indexOf(counts - 1) + 1; }
    [[nodiscard]] std::size_t indexOf(const glm::ivec3& box) const {
        return (static_cast<std::size_t>(box.z) * counts.y + box.y) * counts.x + box.x;
    }
    /// The box nearest `point`.
    [[nodiscard]] glm::ivec3 boxAt(const Vec3& point) const {
        return glm::clamp(glm::ivec3(glm::clamp((point - bounds.low) / cellSize, Vec3{0}, Vec3(counts))), {0, 0, 0},
                          counts - 1);
    }
    [[nodiscard]] Vec3 lowCornerOf(const glm::ivec3& box) const { return bounds.low + Vec3(box) * cellSize; }
    [[nodiscard]] Aabb boundsOf(const glm::ivec3& box) const {
        return {.low = lowCornerOf(box), .high = lowCornerOf(box + 1)};
    }
    [[nodiscard]] double boxVolume() const { return cellSize.x * cellSize.y * cellSize.z; }
    /// The most cells that `vector` spans along any axis.
    [[nodiscard]] double cellsAlong(const Vec3& vector) const { return largest(magnitudes(vector) / cellSize); }
};

/// From a box's low corner to its node `corner`, numbered as in `Cell::nodes`.
inline glm::ivec3 cornerOffset(unsigned corner) { return {corner & 1U, corner >> 1U & 1U, corner >> 2U}; }

/// The grid's frame in the shape's. It has the shape's axes, unless others give a clearly smaller bounding box.
Pose gridFrameOf(const Solid& solid, const Pose& bodyFrame);

/// Around `solid`, in `frame`.
Aabb boundsInFrame(const Solid& solid, const Pose& frame);

/// Fits `bounds` exactly, with `resolution` cells along the longest side, and cells as near cubic as fit.
LatticeGrid gridOver(const Aabb& bounds, int resolution);

}  // namespace sinew
