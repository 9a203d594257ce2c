#include "world/entities.hpp"

#include "world/anchors.hpp"
#include "world/breakup.hpp"
#include "world/deformables.hpp"
#include "world/deformation_samples.hpp"
#include "world/joints.hpp"
#include "world/readings.hpp"

namespace sinew {
namespace {

/// Static, with the entity's shape and material.
Body bodyOf(const WorldState& state, std::uint32_t entity) {
    const BodyDef& def = *state.entities[entity].def;
    const Collider& collider = state.entities[entity].shape->collider();
    const bool isFixed = def.type == BodyType::Static || def.type == BodyType::Kinematic;
    return {.innerRadius = static_cast<float>(collider.innerRadius),
            .angularMotionRadius = static_cast<float>(collider.angularMotionRadius),
            .restitution = static_cast<float>(def.restitution),
            .collider = &collider,
            .friction = static_cast<float>(def.friction),
            .rollingResistance = static_cast<float>(def.rollingResistance),
            .entity = entity,
            .gravityScale = isFixed ? 1 : static_cast<float>(def.gravityScale),
            .damping = static_cast<float>(def.damping)};
}

std::uint8_t bitsOf(const Axes& axes) { return (axes.x ? 1 : 0) + (axes.y ? 2 : 0) + (axes.z ? 4 : 0); }

/// For a body that is new, or whose motion type has changed.
void enterSimulation(WorldState& state, std::uint32_t body) {
    state.islands.classify(body, state.bodies[body]);
    state.broadPhase.insert(body, state.bodies, state.speculation());
    state.placed.add(body);
    state.sensors.noteEdit(body);
}

void buildSolid(WorldState& state, std::uint32_t entity, const BodyDef& def) {
    Body body = bodyOf(state, entity);
    BodyProperties properties{.filter = def.filter, .isSensor = def.sensor};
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
        properties.isBrittle = def.breakSpeed && !state.isClassic() && isLargeEnoughToBreak(def.shape);
        properties.constantForce = def.force;
        properties.constantTorque = def.torque;
        body.inverseMass = static_cast<float>(1 / properties.mass);
        body.inverseGyration = 1.0 / glm::sqrt(body.collider->unitInertia);
        body.angularDamping = static_cast<float>(def.angularDamping);
        body.locks = {bitsOf(def.lockedTranslation), bitsOf(def.lockedRotation)};
        body.velocity = body.freeLinear(body.velocity);
        body.angularVelocity = body.freeAngular(body.angularVelocity);
    }
    const std::uint32_t index = state.bodies.add(body, properties);
    state.entities[entity].bodies.push_back(index);
    if (isSoftSolid(state.settings, def.type, def.softness)) {
        Deformable solid(state.entities[entity].shape->softLayout(def.resolution), properties.mass,
                         {pose, def.velocity, def.angularVelocity});
        if (!def.deformation.empty()) deform(solid, *body.collider, def.deformation);
        setMaterial(solid, state.entities[entity], def.softness);
        if (!def.dents.empty()) dent(solid, *body.collider, def.dents);
        takeStretchAsGiven(solid, state.entities[entity].damage);
        state.bodies.makeDeformable(index, std::move(solid));
    }
    enterSimulation(state, index);
    if (state.islands.isAwake(index) && !body.isDynamic()) noteEdit(state, index, BodyEdit::Moved);
}

/// Makes, moves or removes the joint that draws a particle. Returns whether it came or went.
bool setTarget(WorldState& state, const Entity& entity, std::uint32_t particle, const std::optional<Vec3>& target) {
    const std::uint32_t old = targetJointOf(state, bodyOfParticle(state, entity, particle));
    if (old != kNoIndex && target) {
        state.joints[old].frameA.position = *target;
    } else if (old != kNoIndex) {
        removeJoint(state, old);
    } else if (target) {
        const std::uint32_t first = entity.bodies[0];
        const std::uint32_t body =
            state.bodies[first].isDeformable() ? anchorOnNode(state, first, particle) : entity.bodies[particle];
        addJoint(state, dragJoint(body, {}, *target, stateOf(state, entity).mass, kTargetRate));
    }
    return (old != kNoIndex) != target.has_value();
}

/// While any particle has a target, all those with links or joints are damped.
void updateTargetDamping(WorldState& state, const Entity& entity) {
    const bool hasTarget = std::ranges::any_of(
        jointedBodies(state, entity), [&](std::uint32_t body) { return targetJointOf(state, body) != kNoIndex; });
    for (const std::uint32_t body : entity.bodies) {
        const bool pulled = hasTarget && (state.bodies[body].isDeformable() || !state.joints.jointsOn(body).empty());
        state.bodies[body].damping = static_cast<float>(entity.def->damping) + (pulled ? kTargetDamping : 0);
    }
}

/// Each particle is a rigid ball. Only the classic solver has links between such.
void buildBalls(WorldState& state, std::uint32_t index, const BodyDef& def) {
    Entity& entity = state.entities[index];
    for (const Particle& particle : def.particles) {
        const std::uint32_t body = state.bodies.add(bodyOf(state, index), {.filter = def.filter, .isParticle = true});
        entity.bodies.push_back(body);
        state.bodies.setParticle(body, particle);
        enterSimulation(state, body);
    }
    for (const Link& link : def.links) {
        addJoint(state, {.a = entity.bodies[link.a],
                         .b = entity.bodies[link.b],
                         .kind = JointKind::Distance,
                         .length = static_cast<float>(link.length.value_or(0))});
    }
}

void buildLinked(WorldState& state, std::uint32_t entity, const BodyDef& def) {
    Body body = bodyOf(state, entity);
    body.motionType = MotionType::Dynamic;
    const std::uint32_t index = state.bodies.add(body, {.filter = def.filter});
    state.entities[entity].bodies.push_back(index);
    state.bodies.makeDeformable(index, Deformable(def));
    enterSimulation(state, index);
}

void setBall(WorldState& state, std::uint32_t body, const Particle& particle) {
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
}

void setNode(WorldState& state, std::uint32_t body, std::uint32_t node, const Particle& particle) {
    Deformable& deformable = *state.bodies.deformableOf(state.bodies[body]);
    deformable.setParticle(node, particle);
    updateAnchorMasses(state, body);
    onMotionSet(state, body);
}

}  // namespace

