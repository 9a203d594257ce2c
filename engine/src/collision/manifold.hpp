// Up to four contact points that share a normal, and the forces that they carried.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "wide/lanes.hpp"

namespace sinew {

struct Manifold {
    static constexpr std::size_t kMaxPoints = 4;
    /// The distance (m) of a point that is not there. No speed closes it within a step.
    static constexpr float kAbsent = 1e10F;

    // For the solver, in world axes.
    Packed normal{};  ///< From A to B, and the coefficient of friction.
    Packed offset{};  ///< From A's centre to B's (m), and the lever of rolling resistance (m).
    /// From B's centre to each point (m), and the distance between the surfaces there (m).
    std::array<Packed, kMaxPoints> points{};

    // From the solver. Forces rather than impulses, so that they still hold when the substep changes.
    alignas(16) std::array<float, kMaxPoints> forces{};      ///< N, at the end of the step
    alignas(16) std::array<float, kMaxPoints> meanForces{};  ///< N, over the step
    Packed friction{};  ///< The force on B (N), and the torque about the normal (N m).
    Packed rolling{};   ///< The torque on B (N m).

    // What lets the points follow the bodies without a new search.
    std::array<glm::vec3, kMaxPoints> anchors{};  ///< On B's core, in its frame.
    std::array<double, kMaxPoints> levels{};      ///< m: an anchor this far along the normal from A's centre touches.
    glm::vec3 localNormal{0};                     ///< In A's frame.
    float radiusB = 0;                            ///< m
    std::uint32_t count = 0;
};

/// Gives each old force to the nearest new point, so the total is kept however the points have changed. `size` (m) is
/// the thinner body's inner radius.
void inheritForces(const Manifold& old, std::span<Manifold> manifolds, float size);

}  // namespace sinew
