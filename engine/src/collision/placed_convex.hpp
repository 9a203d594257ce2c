// A convex shape placed in the world, as GJK, EPA and clipping see it.
#pragma once

#include <sinew/internal/vectors.hpp>

#include "geometry/solid.hpp"

namespace sinew {

/// A polytope's faces, and which of them meet at each vertex.
struct HullTopology {
    std::vector<Face> faces{};
    std::vector<std::uint32_t> corners{};
    std::vector<std::uint32_t> firstFaceAt{};  ///< Into `facesAt`, for each vertex and one past the last.
    std::vector<std::uint32_t> facesAt{};
};

HullTopology topologyOf(const Polytope& polytope);

/// A convex core, rounded by `radius` (the convex radius). A sphere's core is a point and a capsule's a segment, so
/// both are exact and cheap.
struct PlacedConvex {
    ConvexKind kind = ConvexKind::Sphere;
    double radius = 0;  ///< m
    double size = 0;    ///< m, what tolerances are relative to
    Vec3 halfSize{0};
    std::span<const Vec3> vertices{};  ///< Boxes and hulls.
    const HullTopology* topology = nullptr;
    Mat3 rotation{1};
    Vec3 position{0};

    [[nodiscard]] bool isTriangle() const { return vertices.size() == 3; }
};

/// A point of a core, in world space, and its number among the core's vertices.
struct Support {
    Vec3 point;
    std::uint32_t vertex;
};

/// Not for cylinders, whose rims have no vertices.
inline Vec3 vertexOf(const PlacedConvex& shape, std::uint32_t vertex) {
    switch (shape.kind) {
        case ConvexKind::Sphere:
            return shape.position;
        case ConvexKind::Capsule:
            return shape.position + shape.rotation[1] * (vertex == 0 ? -shape.halfSize.y : shape.halfSize.y);
        default:
            return shape.position + shape.rotation * shape.vertices[vertex];
    }
}

/// The support mapping: the point of the core that lies farthest along `direction`.
inline Support support(const PlacedConvex& shape, const Vec3& direction) {
    if (shape.kind == ConvexKind::Sphere) return {shape.position, 0};
    const Vec3 local = direction * shape.rotation;
    std::uint32_t best = 0;
    if (shape.kind == ConvexKind::Hull) {
        double farthest = -kInfinity;
        for (std::uint32_t i = 0; i < shape.vertices.size(); ++i) {
            const double along = glm::dot(local, shape.vertices[i]);
            best = along > farthest ? i : best;
            farthest = std::max(along, farthest);
        }
    } else if (shape.kind == ConvexKind::Box) {
        best = (local.x > 0 ? 1U : 0U) | (local.y > 0 ? 2U : 0U) | (local.z > 0 ? 4U : 0U);
    } else if (shape.kind == ConvexKind::Capsule) {
        best = local.y > 0 ? 1 : 0;
    } else {
        Vec3 rim = unitOr({local.x, 0, local.z}, {1, 0, 0}) * shape.halfSize.x;
        rim.y = std::copysign(shape.halfSize.y, local.y);
        return {shape.position + shape.rotation * rim, 0};
    }
    return {vertexOf(shape, best), best};
}

/// The tightest box around the shape.
Aabb boundsOf(const PlacedConvex& shape);

/// Anticlockwise, or `fallback` if the triangle has no area.
inline Vec3 triangleNormal(std::span<const Vec3> corners, const Vec3& fallback) {
    return unitOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), fallback);
}

/// A two-sided triangle of three world points, which must outlive it.
PlacedConvex placeTriangle(std::span<const Vec3, 3> corners);

}  // namespace sinew