void buildEntity(WorldState& state, std::uint32_t entity, const BodyDef& def,
                 std::shared_ptr<const CookedShape> shape) {
    assert(state.entities[entity].bodies.empty());
    BodyDef whole = def;
    if (def.type == BodyType::Particles) {
        whole.torque = Vec3{0};
        whole.links = linksWithLengths(def);
    }
    BodyDef kept = whole;
    kept.deformation = std::vector<DeformationSample>();
    kept.dents = std::vector<DentSample>();
    kept.particles = std::vector<Particle>();
    state.entities[entity] = {
        .def = std::make_shared<const BodyDef>(std::move(kept)), .shape = std::move(shape), .softness = def.softness};
    if (def.type != BodyType::Particles) return buildSolid(state, entity, def);
    (isLinked(state.settings, def) ? buildLinked : buildBalls)(state, entity, whole);
    for (std::uint32_t i = 0; i < def.particles.size(); ++i) {
        if (def.particles[i].target) setTarget(state, state.entities[entity], i, def.particles[i].target);
    }
    updateTargetDamping(state, state.entities[entity]);
}

void clearEntity(WorldState& state, std::uint32_t entity) {
    for (const std::uint32_t body : jointedBodies(state, state.entities[entity])) {
        while (!state.joints.jointsOn(body).empty()) removeJoint(state, state.joints.jointsOn(body).back());
    }
    for (const std::uint32_t body : state.entities[entity].bodies) removeBody(state, body);
    state.entities[entity] = {};
}

void removeBody(WorldState& state, std::uint32_t body) {
    noteEdit(state, body, BodyEdit::Replaced);
    state.broadPhase.remove(body);
    state.bodies.remove(body);
    state.islands.classify(body, state.bodies[body]);
}

std::vector<std::uint32_t> jointedBodies(const WorldState& state, const Entity& entity) {
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[entity.bodies[0]]);
    if (deformable == nullptr) return entity.bodies;
    std::vector<std::uint32_t> bodies;
    bodies.reserve(deformable->anchors.size());
    for (const Anchor& anchor : deformable->anchors) bodies.push_back(anchor.body);
    return bodies;
}

void setParticle(WorldState& state, std::uint32_t entity, std::uint32_t index, const Particle& particle) {
    const Entity& own = state.entities[entity];
    if (state.bodies[own.bodies[0]].isDeformable()) {
        setNode(state, own.bodies[0], index, particle);
    } else {
        setBall(state, own.bodies[index], particle);
    }
    if (setTarget(state, own, index, particle.target)) updateTargetDamping(state, own);
}

void onMotionSet(WorldState& state, std::uint32_t body) {
    const Body& now = state.bodies[body];
    if (const Deformable* deformable = state.bodies.deformableOf(now)) {
        state.bodies.followEdit(body);
        // A pinned anchor is static, so nothing else would wake what hangs from it.
        for (const Anchor& anchor : deformable->anchors) {
            noteEdit(state, anchor.body, BodyEdit::Moved);
            state.broadPhase.update(anchor.body, state.bodies, state.speculation());
        }
    }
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
    state.sensors.noteEdit(body);
    state.islands.wake(body);
    for (const std::uint32_t joint : state.joints.jointsOn(body)) {
        state.islands.wake(state.joints[joint].a);
        state.islands.wake(state.joints[joint].b);
    }
}

}  // namespace sinew
