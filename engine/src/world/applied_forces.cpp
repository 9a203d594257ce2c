#include "world/applied_forces.hpp"

#include <numeric>

#include "world/readings.hpp"

namespace sinew {

AppliedForces appliedForcesOf(const WorldState& state, const Entity& entity) {
    const auto forceOn = [&](std::uint32_t body) {
        return Vec3(state.bodies[body].force - glm::vec3(state.bodies.properties(body).constantForce));
    };
    const std::uint32_t first = entity.bodies[0];
    const Deformable* deformable = state.bodies.deformableOf(state.bodies[first]);
    AppliedForces applied;
    if (entity.isParticles() && deformable == nullptr) {
        std::ranges::transform(entity.bodies, std::back_inserter(applied.onParticles), forceOn);
        return applied;
    }
    applied.force = forceOn(first);
    applied.torque = state.bodies[first].torque - state.bodies.properties(first).constantTorque;
    if (deformable == nullptr || deformable->nodes().accelerations.empty()) return applied;
    const Nodes& nodes = deformable->nodes();
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
        const glm::vec3 constant = deformable->constantForceOn(i) / nodes.masses[i];
        applied.onParticles.push_back(Vec3(nodes.accelerations[i].xyz - constant) * nodes.masses[i]);
    }
    return applied;
}

void applyForces(WorldState& state, const Entity& entity, AppliedForces forces) {
    if (!entity.isParticles() || forces.onParticles.size() != particleCountOf(state, entity)) {
        forces.force = std::accumulate(forces.onParticles.begin(), forces.onParticles.end(), forces.force);
        forces.onParticles.clear();
    }
    const double mass = stateOf(state, entity).mass;
    for (std::size_t i = 0; i < entity.bodies.size(); ++i) {
        const std::uint32_t body = entity.bodies[i];
        if (!state.bodies[body].isDynamic()) continue;
        Vec3 force = forces.force * (state.bodies.properties(body).mass / mass);
        if (Deformable* deformable = state.bodies.deformableOf(state.bodies[body])) {
            for (std::uint32_t node = 0; node < forces.onParticles.size(); ++node)
                deformable->applyForce(node, forces.onParticles[node]);
        } else if (!forces.onParticles.empty()) {
            force += forces.onParticles[i];
        }
        state.bodies.applyForce(body, force, entity.isParticles() ? Vec3{0} : forces.torque);
    }
}

}  // namespace sinew
