#include "world/deformable_queries.hpp"

#include "collision/casts.hpp"
#include "tuning.hpp"
#include "world/deformables.hpp"

namespace sinew {
namespace {

constexpr int kMaxAdvances = 40;

/// Conservative advancement, up to the fraction `limit` of the travel.
std::optional<TimeOfImpact> advanceTo(const PlacedConvex& face, PlacedConvex moving, const Vec3& travel, double limit,
                                      double tolerance) {
    const Vec3 start = moving.position;
    double time = 0;
    for (int i = 0; i < kMaxAdvances && time <= limit; ++i) {
        moving.position = start + travel * time;
        SimplexCache cache;
        const Separation now = separation(face, moving, kInfinity, cache);
        if (now.distance <= tolerance) return TimeOfImpact{.time = time, .separation = now, .radiusB = moving.radius};
        const double closing = -glm::dot(travel, now.normal);
        if (closing <= 0) break;
        time += (now.distance - tolerance / 2) / closing;
    }
    return std::nullopt;
}

/// Calls `visit(index, face)` for each face of the patches whose boxes pass `reaches(box)`.
template <class Reaches, class Visit>
void searchFaces(const Deformable& target, Reaches reaches, Visit visit) {
    const CollisionMesh& mesh = target.layout().mesh();
    const Vec3& origin = target.nodes().origin;
    const double radius = target.layout().radius();
    for (std::vector<std::uint32_t> waiting{mesh.root()}; !waiting.empty();) {
        const MovingBox& own = target.surface().boxes[waiting.back()];
        const auto [left, right] = mesh.tree[waiting.back()];
        waiting.pop_back();
        if (!reaches(grown({origin + Vec3(own.low.xyz), origin + Vec3(own.high.xyz)}, radius * 1.001))) continue;
        if (right != kNoIndex) {
            waiting.insert(waiting.end(), {left, right});
            continue;
        }
        for (const MeshFace& face : mesh.patches[left].faces.of(mesh.faces)) {
            TriangleCorners corners;
            for (std::size_t i = 0; i < 3; ++i) corners[i] = target.vertexAt(face.vertices[i]);
            visit(static_cast<std::uint32_t>(&face - mesh.faces.data()), placeFace(corners, face.isTriangle(), radius));
        }
    }
}

}  // namespace

PlacedConvex placeFace(const TriangleCorners& corners, bool isTriangle, double radius) {
    if (isTriangle) {
        PlacedConvex triangle = placeTriangle(corners);
        triangle.radius = radius;
        return triangle;
    }
    const Vec3 half = (corners[1] - corners[0]) / 2.0;
    const Vec3 axis = unitOr(half, {0, 1, 0});
    const Vec3 across = perpendicular(axis);
    return {.kind = ConvexKind::Capsule,
            .radius = radius,
            .size = radius,
            .halfSize = {radius, glm::length(half), radius},
            .rotation = {across, axis, glm::cross(across, axis)},
            .position = corners[0] + half};
}

bool isInside(const Deformable& solid, const Collider& collider, const Vec3& point) {
    if (solid.embedding() == nullptr || !overlap(solid.bounds(), {point, point})) return false;
    SphereCaster caster;
    return nearestSubShapes(sweptColliderAt(collider, {}), caster.sphere(restPoint(solid, point), Vec3{0}, 0), 0)
               .distance < -solid.layout().radius();
}

Aabb tightBounds(const Deformable& deformable, const Collider& collider) {
    const Aabb rough = deformable.bounds();
    if (deformable.embedding() == nullptr) return rough;
    const Aabb inner = grown(rough, -2 * deformable.layout().radius());
    Aabb box = kEmptyBox;
    for (std::uint32_t vertex = 0; vertex < deformable.surface().positions.size(); ++vertex) {
        const Vec3 point = deformable.vertexAt(vertex);
        Vec3 reach{0};
        for (int axis = 0; axis < 3; ++axis) {
            if (point[axis] <= inner.low[axis] || point[axis] >= inner.high[axis])
                reach[axis] = deformable.layout().skinDepth(pointAtVertex(deformable.layout().mesh(), vertex),
                                                            glm::mat3{1}[axis], deformable.nodes());
        }
        box = merged(box, Aabb{point - reach, point + reach});
    }
    const Mat3 axes = glm::mat3_cast(glm::conjugate(deformable.motion().pose.orientation));
    for (const Part& each : collider.parts) {
        const PlacedConvex part = place(each, Mat3{1}, Vec3{0});
        for (int side = 0; side < 6 && part.kind != ConvexKind::Hull && part.kind != ConvexKind::Box; ++side) {
            const Vec3 direction = axes[side / 2] * (side % 2 == 0 ? 1.0 : -1.0);
            const Vec3 rest = support(part, direction).point + direction * part.radius;
            box = merged(box, deformedPoint(deformable, deformable.embedding()->cellAt(rest), rest));
        }
    }
    return box;
}

std::optional<TimeOfImpact> castAgainst(const Deformable& target, const Collider& collider, const SweptCollider& moving,
                                        double tolerance) {
    // The collider is then nearer the truth than the shell.
    if (target.embedding() != nullptr && target.maxOffset() < kFlushFraction * target.layout().spacing())
        return castAgainst(sweptColliderAt(collider, target.motion().pose), moving, tolerance);
    std::optional<TimeOfImpact> first;
    for (std::uint32_t index = 0; index < moving.parts().size(); ++index) {
        const Vec3 center = moving.position + moving.rotation * moving.parts()[index].center;
        if (isInside(target, collider, center))
            return TimeOfImpact{.separation = {.normal = unitOr(-moving.linearMotion, {0, 1, 0}), .coreB = center}};
        const PlacedConvex part = place(moving.parts()[index], moving.rotation, moving.position);
        const Aabb box = grown(boundsOf(part), tolerance);
        const auto limit = [&] { return first ? first->time : 1; };
        searchFaces(
            target, [&](const Aabb& other) { return AabbTree::sweepHits(box, moving.linearMotion, limit(), other); },
            [&](std::uint32_t face, const PlacedConvex& placed) {
                const std::optional<TimeOfImpact> hit =
                    advanceTo(placed, part, moving.linearMotion, limit(), tolerance);
                if (!hit) return;
                first = hit;
                first->subShapeA = face;
            });
    }
    return first;
}

void forEachFaceIn(const Deformable& target, const Aabb& box, const std::function<void(const PlacedConvex&)>& visit) {
    searchFaces(
        target, [&](const Aabb& other) { return overlap(box, other); },
        [&](std::uint32_t, const PlacedConvex& face) { visit(face); });
}

}  // namespace sinew
