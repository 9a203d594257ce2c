#include "ui/measurement.hpp"

#include <algorithm>
#include <map>
#include <sinew/debug/internals.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

glm::dvec4 withLength(const Vec3& vector) { return {vector, glm::length(vector)}; }

void appendContactForces(const World& world, BodyId body, std::vector<Force>& forces) {
    struct Patch {
        Vec3 moment{0};  ///< Σ point x load, for the centre of pressure
        double load = 0;
        Vec3 normal{0};
        Vec3 friction{0};
    };
    std::map<BodyId, Patch> patches;
    for (const Contact& contact : world.contactsOf(body)) {
        if (contact.b == body || contact.normalForce <= 0) continue;
        Patch& patch = patches[contact.b];
        patch.moment += contact.point * contact.normalForce;
        patch.load += contact.normalForce;
        patch.normal -= contact.normal * contact.normalForce;
        patch.friction -= contact.frictionForce;
    }
    for (const auto& [other, patch] : patches) {
        forces.push_back({ForceKind::Normal, patch.moment / patch.load, patch.normal});
        forces.push_back({ForceKind::Friction, patch.moment / patch.load, patch.friction});
    }
}

void readBody(const Stage& stage, BodyId body, Reading& reading) {
    const BodyState state = stage.world().state(body);
    const debug::Totals totals = debug::totals(stage.world(), body);
    reading[Quantity::Position] = {state.center, 0};
    reading[Quantity::Velocity] = withLength(state.velocity);
    reading[Quantity::Spin] = withLength(state.angularVelocity);
    reading[Quantity::Energy] = {totals.kineticEnergy, totals.potentialEnergy,
                                 totals.kineticEnergy + totals.potentialEnergy, 0};
    reading[Quantity::Size] = {sizeOf(stage.world().bounds(body)), 0};
    std::map<ForceKind, Vec3> sums{
        {ForceKind::Normal, Vec3{0}}, {ForceKind::Friction, Vec3{0}}, {ForceKind::Joint, Vec3{0}}};
    Vec3 net{0};
    for (const Force& force : forcesOn(stage, body)) {
        if (sums.contains(force.kind)) sums[force.kind] += force.vector;
        net += force.vector;
    }
    reading[Quantity::Forces] = {glm::length(sums[ForceKind::Normal]), glm::length(sums[ForceKind::Friction]),
                                 glm::length(sums[ForceKind::Joint]), glm::length(net)};
}

}  // namespace

BodyId Subject::bodyOn(const Stage& stage) const {
    if (isJoint) return {};
    if (item != ItemId::None) return stage.bodyOf(item);
    return stage.find(body) != nullptr ? body : BodyId{};
}

std::size_t channelCountOf(Quantity quantity) {
    const QuantityInfo info = infoOf(quantity);
    return info.channels.size() - static_cast<std::size_t>(std::ranges::count(info.channels, ""));
}

Reading readingOf(const Stage& stage, const Subject& subject) {
    Reading reading;
    if (const BodyId body = subject.bodyOn(stage); body != BodyId{}) readBody(stage, body, reading);
    if (const JointId joint = subject.jointOn(stage); joint != JointId{}) {
        const JointState state = stage.world().jointState(joint);
        reading[Quantity::Load] = withLength(state.force);
        reading[Quantity::Torque] = withLength(state.torque);
        reading[Quantity::Travel] = {state.travel, 0};
        reading[Quantity::Angle] = {state.angles, 0};
    }
    return reading;
}

std::vector<Force> forcesOn(const Stage& stage, BodyId body) {
    const World& world = stage.world();
    const Vec3 center = world.state(body).center;
    const debug::BodyForces own = debug::bodyForces(world, body);
    std::vector<Force> forces{{ForceKind::Weight, center, own.weight}, {ForceKind::Applied, center, own.applied}};
    appendContactForces(world, body, forces);
    for (const JointId id : debug::jointsOn(world, body)) {
        const JointDef joint = world.describe(id);
        if (joint.a == body) forces.push_back({ForceKind::Joint, joint.anchor, world.jointState(id).force});
        if (joint.b == body)
            forces.push_back({ForceKind::Joint, joint.anchorB.value_or(joint.anchor), -world.jointState(id).force});
    }
    return forces;
}

}  // namespace sinew::viewer::ui
