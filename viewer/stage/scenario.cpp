#include "stage/scenario.hpp"

namespace sinew::viewer {

Scene floorScene() {
    Scene scene;
    scene.bodies.push_back(
        {.def = {.type = BodyType::Static, .shape = box({200, 2, 200}), .position = {0, -1, 0}}, .name = "floor"});
    return scene;
}

}  // namespace sinew::viewer
