// The public calls on bodies: each checks its arguments, and only then changes anything.
#include <sinew/world.hpp>

#include "world/applied_forces.hpp"
#include "world/body_cooking.hpp"
#include "world/deformables.hpp"
#include "world/entities.hpp"
#include "world/joints.hpp"
#include "world/kinematic_targets.hpp"
#include "world/readings.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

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

}  // namespace

BodyId World::add(const BodyDef& def) {
    std::shared_ptr<const CookedShape> shape = cookFor(settings(), def, simulation_->shapes);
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
std::vector<BodyId> World::bodies() const { return simulation_->state.entities.ids(); }
BodyDef World::describe(BodyId body) const {
    return sinew::describe(simulation_->state, simulation_->state.entities.at(body));
}

void World::change(BodyId body, const BodyDef& def) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    std::shared_ptr<const CookedShape> shape = cookFor(state.settings, def, simulation_->shapes);
    AppliedForces forces = appliedForcesOf(state, entity);
    const Body& before = state.bodies[entity.bodies[0]];
    const bool keepsMotion = def.type == BodyType::Kinematic && def.velocity == before.velocity &&
                             def.angularVelocity == before.angularVelocity;
    const std::optional<Pose> target = keepsMotion ? entity.target : std::nullopt;
    const std::vector<DetachedJoint> joints = detachJoints(state, entity);
    const std::optional<BodyId> origin = entity.origin;
    clearEntity(state, body.index);
    buildEntity(state, body.index, def, std::move(shape));
    state.entities[body.index].origin = origin;
    reattachJoints(state, joints);
    applyForces(state, entity, std::move(forces));
    if (target) setKinematicTarget(state, body.index, *target);
}

Pose World::pose(BodyId body) const { return state(body).pose; }
BodyState World::state(BodyId body) const { return stateOf(simulation_->state, simulation_->state.entities.at(body)); }
Aabb World::bounds(BodyId body) const { return boundsOf(simulation_->state, simulation_->state.entities.at(body)); }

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
    if (entity.target) setKinematicTarget(state, body.index, *entity.target);
}

void World::setVelocity(BodyId body, const Vec3& velocity, const Vec3& angularVelocity) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(body);
    requireVector(velocity, kMaxSpeed, "velocity");
    requireVector(angularVelocity, kMaxSpeed, "angular velocity");
    if (entity.def->type == BodyType::Static && (velocity != Vec3{0} || angularVelocity != Vec3{0})) {
        throw Error("body is static and can have no velocity; make it kinematic");
    }
    state.entities[body.index].target.reset();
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
        member.velocity = member.freeLinear(velocity + glm::cross(angularVelocity, member.position - center));
        if (!entity.isParticles()) member.angularVelocity = member.freeAngular(angularVelocity);
        onMotionSet(state, index);
    }
}

void World::moveTo(BodyId kinematic, const Pose& pose) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(kinematic, "kinematic");
    if (entity.def->type != BodyType::Kinematic)
        throw Error("kinematic is a body of another type; use setPose or setVelocity on it");
    requireVector(pose.position, kMaxPosition, "position");
    const Pose target{pose.position, requireRotation(pose.orientation, "orientation")};
    requireVector(motionToward(state, entity, target).velocity, kMaxSpeed, "the velocity that reaches position");
    setKinematicTarget(state, kinematic.index, target);
}

void World::wake(BodyId body) {
    WorldState& state = simulation_->state;
    for (const std::uint32_t index : state.entities.at(body).bodies) {
        if (state.bodies[index].isDynamic()) {
            state.islands.wake(index);
        } else {
            noteEdit(state, index, BodyEdit::Moved);
        }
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
    const bool losesLimits = softness == 0 && (entity.def->yieldStrain || entity.def->tearStrain);
    if (losesLimits || (solid != nullptr) != isSoftSolid(state.settings, BodyType::Skeleton, softness)) {
        BodyDef def = describe(skeleton);
        def.softness = softness;
        if (losesLimits) {
            def.yieldStrain = def.tearStrain = std::nullopt;
            def.dents.clear();
        }
        return change(skeleton, def);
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
        const Vec3 velocity =
            member.velocity + member.freeLinear(impulse) * (fraction / state.bodies.properties(index).mass);
        const Vec3 angularVelocity = member.angularVelocity + member.angularResponse(glm::cross(arm, impulse));
        member.velocity = glm::clamp(velocity, -kMaxSpeed, kMaxSpeed);
        member.angularVelocity = glm::clamp(angularVelocity, -kMaxSpeed, kMaxSpeed);
        if (deformable != nullptr)
            deformable->addVelocity(member.velocity - deformable->motion().velocity,
                                    member.angularVelocity - deformable->motion().spin);
        onMotionSet(state, index);
    });
}

}  // namespace sinew
