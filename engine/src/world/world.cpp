// The public calls: each checks its arguments, and only then changes anything.
#include <sinew/world.hpp>

#include "world/entities.hpp"
#include "world/joints.hpp"
#include "world/simulation.hpp"
#include "world/sleep.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

Settings checked(const Settings& settings) {
    validate(settings);
    return settings;
}

const JointDef& defOf(const World& world, JointId joint, std::string_view name = "joint") {
    requireLive(world.internals().state.jointRecords, joint, name);
    return *world.internals().state.jointRecords[joint.index].def;
}

/// Calls `act(index, share, arm)` on the free members that share something applied at `point`, or at the centre of
/// mass.
template <class Act>
void distribute(WorldState& state, const Entity& entity, const std::optional<Vec3>& point, Act act) {
    if (point) requireVector(*point, kMaxPosition, "point");
    const std::uint32_t nearest = point ? nearestMember(state, entity, *point) : kNoIndex;
    const double mass = stateOf(state, entity).mass;
    for (const std::uint32_t member : point ? std::span(&nearest, 1) : std::span(entity.members)) {
        const Body& body = state.dynamics.bodies[member];
        if (body.isDynamic())
            act(member, point ? 1 : state.records[member].mass / mass, point ? *point - body.position : Vec3{0});
    }
}

void push(WorldState& state, std::uint32_t index, const Vec3& force, const Vec3& torque) {
    Body& body = state.dynamics.bodies[index];
    body.force += glm::vec3(force);
    body.torque += glm::vec3(torque);
    state.pushed.push_back(index);
    wake(state, index);
}

}  // namespace

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>(checked(settings))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step() { simulation_->step(); }
double World::time() const { return static_cast<double>(simulation_->state.steps) / settings().rate; }
const Settings& World::settings() const { return simulation_->state.settings; }

void World::setGravity(const Vec3& gravity) {
    requireVector(gravity, kMaxSpeed, "gravity");
    WorldState& state = simulation_->state;
    if (gravity == state.settings.gravity) return;
    state.settings.gravity = state.dynamics.gravity = gravity;
    for (std::uint32_t body = 0; body < state.dynamics.bodies.size(); ++body) wake(state, body);
}

BodyId World::add(const BodyDef& def) {
    WorldState& state = simulation_->state;
    std::shared_ptr<const Model> model = modelFor(state, simulation_->models, def);
    const std::uint32_t index = state.freeEntities.take(state.entities);
    const std::uint32_t generation = ++state.entities[index].generation;
    build(state, index, def, std::move(model));
    return {index, generation};
}

void World::remove(BodyId body) {
    WorldState& state = simulation_->state;
    entityOf(state, body);
    dismantle(state, body.index);
    state.freeEntities.give(body.index);
}

bool World::contains(BodyId body) const { return isLive(simulation_->state.entities, body); }
BodyDef World::describe(BodyId body) const {
    return sinew::describe(simulation_->state, entityOf(simulation_->state, body));
}

void World::change(BodyId body, const BodyDef& def) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, body);
    std::shared_ptr<const Model> model = modelFor(state, simulation_->models, def);
    std::vector<std::pair<std::uint32_t, JointDef>> joints;
    for (const std::uint32_t member : entity.members) {
        for (const std::uint32_t joint : state.records[member].joints) {
            if (state.jointRecords[joint].def) joints.emplace_back(joint, describeJoint(state, joint));
        }
    }
    for (const auto& [slot, joint] : joints) detach(state, slot);
    dismantle(state, body.index);
    build(state, body.index, def, std::move(model));
    for (const auto& [slot, joint] : joints) {
        attach(state, slot, makeJoint(state, joint));
        state.jointRecords[slot].def = std::make_shared<const JointDef>(joint);
    }
}

Pose World::pose(BodyId body) const { return state(body).pose; }
BodyState World::state(BodyId body) const { return stateOf(simulation_->state, entityOf(simulation_->state, body)); }
ParticleCloud World::particles(BodyId body) const {
    return particlesOf(simulation_->state, entityOf(simulation_->state, body));
}

void World::setPose(BodyId body, const Pose& pose) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, body);
    requireVector(pose.position, kMaxPosition, "position");
    const Pose to{pose.position, requireRotation(pose.orientation, "orientation")};
    const Pose from = stateOf(state, entity).pose;
    for (const std::uint32_t index : entity.members) {
        Body& member = state.dynamics.bodies[index];
        const Pose placed = toWorld(to, entity.isParticles() ? toLocal(from, member.pose()) : member.collider->frame);
        member.position = placed.position;
        if (!entity.isParticles()) member.orientation = placed.orientation;
        disturb(state, index, Change::Moved);
        resettle(state, index);
    }
}

void World::setVelocity(BodyId body, const Vec3& velocity, const Vec3& angularVelocity) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, body);
    requireVector(velocity, kMaxSpeed, "velocity");
    requireVector(angularVelocity, kMaxSpeed, "angular velocity");
    if (entity.def->type == BodyType::Static && (velocity != Vec3{0} || angularVelocity != Vec3{0})) {
        throw Error("body is static and can have no velocity; make it kinematic");
    }
    const Vec3 center = stateOf(state, entity).center;
    for (const std::uint32_t index : entity.members) {
        Body& member = state.dynamics.bodies[index];
        if (member.mobility == Mobility::Static) continue;
        member.velocity = velocity + glm::cross(angularVelocity, member.position - center);
        if (!entity.isParticles()) member.spin = angularVelocity;
        resettle(state, index);
    }
}

