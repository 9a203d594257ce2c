// Small operations on vectors, poses, planes and boxes.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <sinew/internal/portable_math.hpp>
#include <sinew/math.hpp>

namespace sinew {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Contains nothing, and merges with any box to give that box.
inline constexpr Aabb kEmptyBox{.low = Vec3{kInfinity}, .high = Vec3{-kInfinity}};

inline double lengthSquared(const Vec3& v) { return glm::dot(v, v); }
inline double largest(const Vec3& v) { return std::max({v.x, v.y, v.z}); }
inline double smallest(const Vec3& v) { return std::min({v.x, v.y, v.z}); }
/// As `glm::abs`, which branches on each sign, and so is several times slower.
template <class T>
glm::vec<3, T> magnitudes(const glm::vec<3, T>& v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

/// `v` at unit length, or `fallback` if it is too short to have a direction.
inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) {
    const double squared = lengthSquared(v);
    return squared > 1e-40 ? v * (1 / std::sqrt(squared)) : fallback;
}

/// Some unit vector at right angles to `v`, which is not zero.
inline Vec3 perpendicular(const Vec3& v) {
    return glm::normalize(std::abs(v.x) > std::abs(v.z) ? Vec3{-v.y, v.x, 0} : Vec3{0, -v.z, v.y});
}

inline double traceOf(const Mat3& m) { return m[0][0] + m[1][1] + m[2][2]; }

/// For a symmetric matrix, by Sylvester's criterion.
inline bool isPositiveDefinite(const Mat3& m) {
    return m[0][0] > 0 && m[0][0] * m[1][1] > m[0][1] * m[1][0] && glm::determinant(m) > 0;
}

/// A symmetric matrix is its entries xx, yy and zz, and its shears yz, zx and xy.
inline Vec3 diagonalOf(const Mat3& m) { return {m[0][0], m[1][1], m[2][2]}; }
inline Vec3 shearsOf(const Mat3& m) { return {m[1][2], m[2][0], m[0][1]}; }
inline Mat3 symmetricMatrix(const Vec3& diagonal, const Vec3& shears) {
    return {diagonal.x, shears.z, shears.y, shears.z, diagonal.y, shears.x, shears.y, shears.x, diagonal.z};
}

/// The rotation by |`turn`| radians about `turn`.
inline Quat rotationBy(const Vec3& turn) {
    const double angle = glm::length(turn);
    return angle > 0 ? portable::angleAxis(angle, turn / angle) : kNoRotation;
}

/// rad: the shortest rotation from one orientation to another, as a vector in world axes.
inline Vec3 turnBetween(const Quat& from, const Quat& to) {
    const Quat turn = to * glm::conjugate(from);
    const Vec3 sine = Vec3{turn.x, turn.y, turn.z} * std::copysign(1.0, turn.w);
    return unitOr(sine, Vec3{0}) * (2 * portable::atan2(glm::length(sine), std::abs(turn.w)));
}

inline Vec3 toWorld(const Pose& pose, const Vec3& point) { return pose.position + pose.orientation * point; }
inline Vec3 toLocal(const Pose& pose, const Vec3& point) {
    return glm::conjugate(pose.orientation) * (point - pose.position);
}
inline Pose toWorld(const Pose& pose, const Pose& local) {
    return {.position = toWorld(pose, local.position), .orientation = pose.orientation * local.orientation};
}
inline Pose toLocal(const Pose& pose, const Pose& world) {
    return {.position = toLocal(pose, world.position),
            .orientation = glm::conjugate(pose.orientation) * world.orientation};
}

/// The solid side is `dot(normal, x) <= offset`.
struct Plane {
    Vec3 normal{0};
    double offset = 0;
};

/// Positive outside.
inline double signedDistance(const Plane& plane, const Vec3& point) {
    return glm::dot(plane.normal, point) - plane.offset;
}
inline Plane flipped(const Plane& plane) { return {.normal = -plane.normal, .offset = -plane.offset}; }

inline Vec3 middleOf(const Aabb& box) { return (box.low + box.high) * 0.5; }
inline Vec3 sizeOf(const Aabb& box) { return box.high - box.low; }
inline Aabb merged(const Aabb& a, const Aabb& b) {
    return {.low = glm::min(a.low, b.low), .high = glm::max(a.high, b.high)};
}
inline Aabb merged(const Aabb& box, const Vec3& point) { return merged(box, {.low = point, .high = point}); }
inline Aabb grown(const Aabb& box, double margin) { return {.low = box.low - margin, .high = box.high + margin}; }
/// Covers `box` all the way along `motion`.
inline Aabb swept(const Aabb& box, const Vec3& motion) {
    return {.low = box.low + glm::min(motion, 0.0), .high = box.high + glm::max(motion, 0.0)};
}
inline bool overlap(const Aabb& a, const Aabb& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}
inline bool encloses(const Aabb& outer, const Aabb& inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y && inner.high.z <= outer.high.z;
}

}  // namespace sinew
