// Parts and measures that the tests of mechanisms share.
#pragma once

#include "support/lab.hpp"

namespace sinew::test {

inline constexpr Vec3 kX{1, 0, 0};
inline constexpr Vec3 kY{0, 1, 0};
inline constexpr Vec3 kZ{0, 0, 1};

/// 2 m long, from the origin along +x.
inline BodyDef beam(double mass = 3) { return {.shape = box({2, 0.1, 0.1}), .position = kX, .mass = mass}; }
/// kg m², of that beam about the origin.
inline double beamInertia(double mass = 3) { return mass * (4.0 / 3 + square(0.1) / 12); }

inline BodyDef bob(double mass, const Vec3& position = Vec3{0}, double radius = 0.2) {
    return {.shape = sphere(radius), .position = position, .mass = mass};
}

inline Lab labAt(double rate, const Vec3& gravity = -kY * kG) {
    return Lab{Settings{.gravity = gravity, .rate = rate, .sleep = false, .threads = 1}};
}

inline double errorOf(const Vec3& found, const Vec3& expected) {
    return glm::distance(found, expected) / glm::length(expected);
}

}  // namespace sinew::test
