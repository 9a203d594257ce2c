#include "solver/substep_chooser.hpp"

#include <utility>

namespace sinew {
namespace {

/// Hz
float rateFor(float stress) { return std::sqrt(stress / (kContactStiffness * kStrainTolerance)); }

/// Calls `visit(a, b)` for each constraint on a soft body. A may be `kNoIndex`, for the world.
template <class Visit>
void forEachSoftConstraint(const StepContext& context, const Visit& visit) {
    if (context.softBodies.empty()) return;
    for (const ContactConstraint& contact : context.contacts) {
        if (contact.soft != nullptr) visit(contact.a, contact.b);
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        if (context.bodies[joint.b].isSoft() || (joint.a != kNoIndex && context.bodies[joint.a].isSoft()))
            visit(joint.a, joint.b);
    }
}

}  // namespace

void SubstepChooser::choose(const StepContext& context, const MassSplitter& splitter,
                            std::span<const std::uint32_t> islandOf, std::span<Island> islands,
                            std::span<Level> levels) {
    demands_.resize(context.bodies.size());
    for (const std::uint32_t index : context.awakeBodies) demands_[index] = {};
    measureConstraints(context, splitter);
    const auto baseRate = static_cast<float>(baseSubstepsFor(context.stepTime) / context.stepTime);
    predictor_.predict(context, splitter, kContactStiffness * kStrainTolerance * baseRate * baseRate);

    const auto maxRate = static_cast<float>(context.maxSubstepRate * (1 + 1e-6));
    const auto decay = static_cast<float>(std::exp(-context.stepTime / kSettlingTime));
    for (const std::uint32_t index : context.awakeBodies) {
        if (islandOf[index] == kNoIndex) continue;
        Body& body = context.bodies[index];
        const float measured = filterStress(body, demands_[index], predictor_.stressOn(index), decay);
        const float needed = neededRate(context, index);
        // It keeps its last rate until it needs far less.
        const float kept = std::min(body.substepRate * (1 - 1e-6F), needed / (2 * kCoarsenFraction));
        Level level = 0;
        float rate = baseRate;
        for (; rate < std::max(needed, kept) && 2 * rate <= maxRate; rate *= 2) ++level;
        // Only a load that was met at this rate has shown that the rate is too low.
        body.overloaded = rateFor(measured) > rate && body.substepRate >= rate;
        body.substepRate = rate;
        levels[index] = level;
        Island& island = islands[islandOf[index]];
        island.finestLevel = std::max(island.finestLevel, level);
    }

    // Soft bodies are solved at one level, with whatever they touch.
    if (context.softBodies.empty()) return;
    const auto refine = [&](std::uint32_t body) {
        if (body != kNoIndex && islandOf[body] != kNoIndex) levels[body] = islands[islandOf[body]].finestLevel;
    };
    for (const std::uint32_t index : context.awakeBodies) {
        if (context.bodies[index].isSoft()) refine(index);
    }
    forEachSoftConstraint(context, [&](std::uint32_t a, std::uint32_t b) {
        refine(a);
        refine(b);
    });
}

void SubstepChooser::measureConstraints(const StepContext& context, const MassSplitter& splitter) {
    for (const ContactConstraint& contact : context.contacts) {
        const float stress = contact.stress / splitter.massFractionOf(contact.a, contact.b, contact.shareOfA);
        for (const std::uint32_t body : {contact.a, contact.b})
            demands_[body].contactStress = std::max(demands_[body].contactStress, stress);
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        for (const std::uint32_t body : {joint.a, joint.b}) {
            if (body == kNoIndex) continue;
            demands_[body].jointStress = std::max(demands_[body].jointStress, joint.stress);
            demands_[body].hasJoint = true;
        }
    }
    forEachSoftConstraint(context, [&](std::uint32_t a, std::uint32_t b) { applyCourantCondition(context, a, b); });
}

/// For whichever of two constrained bodies is soft.
void SubstepChooser::applyCourantCondition(const StepContext& context, std::uint32_t a, std::uint32_t b) {
    for (const std::uint32_t index : {a, b}) {
        if (index == kNoIndex || !context.bodies[index].isSoft()) continue;
        const Body& body = context.bodies[index];
        const Vec3 velocity = context.bodies[b].velocity - (a != kNoIndex ? context.bodies[a].velocity : Vec3{0});
        const auto speed =
            static_cast<float>(glm::length(velocity) + glm::length(body.angularVelocity) * body.angularMotionRadius);
        float& rate = demands_[index].softRate;
        rate = std::max(rate, speed / (kSoftCourantNumber * context.softBodies[body.soft].skeleton().spacing));
    }
}

/// The peak is held, and decays, so that a load that swings does not change the rate with each swing. Returns the
/// stress that was measured and lasts.
float SubstepChooser::filterStress(Body& body, const Demand& demand, float predicted, float decay) {
    const float last = std::exchange(body.lastContactStress, std::max(demand.contactStress, predicted));
    float held = body.stress * decay;
    // A joint's load comes back unannounced. A contact's is predicted, so its peak is worth no more than one level.
    if (!demand.hasJoint) held = std::min(held, 4 * std::max(last, body.lastContactStress));
    // A force that lasts for only one step is an impact's, and is over too soon to sink anything.
    const float measured = std::max(std::min(demand.contactStress, last), demand.jointStress);
    body.stress = std::max({held, measured, predicted});
    return measured;
}

/// Hz
float SubstepChooser::neededRate(const StepContext& context, std::uint32_t index) const {
    const Body& body = context.bodies[index];
    const float rate = rateFor(body.stress);
    if (!body.isSoft()) return rate;
    const float vibration = std::min(1 / context.softBodies[body.soft].accurateSubstep(), kMaxSoftSubstepRate);
    return std::max({rate, vibration, demands_[index].softRate});
}

}  // namespace sinew
