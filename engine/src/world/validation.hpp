// Checks on what callers give a world. Each throws `Error`, naming the argument.
#pragma once

#include <sinew/cloth.hpp>
#include <sinew/world.hpp>
#include <string_view>

#include "world/allowed.hpp"

namespace sinew {

void requireWithin(double value, double low, double high, std::string_view name);
void requireWithin(double value, NumberRange range, std::string_view name);
void requireVector(const Vec3& vector, double maxMagnitude, std::string_view name);
void requireMass(double mass, std::string_view name);
/// Each returns its argument, normalized.
Quat requireRotation(const Quat& rotation, std::string_view name);
Vec3 requireDirection(const Vec3& direction, std::string_view name);

void validate(const Settings& settings);
void validate(const Particle& particle);
void validate(const BodyDef& def);
void validate(const ClothOptions& options);
void validate(const JointDef& def);

}  // namespace sinew
