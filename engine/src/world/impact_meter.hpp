// Measures the energy that impacts take from the bodies that can shatter.
//
// An impulse J that slows an approach from u to v takes J (u + v) / 2. In a bounce only the part that stops it counts.
// The solver's own impulses are used, so whatever backs either body, a floor or a joint, is allowed for. A load
// that is borne both before and after a solve is no impact, though a soft contact gives under it.
#pragma once

#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

struct Impact {
    std::uint32_t body = 0;
    std::uint32_t striker = 0;
    double energy = 0;    ///< J
    Vec3 point{0};        ///< m, in the body's frame
    Vec3 direction{0};    ///< Into the body, likewise.
    double speed = 0;     ///< m/s, of the approach
    bool goesOn = false;  ///< They were still closing as the solve ended.
};

/// J: the impact that shatters a body.
double breakEnergyOf(const WorldState& state, std::uint32_t body);

/// Holds only scratch space.
class ImpactMeter {
public:
    /// After the step's first search: whether anything near a body is fast enough to shatter it.
    [[nodiscard]] static bool foreseesShattering(const WorldState& state);

    /// Around each solve of a step.
    void beforeSolve(const WorldState& state, const StepContext& context);
    void afterSolve(const WorldState& state, const StepContext& solved);
    /// After the last: the impacts that shatter a body, one for each, rising. One that goes on into the next step keeps
    /// its energy so far in the body's `Damage`.
    std::vector<Impact> finishStep(WorldState& state);

private:
    /// A pair with a body that can shatter, as it was before the solve.
    struct Watch {
        RigidMotion a;
        RigidMotion b;
        BodyPair bodies;
        const Manifold* manifold = nullptr;  ///< Null if `a` is deformable.
        float force = 0;                     ///< N, that the manifold bore.
    };

    /// `point` (m) and `normal`, from A to B, go with the poses in `watch`. `impulse` is in N s, and the closing
    /// `speeds` (m/s) are before and after it.
    void record(const WorldState& state, const Watch& watch, const Vec3& point, const Vec3& normal, double impulse,
                const std::array<double, 2>& speeds);
    void measureManifold(const WorldState& state, const Watch& watch, double time);
    void measureSurface(const WorldState& state, Watch watch);

    std::vector<Watch> watches_;
    std::vector<Impact> blows_;  ///< At each point, in this step.
};

}  // namespace sinew
