#include "solver/substep_chooser.hpp"

#include <sinew/internal/portable_math.hpp>
#include <utility>

namespace sinew {
namespace {

/// Hz
float rateFor(float stress) { return std::sqrt(stress / (kContactStiffness * kStrainTolerance)); }

}  // namespace

void SubstepChooser::choose(const StepContext& context, const MassSplitter& splitter,
                            std::span<const BodyPair> couplings, std::span<const std::uint32_t> islandOf,
                            std::span<Island> islands, std::span<Level> levels) {
    demands_.resize(context.bodies.size());
    for (const std::uint32_t index : context.awakeBodies) demands_[index] = {};
    measureConstraints(context, splitter);
    const auto baseRate = static_cast<float>(baseSubstepsFor(context.stepTime) / context.stepTime);
    predictor_.predict(context, splitter, kContactStiffness * kStrainTolerance * baseRate * baseRate);

    const auto maxRate = static_cast<float>(context.maxSubstepRate * (1 + 1e-6));
    const auto decay = static_cast<float>(portable::exp(-context.stepTime / kSettlingTime));
    for (const std::uint32_t index : context.awakeBodies) {
        if (islandOf[index] == kNoIndex) continue;
        Body& body = context.bodies[index];
        const float measured = filterStress(body, demands_[index], predictor_.stressOn(index), decay);
        const float springRate = demands_[index].springRate;
        const float needed = std::max(rateFor(body.stress), springRate);
        // It keeps its last rate until it needs far less.
        const float kept = std::min(body.substepRate * (1 - 1e-6F), needed / (2 * kCoarsenFraction));
        Level level = 0;
        float rate = baseRate;
        for (; rate < std::max(needed, kept) && 2 * rate <= maxRate; rate *= 2) ++level;
        // Only a load that was met at this rate has shown that the rate is too low.
        body.overloaded = std::max(rateFor(measured), springRate) > rate && body.substepRate >= rate;
        body.substepRate = rate;
        levels[index] = level;
        Island& island = islands[islandOf[index]];
        island.finestLevel = std::max(island.finestLevel, level);
    }

    // Deformable bodies divide the finest level further, and what they touch must be ready for them there.
    for (const BodyPair& coupling : couplings) {
        if (islandOf[coupling.b] != kNoIndex) levels[coupling.b] = islands[islandOf[coupling.b]].finestLevel;
    }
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
            demands_[body].springRate = std::max(demands_[body].springRate, joint.springRate);
            demands_[body].hasJoint = true;
        }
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

}  // namespace sinew
