#pragma once

#include <cmath>
#include <sinew/sinew.hpp>

namespace sinew::test {

/// Steps a scene that a reader accepted. A state that is not finite throws past the fuzzers' handling of `Error`.
inline void simulate(Scene scene) {
    scene.settings.threads = 1;
    SceneWorld running = start(scene);
    for (int i = 0; i < 3; ++i) running.world.step();
    for (const BodyId body : running.bodies) {
        const BodyState state = running.world.state(body);
        const Vec3 sum = state.center + state.velocity + state.angularVelocity;
        if (!std::isfinite(sum.x + sum.y + sum.z + state.pose.orientation.w)) {
            throw std::logic_error("a body's state is not finite");
        }
    }
}

}  // namespace sinew::test
