#include "world/impact_meter.hpp"

#include <numeric>
#include <sinew/internal/portable_sort.hpp>

#include "world/couplings.hpp"

namespace sinew {
namespace {

/// An impact goes on while the bodies close at over this fraction of the speed at which they did before the solve.
constexpr double kLastingSpeedFraction = 0.1;

bool canShatter(const WorldState& state, std::uint32_t body) {
    return state.bodies.properties(body).isBrittle &&
           state.entities[state.bodies[body].entity].damage.holdsUntil <= state.steps;
}

RigidMotion rigidMotionOf(const Body& body) { return {body.pose(), body.velocity, body.angularVelocity}; }

/// m/s along `normal`, of the point at `arm` (m) from its centre.
double speedAlong(const RigidMotion& body, const Vec3& arm, const Vec3& normal) {
    return glm::dot(body.velocity + glm::cross(body.spin, arm), normal);
}

/// The sum of one body's blows, at the mean point of those from the striker of the hardest.
Impact sumOf(std::span<const Impact> blows) {
    const Impact& hardest = *std::ranges::max_element(blows, {}, &Impact::energy);
    Impact sum{.body = hardest.body,
               .striker = hardest.striker,
               .direction = hardest.direction,
               .speed = hardest.speed,
               .goesOn = hardest.goesOn};
    double weight = 0;
    for (const Impact& blow : blows) {
        sum.energy += blow.energy;
        if (blow.striker != hardest.striker) continue;
        sum.point += blow.point * blow.energy;
        weight += blow.energy;
    }
    sum.point /= weight;
    return sum;
}

}  // namespace

double breakEnergyOf(const WorldState& state, std::uint32_t body) {
    const double speed = state.entities[state.bodies[body].entity].def->breakSpeed.value_or(kInfinity);
    return state.bodies.properties(body).mass * speed * speed / 2;
}

// Both bodies together have no more energy to lose than this, in the frame of either.
bool ImpactMeter::foreseesShattering(const WorldState& state) {
    return std::ranges::any_of(state.contacts.awakePairs(), [&](const ContactPair& pair) {
        const Body& a = state.bodies[pair.a];
        const Body& b = state.bodies[pair.b];
        const bool isNear = !pair.cache.manifolds.empty() || isCoupling(state.bodies, pair);
        if (!isNear || !(canShatter(state, pair.a) || canShatter(state, pair.b))) return false;
        const double speed = glm::distance(a.velocity, b.velocity) +
                             (a.angularMotionBound + b.angularMotionBound) * state.settings.rate +
                             glm::length(state.settings.gravity) * state.stepTime();
        const double energy =
            (state.bodies.properties(pair.a).mass + state.bodies.properties(pair.b).mass) * speed * speed / 2;
        const auto suffices = [&](std::uint32_t body) {
            return canShatter(state, body) &&
                   energy + state.entities[state.bodies[body].entity].damage.impactEnergy > breakEnergyOf(state, body);
        };
        return suffices(pair.a) || suffices(pair.b);
    });
}

void ImpactMeter::beforeSolve(const WorldState& state, const StepContext& context) {
    watches_.clear();
    const auto watch = [&](std::uint32_t a, std::uint32_t b, const Manifold* manifold) {
        if (canShatter(state, a) || canShatter(state, b))
            watches_.push_back({rigidMotionOf(state.bodies[a]),
                                rigidMotionOf(state.bodies[b]),
                                {a, b},
                                manifold,
                                manifold != nullptr ? manifold->totalNormalForce() : 0});
    };
    for (const ContactConstraint& contact : context.contacts) watch(contact.a, contact.b, contact.manifold);
    for (const auto& [a, b] : context.couplings) {
        if (std::ranges::binary_search(context.awakeBodies, a) && !state.bodies[b].isAnchor()) watch(a, b, nullptr);
    }
}

void ImpactMeter::afterSolve(const WorldState& state, const StepContext& solved) {
    for (const Watch& watch : watches_) {
        if (watch.manifold != nullptr) {
            measureManifold(state, watch, solved.stepTime);
        } else {
            measureSurface(state, watch);
        }
    }
}

void ImpactMeter::measureManifold(const WorldState& state, const Watch& watch, double time) {
    const Manifold& manifold = *watch.manifold;
    const Vec3 normal = manifold.normal;
    const double force = std::accumulate(manifold.meanNormalForces.begin(), manifold.meanNormalForces.end(), 0.0);
    const double load = std::min(watch.force, manifold.totalNormalForce());
    for (std::size_t i = 0; i < manifold.count && force > load; ++i) {
        const Vec3 armB = manifold.points[i].armB;
        const auto closing = [&](const RigidMotion& a, const RigidMotion& b) {
            return speedAlong(a, armB + Vec3(manifold.offset), normal) - speedAlong(b, armB, normal);
        };
        // The point is on B, and may be some way from A.
        Watch touching = watch;
        touching.a.pose.position += normal * double{manifold.points[i].separation};
        record(state, touching, watch.b.pose.position + armB, normal,
               manifold.meanNormalForces[i] * (1 - load / force) * time,
               {closing(watch.a, watch.b),
                closing(rigidMotionOf(state.bodies[watch.bodies.a]), rigidMotionOf(state.bodies[watch.bodies.b]))});
    }
}

/// A solid goes by its mean motion, so an impact lasts as long as it is being squashed. A rope or cloth has none to
/// speak of, and each step counts alone, by the speed at which each point was struck.
void ImpactMeter::measureSurface(const WorldState& state, Watch watch) {
    const Body& a = state.bodies[watch.bodies.a];
    const Body& b = state.bodies[watch.bodies.b];
    const Deformable& deformable = *state.bodies.deformableOf(a);
    const bool hasCloth = state.entities[a.entity].isParticles() || state.entities[b.entity].isParticles();
    // Its contacts are where the solve left them.
    watch.a.pose = a.pose();
    watch.b.pose = b.pose();
    for (const SurfaceContact& contact : contactsWith(deformable, state.bodies, watch.bodies.b)) {
        if (contact.body != watch.bodies.b || contact.impulse <= 0) continue;
        const Vec3 point = deformable.nodes().origin + Vec3(contact.point);
        const auto closing = [&](const RigidMotion& ofA, const RigidMotion& ofB) {
            return speedAlong(ofA, point - a.position, contact.normal) -
                   speedAlong(ofB, point - b.position, contact.normal);
        };
        record(state, watch, point, contact.normal, contact.impulse,
               hasCloth ? std::array{double{contact.impactSpeed}, 0.0}
                        : std::array{closing(watch.a, watch.b), closing(rigidMotionOf(a), rigidMotionOf(b))});
    }
}

void ImpactMeter::record(const WorldState& state, const Watch& watch, const Vec3& point, const Vec3& normal,
                         double impulse, const std::array<double, 2>& speeds) {
    const auto [before, after] = speeds;
    const double energy = impulse * (after >= 0 ? before + after : before * before / (before - after)) / 2;
    if (!(before > std::max(after, 0.0) && energy > 0)) return;
    const auto add = [&](std::uint32_t index, std::uint32_t striker, const Pose& pose, const Vec3& direction) {
        if (!canShatter(state, index)) return;
        blows_.push_back({index, striker, energy, toLocal(pose, point), glm::conjugate(pose.orientation) * direction,
                          before, after > kLastingSpeedFraction * before});
    };
    add(watch.bodies.a, watch.bodies.b, watch.a.pose, -normal);
    add(watch.bodies.b, watch.bodies.a, watch.b.pose, normal);
}

std::vector<Impact> ImpactMeter::finishStep(WorldState& state) {
    portable::sort(blows_, {}, [](const Impact& blow) { return std::tuple(blow.body, blow.energy, blow.striker); });
    std::vector<Impact> shattering;
    for (auto first = blows_.begin(), last = first; first != blows_.end(); first = last) {
        last = std::ranges::upper_bound(first, blows_.end(), first->body, {}, &Impact::body);
        Impact impact = sumOf({first, last});
        Damage& damage = state.entities[state.bodies[impact.body].entity].damage;
        if (damage.impactStep + 1 == state.steps) impact.energy += damage.impactEnergy;
        damage.impactEnergy = impact.goesOn ? impact.energy : 0;
        damage.impactStep = state.steps;
        if (impact.energy > breakEnergyOf(state, impact.body)) shattering.push_back(impact);
    }
    blows_.clear();
    return shattering;
}

}  // namespace sinew
