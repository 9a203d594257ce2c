#include "collision/manifold.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "tuning.hpp"
#include "wide/lanes.hpp"

namespace sinew {
namespace {

struct NearestPoint {
    std::size_t index = 0;
    float distanceSquared = std::numeric_limits<float>::infinity();
};

NearestPoint nearestPoint(const Manifold& manifold, const glm::vec3& armB) {
    NearestPoint nearest;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const glm::vec3 apart = manifold.points[i].armB - armB;
        nearest.index = glm::dot(apart, apart) < nearest.distanceSquared ? i : nearest.index;
        nearest.distanceSquared = std::min(nearest.distanceSquared, glm::dot(apart, apart));
    }
    return nearest;
}

}  // namespace

void refreshManifold(Manifold& manifold, const Quat& orientationA, const Mat3& rotationB, const Vec3& offset,
                     float armTolerance) {
    using Doubles = double __attribute__((vector_size(16)));
    using Floats = float __attribute__((vector_size(8)));
    const Vec3 normal = orientationA * Vec3(manifold.localNormal);
    const Vec3 toSurface = normal * double{manifold.radiusB};
    const auto isNear = [&](const glm::vec3& now, const glm::vec3& before) {
        return glm::dot(now - before, now - before) < armTolerance * armTolerance * glm::dot(before, before);
    };
    // Two points at a time.
    std::array<Float4, Manifold::kMaxPoints> points;
    const auto place = [&](std::size_t i) {
        const auto coordinate = [&](std::size_t axis) {
            const std::array<float, Manifold::kMaxPoints>& anchors = manifold.localAnchorsB[axis];
            return __builtin_convertvector(Floats{anchors[i], anchors[i + 1]}, Doubles);
        };
        const auto arm = [&](int axis) {
            return rotationB[0][axis] * coordinate(0) + rotationB[1][axis] * coordinate(1) +
                   rotationB[2][axis] * coordinate(2);
        };
        const Doubles x = arm(0);
        const Doubles y = arm(1);
        const Doubles z = arm(2);
        const Doubles separation = normal.x * (x + offset.x) + normal.y * (y + offset.y) + normal.z * (z + offset.z) -
                                   Doubles{manifold.planeOffsets[i], manifold.planeOffsets[i + 1]};
        const auto interleaved = [](Doubles first, Doubles second) {
            return __builtin_shufflevector(__builtin_convertvector(first, Floats),
                                           __builtin_convertvector(second, Floats), 0, 2, 1, 3);
        };
        const Float4::Packed front = interleaved(x - toSurface.x, y - toSurface.y);
        const Float4::Packed back = interleaved(z - toSurface.z, separation);
        points[i] = Float4::unpack(__builtin_shufflevector(front, back, 0, 1, 4, 5));
        points[i + 1] = Float4::unpack(__builtin_shufflevector(front, back, 2, 3, 6, 7));
    };
    place(0);
    place(2);
    manifold.normal = normal;
    if (armTolerance > 0 && isNear(offset, manifold.offset) && isNear(points[0].xyz, manifold.points[0].armB) &&
        isNear(points[1].xyz, manifold.points[1].armB)) {
        for (std::size_t i = 0; i < manifold.count; ++i) manifold.points[i].separation = points[i].w;
        return;
    }
    manifold.offset = offset;
    for (std::size_t i = 0; i < manifold.count; ++i) manifold.points[i] = std::bit_cast<ManifoldPoint>(points[i]);
}

void transferWarmStart(const Manifold& old, std::span<Manifold> manifolds, float size) {
    Manifold* match = nullptr;
    float minCost = std::numeric_limits<float>::infinity();
    for (Manifold& manifold : manifolds) {
        const float cosine = glm::dot(manifold.normal, old.normal);
        const float squared = manifolds.size() > 1 ? nearestPoint(manifold, old.points[0].armB).distanceSquared : 0;
        // 1 - cos θ ≈ θ² / 2, so an angle θ between the normals costs as a distance of about 3 θ size.
        const float cost = squared + 20 * size * size * (1 - cosine);
        if (cosine > kWarmStartNormalCosine && cost < minCost) {
            minCost = cost;
            match = &manifold;
        }
    }
    if (match == nullptr) return;
    for (std::size_t i = 0; i < old.count; ++i) {
        if (old.normalForces[i] > 0)
            match->normalForces[nearestPoint(*match, old.points[i].armB).index] += old.normalForces[i];
    }
    for (std::size_t i = 0; i < match->count && old.restDepths != decltype(old.restDepths){}; ++i)
        match->restDepths[i] = old.restDepths[nearestPoint(old, match->points[i].armB).index];
    match->springRate = old.springRate;
    match->frictionForce += old.frictionForce;
    match->twistTorque += old.twistTorque;
    match->rollingTorque += old.rollingTorque;
}

}  // namespace sinew
