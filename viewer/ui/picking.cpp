#include "ui/picking.hpp"

#include <algorithm>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

// In viewport heights.
constexpr double kParticlePickRadius = 0.018;
constexpr double kJointPickRadius = 0.013;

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

std::array<Vec3, 2> anchorsOf(const Stage& stage, JointId joint) {
    const JointDef def = stage.world().describe(joint);
    return {def.anchor, def.anchorB.value_or(def.anchor)};
}

std::optional<JointPick> pickJoint(const Stage& stage, std::span<const ItemId> joints, const Camera& camera,
                                   const glm::dvec2& screen, double aspect) {
    const Ray ray = camera.ray(screen, aspect);
    std::optional<JointPick> best;
    double nearest = kJointPickRadius;
    for (const ItemId joint : joints) {
        const std::array<Vec3, 2> anchors = anchorsOf(stage, stage.jointOf(joint));
        for (const bool endB : {false, true}) {
            const Vec3& anchor = anchors[endB ? 1 : 0];
            const double distance = distanceToRay(ray, anchor) / camera.viewHeightAt(anchor);
            if (distance >= nearest || glm::dot(anchor - ray.origin, ray.direction) <= 0) continue;
            nearest = distance;
            best = {joint, endB};
        }
    }
    return best;
}

std::vector<BodyId> bodiesIn(const Stage& stage, const Camera& camera, const glm::dvec2& corner,
                             const glm::dvec2& opposite, double aspect) {
    std::vector<BodyId> inside;
    for (const Entity& entity : stage.entities()) {
        const std::optional<glm::dvec2> at = camera.project(stage.world().state(entity.id).center, aspect);
        if (!entity.ground && at && glm::clamp(*at, glm::min(corner, opposite), glm::max(corner, opposite)) == *at)
            inside.push_back(entity.id);
    }
    return inside;
}

bool isInView(const Camera& camera, const Aabb& box, double aspect) {
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner & 1, corner >> 1 & 1, corner >> 2};
        const std::optional<glm::dvec2> at = camera.project(glm::mix(box.low, box.high, side), aspect);
        if (!at || glm::clamp(*at, 0.0, 1.0) != *at) return false;
    }
    return true;
}

std::optional<Aabb> boundsOf(const Stage& stage, std::span<const BodyId> bodies) {
    std::optional<Aabb> all;
    for (const BodyId body : bodies) {
        if (stage.find(body) == nullptr) continue;
        const Aabb box = stage.world().bounds(body);
        all = merged(all.value_or(box), box);
    }
    return all;
}

std::vector<BodyId> foregroundBodies(const Stage& stage) {
    std::optional<double> underside;
    for (const Entity& entity : stage.entities()) {
        if (!entity.ground) continue;
        const double low = stage.world().bounds(entity.id).low.y;
        underside = std::min(underside.value_or(low), low);
    }
    std::vector<BodyId> bodies;
    for (const Entity& entity : stage.entities()) {
        const bool fallen = underside && stage.world().bounds(entity.id).high.y < *underside;
        if (!entity.ground && !fallen) bodies.push_back(entity.id);
    }
    return bodies;
}

std::optional<Vec3> intersectPlane(const Ray& ray, const Vec3& point, const Vec3& normal) {
    const double approach = glm::dot(ray.direction, normal);
    if (std::abs(approach) < kMinGrazingSine) return std::nullopt;
    const double along = glm::dot(point - ray.origin, normal) / approach;
    return along > 0 ? std::optional(ray.origin + ray.direction * along) : std::nullopt;
}

std::optional<Vec3> nearestOnLine(const Ray& ray, const Vec3& point, const Vec3& direction) {
    const Vec3 facing = ray.direction - direction * glm::dot(ray.direction, direction);
    if (glm::length(facing) < kMinGrazingSine) return std::nullopt;
    const std::optional<Vec3> hit = intersectPlane(ray, point, glm::normalize(facing));
    return hit ? std::optional(point + direction * glm::dot(*hit - point, direction)) : std::nullopt;
}

double distanceToRay(const Ray& ray, const Vec3& point) {
    return glm::length(glm::cross(point - ray.origin, ray.direction));
}

}  // namespace sinew::viewer::ui
