// A world as plain values: what a scene file holds and a demo makes.
#pragma once

#include <sinew/world.hpp>
#include <string>

namespace sinew {

/// Red, green and blue, in sRGB.
using Color = std::array<std::uint8_t, 3>;

struct SceneBody {
    BodyDef def{};
    std::string name{};
    std::optional<Color> color{};
    /// Prefer `def.faces`. This stands in for it when it is empty, and `loadScene` and `capture` copy it here.
    std::vector<std::array<std::uint32_t, 3>> faces{};
};

/// While `key` is held in the viewer, `speed` is added to that of a joint's motor, and `rest` to its spring's.
struct KeyBinding {
    std::string key{};  ///< "Up", "Down", "Left", "Right", a capital letter or a digit.
    double speed = 0;   ///< rad/s or m/s
    double rest = 0;    ///< rad or m
    int axis = 0;       ///< Of a general joint: 0 to 2 are its linear x, y and z, and 3 to 5 its angular ones.
};

/// `a` and `b` index `Scene::bodies`, and replace the handles in `def`.
struct SceneJoint {
    JointDef def{};
    std::size_t a = 0;
    std::optional<std::size_t> b{};
    std::vector<KeyBinding> keys{};
};

/// m, in world space.
struct SceneCamera {
    Vec3 position{0};
    Vec3 target{0};
};

struct Scene {
    Settings settings{};
    std::vector<SceneBody> bodies{};
    std::vector<SceneJoint> joints{};
    std::optional<SceneCamera> camera{};
};

/// A running scene. The handles are in the scene's order.
struct SceneWorld {
    World world;
    std::vector<BodyId> bodies;
    std::vector<JointId> joints;
};

/// Throws `Error`, naming the body or joint at fault.
SceneWorld start(const Scene& scene);

/// `scene`, which `running` was started from, with its bodies and joints as they are now. The pieces of those that
/// have broken come last, in their colours.
Scene capture(const Scene& scene, const SceneWorld& running);

}  // namespace sinew
