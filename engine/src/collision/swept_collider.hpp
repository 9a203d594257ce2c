// A collider with its pose and its motion over the coming step: all that collision detection knows of a body.
#pragma once

#include <bit>

#include "collision/collider.hpp"
#include "collision/manifold.hpp"

namespace sinew {

/// The convex cells that a soft skeleton collides as, at rest.
struct Cells {
    std::vector<Part> parts{};
    std::vector<std::uint32_t> firstBatch{};  ///< Of each cell's vertices, and one past the last.
    /// For each cell, those cut from the same part that it shares a face with.
    std::vector<std::vector<std::uint32_t>> siblings{};
};

/// Those cells as they are now, in the body's frame.
struct DeformedCells {
    const Cells* rest = nullptr;
    std::vector<Lanes3> vertices{};
    std::vector<BoxBatch> boxes{};
    std::vector<Vec3> centers{};
    Aabb box{};
    double maxOffset = 0;   ///< m, the farthest that any point is from its rest position
    double speed = 0;       ///< m/s, of the fastest point
    double pathLength = 0;  ///< m. Its growth between two steps bounds how far any particle has moved.

    /// A round soft body has no vertices, and collides in its shape at rest.
    [[nodiscard]] bool isRound() const { return vertices.empty(); }
    /// m by which its surface may be away from what collides.
    [[nodiscard]] double uncoveredOffset() const { return isRound() ? maxOffset : 0; }
    [[nodiscard]] Aabb boxOf(std::uint32_t cell) const { return toAabb(boxes[cell / kLanes].get(cell % kLanes)); }
    /// Calls `visit(cell)` for each of a batch whose box in `placed` overlaps `sought`.
    template <class Visit>
    void forEachOverlap(std::size_t batch, const BoxBatch& placed, const FloatAabb& sought, Visit visit) const {
        for (std::uint32_t bits = overlapsOf(placed, sought); bits != 0; bits &= bits - 1) {
            const auto cell = static_cast<std::uint32_t>(batch * kLanes + std::countr_zero(bits));
            if (cell < centers.size()) visit(cell);
        }
    }
    [[nodiscard]] VertexBatches verticesOf(std::uint32_t cell) const {
        return VertexBatches(vertices).subspan(rest->firstBatch[cell],
                                               rest->firstBatch[cell + 1] - rest->firstBatch[cell]);
    }
};

/// Holds the corners of a triangle while it is placed.
using TriangleCorners = std::array<Vec3, 3>;

/// Its sub-shapes are the collider's convex parts or triangles, or a soft body's cells.
struct SweptCollider {
    const Collider* collider = nullptr;
    const DeformedCells* cells = nullptr;
    Vec3 position{0};
    Quat orientation = kNoRotation;
    Mat3 rotation{1};       ///< The orientation, as a matrix.
    Vec3 linearMotion{0};   ///< m, over the coming step
    Vec3 angularMotion{0};  ///< rad, likewise, as a rotation vector

    /// Where it will be after that fraction of the step.
    [[nodiscard]] SweptCollider at(double time) const {
        SweptCollider later = *this;
        later.position += linearMotion * time;
        if (angularMotion != Vec3{0}) {
            later.orientation = rotationBy(angularMotion * time) * orientation;
            later.rotation = glm::mat3_cast(later.orientation);
        }
        return later;
    }

    [[nodiscard]] const std::vector<Part>& parts() const {
        return cells != nullptr ? cells->rest->parts : collider->parts;
    }
    [[nodiscard]] std::size_t subShapeCount() const {
        return collider->isMesh() ? collider->mesh.triangles.size() : parts().size();
    }
    [[nodiscard]] double uncoveredOffset() const { return cells != nullptr ? cells->uncoveredOffset() : 0; }
    /// In the body's frame.
    [[nodiscard]] const Aabb& box() const { return cells != nullptr ? cells->box : collider->box; }
    [[nodiscard]] Aabb boxOf(std::uint32_t part) const {
        return cells != nullptr ? cells->boxOf(part) : collider->parts[part].box;
    }

    [[nodiscard]] const Vec3& centerOf(std::uint32_t part) const {
        return cells != nullptr ? cells->centers[part] : collider->parts[part].center;
    }

    [[nodiscard]] PlacedConvex subShape(std::uint32_t index, TriangleCorners& corners) const {
        if (collider->isMesh()) {
            const TriangleMesh& mesh = collider->mesh;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] = position + rotation * mesh.vertices[mesh.triangles[index][i]];
            return placeTriangle(corners);
        }
        return place(parts()[index], rotation, position, cells != nullptr ? cells->verticesOf(index) : VertexBatches{});
    }

    /// Calls `visit(index)` for each sub-shape whose box overlaps `local`, a box in the body's frame.
    template <class Visit>
    void forEachSubShapeIn(const Aabb& local, Visit visit) const {
        if (cells != nullptr) {
            const FloatAabb sought = toFloatAabb(local);
            for (std::size_t batch = 0; batch < cells->boxes.size(); ++batch)
                cells->forEachOverlap(batch, cells->boxes[batch], sought, visit);
        } else if (collider->hasTree()) {
            collider->tree.query(toFloatAabb(local), visit);
        } else {
            for (std::uint32_t i = 0; i < collider->parts.size(); ++i) {
                if (overlap(collider->parts[i].box, local)) visit(i);
            }
        }
    }
};

/// m, what the pair's tolerances are relative to.
inline double minInnerRadius(const SweptCollider& a, const SweptCollider& b) {
    return std::min(a.collider->innerRadius, b.collider->innerRadius);
}

/// Whether each cell is bounded by its own motion, and not by the most that any point of its body moves. That saves
/// most of the work in a soft heap. A rigid body's impact can reverse a spin, so against one the looser bound is kept.
inline bool boundsEachCell(const SweptCollider& a, const SweptCollider& b) {
    return a.cells != nullptr && b.cells != nullptr && !b.cells->isRound();
}

/// A pair of sub-shapes, placed in the world.
struct PlacedPair {
    const SweptCollider& sweptA;
    const SweptCollider& sweptB;
    SubShapePair subShapes;
    TriangleCorners corners;
    PlacedConvex a, b;

    PlacedPair(const SweptCollider& ofA, const SweptCollider& ofB, SubShapePair which)
        : sweptA(ofA),
          sweptB(ofB),
          subShapes(which),
          a(ofA.subShape(which.a, corners)),
          b(ofB.subShape(which.b, corners)) {}
    /// A triangle refers to `corners`.
    PlacedPair(const PlacedPair&) = delete;
    PlacedPair& operator=(const PlacedPair&) = delete;
};

inline SweptCollider sweptColliderAt(const Collider& collider, const Pose& pose) {
    return {.collider = &collider,
            .position = pose.position,
            .orientation = pose.orientation,
            .rotation = glm::mat3_cast(pose.orientation)};
}

}  // namespace sinew
