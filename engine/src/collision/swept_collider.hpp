// A collider with its pose and its motion over the coming step: all that collision detection knows of a body.
#pragma once

#include "collision/collider.hpp"
#include "collision/manifold.hpp"

namespace sinew {

/// Holds the corners of a triangle while it is placed.
using TriangleCorners = std::array<Vec3, 3>;

/// Its sub-shapes are the collider's convex parts or triangles.
struct SweptCollider {
    const Collider* collider = nullptr;
    Vec3 position{0};
    Quat orientation = kNoRotation;
    Mat3 rotation{1};            ///< The orientation, as a matrix.
    Vec3 linearMotion{0};        ///< m, over the coming step
    Vec3 angularMotion{0};       ///< rad, likewise, as a rotation vector
    glm::vec3 fallDirection{0};  ///< In which gravity will add to that motion; zero unless the body is in flight.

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

    [[nodiscard]] const std::vector<Part>& parts() const { return collider->parts; }
    [[nodiscard]] std::size_t subShapeCount() const {
        return collider->isMesh() ? collider->mesh.triangles.size() : parts().size();
    }
    /// In the body's frame.
    [[nodiscard]] const Aabb& box() const { return collider->box; }
    [[nodiscard]] Aabb boxOf(std::uint32_t part) const { return collider->parts[part].box; }

    [[nodiscard]] const Vec3& centerOf(std::uint32_t part) const { return collider->parts[part].center; }

    [[nodiscard]] PlacedConvex subShape(std::uint32_t index, TriangleCorners& corners) const {
        if (collider->isMesh()) {
            const TriangleMesh& mesh = collider->mesh;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] = position + rotation * mesh.vertices[mesh.triangles[index][i]];
            return placeTriangle(corners);
        }
        return place(parts()[index], rotation, position);
    }

    /// Calls `visit(index)` for each sub-shape whose box overlaps `local`, a box in the body's frame.
    template <class Visit>
    void forEachSubShapeIn(const Aabb& local, Visit visit) const {
        if (collider->hasTree()) {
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
