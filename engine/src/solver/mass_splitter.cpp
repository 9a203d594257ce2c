#include "solver/mass_splitter.hpp"

namespace sinew {
namespace {

float shareOfA(const StepContext& context, const Joint& joint) {
    const float inverseMassA = joint.a == kNoIndex ? 0 : context.bodies[joint.a].inverseMass;
    return inverseMassA / (inverseMassA + context.bodies[joint.b].inverseMass);
}

}  // namespace

void MassSplitter::split(const StepContext& context) {
    couplings_.resize(context.bodies.size());
    for (const std::uint32_t body : context.awakeBodies) couplings_[body] = 0;
    for (const ContactConstraint& contact : context.contacts) {
        if (!contact.isEngaged) continue;
        couplings_[contact.a] += contact.shareOfA;
        couplings_[contact.b] += 1 - contact.shareOfA;
    }
    for (const std::uint32_t index : context.awakeJoints) {
        const Joint& joint = context.joints[index];
        const float share = shareOfA(context, joint);
        // A distance joint holds one of the three directions.
        const float weight = joint.isRadial() ? 1.0F / 3 : 1;
        if (joint.a != kNoIndex) couplings_[joint.a] += weight * share;
        couplings_[joint.b] += weight * (1 - share);
    }
    for (const std::uint32_t index : context.awakeJoints) {
        Joint& joint = context.joints[index];
        const bool whole = splitOf(joint.a) == 1 && splitOf(joint.b) == 1;
        joint.massFraction = whole ? 1 : massFractionOf(joint.a, joint.b, shareOfA(context, joint));
    }
}

}  // namespace sinew
