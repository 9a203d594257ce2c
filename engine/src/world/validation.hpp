// Checks on what callers give a world. Each throws `Error`, naming the argument.
#pragma once

#include <sinew/world.hpp>
#include <string_view>

namespace sinew {

/// m, m/s, rad/s and the like. Far beyond real use, and far within what the solver's numbers hold.
inline constexpr double kLargestPlace = 1e9;
inline constexpr double kLargestSpeed = 1e6;
inline constexpr double kLargestForce = 1e18;

void requireWithin(double value, double low, double high, std::string_view name);
void requireVector(const Vec3& vector, double largestSize, std::string_view name);
void requireMass(double mass, std::string_view name);
/// These return it at unit length.
Quat requireRotation(const Quat& rotation, std::string_view name);
Vec3 requireDirection(const Vec3& direction, std::string_view name);

void validate(const Settings& settings);
void validate(const Particle& particle);
void validate(const BodyDef& def);
void validate(const Motor& motor);
void validate(const JointDef& def);

}  // namespace sinew
