#include "world/entities.hpp"

#include "world/joints.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

/// Static, with the entity's shape and material.
Body bodyOf(const WorldState& state, std::uint32_t entity) {
    const BodyDef& def = *state.entities[entity].def;
    const Collider& collider = state.entities[entity].shape->collider();
    return {.innerRadius = static_cast<float>(collider.innerRadius),
            .angularMotionRadius = static_cast<float>(collider.angularMotionRadius),
            .restitution = static_cast<float>(def.restitution),
            .collider = &collider,
            .friction = static_cast<float>(def.friction),
            .rollingResistance = static_cast<float>(def.rollingResistance),
            .entity = entity,
            .damping = static_cast<float>(def.damping)};
}

/// For a body that is new, or whose motion type has changed.
void enterSimulation(WorldState& state, std::uint32_t body) {
    state.islands.classify(body, state.bodies[body]);
    state.broadPhase.insert(body, state.bodies, state.speculation());
    state.placed.add(body);
}

void buildSolid(WorldState& state, std::uint32_t entity, const BodyDef& def) {
    Body body = bodyOf(state, entity);
    BodyProperties properties{.filter = def.filter};
    const Pose pose = toWorld({def.position, glm::normalize(def.orientation)}, body.collider->frame);
    body.position = pose.position;
    body.orientation = pose.orientation;
    if (def.type != BodyType::Static) {
        body.motionType = isDynamicSolid(def.type) ? MotionType::Dynamic : MotionType::Kinematic;
        body.velocity = def.velocity;
        body.angularVelocity = def.angularVelocity;
    }
    if (body.isDynamic()) {
        properties.mass = massOf(def, *body.collider);
        properties.constantForce = def.force;
        properties.constantTorque = def.torque;
        body.inverseMass = static_cast<float>(1 / properties.mass);
        body.inverseGyration = 1.0 / glm::sqrt(body.collider->unitInertia);
    }
    const std::uint32_t index = state.bodies.add(body, properties);
    state.entities[entity].bodies.push_back(index);
    enterSimulation(state, index);
    if (state.islands.isAwake(index) && !body.isDynamic()) noteEdit(state, index, BodyEdit::Moved);
}

/// Makes, moves or removes the joint that draws a particle. Returns whether it came or went.
bool setTarget(WorldState& state, std::uint32_t body, const std::optional<Vec3>& target) {
    const std::uint32_t old = targetJointOf(state, body);
    if (old != kNoIndex && target) {
        state.joints[old].frameA.position = *target;
    } else if (old != kNoIndex) {
        removeJoint(state, old);
    } else if (target) {
        const double mass = stateOf(state, state.entities[state.bodies[body].entity]).mass;
        addJoint(state, dragJoint(body, {}, *target, mass, kTargetRate));
    }
    return (old != kNoIndex) != target.has_value();
}

/// While any particle has a target, all those with joints are damped.
void updateTargetDamping(WorldState& state, const Entity& entity) {
    const bool hasTarget =
        std::ranges::any_of(entity.bodies, [&](std::uint32_t body) { return targetJointOf(state, body) != kNoIndex; });
    for (const std::uint32_t body : entity.bodies) {
        const bool pulled = hasTarget && !state.joints.jointsOn(body).empty();
        state.bodies[body].damping = static_cast<float>(entity.def->damping) + (pulled ? kTargetDamping : 0);
    }
}

void buildParticles(WorldState& state, std::uint32_t index, const BodyDef& def) {
    Entity& entity = state.entities[index];
    for (const Particle& particle : def.particles) {
        const std::uint32_t body = state.bodies.add(bodyOf(state, index), {.filter = def.filter, .isParticle = true});
        entity.bodies.push_back(body);
        state.bodies.setParticle(body, particle);
        enterSimulation(state, body);
    }
    for (const Link& link : def.links) {
        const double length =
            link.length.value_or(glm::distance(def.particles[link.a].position, def.particles[link.b].position));
        entity.links.push_back(addJoint(state, {.a = entity.bodies[link.a],
                                                .b = entity.bodies[link.b],
                                                .kind = JointKind::Distance,
                                                .size = static_cast<float>(std::max(length, def.radius)),
                                                .length = static_cast<float>(length)}));
    }
    for (std::size_t i = 0; i < def.particles.size(); ++i) setTarget(state, entity.bodies[i], def.particles[i].target);
    updateTargetDamping(state, entity);
}

}  // namespace

