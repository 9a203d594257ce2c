// A body's options in scene files, and scenes that could not start.
#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

TEST_CASE("a body's options, and user values of any size, survive a run and a save") {
    const Scene scene = sceneOf(R"({"bodies": [{"name": "a", "shape": {"box": [1, 1, 1]}, "gravity_scale": -0.5,
        "center_of_mass": [0.1, 0, 0], "inertia": [100, 200, 250], "sensor": true, "angular_damping": 2,
        "locked_translation": {"z": true}, "locked_rotation": {"x": true}, "user_value": "18446744073709551615"}],
        "joints": [{"type": "ball", "a": "a", "anchor": [1, 0, 0], "user_value": 9007199254740991}]})");
    SceneWorld running = start(scene);
    running.world.step();
    const TempFolder folder;
    saveScene(capture(scene, running), folder / "saved.json");
    const Scene reopened = loadScene(folder / "saved.json");
    const BodyDef& def = reopened.bodies.at(0).def;
    CHECK(def.gravityScale == -0.5);
    CHECK(def.centerOfMass == Vec3{0.1, 0, 0});
    CHECK(def.inertia == Vec3{100, 200, 250});
    CHECK(def.angularDamping == 2);
    CHECK((def.sensor && def.lockedTranslation.z && def.lockedRotation.x && !def.lockedRotation.y));
    CHECK(def.userValue == ~std::uint64_t{0});
    CHECK(reopened.joints.at(0).def.userValue == 9007199254740991U);
}

TEST_CASE("a body that could not start is refused on loading, with its line") {
    const auto refuses = [](const std::string& keys, const char* message) {
        CHECK_THROWS_WITH(sceneOf("{\"bodies\": [{\"shape\": {\"sphere\": 1}},\n{" + keys + "}]}"),
                          ContainsSubstring(":2:") && ContainsSubstring(message));
    };
    refuses(R"("shape": {"sphere": 1e5}, "density": 1e18)", "mass");
    refuses(R"("shape": {"sphere": 1e-4}, "density": 1e-9)", "mass");
    refuses(R"("shape": {"sphere": 1}, "center_of_mass": [1e5, 0, 0])", "center of mass");
    refuses(R"("shape": {"sphere": 1}, "inertia": [1e-9, 1, 1])", "inertia");
    refuses(R"("shape": {"sphere": 1}, "user_value": 1e17)", "in quotes");
    refuses(R"("shape": {"sphere": 1}, "type": "skeleton", "sensor": true)", "takes this key");
}

TEST_CASE("a scene of extreme shapes starts if it loads") {
    for (const char* sizes : {"1e5, 1e5, 1e-5", "1e-5, 1e-5, 1e5", "1, 1, 1e-6", "1e-6, 1e-6, 1e-6", "1e6, 1e6, 1e6"}) {
        CAPTURE(sizes);
        std::optional<Scene> scene;
        try {
            scene = sceneOf(std::string(R"({"bodies": [{"type": "skeleton", "softness": 1, "shape": {"box": [)") +
                            sizes + "]}}]}");
        } catch (const Error& error) {
            CHECK_THAT(error.what(), ContainsSubstring(":1:"));
        }
        if (scene) CHECK_NOTHROW(start(*scene));
    }
}

TEST_CASE("a scene that could not start is not saved") {
    const TempFolder folder;
    CHECK_THROWS_WITH(saveScene({.bodies = {{{.shape = sphere(1e5), .density = 1e18}}}}, folder / "a.json"),
                      ContainsSubstring("bodies[0]: mass"));
    CHECK_FALSE(std::filesystem::exists(folder / "a.json"));
}

}  // namespace
}  // namespace sinew::test
