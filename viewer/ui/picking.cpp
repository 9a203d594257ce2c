#include "ui/picking.hpp"

#include <algorithm>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kParticlePickRadius = 0.018;  ///< In viewport heights.

/// The particle nearest a ray, if the ray passes close to it or, for cloth, through one of its faces.
std::optional<Pick> pickParticle(const Stage& stage, const Entity& entity, const Camera& camera, const Ray& ray) {
    const std::vector<Vec3> positions = stage.world().particles(entity.id).positions;
    const auto isHit = [&](const Face& face) {
        int leftOf = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 side = glm::cross(positions[face[i]] - ray.origin, positions[face[(i + 1) % 3]] - ray.origin);
            leftOf += glm::dot(side, ray.direction) > 0 ? 1 : 0;
        }
        return leftOf % 3 == 0;
    };
    std::optional<Pick> best;
    double nearest = std::ranges::any_of(entity.faces, isHit) ? kInfinity : 1;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (glm::dot(positions[i] - ray.origin, ray.direction) <= 0) continue;
        const double relativeDistance = distanceToRay(ray, positions[i]) /
                                        (entity.radius + kParticlePickRadius * camera.viewHeightAt(positions[i]));
        if (relativeDistance >= nearest) continue;
        nearest = relativeDistance;
        best = Pick{{.body = entity.id, .particle = i}, positions[i], -ray.direction};
    }
    return best;
}

}  // namespace

std::optional<Pick> pick(const Stage& stage, const Camera& camera, const glm::dvec2& screen, double aspect) {
    Ray ray = camera.ray(screen, aspect);
    std::optional<Pick> best;
    double nearest = kInfinity;
    std::optional<Hit> hit = stage.world().castRay(ray);
    // A sensor is translucent, so any body that is seen through it comes first.
    ray.hitsSensors = true;
    if (!hit || stage.entity(hit->body).ground) hit = stage.world().castRay(ray);
    if (hit && stage.entity(hit->body).type != BodyType::Particles) {
        const Pose pose = stage.world().pose(hit->body);
        best = Pick{{hit->body, toLocal(pose, hit->point)}, hit->point, hit->normal};
        nearest = hit->distance + kParticlePickRadius * camera.viewHeightAt(hit->point);
    }
    for (const Entity& entity : stage.entities()) {
        if (entity.type != BodyType::Particles) continue;
        const std::optional<Pick> particle = pickParticle(stage, entity, camera, ray);
        if (!particle || glm::distance(particle->point, ray.origin) >= nearest) continue;
        nearest = glm::distance(particle->point, ray.origin);
        best = particle;
    }
    return best;
}

std::optional<Vec3> intersectPlane(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double approach = glm::dot(ray.direction, normal);
    if (std::abs(approach) < kMinGrazingSine) return std::nullopt;
    const double along = glm::dot(point - ray.origin, normal) / approach;
    return along > 0 ? std::optional(ray.origin + ray.direction * along) : std::nullopt;
}

double distanceToRay(const Ray& ray, const Vec3& point) {
    return glm::length(glm::cross(point - ray.origin, ray.direction));
}

}  // namespace sinew::viewer::ui
