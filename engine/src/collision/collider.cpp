#include "collision/collider.hpp"

#include <numeric>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

/// How far the core reaches from the body's origin.
double coreReach(const Part& part) {
    const Pose pose = part.pose.value_or(Pose{});
    double reach = 0;
    for (const Vec3& vertex : part.vertices) reach = std::max(reach, glm::length(toWorld(pose, vertex)));
    if (!part.vertices.empty()) return reach;
    return glm::length(pose.position) +
           portable::hypot(part.kind == ConvexKind::Cylinder ? part.halfSize.x : 0, part.halfSize.y);
}

void findNeighbours(TriangleMesh& mesh) {
    std::vector<std::uint32_t>& first = mesh.firstNeighbour;
    first.resize(mesh.vertices.size() + 1);
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle) first[vertex] += 2;
    }
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<std::uint32_t> repeated(first.back());
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            repeated[--first[triangle[i]]] = triangle[(i + 1) % 3];
            repeated[--first[triangle[i]]] = triangle[(i + 2) % 3];
        }
    }
    for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const std::span ring = std::span(repeated).subspan(first[vertex], first[vertex + 1] - first[vertex]);
        first[vertex] = static_cast<std::uint32_t>(mesh.neighbours.size());
        portable::sort(ring);
        for (std::size_t i = 0; i < ring.size(); i += 2) mesh.isClosed = mesh.isClosed && ring[i] == ring[i + 1];
        std::ranges::unique_copy(ring, std::back_inserter(mesh.neighbours));
    }
    first.back() = static_cast<std::uint32_t>(mesh.neighbours.size());
}

/// Only hulls and boxes are tried.
bool isWithinParts(const Collider& collider, const Vec3& point) {
    const auto holds = [&](const Part& part) {
        const Vec3 local = part.pose ? toLocal(*part.pose, point) : point;
        return !part.vertices.empty() && std::ranges::all_of(part.topology.faces, [&](const Face& face) {
            return signedDistance(face.plane, local) <= 1e-3 * part.innerRadius;
        });
    };
    if (!collider.hasTree()) return std::ranges::any_of(collider.parts, holds);
    bool found = false;
    collider.tree.query(toFloatAabb({point, point}),
                        [&](std::uint32_t i) { found = found || holds(collider.parts[i]); });
    return found;
}

/// m, of a ball at the part's centre that fits inside the body. A slice of a thick body is no thin plate, so the ball
/// may reach through a face into the next parts. Otherwise a body's cost would grow with the fineness of its parts.
double innerRadiusAround(const Collider& collider, const Part& part) {
    constexpr double kGrowth = 1.4;
    const auto fits = [&](double radius) {
        return std::ranges::all_of(part.topology.faces, [&](const Face& face) {
            return isWithinParts(
                collider,
                part.center + (part.pose ? part.pose->orientation * face.plane.normal : face.plane.normal) * radius);
        });
    };
    double radius = part.innerRadius;
    while (collider.parts.size() > 1 && !part.vertices.empty() && fits(kGrowth * radius)) radius *= kGrowth;
    return radius;
}

}  // namespace

Part makePart(const Convex& convex, const Pose& frame) {
    const Pose pose = toLocal(frame, convex.pose);
    Part part{.kind = convex.kind, .halfSize = convex.halfSize, .center = pose.position};
    if (convex.kind == ConvexKind::Hull) {
        Polytope polytope = convex.polytope;
        for (Vec3& vertex : polytope.vertices) vertex = toWorld(pose, vertex);
        part.center = toWorld(pose, massOf(convex.polytope).center);
        part.innerRadius = kInfinity;
        for (Face& face : polytope.faces) {
            face.plane.normal = pose.orientation * face.plane.normal;
            face.plane.offset += glm::dot(face.plane.normal, pose.position);
            part.innerRadius = std::min(part.innerRadius, face.plane.offset - glm::dot(face.plane.normal, part.center));
        }
        part.topology = topologyOf(polytope);
        part.vertices = std::move(polytope.vertices);
    } else {
        if (pose.position != Vec3{0} || pose.orientation != kNoRotation) part.pose = pose;
        if (convex.kind == ConvexKind::Sphere) part.halfSize.y = 0;
        const bool rounded = convex.kind == ConvexKind::Sphere || convex.kind == ConvexKind::Capsule;
        part.innerRadius = rounded ? convex.halfSize.x : smallest(convex.halfSize);
        if (convex.kind == ConvexKind::Box) {
            part.topology = topologyOf(convex.polytope);
            part.vertices = convex.polytope.vertices;
        }
    }
    part.box = boundsOf(place(part, Mat3{1}, Vec3{0}));
    part.innerRadius = std::max(part.innerRadius, 1e-4 * largest(sizeOf(part.box)));
    return part;
}

