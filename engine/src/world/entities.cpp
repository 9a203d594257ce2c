#include "world/entities.hpp"

#include "world/broad_phase.hpp"
#include "world/joints.hpp"
#include "world/sleep.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

/// 1/s. A target asks for this share of the remaining way in each second.
constexpr float kTargetRate = 8;
/// 1/s. A chain that reaches for a target is damped, or its slack would thrash.
constexpr float kReachDamping = 4;

bool isMoving(BodyType type) { return type == BodyType::Rigid || type == BodyType::Skeleton; }

double massOf(const BodyDef& def, const Collider& collider) { return def.mass.value_or(def.density * collider.volume); }

/// A body with the entity's shape and material, not yet in the broad phase.
std::uint32_t addMember(WorldState& state, std::uint32_t owner) {
    Dynamics& dynamics = state.dynamics;
    const std::uint32_t index = state.freeBodies.take(dynamics.bodies);
    dynamics.lastPoses.resize(dynamics.bodies.size());
    state.records.resize(dynamics.bodies.size());
    state.pairedBoxes.resize(dynamics.bodies.size());
    if (state.isClassic()) state.clusters.resize(dynamics.bodies.size());

    Entity& entity = state.entities[owner];
    const BodyDef& def = *entity.def;
    const Collider& collider = entity.model->collider();
    Body& body = dynamics.bodies[index];
    body.collider = &collider;
    body.innerRadius = static_cast<float>(collider.innerRadius);
    body.spinRadius = static_cast<float>(collider.spinRadius);
    body.owner = owner;
    body.friction = static_cast<float>(def.friction);
    body.restitution = static_cast<float>(def.restitution);
    body.rollingResistance = static_cast<float>(def.rollingResistance);
    body.damping = static_cast<float>(def.damping);
    state.records[index].filter = def.filter;
    state.records[index].isParticle = entity.isParticles();
    entity.members.push_back(index);
    state.rosterStale = true;
    return index;
}

void buildSolid(WorldState& state, std::uint32_t owner, const BodyDef& def) {
    const std::uint32_t index = addMember(state, owner);
    Body& body = state.dynamics.bodies[index];
    const Collider& collider = *body.collider;
    const Pose pose = toWorld({def.position, glm::normalize(def.orientation)}, collider.frame);
    body.position = pose.position;
    body.orientation = pose.orientation;
    if (def.type != BodyType::Static) {
        body.mobility = isMoving(def.type) ? Mobility::Dynamic : Mobility::Kinematic;
        body.velocity = def.velocity;
        body.spin = def.angularVelocity;
    }
    if (body.isDynamic()) {
        BodyRecord& record = state.records[index];
        record.mass = massOf(def, collider);
        body.awake = true;
        body.inverseMass = static_cast<float>(1 / record.mass);
        body.inverseInertia = 1.0 / (collider.gyration * record.mass);
        body.force = record.force = def.force;
        body.torque = def.torque;
    }
    enterBroadPhase(state, index);
    setSoftness(state, owner, def.softness);
    if (body.soft != kNoIndex && !def.deformation.empty()) {
        std::vector<DeformationSample> samples;
        samples.reserve(def.deformation.size());
        const Quat intoBody = glm::conjugate(collider.frame.orientation);
        for (const DeformationSample& sample : def.deformation) {
            samples.push_back(
                {toLocal(collider.frame, sample.point), intoBody * sample.offset, intoBody * sample.velocity});
        }
        state.dynamics.softs[body.soft].deform(samples);
    }
    resettle(state, index);
}

void placeParticle(WorldState& state, std::uint32_t index, const Particle& particle) {
    Body& body = state.dynamics.bodies[index];
    BodyRecord& record = state.records[index];
    body.mobility = particle.pinned ? Mobility::Static : Mobility::Dynamic;
    body.awake = !particle.pinned;
    body.position = particle.position;
    body.velocity = particle.pinned ? Vec3{0} : particle.velocity;
    body.inverseMass = particle.pinned ? 0 : static_cast<float>(1 / particle.mass);
    // What has been applied for this step stays.
    body.force = particle.force + Vec3(body.force - glm::vec3(record.force));
    record.force = particle.force;
    record.mass = particle.mass;
}

/// Makes, moves or removes the joint that draws a particle. Returns whether it came or went.
bool setTarget(WorldState& state, std::uint32_t body, const std::optional<Vec3>& target) {
    const std::uint32_t had = state.records[body].target;
    if (had != kNoIndex && target) {
        state.dynamics.joints[had].frameA.position = *target;
    } else if (had != kNoIndex) {
        removeJoint(state, had);
        state.records[body].target = kNoIndex;
    } else if (target) {
        const double mass = stateOf(state, state.entities[state.dynamics.bodies[body].owner]).mass;
        state.records[body].target = addJoint(state, dragJoint(body, {}, *target, mass, kTargetRate));
    }
    return (had != kNoIndex) != target.has_value();
}

void dampIfReaching(WorldState& state, const Entity& entity) {
    const bool reaching = std::ranges::any_of(
        entity.members, [&](std::uint32_t member) { return state.records[member].target != kNoIndex; });
    for (const std::uint32_t member : entity.members) {
        const bool pulled = reaching && !state.records[member].joints.empty();
        state.dynamics.bodies[member].damping = static_cast<float>(entity.def->damping) + (pulled ? kReachDamping : 0);
    }
}