void World::setSoftness(BodyId skeleton, double softness) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, skeleton, "skeleton");
    if (entity.def->type != BodyType::Skeleton)
        throw Error("skeleton is a body of another type, which has no softness");
    requireWithin(softness, allowed::kFraction, "softness");
    sinew::setSoftness(state, skeleton.index, softness);
    resettle(state, entity.members[0]);
}

void World::setParticle(BodyId body, std::size_t index, const Particle& particle) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, body);
    if (!entity.isParticles()) throw Error("body is not a particles body");
    requireWithin(static_cast<double>(index), 0, static_cast<double>(entity.members.size() - 1), "index");
    validate(particle);
    sinew::setParticle(state, entity.members[index], particle);
}

void World::applyForce(BodyId body, const Vec3& force, const std::optional<Vec3>& point) {
    WorldState& state = simulation_->state;
    requireVector(force, kMaxForce, "force");
    distribute(state, entityOf(state, body), point, [&](std::uint32_t index, double share, const Vec3& arm) {
        push(state, index, force * share, glm::cross(arm, force));
    });
}

void World::applyTorque(BodyId body, const Vec3& torque) {
    WorldState& state = simulation_->state;
    const Entity& entity = entityOf(state, body);
    requireVector(torque, kMaxForce, "torque");
    if (entity.isParticles()) throw Error("body is a particles body, which takes no torque");
    distribute(state, entity, std::nullopt,
               [&](std::uint32_t index, double, const Vec3&) { push(state, index, Vec3{0}, torque); });
}

void World::applyImpulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point) {
    WorldState& state = simulation_->state;
    requireVector(impulse, kMaxForce, "impulse");
    distribute(state, entityOf(state, body), point, [&](std::uint32_t index, double share, const Vec3& arm) {
        Body& member = state.dynamics.bodies[index];
        const Vec3 velocity = member.velocity + impulse * (share / state.records[index].mass);
        const Vec3 spin = member.spin + member.turnFrom(glm::cross(arm, impulse));
        member.velocity = glm::clamp(velocity, -kMaxSpeed, kMaxSpeed);
        member.spin = glm::clamp(spin, -kMaxSpeed, kMaxSpeed);
        resettle(state, index);
    });
}

JointId World::join(const JointDef& def) {
    WorldState& state = simulation_->state;
    if (state.isClassic() && def.type != JointType::Drag)
        throw Error("the classic solver has no joints; use the default solver");
    entityOf(state, def.a, "a");
    if (def.b) entityOf(state, *def.b, "b");
    validate(def);
    const std::uint32_t slot = addJoint(state, makeJoint(state, def));
    state.jointRecords[slot].def = std::make_shared<const JointDef>(def);
    return {slot, state.jointRecords[slot].generation};
}

void World::remove(JointId joint) {
    defOf(*this, joint);
    removeJoint(simulation_->state, joint.index);
}

bool World::contains(JointId joint) const { return isLive(simulation_->state.jointRecords, joint); }

JointDef World::describe(JointId joint) const {
    defOf(*this, joint);
    return describeJoint(simulation_->state, joint.index);
}

void World::setMotor(JointId hinge, const Motor& motor) {
    JointDef def = defOf(*this, hinge, "hinge");
    def.motor = motor;
    validate(def);
    WorldState& state = simulation_->state;
    Joint& joint = state.dynamics.joints[hinge.index];
    joint.speed = static_cast<float>(motor.speed);
    joint.strength = static_cast<float>(motor.maxTorque);
    state.jointRecords[hinge.index].def = std::make_shared<const JointDef>(def);
    wake(state, joint.a);
    wake(state, joint.b);
}

void World::setTarget(JointId drag, const Vec3& target) {
    if (defOf(*this, drag, "drag").type != JointType::Drag)
        throw Error("drag is a joint of another type, which has no target");
    requireVector(target, kMaxPosition, "target");
    Joint& joint = simulation_->state.dynamics.joints[drag.index];
    joint.frameA.position = target;
    wake(simulation_->state, joint.b);
}

const std::vector<ContactEvent>& World::events() const { return simulation_->state.events; }

Snapshot World::snapshot() const {
    Snapshot snapshot;
    snapshot.state_ = std::make_shared<const WorldState>(simulation_->state);
    return snapshot;
}

void World::restore(const Snapshot& snapshot) {
    if (!snapshot.state_) throw Error("snapshot is empty");
    WorldState restored = *snapshot.state_;
    restored.settings.threads = settings().threads;
    simulation_->state = std::move(restored);
}

std::size_t Snapshot::bytes() const {
    if (!state_) return 0;
    const Dynamics& dynamics = state_->dynamics;
    std::size_t bytes =
        sizeof(WorldState) + state_->movingTree.bytes() + state_->staticTree.bytes() +
        state_->entities.size() * (sizeof(Entity) + 32) +
        dynamics.bodies.size() * (sizeof(Body) + sizeof(BodyRecord) + sizeof(Pose) + sizeof(CompactBox)) +
        dynamics.joints.size() * (sizeof(Joint) + sizeof(JointRecord) + 32);
    for (const SoftBody& soft : dynamics.softs) bytes += soft.bytes();
    for (const classic::Cluster& cluster : state_->clusters) bytes += cluster.size() * sizeof(classic::PointMass);
    for (const Pair& pair : state_->pairs) {
        bytes += sizeof(Pair) + pair.cache.manifolds.size() * sizeof(Manifold) + pair.grips.size() * sizeof(Grip) +
                 pair.cache.hints.size() * sizeof(ContactCache::PieceHint);
    }
    return bytes;
}

}  // namespace sinew
