// Limits on the size of shapes.
#pragma once

#include <sinew/error.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/math.hpp>

namespace sinew {

/// m. Inertia goes with the fifth power of size, and must stay well within double precision.
inline constexpr double kMinShapeSize = 1e-12;
inline constexpr double kMaxShapeCoordinate = 1e12;
inline constexpr std::size_t kMaxTriangles = 20'000'000;
inline constexpr std::size_t kMaxVertices = 3 * kMaxTriangles;
inline constexpr std::size_t kMaxHullPoints = 1'000'000;
inline constexpr std::size_t kMaxCompoundDepth = 32;
inline constexpr std::size_t kMaxCompoundLeaves = 100'000;

/// Each throws `Error` for a value outside the limits, with a message that starts with `what`.
void checkSize(double size, std::string_view what);
void checkPoint(const Vec3& point, std::string_view what);

/// Whether `value` is within the limits. NaN is not.
inline bool isCoordinate(double value) { return std::abs(value) <= kMaxShapeCoordinate; }

}  // namespace sinew