void buildEntity(WorldState& state, std::uint32_t entity, const BodyDef& def,
                 std::shared_ptr<const CookedShape> shape) {
    assert(state.entities[entity].bodies.empty());
    BodyDef kept = def;
    kept.deformation = std::vector<DeformationSample>();
    kept.particles = std::vector<Particle>();
    if (def.type == BodyType::Particles) kept.torque = Vec3{0};
    state.entities[entity] = {
        .def = std::make_shared<const BodyDef>(std::move(kept)), .shape = std::move(shape), .softness = def.softness};
    if (def.type == BodyType::Particles) {
        buildParticles(state, entity, def);
    } else {
        buildSolid(state, entity, def);
    }
}

void clearEntity(WorldState& state, std::uint32_t entity) {
    for (const std::uint32_t body : state.entities[entity].bodies) {
        noteEdit(state, body, BodyEdit::Replaced);
        while (!state.joints.jointsOn(body).empty()) removeJoint(state, state.joints.jointsOn(body).back());
        state.broadPhase.remove(body);
        state.bodies.remove(body);
        state.islands.classify(body, state.bodies[body]);
    }
    state.entities[entity] = {};
}

void setDeformable(WorldState& state, std::uint32_t entity, double softness,
                   std::span<const DeformationSample> deformation) {
    const std::uint32_t index = state.entities[entity].bodies[0];
    const Body& body = state.bodies[index];
    if (body.isSoft() != (softness > 0)) noteEdit(state, index, BodyEdit::Replaced);
    if (softness == 0) {
        state.bodies.makeRigid(index);
    } else if (body.isSoft()) {
        state.bodies.softOf(body)->setSoftness(softness);
    } else {
        state.bodies.makeSoft(
            index, SoftBody(state.entities[entity].shape->skeleton(), state.bodies.properties(index).mass, softness));
    }
    if (body.isSoft() && !deformation.empty()) {
        const Pose& frame = body.collider->frame;
        const Quat intoBody = glm::conjugate(frame.orientation);
        std::vector<DeformationSample> samples;
        samples.reserve(deformation.size());
        for (const DeformationSample& sample : deformation)
            samples.push_back({toLocal(frame, sample.point), intoBody * sample.offset, intoBody * sample.velocity});
        state.bodies.softOf(body)->deform(samples);
    }
    onMotionSet(state, index);
}

void setParticle(WorldState& state, std::uint32_t body, const Particle& particle) {
    const bool pinChanges = state.bodies[body].isDynamic() == particle.pinned;
    if (pinChanges || state.bodies[body].position != particle.position) {
        noteEdit(state, body, pinChanges ? BodyEdit::Replaced : BodyEdit::Moved);
        state.placed.add(body);
    }
    state.bodies.setParticle(body, particle);
    if (pinChanges) {
        state.broadPhase.remove(body);
        enterSimulation(state, body);
    }
    onMotionSet(state, body);
    if (setTarget(state, body, particle.target)) updateTargetDamping(state, state.entities[state.bodies[body].entity]);
}

void onMotionSet(WorldState& state, std::uint32_t body) {
    const Body& now = state.bodies[body];
    const bool moves = now.velocity != Vec3{0} || now.angularVelocity != Vec3{0};
    if (now.motionType == MotionType::Kinematic && state.islands.isAwake(body) != moves) {
        state.islands.classify(body, now);
        noteEdit(state, body, BodyEdit::Moved);
    }
    state.islands.wake(body);
    state.broadPhase.update(body, state.bodies, state.speculation());
    state.bodies.markEdited(body);
}

void noteEdit(WorldState& state, std::uint32_t body, BodyEdit edit) {
    state.contacts.noteEdit(body, edit);
    state.islands.wake(body);
    for (const std::uint32_t joint : state.joints.jointsOn(body)) {
        state.islands.wake(state.joints[joint].a);
        state.islands.wake(state.joints[joint].b);
    }
}

}  // namespace sinew
