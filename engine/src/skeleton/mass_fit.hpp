#pragma once

#include <sinew/math.hpp>
#include <span>
#include <vector>

namespace sinew {

/// Each particle's share of the mass, so that the cloud has its centre at the origin and the principal moments
/// `unitInertia` (m² per unit mass) about the axes. Of all such shares they are the most even, in the sense of maximum
/// entropy, so all are positive.
std::vector<float> fitMassShares(std::span<const glm::vec3> particles, const Vec3& unitInertia);

}  // namespace sinew
