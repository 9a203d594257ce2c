// Reading a body of the public API back out of the solver's bodies.
#include "world/entities.hpp"

namespace sinew {
namespace {

std::vector<Link> linksOf(const WorldState& state, const Entity& entity) {
    std::vector<Link> links = entity.def->links;
    for (std::size_t i = 0; i < links.size(); ++i)
        links[i].length = links[i].length.value_or(state.dynamics.joints[entity.links[i]].high);
    return links;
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
        const Body& body = state.dynamics.bodies[entity.members[0]];
        return {.pose = toWorld(body.pose(), toLocal(body.collider->frame, Pose{})),
                .center = body.position,
                .velocity = body.velocity,
                .angularVelocity = body.spin,
                .mass = state.records[entity.members[0]].mass,
                .asleep = body.isDynamic() && !body.awake};
    }
    BodyState whole{.asleep = true};
    for (const std::uint32_t member : entity.members) {
        const Body& particle = state.dynamics.bodies[member];
        const double mass = state.records[member].mass;
        whole.center += particle.position * mass;
        whole.velocity += particle.velocity * mass;
        whole.mass += mass;
        whole.asleep = whole.asleep && !particle.awake;
    }
    whole.pose.position = whole.center /= whole.mass;
    whole.velocity /= whole.mass;
    return whole;
}

BodyDef describe(const WorldState& state, const Entity& entity) {
    BodyDef def = *entity.def;
    if (entity.isParticles()) {
        def.links = linksOf(state, entity);
        for (const std::uint32_t member : entity.members) {
            const Body& body = state.dynamics.bodies[member];
            const BodyRecord& record = state.records[member];
            def.particles.push_back({body.position, body.velocity, record.mass, record.force, !body.isDynamic()});
            if (record.target != kNoIndex)
                def.particles.back().target = state.dynamics.joints[record.target].frameA.position;
        }
        return def;
    }

    const BodyState now = stateOf(state, entity);
    def.position = now.pose.position;
    def.orientation = now.pose.orientation;
    def.velocity = now.velocity;
    def.angularVelocity = now.angularVelocity;
    def.softness = entity.softness;
    const Body& body = state.dynamics.bodies[entity.members[0]];
    if (body.soft == kNoIndex) return def;
    const SoftBody& soft = state.dynamics.softs[body.soft];
    const Pose& frame = body.collider->frame;
    for (std::size_t i = 0; i < soft.skeleton().particles.size(); ++i) {
        def.deformation.push_back({toWorld(frame, Vec3(soft.skeleton().particles[i])),
                                   frame.orientation * Vec3(soft.offsetOf(i)),
                                   frame.orientation * Vec3(soft.velocityOf(i))});
    }
    return def;
}

ParticleCloud particlesOf(const WorldState& state, const Entity& entity) {
    ParticleCloud cloud;
    if (entity.isParticles()) {
        cloud.links = linksOf(state, entity);
        for (const std::uint32_t member : entity.members) {
            cloud.positions.push_back(state.dynamics.bodies[member].position);
            cloud.masses.push_back(state.records[member].mass);
        }
        return cloud;
    }
    const std::uint32_t index = entity.members[0];
    if (state.isClassic()) return cloudOf(state.clusters[index]);
    if (entity.def->type != BodyType::Skeleton) return cloud;

    const Body& body = state.dynamics.bodies[index];
    const Skeleton& skeleton = entity.model->skeleton();
    for (const glm::vec3& particle :
         body.soft != kNoIndex ? state.dynamics.softs[body.soft].positions() : skeleton.particles) {
        cloud.positions.push_back(toWorld(body.pose(), Vec3(particle)));
    }
    for (const float share : skeleton.shares) cloud.masses.push_back(share * state.records[index].mass);
    for (const SkeletonLink& link : skeleton.links) cloud.links.push_back({link.a, link.b, link.length});
    return cloud;
}

std::uint32_t nearestMember(const WorldState& state, const Entity& entity, const Vec3& point) {
    return std::ranges::min(entity.members, {}, [&](std::uint32_t member) {
        return lengthSquared(state.dynamics.bodies[member].position - point);
    });
}

}  // namespace sinew
