// Demos of very large scenes.
#include <sinew/internal/portable_math.hpp>

#include "demos/groups.hpp"
#include "demos/scene_helpers.hpp"

namespace sinew::viewer {
namespace {

/// Concentric rings of brick wall, and a boulder aimed through them.
std::vector<Scenario> stress(const Parameters& parameters) {
    constexpr Vec3 kBrick{0.6, 0.5, 1};
    constexpr int kCourses = 14;
    Scene scene = floorScene();
    const Shape brick = box(kBrick);
    int left = countOf(parameters, "Bricks");
    double radius = 2;
    while (left > 0) {
        radius += 2;
        const int around = static_cast<int>(2 * kPi * (radius - kBrick.x / 2) / (kBrick.z * 1.05));
        for (int i = 0; i < around * kCourses && left > 0; ++i, --left) {
            const int course = i / around;
            const double angle = 2 * kPi * (i + course / 2.0) / around;
            add(scene,
                {.shape = brick,
                 .position = aroundY(angle, radius, (course + 0.5) * kBrick.y),
                 .orientation = portable::angleAxis(angle, kY),
                 .density = 500},
                blend(rampColor((radius - 4) / 10), kCream, i % 3 * 0.12));
        }
    }
    add(scene,
        {.shape = sphere(2.6),
         .position = {-radius - 8, 2.6, radius / 3},
         .velocity = {22, 4, 0},
         .density = 4000,
         .rollingResistance = 0.15},
        kIron, "boulder");
    scene.camera = {Vec3{-0.9, 1.4, 2.1} * (radius + 3), {0, 1, 0}};
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> stressDemos() {
    return {{.name = "stress",
             .description = "A boulder goes through thousands of bricks. The plots show where each step's time goes.",
             .parameters = {{"Bricks", 3080, 300, 20000, true}},
             .make = stress}};
}

}  // namespace sinew::viewer
