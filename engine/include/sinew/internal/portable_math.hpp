// Elementary functions that give the same bits on every platform, which those of <cmath> do not. They use only
// operations whose results IEEE 754 fixes. Unless it says otherwise, each is within 3 units in the last place.
#pragma once

#include <cmath>
#include <sinew/math.hpp>

namespace sinew::portable {

/// Beyond 10⁶ rad, these are true for an angle that is within a unit in the last place of `angle`.
double sin(double angle);
double cos(double angle);
double tan(double angle);  ///< Within 5 units.

/// For finite `y` and `x`.
double atan2(double y, double x);
double acos(double cosine);

double exp(double x);
double log(double x);
/// For a finite exponent. The error grows with |`exponent`| and |log `base`|, but a whole power is exact if it fits.
double pow(double base, double exponent);
/// Exact for the cube of a whole number below 2¹⁶.
double cbrt(double x);

/// For lengths whose squares are within range.
inline double hypot(double x, double y) { return std::sqrt(x * x + y * y); }

/// The rotation by `angle` about the unit vector `axis`.
Quat angleAxis(double angle, const Vec3& axis);

}  // namespace sinew::portable
