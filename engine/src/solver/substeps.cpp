#include "solver/substeps.hpp"

#include "solver/tuning.hpp"

namespace sinew {
namespace {

/// s over which a body's stress follows its load down, and up. A brief load that is not severe thus passes unseen.
constexpr float kStressFall = 0.4F;
constexpr float kStressRise = 0.1F;
/// No steady stress is taken to exceed this many times that of the island's whole weight on its frailest body.
constexpr float kMostLeverage = 5;
/// An island goes down a tier only when it needs less than this share of its substeps, so that it does not waver.
constexpr float kCoarsenBelow = 0.45F;
/// In a substep, a soft body's surface should move by no more than this share of its particles' spacing against what
/// acts on it.
constexpr float kSoftStride = 0.12F;
/// A soft body asks for substeps to vibrate truly up to this rate (1/s). Any stiffer, and its vibration is not seen.
constexpr float kMostSoftRate = 960;
/// 1/s. A body of many parts rocks from foot to foot. Each landing sinks by a substep's travel, and being pushed back
/// out must give it less energy than the landing took.
constexpr float kManyFeetRate = 900;

}  // namespace

void SubstepChooser::choose(Dynamics& dynamics, std::span<const Touch> touches, std::span<const std::uint32_t> islandOf,
                            std::span<Island> islands) {
    islandOf_ = islandOf;
    demands_.assign(islands.size(), {});
    loads_.resize(dynamics.bodies.size());
    measureBodies(dynamics);
    measureConstraints(dynamics, touches);
    for (const std::uint32_t index : dynamics.awakeBodies) {
        if (islandOf[index] == kNoIndex) continue;
        Body& body = dynamics.bodies[index];
        Demand& demand = demands_[islandOf[index]];
        body.stress = followedStress(body, loads_[index], islands[islandOf[index]], demand,
                                     static_cast<float>(dynamics.stepTime));
        demand.stress = std::max(demand.stress, body.stress);
    }
    for (std::size_t i = 0; i < islands.size(); ++i)
        islands[i].substeps = substepsFor(islands[i], demands_[i], dynamics.stepTime);
}

void SubstepChooser::measureBodies(const Dynamics& dynamics) {
    const auto gravity = static_cast<float>(glm::length(dynamics.gravity));
    const Vec3 down = unitOr(dynamics.gravity, Vec3{0});
    for (const std::uint32_t index : dynamics.awakeBodies) {
        if (islandOf_[index] == kNoIndex) continue;
        const Body& body = dynamics.bodies[index];
        Demand& demand = demands_[islandOf_[index]];
        const auto depth = static_cast<float>(glm::dot(body.position, down));
        loads_[index] = {};
        demand.weight += gravity / body.inverseMass + glm::length(body.force);
        demand.frailty = std::max(demand.frailty, body.inverseMass / (2 * body.innerRadius));
        demand.lowest = std::min(demand.lowest, depth);
        demand.highest = std::max(demand.highest, depth);
        demand.thickness += 2 * body.innerRadius;
        demand.lastSubsteps = std::max(demand.lastSubsteps, body.substeps);
        if (body.soft != kNoIndex) {
            const float truly = std::min(1 / dynamics.softs[body.soft].idealSubstep(), kMostSoftRate);
            demand.leastRate = std::max(demand.leastRate, truly);
        } else if (body.collider->parts.size() > 1) {
            demand.leastRate = std::max(demand.leastRate, kManyFeetRate);
        }
    }
}

void SubstepChooser::measureConstraints(const Dynamics& dynamics, std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
        for (const std::uint32_t body : {touch.a, touch.b})
            loads_[body].contacts = std::max(loads_[body].contacts, touch.stress);
        if (touch.grip != nullptr) askForStrides(dynamics, touch.a, touch.b);
    }
    for (const std::uint32_t index : dynamics.awakeJoints) {
        const Joint& joint = dynamics.joints[index];
        for (const std::uint32_t body : {joint.a, joint.b}) {
            if (body != kNoIndex) loads_[body].joints = std::max(loads_[body].joints, joint.stress);
        }
        askForStrides(dynamics, joint.a, joint.b);
    }
}

/// A may be `kNoIndex`, for the world.
void SubstepChooser::askForStrides(const Dynamics& dynamics, std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t body : {a, b}) {
        if (body == kNoIndex || dynamics.bodies[body].soft == kNoIndex || islandOf_[body] == kNoIndex) continue;
        const Body& soft = dynamics.bodies[body];
        const Vec3 velocity = dynamics.bodies[b].velocity - (a != kNoIndex ? dynamics.bodies[a].velocity : Vec3{0});
        const auto speed = static_cast<float>(glm::length(velocity) + glm::length(soft.spin) * soft.spinRadius);
        float& rate = demands_[islandOf_[body]].leastRate;
        rate = std::max(rate, speed / (kSoftStride * dynamics.softs[soft.soft].skeleton().spacing));
    }
}

/// Each body follows its own load, so that blows here and there in a heap do not add up to one that lasts.
float SubstepChooser::followedStress(const Body& body, const Load& load, const Island& island, const Demand& demand,
                                     float time) {
    const auto count = static_cast<float>(island.bodies.count);
    const float height = (demand.highest - demand.lowest) * count / demand.thickness;
    const float aspect = height * height / count;
    const float slenderness = std::max({height / kStableHeight, std::min(aspect / kStableAspect, 2.0F), 1.0F});
    // Impacts are over too soon to sink anything, so only load that the island's weight explains is counted. That
    // also lets a body that has left a heap forget it.
    const float explicable = kMostLeverage * demand.weight * demand.frailty * slenderness * slenderness;
    const float now = std::min(load.contacts * slenderness * slenderness, explicable);
    const float before = island.joints > 0 ? body.stress : std::min(body.stress, explicable);
    const float followed = glm::mix(before, now, time / (time + (now > before ? kStressRise : kStressFall)));
    return std::max({followed, now / 4, load.joints});
}

/// A constraint gives way by its stress x substep² / `kContactStiffness`, as a share of its bodies' size. So an island
/// takes the substeps that keep its most stressed constraint within `kOverlapShare`, rounded up to a tier. Stress comes
/// from forces, which are the same in any tier, so the choice does not chase itself.
std::uint32_t SubstepChooser::substepsFor(const Island& island, const Demand& demand, double stepTime) {
    const float needed = static_cast<float>(stepTime) *
                         std::max(std::sqrt(demand.stress / (kContactStiffness * kOverlapShare)), demand.leastRate);
    const auto base = static_cast<std::uint32_t>(std::max(std::ceil(kBaseSubstepRate * stepTime - 1e-6), 2.0));
    // A new stack has no forces to start from, and would slump while it found them. So it starts fine, and like any
    // island comes down one tier at a time.
    const bool isNewStack = demand.lastSubsteps == 0 && island.touches > 1;
    const std::uint32_t least = isNewStack ? base * kFirstRefinement : demand.lastSubsteps / 2;
    std::uint32_t substeps = base;
    while (substeps < base * kMostRefinement && 2 * substeps * island.constraints <= kIslandBudget) {
        const bool had = 2 * substeps <= demand.lastSubsteps;
        if (substeps >= least && needed <= static_cast<float>(substeps) * (had ? 2 * kCoarsenBelow : 1)) break;
        substeps *= 2;
    }
    return substeps;
}

}  // namespace sinew
