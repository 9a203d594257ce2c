// Joints in scene files.
#include "scene_samples.hpp"
#include "support/lab.hpp"

namespace sinew::test {
namespace {

Scene withJoint(const std::string& keys) {
    return sceneOf(
        R"({"sleep": false, "bodies": [{"name": "a", "shape": {"box": [1, 0.2, 0.3]}, "position": [0.5, 0, 0]}],
"joints": [{"a": "a", "anchor": [0, 0, 0],
)" + keys +
        "}]}");
}

void advance(SceneWorld& running, int steps) {
    for (int i = 0; i < steps; ++i) running.world.step();
}

TEST_CASE("a saved mechanism carries on as the original does") {
    const std::string keys = GENERATE(
        R"("type": "hinge", "axis": [0, 0, 1], "spring": {"stiffness": 400, "damping": 160, "rest": 12})",
        R"("type": "slider", "axis": [0, 1, 1], "motor": {"speed": 1, "max_force": 500})",
        R"("type": "slider", "axis": [0, 1, 1], "motor": {"speed": 1, "max_force": 0})",
        R"("type": "distance", "anchor_b": [0, 1, 0], "spring": {"stiffness": 2000})",
        R"("type": "distance", "anchor_b": [0, 1, 0], "limits": [0, 5])",
        R"("type": "ball", "axis": [1, 0, 0], "cone": 0.8, "twist": [0.2, 0.3])",
        R"("type": "fixed", "break_torque": 100, "break_force": 1e4)",
        R"("type": "general", "axis": [0, 1, 0], "axis_y": [0, 0, 1], "linear": {"x": {"spring": {"stiffness": 3000, "damping": 600}}},
           "angular": {"y": {"motor": {"speed": 9, "max_torque": 9000}, "limits": [-1, 12]}})");
    CAPTURE(keys);
    const Scene scene = withJoint(keys);
    SceneWorld original = start(scene);
    advance(original, 45);
    const TempFolder folder;
    saveScene(capture(scene, original), folder / "saved.json");
    SceneWorld reopened = start(loadScene(folder / "saved.json"));
    advance(original, 45);
    advance(reopened, 45);
    CHECK(glm::distance(reopened.world.state(reopened.bodies[0]).center,
                        original.world.state(original.bodies[0]).center) < 0.01);
    const JointState expected = original.world.jointState(original.joints[0]);
    const JointState found = reopened.world.jointState(reopened.joints[0]);
    CHECK(glm::distance(found.angles, expected.angles) < 0.01);
    CHECK(found.broken == expected.broken);
}

TEST_CASE("a joint's keys that do not fit together are refused with their line") {
    const auto refuses = [](const std::string& keys, const char* message) {
        CHECK_THROWS_WITH(withJoint(keys), ContainsSubstring(":3:") && ContainsSubstring(message));
    };
    refuses(R"("type": "slider", "axis": [0, 1, 0], "motor": {"speed": 1, "max_torque": 5})", "takes max_force");
    refuses(R"("type": "slider", "axis": [0, 1, 0], "motor": {"speed": 1})", R"("max_torque" or "max_force")");
    refuses(R"("type": "hinge", "axis": [0, 1, 0], "spring": {"damping": 1})", "stiffness");
    refuses(R"("type": "distance", "limits": [-1, 1])", "negative");
    refuses(R"("type": "general", "axis": [0, 1, 0], "linear": {"x": {"limit": [0, 1]}})", "limits");
    refuses(R"("type": "hinge", "axis": [0, 1, 0], "keys": [{"key": "Up", "speed": 1}])", R"(needs a "motor")");
    refuses(R"("type": "distance", "keys": [{"key": "Up", "rest": 1}])", R"(needs a "spring")");
    refuses(R"("type": "distance", "spring": {"stiffness": 1}, "keys": [{"key": "up", "rest": 1}])", R"("Up")");
    refuses(R"("type": "distance", "spring": {"stiffness": 1}, "keys": [{"key": "A", "axis": 1}])", "general joint");
}

TEST_CASE("a joint's key bindings are captured and saved") {
    const Scene scene =
        withJoint(R"("type": "general", "axis": [0, 1, 0], "linear": {"y": {"spring": {"stiffness": 9}}},
        "angular": {"z": {"motor": {"speed": 0, "max_torque": 5}}},
        "keys": [{"key": "Left", "speed": -2.5, "axis": 5}, {"key": "7", "rest": 0.25, "axis": 1}])");
    const TempFolder folder;
    saveScene(capture(scene, start(scene)), folder / "saved.json");
    const std::vector<KeyBinding> keys = loadScene(folder / "saved.json").joints.at(0).keys;
    REQUIRE(keys.size() == 2);
    CHECK((keys[0].key == "Left" && keys[0].speed == -2.5 && keys[0].rest == 0 && keys[0].axis == 5));
    CHECK((keys[1].key == "7" && keys[1].speed == 0 && keys[1].rest == 0.25 && keys[1].axis == 1));
}

}  // namespace
}  // namespace sinew::test
