// The solver's constants, and the springs that follow from them.
#pragma once

#include <cstdint>
#include <numbers>

namespace sinew {

/// Hz. No island's substeps are slower.
inline constexpr double kBaseSubstepRate = 240;
/// An island may take up to this many times the base number of substeps.
inline constexpr std::uint32_t kMostRefinement = 16;
/// That factor in a new stack's first step.
inline constexpr std::uint32_t kFirstRefinement = 8;
/// An island refines only while substeps x constraints stays within this, so that large scenes stay fast.
inline constexpr std::uint32_t kIslandBudget = 32768;
/// The overlap of a loaded contact that an island aims to stay within, as a share of the smaller body's thickness.
inline constexpr float kOverlapShare = 0.0035F;
/// A stack over this many bodies high must be stiffer in proportion, or it buckles.
inline constexpr float kStableHeight = 12;
/// So must one over this many times as high as it is wide, since each of its contacts is a hinge.
inline constexpr float kStableAspect = 2;

/// Contact frequency as a share of the substep rate. Pyramids start to creep near 1/6.
inline constexpr float kContactFrequencyShare = 2.0F / 15;
inline constexpr float kContactDampingRatio = 5;
/// The same for joints.
inline constexpr float kJointFrequencyShare = 1.0F / 8;
inline constexpr float kJointDampingRatio = 4;
/// m/s. Overlapping bodies part, and stretched joints close, no faster.
inline constexpr float kMostPushSpeed = 2;
inline constexpr float kMostPullSpeed = 8;

/// A constraint as a stiff, damped spring integrated implicitly (Catto, "Soft Constraints", 2011). Each pass adds
/// `-mass x scale x (velocity + rate x error) - leak x impulse` to its impulse.
struct Spring {
    float rate = 0;  ///< 1/s
    float scale = 1;
    float leak = 0;
};

constexpr Spring springFor(float frequencyShare, float dampingRatio, float substep) {
    const float angle = 2 * std::numbers::pi_v<float> * frequencyShare;
    const float grip = angle * (2 * dampingRatio + angle);
    return {.rate = angle / (2 * dampingRatio + angle) / substep, .scale = grip / (1 + grip), .leak = 1 / (1 + grip)};
}

/// A contact at rest overlaps by force / (mass x this / substep²).
inline constexpr float kContactStiffness =
    4 * std::numbers::pi_v<float> * std::numbers::pi_v<float> * kContactFrequencyShare * kContactFrequencyShare;

}  // namespace sinew
