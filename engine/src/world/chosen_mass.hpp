// A rigid body's own centre of mass and inertia, in place of its shape's.
//
// A collider is laid out about the centre of mass and along the principal axes, so such a body gets one of its own.
// Nothing else in the engine then need know.
#pragma once

#include <sinew/world.hpp>

#include "collision/collider.hpp"

namespace sinew {

struct ChosenMass {
    Pose frame{};         ///< The centre of mass and the principal axes, in the shape's frame.
    Vec3 unitInertia{0};  ///< m², the principal moments per unit mass
};

/// None if the body moves by its shape's, which are in `collider`. Throws `Error` for values that are out of all
/// proportion to that shape.
std::optional<ChosenMass> chosenMassOf(const Settings& settings, const BodyDef& def, const Collider& collider);

}  // namespace sinew
