// The public calls on joints: each checks its arguments, and only then changes anything.
#include <sinew/world.hpp>

#include "world/entities.hpp"
#include "world/joint_axes.hpp"
#include "world/joints.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

const JointDef& defOf(const WorldState& state, JointId joint, std::string_view name = "joint") {
    if (!state.joints.contains(joint)) throwStaleHandle(name);
    return *state.joints.definition(joint.index);
}

void check(const WorldState& state, const JointDef& def) {
    if (state.isClassic() && def.type != JointType::Drag)
        throw Error("the classic solver has no joints; use the default solver");
    static_cast<void>(state.entities.at(def.a, "a"));
    if (def.b) static_cast<void>(state.entities.at(*def.b, "b"));
    validate(def);
}

}  // namespace

JointId World::join(const JointDef& def) {
    WorldState& state = simulation_->state;
    check(state, def);
    return state.joints.define(addJoint(state, makeJoint(state, def)), def);
}

void World::remove(JointId joint) {
    defOf(simulation_->state, joint);
    removeJoint(simulation_->state, joint.index);
}

bool World::contains(JointId joint) const { return simulation_->state.joints.contains(joint); }

std::vector<JointId> World::joints() const {
    const JointSet& joints = simulation_->state.joints;
    std::vector<JointId> found;
    for (std::uint32_t index = 0; index < joints.all().size(); ++index) {
        if (joints.definition(index) != nullptr) found.push_back(joints.idOf(index));
    }
    return found;
}

const std::vector<JointId>& World::jointBreaks() const { return simulation_->state.joints.breaks(); }

JointDef World::describe(JointId joint) const {
    defOf(simulation_->state, joint);
    return describeJoint(simulation_->state, joint.index);
}

void World::change(JointId joint, const JointDef& def) {
    defOf(simulation_->state, joint);
    check(simulation_->state, def);
    changeJoint(simulation_->state, joint.index, def);
}

JointState World::jointState(JointId joint) const {
    defOf(simulation_->state, joint);
    return jointStateOf(simulation_->state, joint.index);
}

std::uint64_t World::userValue(JointId joint) const { return defOf(simulation_->state, joint).userValue; }

void World::setMotor(JointId joint, const Motor& motor) {
    WorldState& state = simulation_->state;
    JointDef def = defOf(state, joint);
    def.motor = motor;
    validate(def);
    Joint& own = state.joints[joint.index];
    setMainMotor(own, motor);
    state.joints.define(joint.index, def);
    state.islands.wake(own.a);
    state.islands.wake(own.b);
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