Collider makeCollider(const Solid& solid) {
    const Pose frame{.position = solid.mass.center, .orientation = principalAxes(solid.mass.inertia)};
    const Mat3 axes = glm::mat3_cast(frame.orientation);
    Vec3 unitInertia;
    for (int i = 0; i < 3; ++i) unitInertia[i] = glm::dot(axes[i], solid.mass.inertia * axes[i]) / solid.mass.volume;
    return makeCollider(solid, frame, unitInertia);
}

Collider makeCollider(const Solid& solid, const Pose& frame, const Vec3& unitInertia) {
    Collider collider{.hasOffsetParts = solid.parts.size() > 1 || frame.position != solid.mass.center,
                      .box = kEmptyBox,
                      .frame = frame,
                      .volume = solid.mass.volume,
                      .unitInertia = unitInertia};
    for (const Convex& convex : solid.parts) {
        const Part& part = collider.parts.emplace_back(makePart(convex, collider.frame));
        const double reach = coreReach(part);
        collider.box = merged(collider.box, part.box);
        collider.minInnerRadius = std::min(collider.minInnerRadius, part.innerRadius);
        collider.angularMotionRadius = std::max(collider.angularMotionRadius, reach);
        collider.outerRadius = std::max(collider.outerRadius, reach + place(part, Mat3{1}, Vec3{0}).radius);
        collider.hasCylinder = collider.hasCylinder || part.kind == ConvexKind::Cylinder;
        if (solid.parts.size() > 1 || !part.vertices.empty()) continue;
        collider.roundRadius = part.halfSize.x;
        const Vec3 axis = place(part, Mat3{1}, Vec3{0}).rotation[1];
        if (glm::length(glm::cross(axis, part.center)) < 1e-9 * collider.outerRadius) collider.roundAxis = axis;
    }
    if (collider.hasTree()) {
        for (std::uint32_t i = 0; i < collider.parts.size(); ++i)
            collider.tree.insert(i, toFloatAabb(collider.parts[i].box));
        collider.tree.flush();
    }
    for (const Part& part : collider.parts)
        collider.innerRadius += innerRadiusAround(collider, part) / static_cast<double>(solid.parts.size());
    return collider;
}

Collider makeCollider(const Mesh& mesh) {
    Aabb bounds = kEmptyBox;
    for (const Vec3& vertex : mesh.vertices) bounds = merged(bounds, vertex);
    const Vec3 half = sizeOf(bounds) * 0.5;
    const double radius = glm::length(half);
    Collider collider{.innerRadius = radius,
                      .outerRadius = radius,
                      .angularMotionRadius = radius,
                      .box = {.low = -half, .high = half},
                      .frame = {.position = middleOf(bounds)},
                      .mesh = {.vertices = mesh.vertices, .triangles = mesh.triangles}};
    for (Vec3& vertex : collider.mesh.vertices) vertex -= collider.frame.position;
    findNeighbours(collider.mesh);
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        collider.tree.insert(i, toFloatAabb(collider.mesh.boxOf(i)));
    }
    collider.tree.flush();
    return collider;
}

}  // namespace sinew
