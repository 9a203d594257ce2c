#include "solver/impact_solver.hpp"

#include "solver/scalar_contact.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Over the points of one manifold. Four points that are nearly in line converge slowly.
constexpr int kMaxPointIterations = 32;

}  // namespace

void ImpactSolver::prepare(const SolverBodies& bodies) {
    const StepContext& context = bodies.context();
    for (Impact& impact : impacts_) {
        const Manifold& manifold = *impact.contact->manifold;
        const Body& a = context.bodies[impact.contact->a];
        const Body& b = context.bodies[impact.contact->b];
        impact.restitution = std::max(a.restitution, b.restitution);
        const double gravity = std::abs(glm::dot(context.gravity, Vec3(manifold.normal)));
        const double minSpeed =
            impact.restitution > 0 ? kMinBounceSpeed : kImpactRemainderFraction * glm::length(b.velocity - a.velocity);
        impact.threshold = static_cast<float>(minSpeed + kBounceThresholdSteps * gravity * context.stepTime);
        const InverseMass* masses = bodies.substep().inverseMasses;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const glm::vec3& armB = manifold.points[i].armB;
            impact.rows[i] = JacobianRow::atPoint(masses[impact.slots.a], masses[impact.slots.b],
                                                  armB + manifold.offset, armB, manifold.normal);
        }
    }
}

/// Passes alternate in direction, so a row of balls that is stored in order takes one or two.
void ImpactSolver::solve(SolverBodies& bodies) {
    bool any = true;
    for (int pass = 0; any && pass < kMaxImpactPasses; ++pass) {
        any = false;
        for (std::size_t i = 0; i < impacts_.size(); ++i)
            any = solve(bodies, impacts_[pass % 2 == 0 ? i : impacts_.size() - 1 - i]) || any;
    }
}

/// Newton's law of restitution, Cdot⁺ = -e Cdot⁻, at each point that closes in this substep. Returns whether any did.
bool ImpactSolver::solve(SolverBodies& bodies, Impact& impact) {
    const Substep& substep = bodies.substep();
    const Manifold& manifold = *impact.contact->manifold;
    const auto [slotA, slotB] = impact.slots;
    SpatialVector a = substep.velocities[slotA];
    SpatialVector b = substep.velocities[slotB];
    PerPoint targets{};
    std::array<bool, Manifold::kMaxPoints> hits{};
    float firstHit = substep.time;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const float speed = impact.rows[i].evaluate(a, b);
        if (speed > -impact.threshold) continue;
        const float fall = glm::dot(manifold.normal, bodies.freeFallVelocity(slotB) - bodies.freeFallVelocity(slotA));
        const float separation = manifold.points[i].separation +
                                 impact.rows[i].evaluate(substep.displacements[slotA], substep.displacements[slotB]);
        if (speed + fall >= 0 || separation + (speed + fall) * substep.time >= 0) continue;
        const float time = std::max(separation, 0.0F) / -(speed + fall);
        // In semi-implicit Euler a stored velocity is that of the middle of the last substep, h / 2 + time before the
        // hit.
        const float speedAtHit = speed + fall * (0.5F + time * substep.rate);
        targets[i] = speed - (1 + impact.restitution) * speedAtHit;
        hits[i] = true;
        firstHit = std::min(firstHit, time);
    }
    if (std::ranges::none_of(hits, std::identity{})) return false;

    PerPoint impulses{};
    float total = 0;
    for (int iteration = 0; iteration < kMaxPointIterations; ++iteration) {
        float change = 0;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            if (!hits[i]) continue;
            const JacobianRow& row = impact.rows[i];
            const float added = std::max((targets[i] - row.evaluate(a, b)) / row.inverseEffectiveMass, -impulses[i]);
            row.applyImpulse(a, b, added);
            impulses[i] += added;
            total += added;
            change += std::abs(added);
        }
        if (change <= 1e-6F * total) break;
    }
    if (total <= 0) return false;

    glm::vec3 center{0};
    for (std::size_t i = 0; i < manifold.count; ++i) {
        center += manifold.points[i].armB * (impulses[i] / total);
        impact.totalImpulses[i] += impulses[i];
    }
    const FrictionRows friction(substep.inverseMasses[slotA], substep.inverseMasses[slotB], manifold, center);
    friction.solve(a, b, glm::vec2{0}, manifold.friction * total);
    bodies.setVelocityAfterImpact(slotA, a, firstHit);
    bodies.setVelocityAfterImpact(slotB, b, firstHit);
    return true;
}

void ImpactSolver::store(float stepRate) const {
    for (const Impact& impact : impacts_) {
        for (std::size_t i = 0; i < Manifold::kMaxPoints; ++i)
            impact.contact->manifold->meanNormalForces[i] += impact.totalImpulses[i] * stepRate;
    }
}

}  // namespace sinew
