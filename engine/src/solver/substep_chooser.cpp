#include "solver/substep_chooser.hpp"

namespace sinew {

void SubstepChooser::choose(const StepContext& context, std::span<const std::uint32_t> islandOf,
                            std::span<Island> islands) {
    islandOf_ = islandOf;
    islandLoads_.assign(islands.size(), {});
    bodyLoads_.resize(context.bodies.size());
    measureBodies(context);
    measureConstraints(context);
    for (const std::uint32_t index : context.awakeBodies) {
        if (islandOf[index] == kNoIndex) continue;
        Body& body = context.bodies[index];
        IslandLoad& load = islandLoads_[islandOf[index]];
        body.stress = filteredStress(body, bodyLoads_[index], islands[islandOf[index]], load,
                                     static_cast<float>(context.stepTime));
        load.stress = std::max(load.stress, body.stress);
    }
    for (std::size_t i = 0; i < islands.size(); ++i)
        islands[i].substeps = substepsFor(islands[i], islandLoads_[i], context.stepTime);
    for (const std::uint32_t index : context.awakeBodies) {
        if (islandOf[index] == kNoIndex) continue;
        Body& body = context.bodies[index];
        body.substeps = islands[islandOf[index]].substeps;
        body.overloaded =
            std::sqrt(body.stress / (kContactStiffness * kTargetPenetrationFraction)) > context.maxSubstepRate;
    }
}

void SubstepChooser::measureBodies(const StepContext& context) {
    const auto gravity = static_cast<float>(glm::length(context.gravity));
    const Vec3 down = unitOr(context.gravity, Vec3{0});
    for (const std::uint32_t index : context.awakeBodies) {
        if (islandOf_[index] == kNoIndex) continue;
        const Body& body = context.bodies[index];
        IslandLoad& load = islandLoads_[islandOf_[index]];
        const auto depth = static_cast<float>(glm::dot(body.position, down));
        bodyLoads_[index] = {};
        load.weight += gravity / body.inverseMass + glm::length(body.force);
        load.maxStressPerForce = std::max(load.maxStressPerForce, body.inverseMass / (2 * body.innerRadius));
        load.minDepth = std::min(load.minDepth, depth);
        load.maxDepth = std::max(load.maxDepth, depth);
        load.totalThickness += 2 * body.innerRadius;
        load.lastSubsteps = std::max(load.lastSubsteps, body.substeps);
        if (body.isSoft()) {
            const float rate = std::min(1 / context.softBodies[body.soft].accurateSubstep(), kMaxSoftSubstepRate);
            load.minRate = std::max(load.minRate, rate);
        } else if (body.collider->parts.size() > 1) {
            load.minRate = std::max(load.minRate, kCompoundSubstepRate);
        }
    }
}

void SubstepChooser::measureConstraints(const StepContext& context) {
    for (const ContactConstraint& contact : context.contacts) {
        for (const std::uint32_t body : {contact.a, contact.b})
            bodyLoads_[body].contacts = std::max(bodyLoads_[body].contacts, contact.stress);
        if (contact.soft != nullptr) applyCourantCondition(context, contact.a, contact.b);
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        for (const std::uint32_t body : {joint.a, joint.b}) {
            if (body != kNoIndex) bodyLoads_[body].joints = std::max(bodyLoads_[body].joints, joint.stress);
        }
        applyCourantCondition(context, joint.a, joint.b);
    }
}

/// For whichever of two constrained bodies is soft. A may be `kNoIndex`, for the world.
void SubstepChooser::applyCourantCondition(const StepContext& context, std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t index : {a, b}) {
        if (index == kNoIndex || !context.bodies[index].isSoft() || islandOf_[index] == kNoIndex) continue;
        const Body& body = context.bodies[index];
        const Vec3 velocity = context.bodies[b].velocity - (a != kNoIndex ? context.bodies[a].velocity : Vec3{0});
        const auto speed =
            static_cast<float>(glm::length(velocity) + glm::length(body.angularVelocity) * body.angularMotionRadius);
        float& rate = islandLoads_[islandOf_[index]].minRate;
        rate = std::max(rate, speed / (kSoftCourantNumber * context.softBodies[body.soft].skeleton().spacing));
    }
}

/// A low-pass filter for each body, so that brief impacts all over a heap do not add up to one load that lasts.
float SubstepChooser::filteredStress(const Body& body, const BodyLoad& load, const Island& island,
                                     const IslandLoad& islandLoad, float time) {
    // In bodies. The island's width is taken as count / height.
    const auto count = static_cast<float>(island.bodies.count);
    const float height = (islandLoad.maxDepth - islandLoad.minDepth) * count / islandLoad.totalThickness;
    const float aspect = height * height / count;
    // As in Euler's buckling formula, the stiffness that is needed goes with the square of this.
    const float slenderness =
        std::max({height / kStableHeight, std::min(aspect / kStableAspect, kMaxAspectFactor), 1.0F});
    // Impacts are over too soon to sink anything, so only load that the island's weight explains is counted. That
    // also lets a body that has left a heap forget it.
    const float cap = kMaxLeverage * islandLoad.weight * islandLoad.maxStressPerForce * slenderness * slenderness;
    const float now = std::min(load.contacts * slenderness * slenderness, cap);
    const float before = island.jointCount > 0 ? body.stress : std::min(body.stress, cap);
    const float filtered = glm::mix(before, now, time / (time + (now > before ? kStressRiseTime : kStressFallTime)));
    return std::max({filtered, now * kInstantStressFraction, load.joints});
}

/// The base number, doubled until it is enough.
std::uint32_t SubstepChooser::substepsFor(const Island& island, const IslandLoad& load, double stepTime) {
    const float rate =
        std::max(std::sqrt(load.stress / (kContactStiffness * kTargetPenetrationFraction)), load.minRate);
    const float needed = static_cast<float>(stepTime) * rate;
    const auto base = static_cast<std::uint32_t>(std::max(std::ceil(kBaseSubstepRate * stepTime - 1e-6), 2.0));
    // The count halves at most once in a step.
    const bool isNewStack = load.lastSubsteps == 0 && island.contactCount > 1;
    const std::uint32_t minSubsteps = isNewStack ? base * kFirstRefinement : load.lastSubsteps / 2;
    std::uint32_t substeps = base;
    while (substeps < base * kMaxRefinement && 2 * substeps * island.constraintCost <= kIslandBudget) {
        const bool coarsens = 2 * substeps <= load.lastSubsteps;
        if (substeps >= minSubsteps && needed <= static_cast<float>(substeps) * (coarsens ? 2 * kCoarsenFraction : 1))
            break;
        substeps *= 2;
    }
    return substeps;
}

}  // namespace sinew
