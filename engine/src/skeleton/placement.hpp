// Where a solid's particles go.
#pragma once

#include "skeleton/cells.hpp"

namespace sinew {

/// In the body's frame. They lie closer in thin parts, so that a limb has enough of them to bend.
std::vector<glm::vec3> placeParticles(const CutSolid& cut, const Collider& collider);

/// 1 in the bulk, and less in a limb by the fourth power of its thickness, as for a beam.
std::vector<double> strengthsAt(std::span<const glm::vec3> particles, const CutSolid& cut, const Pose& frame);

/// How far a point of the shape's frame is outside the solid, roughly (m); negative inside.
double heightAbove(std::span<const Polytope> parts, const Vec3& point);

}  // namespace sinew
