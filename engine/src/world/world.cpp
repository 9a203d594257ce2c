// The public calls: each checks its arguments, and only then changes anything.
#include <sinew/internal/crowds.hpp>
#include <sinew/world.hpp>

#include "world/deformables.hpp"
#include "world/entities.hpp"
#include "world/joints.hpp"
#include "world/readings.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

Settings checked(const Settings& settings) {
    validate(settings);
    return settings;
}

bool isClassic(const WorldState& state) { return state.settings.solver == Solver::Classic; }

const JointDef& defOf(const WorldState& state, JointId joint, std::string_view name = "joint") {
    if (!state.joints.contains(joint)) throwStaleHandle(name);
    return *state.joints.definition(joint.index);
}

/// Checks `def`, and does all that can fail in making a body from it.
std::shared_ptr<const CookedShape> cookFor(Simulation& simulation, const BodyDef& def) {
    validate(def);
    if (def.type == BodyType::Particles) return simulation.shapes.cook(sphere(def.radius), false);
    std::shared_ptr<const CookedShape> shape = simulation.shapes.cook(def.shape, def.type == BodyType::Static);
    if (!isDynamicSolid(def.type)) return shape;
    requireMass(massOf(def, shape->collider()), "mass (density x volume)");
    if (isClassic(simulation.state)) {
        static_cast<void>(shape->corners());
    } else if (isSoftSolid(simulation.state.settings, def.type, def.softness)) {
        static_cast<void>(shape->softLayout(def.resolution));
    }
    return shape;
}

/// Calls `act(body, fraction, arm)` on the dynamic bodies that share something applied at `point`, or at the centre of
/// mass.
template <class Act>
void distribute(const WorldState& state, const Entity& entity, const std::optional<Vec3>& point, Act act) {
    if (point) requireVector(*point, kMaxPosition, "point");
    const std::uint32_t nearest = point ? nearestBody(state, entity, *point) : kNoIndex;
    const double mass = stateOf(state, entity).mass;
    for (const std::uint32_t index : point ? std::span(&nearest, 1) : std::span(entity.bodies)) {
        const Body& body = state.bodies[index];
        if (body.isDynamic())
            act(index, point ? 1 : state.bodies.properties(index).mass / mass,
                point ? *point - body.position : Vec3{0});
    }
}

void push(WorldState& state, std::uint32_t body, const Vec3& force, const Vec3& torque) {
    state.bodies.applyForce(body, force, torque);
    state.islands.wake(body);
}

void wakeEveryBody(WorldState& state) {
    for (std::uint32_t body = 0; body < state.bodies.size(); ++body) state.islands.wake(body);
}

}  // namespace

World::World(const Settings& settings) : simulation_(std::make_unique<Simulation>(checked(settings))) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

void World::step() {
    requireNoCrowd(*this);
    simulation_->state.placed.clear();
    simulation_->step();
}

double World::time() const { return static_cast<double>(simulation_->state.steps) / settings().rate; }
const Settings& World::settings() const { return simulation_->state.settings; }

void World::setGravity(const Vec3& gravity) {
    requireVector(gravity, kMaxSpeed, "gravity");
    WorldState& state = simulation_->state;
    if (gravity == state.settings.gravity) return;
    state.settings.gravity = gravity;
    wakeEveryBody(state);
}

void World::setMaxSubstepRate(double rate) {
    requireWithin(rate, allowed::kSubstepRate, "max substep rate");
    WorldState& state = simulation_->state;
    if (rate == state.settings.maxSubstepRate) return;
    state.settings.maxSubstepRate = rate;
    wakeEveryBody(state);
}

BodyId World::add(const BodyDef& def) {
    std::shared_ptr<const CookedShape> shape = cookFor(*simulation_, def);
    const BodyId id = simulation_->state.entities.add();
    buildEntity(simulation_->state, id.index, def, std::move(shape));
    return id;
}

void World::remove(BodyId body) {
    WorldState& state = simulation_->state;
    static_cast<void>(state.entities.at(body));
    clearEntity(state, body.index);
    state.entities.remove(body.index);
}

