// What demos are built with.
#pragma once

#include <numbers>
#include <random>

#include "demos/demo.hpp"
#include "demos/palette.hpp"

namespace sinew::viewer {

inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kX{1, 0, 0};
inline constexpr Vec3 kY{0, 1, 0};
inline constexpr Vec3 kZ{0, 0, 1};

// One function for each group, in a file of its own.
std::vector<Demo> stackingDemos();
std::vector<Demo> collisionDemos();
std::vector<Demo> skeletonDemos();
std::vector<Demo> particleDemos();
std::vector<Demo> jointDemos();
std::vector<Demo> stressDemos();

/// The value of the parameter of that name.
double valueOf(const Parameters& parameters, std::string_view name);
int countOf(const Parameters& parameters, std::string_view name);

/// A floor, seen from `eye`.
Scene floorScene(const Vec3& eye, const Vec3& target);

/// These return the body's index in the scene.
std::size_t add(Scene& scene, const BodyDef& def, const Color& color, std::string name = {});
std::size_t addStatic(Scene& scene, const Shape& shape, const Vec3& position, const Color& color = kStone,
                      const Quat& orientation = kNoRotation);
/// A static rod between two points.
std::size_t addBeam(Scene& scene, const Vec3& from, const Vec3& to, double radius, const Color& color = kIron);
/// Two posts from the floor, and a bar between their tops.
void addGantry(Scene& scene, const Vec3& from, const Vec3& to, double radius);
/// A low, round wall about the y axis.
void addPen(Scene& scene, double radius, double height);

void join(Scene& scene, const JointDef& def, std::size_t a, std::optional<std::size_t> b = std::nullopt);

/// Turns the y axis to `direction`.
Quat yAlong(const Vec3& direction);
/// A capsule whose caps are centred on two points.
BodyDef capsuleBetween(const Vec3& from, const Vec3& to, double radius);
/// The point at that angle (rad) and distance (m) from the y axis.
Vec3 aroundY(double angle, double radius, double height = 0);

/// The scene's body of that index, unless the user has since removed it or pinned it.
std::optional<BodyId> movingBody(const Cue& cue, std::size_t index);
/// Puts a moving body at `position`, upright, and gives it `velocity`.
void relaunch(const Cue& cue, std::size_t index, const Vec3& position, const Vec3& velocity);
/// Gives a body `velocity` after so many steps.
StepHook throwAfter(std::uint64_t steps, std::size_t index, const Vec3& velocity);

/// The same numbers on every platform, which the standard distributions do not promise.
class Dice {
public:
    double between(double low, double high);
    Quat orientation();

private:
    std::mt19937 engine_;
};

}  // namespace sinew::viewer
