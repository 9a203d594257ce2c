#include "world/classic_particles.hpp"

namespace sinew {

std::span<classic::Cluster> ClassicParticles::update(const EntitySet& entities, const BodySet& bodies,
                                                     double stepTime) {
    clusters_.resize(bodies.size());
    revisions_.resize(bodies.size());
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        if (revisions_[index] == bodies.revision(index)) continue;
        clusters_[index] = clusterOf(entities, bodies, index, stepTime);
        revisions_[index] = bodies.revision(index);
    }
    return clusters_;
}

classic::Cluster ClassicParticles::clusterOf(const EntitySet& entities, const BodySet& bodies, std::uint32_t index,
                                             double stepTime) const {
    if (index < revisions_.size() && revisions_[index] == bodies.revision(index)) return clusters_[index];
    const Body& body = bodies[index];
    if (!body.isDynamic()) return {};
    const Entity& entity = entities[body.entity];
    constexpr std::array kCenter{Vec3{0}};
    return classic::makeCluster(body, entity.isParticles() ? std::span<const Vec3>(kCenter) : entity.shape->corners(),
                                stepTime);
}

std::size_t ClassicParticles::bytes() const {
    std::size_t bytes = 0;
    for (const classic::Cluster& cluster : clusters_) bytes += cluster.size() * sizeof(classic::PointMass);
    return bytes;
}

}  // namespace sinew
