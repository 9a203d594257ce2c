// Between a joint's degrees of freedom and the solver's six axes.
#pragma once

#include <sinew/internal/joint_presets.hpp>

#include "solver/joint.hpp"

namespace sinew {

/// The solver's axes in the joint's own frame. Only a twist can count whole turns, so a joint that turns about y or z
/// alone is solved with that as its x.
Quat solverAxesOf(const DegreesOfFreedom& freedom);

/// Sets the axes and the kind of a joint that has its bodies, frames and length.
void setAxes(std::span<const Body> bodies, Joint& joint, const DegreesOfFreedom& freedom);
/// Of a hinge or a slider.
void setMainMotor(Joint& joint, const Motor& motor);

/// Along and about the solver's axes, in m and rad.
struct JointCoordinates {
    Vec3 travel{0};
    Vec3 angles{0};
};

JointCoordinates coordinatesOf(std::span<const Body> bodies, const Joint& joint);
/// J. The joint may be an empty slot.
double springEnergyOf(std::span<const Body> bodies, const Joint& joint);

}  // namespace sinew
