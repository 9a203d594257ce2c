// Masses for a set of points that give it the centre and the inertia of a solid.
#pragma once

#include <glm/ext/vector_bool3.hpp>
#include <sinew/math.hpp>
#include <span>
#include <vector>

namespace sinew {

struct MomentFit {
    std::span<const Vec3> points{};
    std::span<const double> prior{};   ///< Mass fractions to stay near. They sum to 1.
    std::span<const double> floors{};  ///< Each is under its prior. They give way only if the centre needs it.
    double maxGain = 0;                ///< Inertia is given up before a fraction exceeds this multiple of its prior.
    Mat3 covariance{0};                ///< m², of the solid about its centre, which is the origin
    glm::bvec3 fitsVariance{true};     ///< False for an axis along which the points cannot match it.
};

/// The mass fractions of greatest entropy, relative to the prior, that have the solid's centre and, as nearly as the
/// limits allow, its covariance.
std::vector<double> fitMassFractions(const MomentFit& fit);

}  // namespace sinew