bool World::contains(BodyId body) const { return simulation_->state.entities.contains(body); }
BodyDef World::describe(BodyId body) const {
    return sinew::describe(simulation_->state, simulation_->state.entities.at(body));
}

void World::change(BodyId body, const BodyDef& def) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    std::shared_ptr<const CookedShape> shape = cookFor(*simulation_, def);
    std::vector<std::pair<std::uint32_t, JointDef>> joints;
    for (const std::uint32_t index : jointedBodies(state, entity)) {
        for (const std::uint32_t joint : state.joints.jointsOn(index)) {
            if (state.joints.definition(joint) != nullptr) joints.emplace_back(joint, describeJoint(state, joint));
        }
    }
    for (const auto& [index, joint] : joints) detachJoint(state, index);
    clearEntity(state, body.index);
    buildEntity(state, body.index, def, std::move(shape));
    for (const auto& [index, joint] : joints) {
        attachJoint(state, index, makeJoint(state, joint));
        state.joints.define(index, joint);
    }
}

Pose World::pose(BodyId body) const { return state(body).pose; }
BodyState World::state(BodyId body) const { return stateOf(simulation_->state, simulation_->state.entities.at(body)); }
ParticleCloud World::particles(BodyId body) const {
    return particlesOf(simulation_->state, simulation_->state.entities.at(body));
}

void World::setPose(BodyId body, const Pose& pose) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireVector(pose.position, kMaxPosition, "position");
    const Pose to{pose.position, requireRotation(pose.orientation, "orientation")};
    const Pose from = stateOf(state, entity).pose;
    for (const std::uint32_t index : entity.bodies) {
        Body& member = state.bodies[index];
        if (Deformable* deformable = state.bodies.deformableOf(member)) deformable->move(from, to);
        for (const std::uint32_t anchor : member.isDeformable() && !entity.isParticles() ? jointedBodies(state, entity)
                                                                                         : std::vector<std::uint32_t>())
            state.bodies[anchor].orientation = toWorld(to, toLocal(from, state.bodies[anchor].pose())).orientation;
        const Pose placed = toWorld(to, entity.isParticles() ? toLocal(from, member.pose()) : member.collider->frame);
        member.position = placed.position;
        if (!entity.isParticles()) member.orientation = placed.orientation;
        noteEdit(state, index, BodyEdit::Moved);
        state.placed.add(index);
        onMotionSet(state, index);
    }
}

void World::setVelocity(BodyId body, const Vec3& velocity, const Vec3& angularVelocity) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireVector(velocity, kMaxSpeed, "velocity");
    requireVector(angularVelocity, kMaxSpeed, "angular velocity");
    if (entity.def->type == BodyType::Static && (velocity != Vec3{0} || angularVelocity != Vec3{0})) {
        throw Error("body is static and can have no velocity; make it kinematic");
    }
    const Vec3 center = stateOf(state, entity).center;
    for (const std::uint32_t index : entity.bodies) {
        Body& member = state.bodies[index];
        if (member.isStatic()) continue;
        if (Deformable* deformable = state.bodies.deformableOf(member)) {
            // A solid keeps its vibration.
            if (entity.isParticles()) deformable->stop();
            deformable->addVelocity(velocity - deformable->motion().velocity,
                                    angularVelocity - deformable->motion().spin);
        }
        member.velocity = velocity + glm::cross(angularVelocity, member.position - center);
        if (!entity.isParticles()) member.angularVelocity = angularVelocity;
        onMotionSet(state, index);
    }
}

void World::setSoftness(BodyId skeleton, double softness) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(skeleton, "skeleton");
    if (entity.def->type != BodyType::Skeleton)
        throw Error("skeleton is a body of another type, which has no softness");
    requireWithin(softness, allowed::kSoftness, "softness");
    const std::uint32_t body = entity.bodies[0];
    Deformable* solid = state.bodies.deformableOf(state.bodies[body]);
    if ((solid != nullptr) != isSoftSolid(state.settings, BodyType::Skeleton, softness)) {
        BodyDef def = describe(skeleton);
        def.softness = softness;
        const Body before = state.bodies[body];
        change(skeleton, def);
        // What has been applied for this step stays.
        const std::uint32_t after = state.entities[skeleton.index].bodies[0];
        state.bodies.applyForce(after, before.force - state.bodies[after].force,
                                before.torque - state.bodies[after].torque);
        return;
    }
    if (solid != nullptr) setMaterial(*solid, entity, softness);
    state.entities[skeleton.index].softness = softness;
    onMotionSet(state, body);
}

