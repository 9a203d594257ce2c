#include "solver/impacts.hpp"

namespace sinew {
namespace {

/// Sweeps alternate in direction, so a row in order takes one or two. Whatever is left after these just stops.
constexpr int kMaxSweeps = 64;
constexpr int kMaxIterations = 32;

/// A slot's place among the body batches, which start after the static slot.
struct Lane {
    BodyBatch& batch;
    std::size_t index;

    Lane(std::span<BodyBatch> bodies, std::uint32_t slot)
        : batch(bodies[(slot - 1) / kLanes]), index((slot - 1) % kLanes) {}
};

/// What a substep adds to the velocity of a body in free flight. One that is held up gains nothing.
glm::vec3 kickOf(const Substep& substep, std::span<BodyBatch> bodies, std::uint32_t slot) {
    if (slot == kStaticSlot) return glm::vec3{0};
    const Lane lane(bodies, slot);
    const bool free = substep.velocities[slot].linear.xyz == lane.batch.freeVelocity.get(lane.index);
    return free ? lane.batch.kick.get(lane.index) : glm::vec3{0};
}

/// Gives a body the velocity `after`, as from `delay` (s) into the substep, and keeps the change out of the warm start.
void turnBack(const Substep& substep, std::span<BodyBatch> bodies, std::uint32_t slot, const Motion& after,
              float delay) {
    if (slot == kStaticSlot) return;
    const Lane lane(bodies, slot);
    const Motion before = substep.velocities[slot];
    lane.batch.freeVelocity.set(lane.index,
                                after.linear.xyz - (before.linear.xyz - lane.batch.freeVelocity.get(lane.index)));
    lane.batch.freeSpin.set(lane.index, after.angular.xyz - (before.angular.xyz - lane.batch.freeSpin.get(lane.index)));
    substep.shifts[slot].linear.xyz -= (after.linear.xyz - before.linear.xyz) * delay;
    substep.velocities[slot] = after;
}

/// Friction during an impact of `impulse` (N s) at `arm`.
void grip(const Substep& substep, SlotPair slots, const Manifold& manifold, const glm::vec3& arm, float impulse,
          Motion& a, Motion& b) {
    const glm::vec3 relative = b.linear.xyz + glm::cross(b.angular.xyz, arm) - a.linear.xyz -
                               glm::cross(a.angular.xyz, arm + manifold.offset.xyz);
    const glm::vec3 sliding = relative - manifold.normal.xyz * glm::dot(relative, manifold.normal.xyz);
    const float speed = glm::length(sliding);
    if (speed < 1e-6F) return;
    const PointRow row(substep, slots, manifold.offset.xyz, arm, sliding / speed);
    row.push(a, b, -std::min(speed / row.inverseMass, manifold.normal.w * impulse));
}

}  // namespace

void Impacts::add(const Substep& substep, SlotPair slots, Manifold& manifold, float restitution, float slowest) {
    Strike& contact = contacts_.emplace_back(Strike{slots, &manifold, restitution, slowest});
    for (std::size_t i = 0; i < manifold.count; ++i) {
        contact.rows[i] = PointRow(substep, slots, manifold.offset.xyz, manifold.points[i].xyz, manifold.normal.xyz);
    }
}

void Impacts::rebound(const Substep& substep, std::span<BodyBatch> bodies) {
    bool any = true;
    for (int sweep = 0; any && sweep < kMaxSweeps; ++sweep) {
        any = false;
        for (std::size_t i = 0; i < contacts_.size(); ++i) {
            any = rebound(substep, bodies, contacts_[sweep % 2 == 0 ? i : contacts_.size() - 1 - i]) || any;
        }
    }
}

bool Impacts::rebound(const Substep& substep, std::span<BodyBatch> bodies, Strike& contact) {
    const Manifold& manifold = *contact.manifold;
    Motion a = substep.velocities[contact.slots.a];
    Motion b = substep.velocities[contact.slots.b];
    PerPoint wanted{};
    std::array<bool, Manifold::kMaxPoints> hits{};
    float delay = substep.time;
    for (std::size_t i = 0; i < manifold.count; ++i) {
        const float speed = contact.rows[i].read(a, b);
        if (speed > -contact.slowest) continue;
        const float kick = glm::dot(
            manifold.normal.xyz, kickOf(substep, bodies, contact.slots.b) - kickOf(substep, bodies, contact.slots.a));
        const float distance = manifold.points[i].w +
                               contact.rows[i].read(substep.shifts[contact.slots.a], substep.shifts[contact.slots.b]);
        if (speed + kick >= 0 || distance + (speed + kick) * substep.time >= 0) continue;
        // A stored velocity belongs to the middle of the substep before.
        const float time = std::max(distance, 0.0F) / -(speed + kick);
        wanted[i] = speed - (1 + contact.restitution) * (speed + kick * (0.5F + time * substep.rate));
        hits[i] = true;
        delay = std::min(delay, time);
    }
    if (std::ranges::none_of(hits, std::identity{})) return false;

    PerPoint impulses{};
    float total = 0;
    for (int iteration = 0; iteration < kMaxIterations; ++iteration) {
        float change = 0;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            if (!hits[i]) continue;
            const PointRow& row = contact.rows[i];
            const float added = std::max((wanted[i] - row.read(a, b)) / row.inverseMass, -impulses[i]);
            row.push(a, b, added);
            impulses[i] += added;
            total += added;
            change += std::abs(added);
        }
        if (change <= 1e-6F * total) break;
    }
    if (total <= 0) return false;

    glm::vec3 center{0};
    for (std::size_t i = 0; i < manifold.count; ++i) {
        center += manifold.points[i].xyz * (impulses[i] / total);
        contact.totals[i] += impulses[i];
    }
    grip(substep, contact.slots, manifold, center, total, a, b);
    turnBack(substep, bodies, contact.slots.a, a, delay);
    turnBack(substep, bodies, contact.slots.b, b, delay);
    return true;
}

void Impacts::report(float stepRate) const {
    for (const Strike& contact : contacts_) {
        for (std::size_t i = 0; i < Manifold::kMaxPoints; ++i)
            contact.manifold->meanForces[i] += contact.totals[i] * stepRate;
    }
}

}  // namespace sinew
