#include "solver/island_builder.hpp"

#include <cassert>
#include <sinew/internal/portable_sort.hpp>
#include <tuple>
#include <utility>

#include "geometry/disjoint_sets.hpp"

namespace sinew {
namespace {

/// A group is closed at about this cost, at which its rows fill half of a 512 kB cache.
constexpr std::uint32_t kGroupCost = 640;

}  // namespace

void IslandBuilder::build(const StepContext& context) {
    findIslands(context);
    measure(context);
    baseSubsteps_ = baseSubstepsFor(context.stepTime);
    splitter_.split(context);
    sortCouplings(context);
    substeps_.choose(context, splitter_, couplings_, islandOf_, islands_, levels_);
    packGroups();
    sortByGroup(context);
}

void IslandBuilder::findIslands(const StepContext& context) {
    // Only what the last step wrote is reset, so sleeping bodies cost nothing.
    for (const std::vector<std::uint32_t>* previous : {&bodies_, &kinematics_}) {
        for (const std::uint32_t body : *previous) {
            islandOf_[body] = kNoIndex;
            levels_[body] = kFixed;
        }
    }
    islandOf_.resize(context.bodies.size(), kNoIndex);
    levels_.resize(context.bodies.size(), kFixed);

    std::vector<std::uint32_t>& parents = islandOf_;
    for (const std::uint32_t body : context.awakeBodies) parents[body] = body;
    kinematics_.assign(context.awakeKinematics.begin(), context.awakeKinematics.end());
    for (const std::uint32_t body : kinematics_) {
        parents[body] = kNoIndex;
        levels_[body] = kKinematic;
    }
    const auto unite = [&](std::uint32_t a, std::uint32_t b) {
        if (a != kNoIndex && parents[a] != kNoIndex && parents[b] != kNoIndex) uniteSets(parents, a, b);
    };
    for (const ContactConstraint& contact : context.contacts) unite(contact.a, contact.b);
    for (const std::uint32_t joint : context.awakeJoints) unite(context.joints[joint].a, context.joints[joint].b);
    for (const BodyPair& coupling : context.couplings) unite(coupling.a, coupling.b);

    // Each parent is replaced by its island. It comes before its children, so it has one by the time that they ask.
    std::uint32_t count = 0;
    for (const std::uint32_t body : context.awakeBodies) {
        if (parents[body] != kNoIndex) islandOf_[body] = parents[body] == body ? count++ : islandOf_[parents[body]];
    }
    islands_.assign(count, {});
}

std::uint32_t IslandBuilder::islandOfConstraint(std::uint32_t a, std::uint32_t b) const {
    const std::uint32_t island = islandOf_[b] != kNoIndex ? islandOf_[b] : islandOf_[a];
    assert(island != kNoIndex && "a constraint needs an awake dynamic body");
    return island;
}

void IslandBuilder::measure(const StepContext& context) {
    for (const std::uint32_t body : context.awakeBodies) {
        if (islandOf_[body] == kNoIndex) continue;
        Island& island = islands_[islandOf_[body]];
        ++island.bodies.count;
        if (const Body& own = context.bodies[body]; own.isDeformable())
            island.deformableCost += context.deformables[own.deformable].cost();
    }
    const auto isKinematic = [&](std::uint32_t body) { return levelOf(body) == kKinematic; };
    for (const ContactConstraint& contact : context.contacts) {
        Island& island = islands_[islandOfConstraint(contact.a, contact.b)];
        ++island.contactCount;
        if (isKinematic(contact.a) || isKinematic(contact.b)) island.driven = true;
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        Island& island = islands_[islandOfConstraint(joint.a, joint.b)];
        ++island.jointCount;
        if (joint.isPowered || isKinematic(joint.a) || isKinematic(joint.b)) island.driven = true;
    }
}

/// A collision step may have only one of the two bodies.
bool IslandBuilder::isSolved(const StepContext& context, const BodyPair& coupling) const {
    return islandOf_[coupling.a] != kNoIndex &&
           (islandOf_[coupling.b] != kNoIndex || !context.bodies[coupling.b].isDynamic());
}

void IslandBuilder::sortCouplings(const StepContext& context) {
    couplings_.clear();
    std::ranges::copy_if(context.couplings, std::back_inserter(couplings_),
                         [&](const BodyPair& coupling) { return isSolved(context, coupling); });
    portable::sort(couplings_, {}, [&](const BodyPair& pair) { return std::tuple(islandOf_[pair.a], pair.a, pair.b); });
    for (std::uint32_t i = 0; i < couplings_.size(); ++i) {
        Island& island = islands_[islandOf_[couplings_[i].a]];
        if (island.couplings.count++ == 0) island.couplings.first = i;
        if (levelOf(couplings_[i].b) == kKinematic) island.driven = true;
    }
}

void IslandBuilder::packGroups() {
    groups_.clear();
    std::array<std::uint32_t, kKinematic> openGroups;
    openGroups.fill(kNoIndex);
    for (Island& island : islands_) {
        const std::uint32_t cost =
            island.bodies.count + island.contactCount + island.jointCount + island.deformableCost;
        std::uint32_t& open = openGroups[island.finestLevel];
        if (open == kNoIndex || groups_[open].cost + cost > kGroupCost) {
            open = static_cast<std::uint32_t>(groups_.size());
            groups_.push_back({.finestLevel = island.finestLevel});
        }
        IslandGroup& group = groups_[open];
        island.group = open;
        island.bodies.first = group.bodies.count;
        group.cost += cost;
        group.bodies.count += island.bodies.count;
        group.contacts.count += island.contactCount;
        group.joints.count += island.jointCount;
    }
}

/// A counting sort: each range gets its start, and its count then grows back as it is filled.
void IslandBuilder::sortByGroup(const StepContext& context) {
    std::uint32_t bodyCount = 0;
    std::uint32_t contactCount = 0;
    std::uint32_t jointCount = 0;
    for (IslandGroup& group : groups_) {
        group.bodies.first = std::exchange(bodyCount, bodyCount + group.bodies.count);
        group.contacts = {.first = std::exchange(contactCount, contactCount + group.contacts.count)};
        group.joints = {.first = std::exchange(jointCount, jointCount + group.joints.count)};
    }
    for (Island& island : islands_) island.bodies = {.first = island.bodies.first + groups_[island.group].bodies.first};
    bodies_.resize(bodyCount);
    contacts_.resize(contactCount);
    joints_.resize(jointCount);

    const auto next = [](IndexRange& range) { return range.first + range.count++; };
    for (const std::uint32_t body : context.awakeBodies) {
        if (islandOf_[body] != kNoIndex) bodies_[next(islands_[islandOf_[body]].bodies)] = body;
    }
    for (const ContactConstraint& contact : context.contacts) {
        const Island& island = islands_[islandOfConstraint(contact.a, contact.b)];
        ContactConstraint& sorted = contacts_[next(groups_[island.group].contacts)] = contact;
        sorted.massFraction = splitter_.massFractionOf(contact.a, contact.b, contact.shareOfA);
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        joints_[next(groups_[islands_[islandOfConstraint(joint.a, joint.b)].group].joints)] = index;
    }

    deformableIslands_.clear();
    for (std::uint32_t i = 0; i < islands_.size(); ++i) {
        if (islands_[i].hasDeformables()) deformableIslands_.push_back(i);
    }
    portable::sort(deformableIslands_, {}, [&](std::uint32_t i) { return std::pair(islands_[i].group, i); });
    for (std::uint32_t i = 0; i < deformableIslands_.size(); ++i) {
        IndexRange& range = groups_[islands_[deformableIslands_[i]].group].deformableIslands;
        if (range.count++ == 0) range.first = i;
    }
}

}  // namespace sinew
