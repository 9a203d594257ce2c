#include "solver/joint.hpp"

#include <sinew/internal/portable_math.hpp>

namespace sinew {

// A spring's force is taken at the start of each substep, so that it loses no energy, and its damper's at the end. The
// substep must then follow its motion, whose rate is ω, or about k / c if it is overdamped. And it may never be stiffer
// than a joint is.
//
// Other joints that bear its reaction are damped springs, of frequency Ω and ratio Z. They take up to 2 Z (ω / Ω)³ of
// its energy in each radian, which must be small beside the 2 ζ that its own damper takes.
float springRateOf(const Joint& joint) {
    constexpr float kJointPhase = 2 * glm::pi<float>() * kJointFrequency;  // Ω h
    float rate = 0;
    for (const Axis& axis : joint.axes) {
        if (axis.stiffness == 0) continue;
        const float omega = std::sqrt(axis.stiffness * axis.inverseMass);
        const float ratio = axis.damping * omega / (2 * axis.stiffness);
        const float loss = kSpringLoss + 2 * std::min(ratio, 1.0F) / 10;
        const float phase = kJointPhase * static_cast<float>(portable::cbrt(loss / (2 * kJointDampingRatio)));
        rate = std::max({rate, omega / std::max(ratio, 1.0F) / phase, omega / kJointPhase});
    }
    return std::min(rate, kUnlimited);
}

}  // namespace sinew
