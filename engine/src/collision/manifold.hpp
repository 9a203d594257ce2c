// A contact manifold: up to four points that share a normal, and the forces that they carried.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <sinew/math.hpp>
#include <span>

namespace sinew {

/// A sub-shape of each of two colliders.
struct SubShapePair {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    bool operator==(const SubShapePair&) const = default;
};

struct alignas(16) ManifoldPoint {
    /// m. The separation of a point that is not in use, which no speed closes within a step.
    static constexpr float kUnused = 1e10F;

    glm::vec3 armB{0};           ///< m, from B's centre of mass, in world axes
    float separation = kUnused;  ///< m. Negative is penetration; a point that is positive is speculative.
};

/// The wide kernels load each vector together with the number that follows it.
struct Manifold {
    static constexpr std::size_t kMaxPoints = 4;
    static constexpr float kUnchecked = 2;

    // For the solver, in world axes.
    alignas(16) glm::vec3 normal{0};  ///< From A to B.
    float friction = 0;               ///< The coefficient μ.
    alignas(16) glm::vec3 offset{0};  ///< m, from A's centre of mass to B's
    float rollingArm = 0;             ///< m, the greatest rolling torque over the normal force
    std::array<ManifoldPoint, kMaxPoints> points{};

    // From the solver, for warm starting. Forces, not impulses, so that they still hold when the substep changes.
    alignas(16) std::array<float, kMaxPoints> normalForces{};      ///< N, at the end of the step
    alignas(16) std::array<float, kMaxPoints> meanNormalForces{};  ///< N, over the step; only reported
    alignas(16) glm::vec3 frictionForce{0};                        ///< N, on B
    float twistTorque = 0;                                         ///< N m, on B, about the normal
    alignas(16) glm::vec3 rollingTorque{0};                        ///< N m, on B

    // See solver/rest_depth.hpp.
    alignas(16) std::array<float, kMaxPoints> restDepths{};  ///< m, at which each point's spring is slack
    float springRate = 0;  ///< 1/s²: its stiffness over its effective mass, when it was last solved

    // For `refreshManifold`.
    alignas(16) std::array<std::array<float, kMaxPoints>, 3> localAnchorsB{};  ///< m, on B's core, by axis of its frame
    std::array<double, kMaxPoints> planeOffsets{};  ///< m: separation = normal · (anchor - A's centre) - this
    glm::vec3 localNormal{0};                       ///< In A's frame.
    float radiusB = 0;                              ///< m, from B's core to its surface
    std::uint32_t count = 0;
    SubShapePair subShapes{};  ///< Of a rigid pair: those that gave the first point.
    /// About the radians by which the normal has turned since it was last checked for being a ghost.
    float uncheckedTurn = kUnchecked;

    /// N
    [[nodiscard]] float totalNormalForce() const {
        return normalForces[0] + normalForces[1] + normalForces[2] + normalForces[3];
    }
    /// m
    [[nodiscard]] float minSeparation() const {
        return std::min(std::min(points[0].separation, points[1].separation),
                        std::min(points[2].separation, points[3].separation));
    }
    /// Whether it carries load on three points or more, and so holds its bodies against tilting.
    [[nodiscard]] bool isSeated() const {
        return int{normalForces[0] > 0} + int{normalForces[1] > 0} + int{normalForces[2] > 0} +
                   int{normalForces[3] > 0} >=
               3;
    }
    void clearWarmStart() {
        normalForces = restDepths = {};
        frictionForce = rollingTorque = glm::vec3{0};
        twistTorque = 0;
    }
};

/// Moves the points with the bodies, without a new search. That is all that a pair needs while it barely moves, an idea
/// from Box3D. `offset` (m) is from A's centre to B's.
///
/// The arms stay as they are until they have moved by `armTolerance` of their length. Rigid faces that are stacked do
/// not tilt, but soft contacts do. If the arms followed that tilt, the weight above would add to it, and any tall
/// enough tower would buckle. With the arms fixed the stack is a linear spring, as in first-order structural analysis.
void refreshManifold(Manifold& manifold, const Quat& orientationA, const Mat3& rotationB, const Vec3& offset,
                     float armTolerance = 0);

/// Contact matching: gives each of the old forces to the nearest point of the most similar new manifold, so the total
/// is kept however the points have changed. `size` (m) is the thinner body's inner radius.
void transferWarmStart(const Manifold& old, std::span<Manifold> manifolds, float size);

}  // namespace sinew
