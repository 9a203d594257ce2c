// The public calls on joints: each checks its arguments, and only then changes anything.
#include <sinew/world.hpp>

#include "world/entities.hpp"
#include "world/joints.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

const JointDef& defOf(const WorldState& state, JointId joint, std::string_view name = "joint") {
    if (!state.joints.contains(joint)) throwStaleHandle(name);
    return *state.joints.definition(joint.index);
}

}  // namespace

JointId World::join(const JointDef& def) {
    WorldState& state = simulation_->state;
    if (state.isClassic() && def.type != JointType::Drag)
        throw Error("the classic solver has no joints; use the default solver");
    static_cast<void>(state.entities.at(def.a, "a"));
    if (def.b) static_cast<void>(state.entities.at(*def.b, "b"));
    validate(def);
    return state.joints.define(addJoint(state, makeJoint(state, def)), def);
}

void World::remove(JointId joint) {
    defOf(simulation_->state, joint);
    removeJoint(simulation_->state, joint.index);
}

bool World::contains(JointId joint) const { return simulation_->state.joints.contains(joint); }

JointDef World::describe(JointId joint) const {
    defOf(simulation_->state, joint);
    return describeJoint(simulation_->state, joint.index);
}

void World::setMotor(JointId hinge, const Motor& motor) {
    JointDef def = defOf(simulation_->state, hinge, "hinge");
    def.motor = motor;
    validate(def);
    WorldState& state = simulation_->state;
    Joint& joint = state.joints[hinge.index];
    joint.motorSpeed = static_cast<float>(motor.speed);
    joint.maxMotorTorque = static_cast<float>(motor.maxTorque);
    state.joints.define(hinge.index, def);
    state.islands.wake(joint.a);
    state.islands.wake(joint.b);
}

void World::setTarget(JointId drag, const Vec3& target) {
    if (defOf(simulation_->state, drag, "drag").type != JointType::Drag)
        throw Error("drag is a joint of another type, which has no target");
    requireVector(target, kMaxPosition, "target");
    Joint& joint = simulation_->state.joints[drag.index];
    joint.frameA.position = target;
    simulation_->state.islands.wake(joint.b);
}

}  // namespace sinew
