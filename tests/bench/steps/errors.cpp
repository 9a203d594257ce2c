#include "errors.hpp"

#include <map>
#include <sinew/internal/vectors.hpp>

namespace sinew::bench {

std::vector<Pose> posesOf(const Engine& engine, const Scene& scene) {
    std::vector<Pose> poses(scene.bodies.size());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        poses[i] = engine.motion(i).pose;
        poses[i].orientation = glm::normalize(poses[i].orientation);
    }
    return poses;
}

std::vector<double> overlapsOf(const Scene& scene, const std::vector<Pose>& poses) {
    // Bodies at rest with no weight, and a step too short to push them apart by more than 0.2 mm.
    World world({.gravity = Vec3{0}, .rate = 10'000, .threads = 1});
    std::vector<BodyId> ids;
    ids.reserve(poses.size());
    for (const Pose& pose : poses) {
        const BodyDef& built = scene.bodies[ids.size()].def;
        ids.push_back(world.add({.type = built.type == BodyType::Static ? BodyType::Static : BodyType::Rigid,
                                 .shape = built.shape,
                                 .position = pose.position,
                                 .orientation = pose.orientation}));
    }
    world.step();
    std::map<std::pair<BodyId, BodyId>, double> deepest;
    for (const Contact& contact : world.contacts()) {
        double& depth = deepest[std::minmax(contact.a, contact.b)];
        depth = std::max(depth, contact.depth);
    }
    for (const SceneJoint& joint : scene.joints) deepest.erase(std::minmax(ids[joint.a], ids[joint.b.value()]));
    std::vector<double> overlaps;
    overlaps.reserve(deepest.size());
    for (const auto& [pair, depth] : deepest) overlaps.push_back(depth);
    return overlaps;
}

double driftOf(const Scene& scene, const std::vector<Pose>& poses) {
    double most = 0;
    for (std::size_t i = 0; i < poses.size(); ++i)
        most = std::max(most, glm::distance(poses[i].position, scene.bodies[i].def.position));
    return most;
}

double jointGapOf(const Scene& scene, const std::vector<Pose>& poses) {
    double most = 0;
    for (const SceneJoint& joint : scene.joints) {
        const auto anchorOn = [&](std::size_t body) {
            const BodyDef& built = scene.bodies[body].def;
            return toWorld(poses[body], toLocal({built.position, built.orientation}, joint.def.anchor));
        };
        most = std::max(most, glm::distance(anchorOn(joint.a), anchorOn(joint.b.value())));
    }
    return most;
}

}  // namespace sinew::bench
