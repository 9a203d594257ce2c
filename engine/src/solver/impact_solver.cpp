#include "solver/impact_solver.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <utility>

#include "solver/scalar_contact.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Over the points of one impact. Four points that are nearly in line converge slowly.
constexpr int kMaxPointIterations = 32;
/// An inelastic impact is solved until this fraction of its speed is left, which the substeps can absorb.
constexpr double kImpactRemainderFraction = 0.1;
/// A point that would close within this many substeps hits in this one. Otherwise rounding could leave one that arrives
/// just as the substep ends to the contact solver, which would stop it with no bounce.
constexpr float kHitHorizon = 1.001F;

}  // namespace

void ImpactSolver::begin(Level level) {
    level_ = level;
    contacts_.clear();
}

void ImpactSolver::prepare(const SolverBodies& bodies) {
    const StepContext& context = bodies.context();
    const InverseMass* masses = bodies.substep(level_).inverseMasses;
    for (Contact& contact : contacts_) {
        const Manifold& manifold = contact.manifold();
        const Body& a = context.bodies[contact.constraint->a];
        const Body& b = context.bodies[contact.constraint->b];
        const bool strikerIsA =
            !b.isDynamic() || (a.isDynamic() && lengthSquared(a.velocity) > lengthSquared(b.velocity));
        contact.striker = strikerIsA ? contact.slots.a : contact.slots.b;
        contact.restitution = std::max(a.restitution, b.restitution);
        const auto scaleOf = [](const Body& body) { return body.isDynamic() ? std::abs(body.gravityScale) : 0; };
        const double gravity =
            std::abs(glm::dot(context.gravity, Vec3(manifold.normal))) * std::max(scaleOf(a), scaleOf(b));
        const double minSpeed =
            contact.restitution > 0 ? kMinBounceSpeed : kImpactRemainderFraction * glm::length(b.velocity - a.velocity);
        contact.threshold = static_cast<float>(minSpeed + kBounceThresholdSteps * gravity * context.stepTime);
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const glm::vec3& armB = manifold.points[i].armB;
            contact.points[i].row = JacobianRow::atPoint(masses[contact.slots.a], masses[contact.slots.b],
                                                         armB + manifold.offset, armB, manifold.normal);
        }
    }
    findImpacts();
    growTo(changes_, bodies.slotCount());
}

/// Brings together the contacts that have one striker and one normal.
void ImpactSolver::findImpacts() {
    portable::sort(contacts_, {},
                   [](const Contact& contact) { return std::pair(contact.striker, contact.constraint); });
    impacts_.clear();
    for (std::uint32_t first = 0; first < contacts_.size(); first += impacts_.back().count) {
        const Contact& lead = contacts_[first];
        std::uint32_t end = first + 1;
        for (std::uint32_t i = end; i < contacts_.size() && contacts_[i].striker == lead.striker; ++i) {
            if (glm::dot(contacts_[i].towardStriker(), lead.towardStriker()) > kMergeNormalCosine)
                std::swap(contacts_[i], contacts_[end++]);
        }
        impacts_.push_back({first, end - first});
    }
}

/// Passes alternate in direction, so a row of balls that is stored in order takes one or two.
void ImpactSolver::solve(SolverBodies& bodies) {
    bool any = true;
    for (int pass = 0; any && pass < kMaxImpactPasses; ++pass) {
        any = false;
        for (std::size_t i = 0; i < impacts_.size(); ++i) {
            const IndexRange& impact = impacts_[pass % 2 == 0 ? i : impacts_.size() - 1 - i];
            any = solve(bodies, std::span(contacts_).subspan(impact.first, impact.count)) || any;
        }
    }
}

/// Returns whether anything hit.
bool ImpactSolver::solve(SolverBodies& bodies, std::span<Contact> impact) {
    const std::optional<float> delay = findHits(bodies, impact);
    if (!delay) return false;
    findImpulses(impact);
    apply(bodies, impact, *delay);
    return true;
}

