// The point masses of a deformable body, and the points of its material between them.
#pragma once

#include <sinew/internal/vectors.hpp>
#include <span>
#include <vector>

#include "tuning.hpp"
#include "wide/lanes.hpp"

namespace sinew {

/// 1/s at which links and contacts remove their errors, in substeps of `time` (s).
inline float biasRateAt(float time) { return std::min(kDeformableBias / time, kMaxBiasRate); }

/// The fraction of their forces that a substep does not repeat. Where one pass leaves them pulling against each other,
/// their error dies away only if this is more than the fraction of it that the bias removes.
inline float leakAt(float time) { return 2 * biasRateAt(time) * time; }

/// A point of a solid's cell, as weights on its nodes.
struct Stencil {
    std::array<std::uint32_t, 8> nodes{};
    std::array<float, 8> weights{};

    /// The weighted sum of a value of the nodes.
    [[nodiscard]] Float4 of(const Float4* values) const {
        const auto two = [&](std::size_t i) {
            return values[nodes[i]].packed() * weights[i] + values[nodes[i + 1]].packed() * weights[i + 1];
        };
        return Float4::unpack((two(0) + two(2)) + (two(4) + two(6)));
    }
};

struct NodeWeight {
    std::uint32_t node = 0;
    float weight = 0;
};

/// A point of the material, as weights on any nodes. An impulse there is shared out by the same weights.
struct MaterialPoint {
    std::span<NodeWeight> weights{};  ///< No node comes twice.
    glm::vec3 arm{0};  ///< m from the centre of mass. Set by `Nodes::locate`, where there is a rigid share.

    [[nodiscard]] Float4 of(const Float4* values) const {
        Float4::Packed sum{};
        for (const auto& [node, weight] : weights) sum += values[node].packed() * weight;
        return Float4::unpack(sum);
    }
};

/// A solid's damping is implicit: within a substep it turns this share of each impulse into motion of the whole body.
/// A stiff body so meets an impact with all its mass, and needs fewer substeps.
struct RigidShare {
    bool enabled = false;  ///< Light damping can as well wait for the next substep.
    float fraction = 0;
    float inverseMass = 0;        ///< 1/kg, times the fraction
    glm::mat3 inverseInertia{0};  ///< 1/(kg m²), likewise
    glm::vec3 center{0};          ///< m, from `Nodes::origin`
    glm::vec3 velocity{0};        ///< m/s that the nodes have not yet been given
    glm::vec3 spin{0};            ///< rad/s, likewise
};

/// Within a step the motion is in single precision, and from where the step began, so it is as exact far from the
/// origin as near it. The arrays of `Float4` are padded to whole batches with nodes that have no mass.
struct Nodes {
    std::vector<Vec3> positions{};  ///< m, as the step began
    std::vector<double> masses{};   ///< kg; a pinned node has one too
    Vec3 origin{0};                 ///< m, the centre of mass as the step began

    std::vector<Float4> starts{};         ///< m, from the origin; and the fraction of the mass
    std::vector<Float4> displacements{};  ///< m since the step began; and the inverse mass, 0 if it is pinned
    std::vector<Float4> velocities{};     ///< m/s; and the inverse mass
    /// m, from the present centre of mass: where the elements take each node to be. And the inverse mass.
    std::vector<Float4> evaluated{};
    std::vector<Float4> accelerations{};  ///< m/s², from each node's own force

    RigidShare share{};

    [[nodiscard]] std::size_t size() const { return positions.size(); }

    /// Readies a point for impulses. Returns its inverse mass (1/kg) along `normal`, and the most across that.
    glm::vec2 locate(MaterialPoint& point, const glm::vec3& normal) const {
        float own = 0;
        for (const auto& [node, weight] : point.weights) own += weight * weight * velocities[node].w;
        if (!share.enabled) return glm::vec2{own};
        point.arm = (point.of(starts.data()) + point.of(displacements.data())).xyz - share.center;
        const auto turning = [&](const glm::vec3& direction) {
            const glm::vec3 lever = glm::cross(point.arm, direction);
            return glm::dot(lever, share.inverseInertia * lever);
        };
        const glm::vec3 across = perpendicular(normal);
        return own * (1 - share.fraction) + share.inverseMass +
               glm::vec2{turning(normal), turning(across) + turning(glm::cross(normal, across))};
    }
    /// m/s
    [[nodiscard]] Float4 velocityAt(const MaterialPoint& point) const {
        const Float4 own = point.of(velocities.data()).vector();
        return share.enabled ? own + Float4{share.velocity} + Float4{glm::cross(share.spin, point.arm)} : own;
    }
    /// N s, with zero for its number.
    void applyImpulse(const MaterialPoint& point, const Float4& impulse) {
        const Float4 own = impulse * (1 - share.fraction);
        for (const auto& [node, weight] : point.weights) {
            Float4& velocity = velocities[node];
            velocity = velocity + own * (weight * velocity.w);
        }
        if (!share.enabled) return;
        share.velocity += impulse.xyz * share.inverseMass;
        share.spin += share.inverseInertia * glm::cross(point.arm, impulse.xyz);
    }
};

/// The rigid motion with the same momenta as some nodes.
struct RigidFit {
    glm::vec3 center{0};          ///< m, from `Nodes::origin`
    glm::vec3 velocity{0};        ///< m/s
    glm::vec3 spin{0};            ///< rad/s
    glm::mat3 inverseInertia{0};  ///< 1/m², for a unit mass
};

}  // namespace sinew
