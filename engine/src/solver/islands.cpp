#include "solver/islands.hpp"

#include <bit>
#include <utility>

#include "solver/batches.hpp"

namespace sinew {
namespace {

/// A group is closed at about this many bodies and constraints, whose rows fill half of a 512 kB cache.
constexpr std::uint32_t kGroupWeight = 640;

}  // namespace

void IslandPlan::make(Dynamics& dynamics, std::span<const Touch> found) {
    findIslands(dynamics, found);
    measure(dynamics, found);
    substeps_.choose(dynamics, found, parents_, islands);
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
}

std::uint32_t IslandPlan::islandOf(std::uint32_t a, std::uint32_t b) const {
    return parents_[b] != kNoIndex ? parents_[b] : parents_[a];
}

void IslandPlan::measure(const Dynamics& dynamics, std::span<const Touch> found) {
    for (const std::uint32_t index : dynamics.awakeBodies) {
        if (parents_[index] == kNoIndex) continue;
        Island& island = islands[parents_[index]];
        ++island.bodies.count;
        island.mass += 1 / dynamics.bodies[index].inverseMass;
    }
    const auto moves = [&](std::uint32_t body) { return body != kNoIndex && slots[body] == kMovingSlot; };
    for (const Touch& touch : found) {
        Island& island = islands[islandOf(touch.a, touch.b)];
        ++island.touches;
        island.constraints += touch.grip != nullptr ? 4 : 1;
        if (touch.grip != nullptr) island.flexes = true;
        if (moves(touch.a) || moves(touch.b)) island.driven = true;
    }
    for (const std::uint32_t index : dynamics.awakeJoints) {
        const Joint& joint = dynamics.joints[index];
        Island& island = islands[islandOf(joint.a, joint.b)];
        ++island.joints;
        ++island.constraints;
        if ((joint.speed != 0 && joint.strength > 0) || moves(joint.a) || moves(joint.b)) island.driven = true;
    }
}

void IslandPlan::pack() {
    groups.clear();
    std::array<std::uint32_t, 33> open;  // For each tier, by the width of its number of substeps.
    open.fill(kNoIndex);
    for (Island& island : islands) {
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
        group.touches.count += island.touches;
        group.joints.count += island.joints;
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
        placed.burden = static_cast<std::uint8_t>(std::min(islands[island].mass * lightness, 255.0F));
    }
    for (const std::uint32_t index : dynamics.awakeJoints) {
        const Joint& joint = dynamics.joints[index];
        joints[next(groups[islands[islandOf(joint.a, joint.b)].group].joints)] = index;
    }
}

}  // namespace sinew
