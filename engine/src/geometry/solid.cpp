#include "geometry/solid.hpp"

#include <numbers>
#include <sinew/internal/portable_math.hpp>

#include "geometry/moments.hpp"

namespace sinew {
namespace {

MassProperties principalMass(double volume, const Vec3& inertia) {
    return {.volume = volume, .inertia = {inertia.x, 0, 0, 0, inertia.y, 0, 0, 0, inertia.z}};
}

/// A cylinder along y, with hemispheres on its ends if `capped`. A sphere is the case `halfLength` = 0.
MassProperties roundMass(double radius, double halfLength, bool capped) {
    const double r2 = radius * radius;
    const double h2 = halfLength * halfLength;
    const double tube = std::numbers::pi * r2 * 2 * halfLength;
    const double ball = capped ? 4.0 / 3 * std::numbers::pi * r2 * radius : 0;
    const double along = tube * r2 / 2 + ball * 0.4 * r2;
    const double across = tube * (r2 / 4 + h2 / 3) + ball * (0.4 * r2 + h2 + 0.75 * halfLength * radius);
    return principalMass(tube + ball, {across, along, across});
}

MassProperties boxMass(const Vec3& half) {
    const double volume = 8 * half.x * half.y * half.z;
    const Vec3 square = half * half;
    return principalMass(volume, volume / 3 * Vec3{square.y + square.z, square.x + square.z, square.x + square.y});
}

MassProperties localMass(const Convex& part) {
    switch (part.kind) {
        case ConvexKind::Sphere:
        case ConvexKind::Capsule:
            return roundMass(part.halfSize.x, part.halfSize.y, /*capped=*/true);
        case ConvexKind::Cylinder:
            return roundMass(part.halfSize.x, part.halfSize.y, /*capped=*/false);
        case ConvexKind::Box:
            return boxMass(part.halfSize);
        case ConvexKind::Hull:
            break;
    }
    return massOf(part.polytope);
}

}  // namespace

MassProperties massOf(const Polytope& polytope) {
    const std::vector<Vec3>& vertices = polytope.vertices;
    Moments moments(vertices.front());
    for (const Face& face : polytope.faces) {
        const auto corners = cornersOf(polytope, face);
        for (std::size_t i = 2; i < corners.size(); ++i) {
            moments.addFace({vertices[corners[0]], vertices[corners[i - 1]], vertices[corners[i]]});
        }
    }
    return moments.total();
}

MassProperties massOf(const Convex& part) { return toWorld(part.pose, localMass(part)); }

Aabb boundsOf(const Convex& part) {
    if (part.polytope.vertices.empty()) {
        const Vec3 axis = part.pose.orientation * Vec3{0, 1, 0};
        const Vec3 rim = part.kind == ConvexKind::Cylinder ? glm::sqrt(glm::max(1.0 - axis * axis, 0.0)) : Vec3{1};
        const Vec3 reach = glm::abs(axis) * part.halfSize.y + rim * part.halfSize.x;
        return {.low = part.pose.position - reach, .high = part.pose.position + reach};
    }
    Aabb box = kEmptyBox;
    for (const Vec3& vertex : part.polytope.vertices) box = merged(box, toWorld(part.pose, vertex));
    return box;
}

Convex hullPart(const Polytope& polytope) {
    const Aabb box = boxAround(polytope.vertices);
    return {.kind = ConvexKind::Hull,
            .pose = {.position = middleOf(box)},
            .halfSize = sizeOf(box) / 2.0,
            .polytope = transformed(polytope, 1, -middleOf(box))};
}

Solid solidOf(std::vector<Convex> parts, const MassProperties& mass) {
    Aabb bounds = kEmptyBox;
    for (const Convex& part : parts) bounds = merged(bounds, boundsOf(part));
    return {.parts = std::move(parts), .mass = mass, .bounds = bounds};
}

Solid scaled(Solid solid, double factor) {
    for (Convex& part : solid.parts) {
        part.pose.position *= factor;
        part.halfSize *= factor;
        part.polytope = transformed(std::move(part.polytope), factor, Vec3{0});
    }
    return solidOf(std::move(solid.parts), {.volume = solid.mass.volume * portable::pow(factor, 3),
                                            .center = solid.mass.center * factor,
                                            .inertia = solid.mass.inertia * portable::pow(factor, 5)});
}

MassProperties toWorld(const Pose& pose, const MassProperties& local) {
    const Mat3 rotation = glm::mat3_cast(pose.orientation);
    return {.volume = local.volume,
            .center = toWorld(pose, local.center),
            .inertia = rotation * local.inertia * glm::transpose(rotation)};
}

}  // namespace sinew
