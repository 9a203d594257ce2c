// A constraint as a stiff, damped spring, integrated implicitly (Catto, "Soft Constraints", 2011).
//
// With natural frequency ω, damping ratio ζ and substep h, let g = hω (2ζ + hω). A row with position error C, effective
// mass m and accumulated impulse λ then gets
//
//     Δλ = -massScale m (Cdot + biasRate C) - impulseScale λ
//
// where biasRate = ω / (2ζ + hω), massScale = g / (1 + g) and impulseScale = 1 / (1 + g). At rest C = -λ / (h m ω²).
#pragma once

#include <numbers>

namespace sinew {

/// The default is a rigid constraint on velocity alone.
struct Softness {
    float biasRate = 0;  ///< 1/s
    float massScale = 1;
    float impulseScale = 0;
};

/// `frequency` is in cycles for each substep, so hω = 2π frequency.
constexpr Softness makeSoftness(float frequency, float dampingRatio, float substep) {
    const float hOmega = 2 * std::numbers::pi_v<float> * frequency;
    const float g = hOmega * (2 * dampingRatio + hOmega);
    return {.biasRate = hOmega / (2 * dampingRatio + hOmega) / substep,
            .massScale = g / (1 + g),
            .impulseScale = 1 / (1 + g)};
}

}  // namespace sinew
