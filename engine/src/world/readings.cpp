#include "world/readings.hpp"

#include "world/anchors.hpp"
#include "world/deformable_queries.hpp"
#include "world/deformables.hpp"
#include "world/deformation_samples.hpp"

namespace sinew {
namespace {

/// Without its target.
Particle particleOf(const WorldState& state, const Entity& entity, std::uint32_t index) {
    if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[entity.bodies[0]])) {
        const Nodes& nodes = deformable->nodes();
        return {nodes.positions[index], nodes.velocities[index].xyz, nodes.masses[index],
                deformable->constantForceOn(index), nodes.velocities[index].w == 0};
    }
    const Body& body = state.bodies[entity.bodies[index]];
    const BodyProperties& properties = state.bodies.properties(entity.bodies[index]);
    return {body.position, body.velocity, properties.mass, properties.constantForce, !body.isDynamic()};
}

ParticleCloud cloudOf(const classic::Cluster& cluster) {
    ParticleCloud cloud;
    for (std::uint32_t a = 0; a < cluster.size(); ++a) {
        cloud.positions.push_back(cluster[a].position);
        cloud.masses.push_back(1 / cluster[a].inverseMass);
        for (std::uint32_t b = a + 1; b < cluster.size(); ++b)
            cloud.links.push_back({a, b, glm::distance(cluster[a].rest, cluster[b].rest)});
    }
    return cloud;
}

}  // namespace

BodyState stateOf(const WorldState& state, const Entity& entity) {
    if (!entity.isParticles()) {
        const Body& body = state.bodies[entity.bodies[0]];
        return {.pose = toWorld(body.pose(), toLocal(body.collider->frame, Pose{})),
                .center = body.position,
                .velocity = body.velocity,
                .angularVelocity = body.angularVelocity,
                .mass = state.bodies.properties(entity.bodies[0]).mass,
                .asleep = state.islands.isAsleep(entity.bodies[0])};
    }
    BodyState whole{.asleep = true};
    for (const std::uint32_t index : entity.bodies) {
        const Body& particle = state.bodies[index];
        const double mass = state.bodies.properties(index).mass;
        whole.center += particle.position * mass;
        whole.velocity += particle.velocity * mass;
        whole.mass += mass;
        whole.asleep = whole.asleep && !state.islands.isAwake(index);
    }
    whole.pose.position = whole.center /= whole.mass;
    whole.velocity /= whole.mass;
    return whole;
}

Aabb boundsOf(const WorldState& state, const Entity& entity) {
    Aabb box = kEmptyBox;
    for (const std::uint32_t index : entity.bodies) {
        if (const Deformable* deformable = state.bodies.deformableOf(state.bodies[index]))
            return tightBounds(*deformable, *state.bodies[index].collider);
        const SweptCollider swept = state.bodies.colliderOf(index);
        for (const Vec3& vertex : swept.collider->mesh.vertices)
            box = merged(box, swept.position + swept.rotation * vertex);
        for (std::uint32_t part = 0; part < swept.parts().size(); ++part) {
            TriangleCorners unused;
            box = merged(box, boundsOf(swept.subShape(part, unused)));
        }
    }
    return box;
}

BodyDef describe(const WorldState& state, const Entity& entity) {
    BodyDef def = *entity.def;
    if (entity.isParticles()) {
        for (std::uint32_t i = 0; i < particleCountOf(state, entity); ++i) {
            def.particles.push_back(particleOf(state, entity, i));
            if (const std::uint32_t target = targetJointOf(state, bodyOfParticle(state, entity, i)); target != kNoIndex)
                def.particles.back().target = state.joints[target].frameA.position;
        }
        return def;
    }

    const BodyState now = stateOf(state, entity);
    def.position = now.pose.position;
    def.orientation = now.pose.orientation;
    def.velocity = now.velocity;
    def.angularVelocity = now.angularVelocity;
    def.softness = entity.softness;
    const Body& body = state.bodies[entity.bodies[0]];
    if (const Deformable* solid = state.bodies.deformableOf(body)) {
        def.deformation = sampleDeformation(*solid, *body.collider);
        def.dents = sampleDents(*solid, *body.collider);
    }
    return def;
}

ParticleCloud particlesOf(const WorldState& state, const Entity& entity) {
    ParticleCloud cloud;
    if (entity.isParticles()) {
        cloud.links = entity.def->links;
        for (std::uint32_t i = 0; i < particleCountOf(state, entity); ++i) {
            const Particle particle = particleOf(state, entity, i);
            cloud.positions.push_back(particle.position);
            cloud.masses.push_back(particle.mass);
        }
        return cloud;
    }
    const std::uint32_t index = entity.bodies[0];
    if (state.isClassic())
        return cloudOf(state.classicParticles.clusterOf(state.entities, state.bodies, index, state.stepTime()));
    if (entity.def->type != BodyType::Skeleton) return cloud;

    const Body& body = state.bodies[index];
    const ParticleSkeleton& skeleton = entity.shape->softLayout(entity.def->resolution)->embedding()->particles;
    const Deformable* solid = state.bodies.deformableOf(body);
    for (std::size_t i = 0; i < skeleton.positions.size(); ++i) {
        const Vec3& rest = skeleton.positions[i];
        cloud.positions.push_back(solid != nullptr ? deformedPoint(*solid, skeleton.cells[i], rest)
                                                   : toWorld(body.pose(), rest));
        cloud.masses.push_back(skeleton.massFractions[i] * state.bodies.properties(index).mass);
    }
    cloud.links = skeleton.links;
    return cloud;
}

std::size_t particleCountOf(const WorldState& state, const Entity& particles) {
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[particles.bodies[0]]);
    return deformable != nullptr ? deformable->nodes().size() : particles.bodies.size();
}

std::uint32_t bodyOfParticle(const WorldState& state, const Entity& entity, std::uint32_t particle) {
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[entity.bodies[0]]);
    return deformable != nullptr ? findAnchorOnNode(*deformable, particle) : entity.bodies[particle];
}

std::uint32_t nearestBody(const WorldState& state, const Entity& entity, const Vec3& point) {
    return std::ranges::min(entity.bodies, {},
                            [&](std::uint32_t index) { return lengthSquared(state.bodies[index].position - point); });
}

std::uint32_t targetJointOf(const WorldState& state, std::uint32_t body) {
    for (const std::uint32_t joint : state.joints.jointsOn(body)) {
        if (state.joints[joint].kind == JointKind::Drag && state.joints.definition(joint) == nullptr) return joint;
    }
    return kNoIndex;
}

}  // namespace sinew
