// Helpers that the demos build their scenes with.
#pragma once

#include <numbers>

#include "demos/demo.hpp"
#include "stage/palette.hpp"

namespace sinew::viewer {

inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kX{1, 0, 0};
inline constexpr Vec3 kY{0, 1, 0};
inline constexpr Vec3 kZ{0, 0, 1};

/// The value of the named parameter, clamped to its range. `countOf` rounds it.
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

/// The rotation that takes the y axis to `direction`.
Quat yAlong(const Vec3& direction);
/// A capsule whose caps are centred on two points.
BodyDef capsuleBetween(const Vec3& from, const Vec3& to, double radius);
/// `columns` x `rows` parallelograms, with a corner at the origin.
Shape gridShape(const Vec3& across, const Vec3& up, std::uint32_t columns = 1, std::uint32_t rows = 1);
/// The point at that angle (rad) and distance (m) from the y axis.
Vec3 aroundY(double angle, double radius, double height = 0);

/// The time (s) at which this step begins, by the hook's count of steps.
double timeOf(const StepContext& context);
/// The body at `index` in the scene, unless the user has removed it or made it immovable.
std::optional<BodyId> movingBody(const StepContext& context, std::size_t index);
/// The body at `index` in the scene, if it is still there and still kinematic.
std::optional<BodyId> kinematicBody(const StepContext& context, std::size_t index);
/// Puts a moving body at `position`, upright, and gives it `velocity`.
void relaunch(const StepContext& context, std::size_t index, const Vec3& position, const Vec3& velocity);
/// A hook that sets a body's velocity once, at step `steps`.
StepHook throwAfter(std::uint64_t steps, std::size_t index, const Vec3& velocity);

}  // namespace sinew::viewer
