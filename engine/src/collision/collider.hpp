// A shape made ready for collision, in the frame of a body: about the centre of mass, along the principal axes.
#pragma once

#include <optional>
#include <sinew/shape.hpp>

#include "collision/aabb_tree.hpp"
#include "collision/placed_convex.hpp"

namespace sinew {

/// One convex part of a collider.
struct Part {
    ConvexKind kind = ConvexKind::Hull;
    Vec3 halfSize{0};
    /// Of a primitive that is not at the body's origin. A hull's vertices are in the body's frame.
    std::optional<Pose> pose{};
    std::vector<Vec3> vertices{};
    HullTopology topology{};
    Aabb box{};
    Vec3 center{0};
    double innerRadius = 0;  ///< m, of a ball at `center` that fits inside
};

/// `convex` is in the shape's frame, in which the body's frame is `frame`.
Part makePart(const Convex& convex, const Pose& frame);

inline PlacedConvex place(const Part& part, const Mat3& rotation, const Vec3& position) {
    const bool rounded = part.kind == ConvexKind::Sphere || part.kind == ConvexKind::Capsule;
    return {.kind = part.kind,
            .radius = rounded ? part.halfSize.x : 0,
            .size = part.innerRadius,
            .halfSize = part.halfSize,
            .vertices = part.vertices,
            .topology = part.vertices.empty() ? nullptr : &part.topology,
            .rotation = part.pose ? rotation * glm::mat3_cast(part.pose->orientation) : rotation,
            .position = part.pose ? position + rotation * part.pose->position : position};
}

/// The triangles of a static mesh.
struct TriangleMesh {
    std::vector<Vec3> vertices{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
    std::vector<std::uint32_t> firstNeighbour{};  ///< Into `neighbours`, for each vertex and one past the last.
    std::vector<std::uint32_t> neighbours{};      ///< The vertices that share an edge with each.
    bool isClosed = true;                         ///< No edge is on a border.

    [[nodiscard]] Aabb boxOf(std::uint32_t triangle) const {
        Aabb box = kEmptyBox;
        for (const std::uint32_t vertex : triangles[triangle]) box = merged(box, vertices[vertex]);
        return box;
    }
    [[nodiscard]] std::span<const std::uint32_t> neighboursOf(std::uint32_t vertex) const {
        return std::span(neighbours)
            .subspan(firstNeighbour[vertex], firstNeighbour[vertex + 1] - firstNeighbour[vertex]);
    }
};

struct Collider {
    double innerRadius = 0;             ///< m, the parts' mean; what tolerances are relative to
    double minInnerRadius = kInfinity;  ///< m, the thinnest part's
    double outerRadius = 0;             ///< m, of the bounding sphere about the centre of mass
    double angularMotionRadius = 0;     ///< m: a rotation of 1 rad moves the surface by no more than this
    double roundRadius = 0;             ///< m, of a shape that is one sphere, capsule or cylinder; else 0
    Vec3 roundAxis{0};                  ///< Of such a shape, if it runs through the centre of mass; else zero.
    bool hasOffsetParts = false;        ///< Turning moves the centre of some part.
    bool hasCylinder = false;
    Aabb box{};

    Pose frame{};         ///< The body's frame in the shape's.
    double volume = 0;    ///< m³
    Vec3 unitInertia{0};  ///< m², the principal moments of inertia per unit mass

    std::vector<Part> parts{};
    TriangleMesh mesh{};  ///< In place of parts.
    AabbTree tree{};      ///< Over the triangles, or the parts if there are many.

    /// Whether its radius of gyration about one axis, its length, is under half of that about the others.
    [[nodiscard]] bool isSlender() const {
        const double least = smallest(unitInertia);
        return 4 * least < unitInertia.x + unitInertia.y + unitInertia.z - least - largest(unitInertia);
    }
    [[nodiscard]] bool isMesh() const { return parts.empty(); }
    [[nodiscard]] bool hasTree() const { return isMesh() || parts.size() > 24; }
};

Collider makeCollider(const Solid& solid);
/// With a chosen centre of mass and principal axes, in the shape's frame, and moments (m²) per unit mass.
Collider makeCollider(const Solid& solid, const Pose& frame, const Vec3& unitInertia);
Collider makeCollider(const Mesh& mesh);

/// The box around `box` once it has been turned and moved.
inline Aabb transformed(const Aabb& box, const Mat3& rotation, const Vec3& position) {
    const Vec3 middle = position + rotation * middleOf(box);
    const Vec3 half = sizeOf(box) * 0.5;
    const Vec3 reach =
        magnitudes(rotation[0]) * half.x + magnitudes(rotation[1]) * half.y + magnitudes(rotation[2]) * half.z;
    return {.low = middle - reach, .high = middle + reach};
}

}  // namespace sinew