/// Newton's law of restitution, Cdot⁺ = -e Cdot⁻, at each point that closes in this substep. Returns the time (s) from
/// its start to the first of them.
std::optional<float> ImpactSolver::findHits(const SolverBodies& bodies, std::span<Contact> impact) const {
    const Substep& substep = bodies.substep(level_);
    // m/s that free fall adds to a contact's speed in a substep
    const auto fallOf = [&](const Contact& contact) {
        return substep.time * glm::dot(contact.manifold().normal, bodies.freeFallAcceleration(contact.slots.b) -
                                                                      bodies.freeFallAcceleration(contact.slots.a));
    };
    std::optional<float> delay;
    for (Contact& contact : impact) {
        const auto [a, b] = contact.slots;
        for (std::size_t i = 0; i < contact.manifold().count; ++i) {
            Point& point = contact.points[i];
            point.change = 0;
            const float speed = point.row.evaluate(substep.velocities[a], substep.velocities[b]);
            if (speed > -contact.threshold || point.row.effectiveMass() == 0) continue;
            const float closing = -(speed + fallOf(contact));
            const float separation = contact.manifold().points[i].separation +
                                     point.row.evaluate(substep.displacements[a], substep.displacements[b]);
            if (closing <= 0 || separation >= closing * substep.time * kHitHorizon) continue;
            point.change = -speed;
            delay = std::min(delay.value_or(substep.time), std::max(separation, 0.0F) / closing);
        }
    }
    if (!delay) return std::nullopt;
    for (Contact& contact : impact) {
        // In semi-implicit Euler a stored velocity is that of the middle of the last substep, h / 2 + delay before the
        // hit.
        const float gained = -fallOf(contact) * (0.5F + *delay * substep.rate);
        for (Point& point : contact.used()) {
            if (point.change > 0) point.change = (1 + contact.restitution) * std::max(point.change + gained, 0.0F);
        }
    }
    return delay;
}

/// The impulses λ ≥ 0 that give each point at least its change c: K λ ≥ c.
///
/// The energy changes by λᵀ K λ / 2 - λᵀ c / (1 + e), and at the solution λᵀ K λ = λᵀ c. The impulses are scaled to
/// make that so, whether or not they have converged. So no impact adds energy.
void ImpactSolver::findImpulses(std::span<Contact> impact) {
    const auto forEachHit = [&](const auto& visit) {
        for (Contact& contact : impact) {
            for (Point& point : contact.used()) {
                if (point.change > 0) visit(point, changes_[contact.slots.a], changes_[contact.slots.b]);
            }
        }
    };
    float total = 0;
    for (int iteration = 0; iteration < kMaxPointIterations; ++iteration) {
        float moved = 0;
        forEachHit([&](Point& point, SpatialVector& a, SpatialVector& b) {
            const float added =
                std::max((point.change - point.row.evaluate(a, b)) * point.row.effectiveMass(), -point.impulse);
            point.row.applyImpulse(a, b, added);
            point.impulse += added;
            total += added;
            moved += std::abs(added);
        });
        if (moved <= 1e-6F * total) break;
    }
    float wanted = 0;
    float reached = 0;
    forEachHit([&](const Point& point, const SpatialVector& a, const SpatialVector& b) {
        wanted += point.impulse * point.change;
        reached += point.impulse * point.row.evaluate(a, b);
    });
    forEachHit([&](Point& point, SpatialVector& a, SpatialVector& b) {
        if (reached > wanted) point.impulse *= wanted / reached;
        a = b = {};
    });
}

/// The normal impulses, and then friction, which can only take energy.
void ImpactSolver::apply(SolverBodies& bodies, std::span<Contact> impact, float delay) const {
    const Substep& substep = bodies.substep(level_);
    const auto change = [&](const Contact& contact, const auto& act) {
        SpatialVector a = substep.velocities[contact.slots.a];
        SpatialVector b = substep.velocities[contact.slots.b];
        act(a, b);
        bodies.setVelocityAfterImpact(contact.slots.a, a, delay);
        bodies.setVelocityAfterImpact(contact.slots.b, b, delay);
    };
    for (Contact& contact : impact) {
        change(contact, [&](SpatialVector& a, SpatialVector& b) {
            for (const Point& point : contact.used()) point.row.applyImpulse(a, b, point.impulse);
        });
    }
    for (Contact& contact : impact) {
        const Manifold& manifold = contact.manifold();
        glm::vec3 moment{0};
        float total = 0;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const float impulse = std::exchange(contact.points[i].impulse, 0.0F);
            contact.points[i].totalImpulse += impulse;
            moment += manifold.points[i].armB * impulse;
            total += impulse;
        }
        if (total <= 0) continue;
        const FrictionRows friction(substep.inverseMasses[contact.slots.a], substep.inverseMasses[contact.slots.b],
                                    manifold, moment / total);
        change(contact, [&](SpatialVector& a, SpatialVector& b) {
            friction.solve(a, b, glm::vec2{0}, manifold.friction * total);
        });
    }
}

void ImpactSolver::store(float stepRate) const {
    for (const Contact& contact : contacts_) {
        for (std::size_t i = 0; i < Manifold::kMaxPoints; ++i)
            contact.constraint->manifold->meanNormalForces[i] += contact.points[i].totalImpulse * stepRate;
    }
}

}  // namespace sinew
