#include "world/contact_constraints.hpp"

#include "solver/load_predictor.hpp"
#include "solver/rest_depth.hpp"
#include "world/collision_steps.hpp"
#include "world/seam_finder.hpp"

namespace sinew {
namespace {

/// 1/s², from the last step's forces. Discards a warm start that an absurd load has made overflow.
float finiteStress(Manifold& manifold, const Body& a, const Body& b) {
    const float stress = manifold.totalNormalForce() * stressPerForce(a, b);
    if (std::isfinite(stress)) return stress;
    manifold.clearWarmStart();
    return 0;
}

bool pressesWall(const Manifold& manifold, const Body& a, const Body& b, double time) {
    if (a.isDynamic() && b.isDynamic()) return false;
    return closingDistance(manifold, a, b, time, (a.isDynamic() ? a : b).sweepDistance()) > 0;
}

}  // namespace

PairStatus appendConstraints(const WorldState& state, const Speculation& speculation, ContactPair& pair,
                             std::vector<ContactConstraint>& constraints) {
    if (pair.cache.manifolds.empty()) return {};
    const Body& a = state.bodies[pair.a];
    const Body& b = state.bodies[pair.b];
    const float thinner = std::min(a.innerRadius, b.innerRadius);
    const Speculation scaled = speculation.forGravityScales(a.gravityScale, b.gravityScale);
    const auto fall = static_cast<float>(scaled.fall);
    const auto touchingGap = static_cast<float>(kTouchingMarginFraction * scaled.margin(thinner));
    const float motion = glm::length(b.linearMotion - a.linearMotion) + a.angularMotionBound + b.angularMotionBound;

    PairStatus status;
    for (Manifold& manifold : pair.cache.manifolds) {
        const float stress = finiteStress(manifold, a, b);
        const float approach = std::max(glm::dot(a.linearMotion - b.linearMotion, manifold.normal), 0.0F);
        // Whether a point carries load, or comes within `gap` (m) in the step.
        const auto isWithin = [loaded = manifold.totalNormalForce() > 0, least = manifold.minSeparation() - approach](
                                  float gap) { return int{loaded} + int{least <= gap} > 0; };
        status.touching = isWithin(touchingGap) || status.touching;
        ContactConstraint& contact = constraints.emplace_back();
        contact.a = pair.a;
        contact.b = pair.b;
        contact.manifold = &manifold;
        contact.stress = stress;
        contact.elasticDepth = kOverlapFraction * thinner;
        contact.shareOfA = a.inverseMass / (a.inverseMass + b.inverseMass);
        contact.springRate = manifold.springRate;
        contact.pointCount = static_cast<std::uint8_t>(manifold.count);
        contact.needsImpactSolve = a.restitution > 0 || b.restitution > 0;
        contact.resistsRolling = manifold.rollingArm > 0;
        contact.isClosing = stress == 0 && isWithin(touchingGap + fall);
        contact.isEngaged = isWithin(static_cast<float>(kSpeculativeFraction) * thinner);
        contact.pressesWall = pressesWall(manifold, a, b, speculation.time);
        contact.hasLockedTranslation = a.locks.translation != 0 || b.locks.translation != 0;

        if (needsSeamCheck(manifold, a, b, approach + touchingGap + fall, state.steps)) status.needsSeamCheck = true;
        if (state.settings.solver == Solver::Classic) continue;
        if (approach > kImpactFraction * thinner) contact.needsImpactSolve = true;
        if (motion > kMaxTurn * thinner) {
            const std::uint32_t needed = collisionStepsFor(manifold, a, b, speculation.time);
            contact.collisionSteps = static_cast<std::uint8_t>(std::min(needed, kMaxCollisionSteps));
        }
        contact.corotates = turnAsOne(a, b, speculation.time);
        contact.overlaps = applyRestDepths(manifold, a, b, restDepthDecay(speculation.time));
    }
    return status;
}

}  // namespace sinew
