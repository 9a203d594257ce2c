#include "world/readings.hpp"

namespace sinew {
namespace {

std::vector<Link> linksOf(const WorldState& state, const Entity& entity) {
    std::vector<Link> links = entity.def->links;
    for (std::size_t i = 0; i < links.size(); ++i)
        links[i].length = links[i].length.value_or(state.joints[entity.links[i]].length);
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

BodyDef describe(const WorldState& state, const Entity& entity) {
    BodyDef def = *entity.def;
    if (entity.isParticles()) {
        def.links = linksOf(state, entity);
        for (const std::uint32_t index : entity.bodies) {
            const Body& body = state.bodies[index];
            const BodyProperties& properties = state.bodies.properties(index);
            def.particles.push_back(
                {body.position, body.velocity, properties.mass, properties.constantForce, !body.isDynamic()});
            if (const std::uint32_t target = targetJointOf(state, index); target != kNoIndex)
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
    if (!body.isSoft()) return def;
    const SoftBody& soft = *state.bodies.softOf(body);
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
        for (const std::uint32_t index : entity.bodies) {
            cloud.positions.push_back(state.bodies[index].position);
            cloud.masses.push_back(state.bodies.properties(index).mass);
        }
        return cloud;
    }
    const std::uint32_t index = entity.bodies[0];
    if (state.settings.solver == Solver::Classic)
        return cloudOf(state.classicParticles.clusterOf(state.entities, state.bodies, index, state.stepTime()));
    if (entity.def->type != BodyType::Skeleton) return cloud;

    const Body& body = state.bodies[index];
    const Skeleton& skeleton = entity.shape->skeleton();
    for (const glm::vec3& particle : body.isSoft() ? state.bodies.softOf(body)->positions() : skeleton.particles) {
        cloud.positions.push_back(toWorld(body.pose(), Vec3(particle)));
    }
    for (const float fraction : skeleton.shares) cloud.masses.push_back(fraction * state.bodies.properties(index).mass);
    for (const SkeletonLink& link : skeleton.links) cloud.links.push_back({link.a, link.b, link.length});
    return cloud;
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