void buildParticles(WorldState& state, std::uint32_t owner, const BodyDef& def) {
    for (const Particle& particle : def.particles) {
        const std::uint32_t index = addMember(state, owner);
        placeParticle(state, index, particle);
        enterBroadPhase(state, index);
        resettle(state, index);
    }
    Entity& entity = state.entities[owner];
    for (const Link& link : def.links) {
        const double length =
            link.length.value_or(glm::distance(def.particles[link.a].position, def.particles[link.b].position));
        entity.links.push_back(addJoint(state, {.a = entity.members[link.a],
                                                .b = entity.members[link.b],
                                                .kind = JointKind::Distance,
                                                .size = static_cast<float>(std::max(length, def.radius)),
                                                .high = static_cast<float>(length)}));
    }
    for (std::size_t i = 0; i < def.particles.size(); ++i) setTarget(state, entity.members[i], def.particles[i].target);
    dampIfReaching(state, entity);
}

void dropDeformation(WorldState& state, Body& body) {
    if (body.soft == kNoIndex) return;
    state.dynamics.softs[body.soft] = {};
    state.freeSofts.give(body.soft);
    body.soft = kNoIndex;
}

}  // namespace

const Entity& entityOf(const WorldState& state, BodyId body, std::string_view name) {
    requireLive(state.entities, body, name);
    return state.entities[body.index];
}

std::shared_ptr<const Model> modelFor(const WorldState& state, ModelCache& models, const BodyDef& def) {
    validate(def);
    if (def.type == BodyType::Particles) return models.modelOf(sphere(def.radius), false);
    std::shared_ptr<const Model> model = models.modelOf(def.shape, def.type == BodyType::Static);
    if (!isMoving(def.type)) return model;
    requireMass(massOf(def, model->collider()), "mass (density x volume)");
    if (state.isClassic()) {
        static_cast<void>(model->corners());
    } else if (def.type == BodyType::Skeleton && def.softness > 0) {
        static_cast<void>(model->skeleton());
    }
    return model;
}

void build(WorldState& state, std::uint32_t entity, const BodyDef& def, std::shared_ptr<const Model> model) {
    BodyDef kept = def;
    kept.deformation = std::vector<DeformationSample>();
    kept.particles = std::vector<Particle>();
    if (def.type == BodyType::Particles) kept.torque = Vec3{0};
    state.entities[entity].def = std::make_shared<const BodyDef>(std::move(kept));
    state.entities[entity].model = std::move(model);
    if (def.type == BodyType::Particles) {
        buildParticles(state, entity, def);
    } else {
        buildSolid(state, entity, def);
    }
}

void dismantle(WorldState& state, std::uint32_t entity) {
    for (const std::uint32_t index : state.entities[entity].members) {
        disturb(state, index, Change::Renewed);
        while (!state.records[index].joints.empty()) removeJoint(state, state.records[index].joints.back());
        Body& body = state.dynamics.bodies[index];
        dropDeformation(state, body);
        state.treeOf(body).remove(index);
        body = {.reboxed = body.reboxed};
        state.records[index] = {.change = Change::Renewed};
        if (state.isClassic()) state.clusters[index].clear();
        state.freeBodies.give(index);
    }
    state.entities[entity] = {.generation = state.entities[entity].generation};
    state.rosterStale = true;
}

void resettle(WorldState& state, std::uint32_t index) {
    Body& body = state.dynamics.bodies[index];
    if (body.mobility == Mobility::Kinematic && body.awake != (body.velocity != Vec3{0} || body.spin != Vec3{0})) {
        body.awake = !body.awake;
        state.rosterStale = true;
        disturb(state, index, Change::Moved);
    }
    wake(state, index);
    updateReservation(state, index);
    if (!state.isClassic()) return;
    const Entity& entity = state.entities[body.owner];
    constexpr std::array kCenter{Vec3{0}};
    state.clusters[index].clear();
    if (!body.isDynamic()) return;
    state.clusters[index] = classic::makeCluster(
        body, entity.isParticles() ? std::span<const Vec3>(kCenter) : entity.model->corners(), state.dynamics.stepTime);
}

void setSoftness(WorldState& state, std::uint32_t entity, double softness) {
    Entity& skeleton = state.entities[entity];
    const std::uint32_t index = skeleton.members[0];
    Body& body = state.dynamics.bodies[index];
    const bool soft = softness > 0 && skeleton.def->type == BodyType::Skeleton && !state.isClassic();
    if (soft && body.soft == kNoIndex) {
        SoftBody made(skeleton.model->skeleton(), state.records[index].mass, softness);
        body.soft = state.freeSofts.take(state.dynamics.softs);
        state.dynamics.softs[body.soft] = std::move(made);
        disturb(state, index, Change::Renewed);
    } else if (soft) {
        state.dynamics.softs[body.soft].setSoftness(softness);
    } else if (body.soft != kNoIndex) {
        dropDeformation(state, body);
        disturb(state, index, Change::Renewed);
    }
    skeleton.softness = softness;
}

void setParticle(WorldState& state, std::uint32_t index, const Particle& particle) {
    Body& body = state.dynamics.bodies[index];
    const bool repinned = body.isDynamic() == particle.pinned;
    wake(state, index);
    if (repinned || body.position != particle.position)
        disturb(state, index, repinned ? Change::Renewed : Change::Moved);
    if (repinned) state.treeOf(body).remove(index);
    placeParticle(state, index, particle);
    if (repinned) {
        enterBroadPhase(state, index);
        state.rosterStale = true;
    }
    resettle(state, index);
    if (setTarget(state, index, particle.target)) dampIfReaching(state, state.entities[body.owner]);
}

}  // namespace sinew
