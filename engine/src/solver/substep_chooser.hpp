// How many substeps each island takes.
//
// A soft contact of effective mass m that carries a force F sinks by F / (m ω²), and ω is a fixed multiple of 1 / h.
// Call F / (m x thickness) the contact's stress (1/s²). It then sinks by stress x h² / (hω)² of its bodies' thickness,
// and each island takes the longest substep that keeps this small for its most stressed constraint. Stress comes from
// forces, which do not depend on h, so the choice does not feed back on itself.
#pragma once

#include "solver/island.hpp"
#include "solver/step_context.hpp"
#include "tuning.hpp"

namespace sinew {

/// (hω)² of a contact.
inline constexpr float kContactStiffness =
    4 * std::numbers::pi_v<float> * std::numbers::pi_v<float> * kContactFrequency * kContactFrequency;

/// From the last step's forces. The narrow phase calls it, while the manifold is in the cache.
inline float contactStress(const Manifold& manifold, const Body& a, const Body& b, const glm::vec3& gravity) {
    float force = manifold.totalNormalForce();
    if (manifold.count == Manifold::kMaxPoints && force > 0) {
        const float unevenness = Manifold::kMaxPoints * std::ranges::max(manifold.normalForces) / force;
        force *= std::min(unevenness * unevenness, kMaxEdgeLoadFactor);
    }
    // The upper body's weight counts at once: by the time that it showed in the force, it would have sunk in.
    const float normalGravity = glm::dot(gravity, manifold.normal);
    const float upperInverseMass = normalGravity > 0 ? a.inverseMass : b.inverseMass;
    if (upperInverseMass > 0) force = std::max(force, std::abs(normalGravity) / upperInverseMass);
    return force * (a.inverseMass + b.inverseMass) / (2 * std::min(a.innerRadius, b.innerRadius));
}

/// The stress at which a contact would show the joint's `error`, which is relative to its size. A drag is meant to lag.
inline float jointStress(const Joint& joint, float error, float substepRate) {
    return joint.kind == JointKind::Drag ? 0 : error * kContactStiffness * substepRate * substepRate;
}

class SubstepChooser {
public:
    /// Sets each island's `substeps`. `islandOf` has each awake dynamic body's island, and `kNoIndex` for any other.
    /// Each such body remembers its stress and its substeps.
    void choose(const StepContext& context, std::span<const std::uint32_t> islandOf, std::span<Island> islands);

private:
    /// What an island's choice goes by.
    struct IslandLoad {
        float weight = 0;             ///< N
        float maxStressPerForce = 0;  ///< 1/(kg m), the greatest inverse mass over thickness
        float minDepth = std::numeric_limits<float>::infinity();  ///< m, of the centres along gravity
        float maxDepth = -std::numeric_limits<float>::infinity();
        float totalThickness = 0;  ///< m
        float minRate = 0;         ///< Hz, the substep rate that its bodies need whatever their load
        float stress = 0;          ///< 1/s², the greatest of its bodies'
        std::uint32_t lastSubsteps = 0;
    };
    /// 1/s², the greatest stresses on a body in this step.
    struct BodyLoad {
        float contacts = 0;
        float joints = 0;
    };

    void measureBodies(const StepContext& context);
    void measureConstraints(const StepContext& context);
    void applyCourantCondition(const StepContext& context, std::uint32_t a, std::uint32_t b);
    static float filteredStress(const Body& body, const BodyLoad& load, const Island& island,
                                const IslandLoad& islandLoad, float time);
    static std::uint32_t substepsFor(const Island& island, const IslandLoad& load, double stepTime);

    std::span<const std::uint32_t> islandOf_;
    std::vector<IslandLoad> islandLoads_;
    std::vector<BodyLoad> bodyLoads_;  ///< For each body; only those of the awake are kept up.
};

}  // namespace sinew