void World::setParticle(BodyId body, std::size_t index, const Particle& particle) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    if (!entity.isParticles()) throw Error("body is not a particles body");
    requireWithin(static_cast<double>(index), 0, static_cast<double>(particleCountOf(state, entity) - 1), "index");
    validate(particle);
    sinew::setParticle(state, body.index, static_cast<std::uint32_t>(index), particle);
}

void World::applyForce(BodyId body, const Vec3& force, const std::optional<Vec3>& point) {
    WorldState& state = simulation_->state;
    requireVector(force, kMaxForce, "force");
    distribute(state, state.entities.at(body), point, [&](std::uint32_t index, double fraction, const Vec3& arm) {
        Deformable* deformable = state.bodies.deformableOf(state.bodies[index]);
        if (point && deformable != nullptr && deformable->embedding() == nullptr) {
            deformable->applyForce(nearestNode(*deformable, *point), force);
            return push(state, index, Vec3{0}, Vec3{0});
        }
        push(state, index, force * fraction, glm::cross(arm, force));
    });
}

void World::applyTorque(BodyId body, const Vec3& torque) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireVector(torque, kMaxForce, "torque");
    if (entity.isParticles()) throw Error("body is a particles body, which takes no torque");
    distribute(state, entity, std::nullopt,
               [&](std::uint32_t index, double, const Vec3&) { push(state, index, Vec3{0}, torque); });
}

void World::applyImpulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point) {
    WorldState& state = simulation_->state;
    requireVector(impulse, kMaxForce, "impulse");
    distribute(state, state.entities.at(body), point, [&](std::uint32_t index, double fraction, const Vec3& arm) {
        Body& member = state.bodies[index];
        Deformable* deformable = state.bodies.deformableOf(member);
        if (point && deformable != nullptr && deformable->embedding() == nullptr) {
            deformable->editNodes([&, node = nearestNode(*deformable, *point)](Nodes& nodes) {
                Float4& velocity = nodes.velocities[node];
                velocity.xyz = glm::clamp(Vec3(velocity.xyz) + impulse * double{velocity.w}, -kMaxSpeed, kMaxSpeed);
            });
            return onMotionSet(state, index);
        }
        const Vec3 velocity = member.velocity + impulse * (fraction / state.bodies.properties(index).mass);
        const Vec3 angularVelocity = member.angularVelocity + member.angularResponse(glm::cross(arm, impulse));
        member.velocity = glm::clamp(velocity, -kMaxSpeed, kMaxSpeed);
        member.angularVelocity = glm::clamp(angularVelocity, -kMaxSpeed, kMaxSpeed);
        if (deformable != nullptr)
            deformable->addVelocity(member.velocity - deformable->motion().velocity,
                                    member.angularVelocity - deformable->motion().spin);
        onMotionSet(state, index);
    });
}

JointId World::join(const JointDef& def) {
    WorldState& state = simulation_->state;
    if (isClassic(state) && def.type != JointType::Drag)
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

const std::vector<ContactEvent>& World::events() const { return simulation_->state.contacts.events(); }

std::vector<BodyId> World::overloaded() const {
    const WorldState& state = simulation_->state;
    std::vector<BodyId> found;
    for (const std::uint32_t index : state.islands.awakeBodies()) {
        const Body& body = state.bodies[index];
        if (body.overloaded && body.isDynamic() && state.islands.isAwake(index)) found.push_back(state.idOf(index));
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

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
    return sizeof(WorldState) + state_->entities.bytes() + state_->bodies.bytes() + state_->joints.bytes() +
           state_->broadPhase.bytes() + state_->contacts.bytes() + state_->islands.bytes() +
           state_->classicParticles.bytes();
}

}  // namespace sinew
