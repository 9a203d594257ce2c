#include "solver/islands.hpp"

#include <bit>
#include <utility>

#include "solver/batches.hpp"

namespace sinew {
namespace {

/// A group is closed at about this many bodies and constraints, whose rows fill half of a 512 kB cache.
constexpr std::uint32_t kGroupWeight = 640;
/// s over which an island's stress follows its load down, and up. A brief load that is not severe thus passes unseen.
constexpr float kStressFall = 0.4F;
constexpr float kStressRise = 0.1F;
/// No steady stress is taken to exceed this many times that of the island's whole weight on its frailest body.
constexpr float kMostLeverage = 5;
/// An island goes down a tier only when it needs less than this share of its substeps, so that it does not waver.
constexpr float kCoarsenBelow = 0.45F;
/// A soft body's surface should move no more than this share of its particles' spacing in a substep.
constexpr float kSoftStride = 0.12F;
/// A soft body asks for substeps to vibrate truly up to this rate (1/s). Any stiffer, and its vibration is not seen.
constexpr float kMostSoftRate = 960;
/// 1/s. A body of many parts rocks from foot to foot. Each landing sinks by a substep's travel, and being pushed back
/// out must give it less energy than the landing took.
constexpr float kManyFeetRate = 900;

}  // namespace

void IslandPlan::make(const Dynamics& dynamics, std::span<const Touch> found) {
    findIslands(dynamics, found);
    measure(dynamics, found);
    for (std::size_t i = 0; i < islands.size(); ++i) chooseSubsteps(islands[i], demands_[i], dynamics.stepTime);
    pack();
    distribute(dynamics, found);
}

void IslandPlan::unite(std::uint32_t a, std::uint32_t b) {
    if (a != kNoIndex && parents_[a] != kNoIndex && parents_[b] != kNoIndex) uniteSets(parents_, a, b);
}

/// Afterwards `parents_` holds each body's island.
void IslandPlan::findIslands(const Dynamics& dynamics, std::span<const Touch> found) {
    for (const std::vector<std::uint32_t>* planned : {&bodies, &kinematic_}) {
        for (const std::uint32_t body : *planned) {
            parents_[body] = kNoIndex;
            slots[body] = kStaticSlot;
        }
    }
    parents_.resize(dynamics.bodies.size(), kNoIndex);
    slots.resize(dynamics.bodies.size(), kStaticSlot);
    for (const std::uint32_t body : dynamics.awakeBodies) parents_[body] = body;
    kinematic_ = dynamics.awakeKinematics;
    for (const std::uint32_t body : kinematic_) {
        parents_[body] = kNoIndex;
        slots[body] = kMovingSlot;
    }
    for (const Touch& touch : found) unite(touch.a, touch.b);
    for (const std::uint32_t joint : dynamics.awakeJoints) unite(dynamics.joints[joint].a, dynamics.joints[joint].b);

    // A parent comes before its children, so it has its island by the time that they ask.
    std::uint32_t count = 0;
    for (const std::uint32_t body : dynamics.awakeBodies) {
        if (parents_[body] != kNoIndex) parents_[body] = parents_[body] == body ? count++ : parents_[parents_[body]];
    }
    islands.assign(count, {});
    demands_.assign(count, {});
}

std::uint32_t IslandPlan::islandOf(std::uint32_t a, std::uint32_t b) const {
    return parents_[b] != kNoIndex ? parents_[b] : parents_[a];
}

void IslandPlan::measure(const Dynamics& dynamics, std::span<const Touch> found) {
    const auto gravity = static_cast<float>(glm::length(dynamics.gravity));
    const Vec3 down = unitOr(dynamics.gravity, Vec3{0});
    for (const std::uint32_t index : dynamics.awakeBodies) {
        if (parents_[index] == kNoIndex) continue;
        const Body& body = dynamics.bodies[index];
        Island& island = islands[parents_[index]];
        Demand& demand = demands_[parents_[index]];
        const auto depth = static_cast<float>(glm::dot(body.position, down));
        ++island.bodies.count;
        island.stress = std::max(island.stress, body.stress);
        demand.mass += 1 / body.inverseMass;
        demand.weight += gravity / body.inverseMass + glm::length(body.force);
        demand.frailty = std::max(demand.frailty, body.inverseMass / (2 * body.innerRadius));
        demand.lowest = std::min(demand.lowest, depth);
        demand.highest = std::max(demand.highest, depth);
        demand.thickness += 2 * body.innerRadius;
        demand.lastSubsteps = std::max(demand.lastSubsteps, body.substeps);
        if (body.soft == kNoIndex) {
            if (body.collider->parts.size() > 1) demand.leastRate = std::max(demand.leastRate, kManyFeetRate);
            continue;
        }
        const SoftBody& soft = dynamics.softs[body.soft];
        const auto stride = static_cast<float>(glm::length(body.velocity)) / (kSoftStride * soft.skeleton().spacing);
        demand.leastRate = std::max({demand.leastRate, stride, std::min(1 / soft.idealSubstep(), kMostSoftRate)});
    }
    const auto moves = [&](std::uint32_t body) { return body != kNoIndex && slots[body] == kMovingSlot; };
    for (const Touch& touch : found) {
        const std::uint32_t island = islandOf(touch.a, touch.b);
        ++demands_[island].touches;
        islands[island].constraints += touch.grip != nullptr ? 4 : 1;
        if (touch.grip != nullptr) islands[island].flexes = true;
        demands_[island].contactStress = std::max(demands_[island].contactStress, touch.stress);
        if (moves(touch.a) || moves(touch.b)) islands[island].driven = true;
    }
    for (const std::uint32_t index : dynamics.awakeJoints) {
        const Joint& joint = dynamics.joints[index];
        const std::uint32_t island = islandOf(joint.a, joint.b);
        ++demands_[island].joints;
        ++islands[island].constraints;
        demands_[island].jointStress = std::max(demands_[island].jointStress, joint.stress);
        if ((joint.speed != 0 && joint.strength > 0) || moves(joint.a) || moves(joint.b)) islands[island].driven = true;
    }
}

/// A constraint gives way by its stress x substep² / `kContactStiffness`, as a share of its bodies' size. So an island
/// takes the substeps that keep its most stressed constraint within `kOverlapShare`, rounded up to a tier. Stress comes
/// from forces, which are the same in any tier, so the choice does not chase itself.
void IslandPlan::chooseSubsteps(Island& island, const Demand& demand, double stepTime) {
    const auto time = static_cast<float>(stepTime);
    // Impacts are over too soon to sink anything, so only load that the island's weight explains is counted.
    const float explained = std::min(demand.contactStress, kMostLeverage * demand.weight * demand.frailty);
    const float height = (demand.highest - demand.lowest) * static_cast<float>(island.bodies.count) / demand.thickness;
    const float aspect = height * height / static_cast<float>(island.bodies.count);
    const float slenderness = std::max({height / kStableHeight, std::min(aspect / kStableAspect, 2.0F), 1.0F});
    const float load = explained * slenderness * slenderness;
    const float followed =
        glm::mix(island.stress, load, time / (time + (load > island.stress ? kStressRise : kStressFall)));
    island.stress = std::max({followed, load / 4, demand.jointStress});
    const float needed =
        time * std::max(std::sqrt(island.stress / (kContactStiffness * kOverlapShare)), demand.leastRate);

    const auto base = static_cast<std::uint32_t>(std::max(std::ceil(kBaseSubstepRate * stepTime - 1e-6), 2.0));
    // A new stack has no forces to start from, and would slump while it found them. So it starts fine, and like any
    // island comes down one tier at a time.
    const bool isNewStack = demand.lastSubsteps == 0 && demand.touches > 1;
    const std::uint32_t least = isNewStack ? base * kFirstRefinement : demand.lastSubsteps / 2;
    std::uint32_t substeps = base;
    while (substeps < base * kMostRefinement && 2 * substeps * island.constraints <= kIslandBudget) {
        const bool had = 2 * substeps <= demand.lastSubsteps;
        if (substeps >= least && needed <= static_cast<float>(substeps) * (had ? 2 * kCoarsenBelow : 1)) break;
        substeps *= 2;
    }
    island.substeps = substeps;
}

void IslandPlan::pack() {
    groups.clear();
    std::array<std::uint32_t, 33> open;  // For each tier, by the width of its number of substeps.
    open.fill(kNoIndex);
    for (std::size_t i = 0; i < islands.size(); ++i) {
        Island& island = islands[i];
        const std::uint32_t weight = island.bodies.count + island.constraints;
        std::uint32_t& current = open[std::bit_width(island.substeps)];
        if (current == kNoIndex || groups[current].weight + weight > kGroupWeight) {
            current = static_cast<std::uint32_t>(groups.size());
            groups.push_back({.substeps = island.substeps});
        }
        Group& group = groups[current];
        island.group = current;
        island.bodies.first = group.bodies.count;
        group.weight += weight;
        group.bodies.count += island.bodies.count;
        group.touches.count += demands_[i].touches;
        group.joints.count += demands_[i].joints;
    }
}

void IslandPlan::distribute(const Dynamics& dynamics, std::span<const Touch> found) {
    std::uint32_t bodyCount = 0;
    std::uint32_t touchCount = 0;
    std::uint32_t jointCount = 0;
    for (Group& group : groups) {
        group.bodies.first = std::exchange(bodyCount, bodyCount + group.bodies.count);
        group.touches = {.first = std::exchange(touchCount, touchCount + group.touches.count)};
        group.joints = {.first = std::exchange(jointCount, jointCount + group.joints.count)};
    }
    for (Island& island : islands) island.bodies = {.first = island.bodies.first + groups[island.group].bodies.first};
    bodies.resize(bodyCount);
    touches.resize(touchCount);
    joints.resize(jointCount);

    const auto next = [](Range& range) { return range.first + range.count++; };
    for (const std::uint32_t body : dynamics.awakeBodies) {
        if (parents_[body] == kNoIndex) continue;
        Island& island = islands[parents_[body]];
        const std::uint32_t place = next(island.bodies);
        bodies[place] = body;
        slots[body] = place - groups[island.group].bodies.first + 1;
    }
    for (const Touch& touch : found) {
        const std::uint32_t island = islandOf(touch.a, touch.b);
        Touch& placed = touches[next(groups[islands[island].group].touches)] = touch;
        if (touch.grip == nullptr) continue;
        const float lightness = std::max(dynamics.bodies[touch.a].inverseMass, dynamics.bodies[touch.b].inverseMass);
        placed.burden = static_cast<std::uint8_t>(std::min(demands_[island].mass * lightness, 255.0F));
    }
    for (const std::uint32_t index : dynamics.awakeJoints) {
        const Joint& joint = dynamics.joints[index];
        joints[next(groups[islands[islandOf(joint.a, joint.b)].group].joints)] = index;
    }
}

}  // namespace sinew
