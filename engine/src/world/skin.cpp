#include <sinew/internal/skin.hpp>

#include "world/simulation.hpp"

namespace sinew {

std::vector<SkinWeights> skinWeights(const World& world, BodyId body, std::span<const Vec3> points) {
    const Entity& entity = world.internals().state.entities.at(body);
    if (entity.def->type != BodyType::Skeleton) throw Error("body is not a skeleton, and so has no skin");
    const Skeleton& skeleton = entity.shape->skeleton();
    std::vector<SkinWeights> weights;
    weights.reserve(points.size());
    for (const Vec3& point : points)
        weights.push_back(weightsAt(toLocal(entity.shape->collider().frame, point), skeleton.particles));
    return weights;
}

// Each particle's gradient is the linear map that best explains how its links have moved.
void skinDeformation(const World& world, BodyId body, std::vector<ParticleDeformation>& out) {
    const WorldState& state = world.internals().state;
    const Body& solid = state.bodies[state.entities.at(body).bodies[0]];
    out.clear();
    if (!solid.isSoft()) return;
    const SoftBody& soft = *state.bodies.softOf(solid);
    const Skeleton& skeleton = soft.skeleton();
    std::vector<glm::mat3> spreads(skeleton.particles.size(), glm::mat3{0});
    std::vector<glm::mat3> changes = spreads;
    for (const SkeletonLink& link : skeleton.links) {
        const glm::vec3 span = skeleton.particles[link.b] - skeleton.particles[link.a];
        for (const std::uint16_t end : {link.a, link.b}) {
            spreads[end] += glm::outerProduct(span, span);
            changes[end] += glm::outerProduct(soft.offsetOf(link.b) - soft.offsetOf(link.a), span);
        }
    }
    const glm::mat3 axes = glm::mat3_cast(glm::quat(solid.collider->frame.orientation));
    for (std::size_t i = 0; i < spreads.size(); ++i) {
        out.push_back({axes * soft.offsetOf(i),
                       glm::mat3{1} + axes * changes[i] * inverseSpread(spreads[i]) * glm::transpose(axes)});
    }
}

}  // namespace sinew
