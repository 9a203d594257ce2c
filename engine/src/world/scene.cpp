#include <map>
#include <sinew/internal/shared_handles.hpp>
#include <sinew/scene.hpp>

#include "world/scene_keys.hpp"
#include "world/simulation.hpp"

namespace sinew {
namespace {

/// Runs `work`, and adds to any error which item of the scene it is about.
template <class Work>
auto naming(std::string_view list, std::size_t index, const std::string& name, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw Error(std::string(list) + "[" + std::to_string(index) + "]" +
                    (name.empty() ? "" : " (\"" + name + "\")") + ": " + error.what());
    }
}

BodyId handleOf(const std::vector<BodyId>& bodies, std::size_t index) {
    if (index >= bodies.size()) throw Error("there is no body " + std::to_string(index));
    return bodies[index];
}

void populate(SceneWorld& running, const Scene& scene) {
    for (const SceneBody& body : scene.bodies) {
        running.bodies.push_back(
            naming("bodies", running.bodies.size(), body.name, [&] { return running.world.add(definitionOf(body)); }));
    }
    for (const SceneJoint& joint : scene.joints) {
        running.joints.push_back(naming("joints", running.joints.size(), "", [&] {
            JointDef def = joint.def;
            def.a = handleOf(running.bodies, joint.a);
            def.b = joint.b ? std::optional(handleOf(running.bodies, *joint.b)) : std::nullopt;
            return running.world.join(def);
        }));
    }
}

}  // namespace

SceneWorld start(const Scene& scene) { return SharedHandles().start(scene); }

SceneWorld SharedHandles::start(const Scene& scene) const {
    SceneWorld running{World(scene.settings), {}, {}};
    apply(running.world, [&] { populate(running, scene); });
    return running;
}

Scene capture(const Scene& scene, const SceneWorld& running) {
    if (scene.bodies.size() != running.bodies.size() || scene.joints.size() != running.joints.size()) {
        throw Error("running was not started from this scene");
    }
    Scene now{.settings = running.world.settings(), .camera = scene.camera};
    const World& world = running.world;
    std::map<BodyId, std::size_t> givenAt;
    std::map<BodyId, std::size_t> places;
    const auto add = [&](BodyId id, SceneBody body) {
        body.def = world.describe(id);
        body.faces = body.def.faces;
        places[id] = now.bodies.size();
        now.bodies.push_back(std::move(body));
    };
    for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
        givenAt[running.bodies[i]] = i;
        if (world.contains(running.bodies[i])) add(running.bodies[i], scene.bodies[i]);
    }
    for (const BodyId id : world.bodies()) {
        const auto origin = givenAt.find(world.internals().state.entities.at(id).origin.value_or(BodyId{}));
        if (origin != givenAt.end() && !places.contains(id)) add(id, {.color = scene.bodies[origin->second].color});
    }
    for (std::size_t i = 0; i < scene.joints.size(); ++i) {
        if (!world.contains(running.joints[i])) continue;
        const JointDef def = world.describe(running.joints[i]);
        // It may since have been moved to a body that is not of the scene.
        if (places.contains(def.a) && (!def.b || places.contains(*def.b)))
            now.joints.push_back(
                {def, places[def.a], def.b ? std::optional(places[*def.b]) : std::nullopt, scene.joints[i].keys});
    }
    return now;
}

}  // namespace sinew
