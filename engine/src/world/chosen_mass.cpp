#include "world/chosen_mass.hpp"

#include "world/entities.hpp"
#include "world/validation.hpp"

namespace sinew {

std::optional<ChosenMass> chosenMassOf(const Settings& settings, const BodyDef& def, const Collider& collider) {
    if (def.type != BodyType::Rigid || (!def.centerOfMass && !def.inertia)) return std::nullopt;
    ChosenMass chosen{collider.frame, collider.unitInertia};
    const double radius = collider.outerRadius;
    if (def.centerOfMass) {
        requireWithin(glm::distance(*def.centerOfMass, collider.frame.position), 0, allowed::kMaxCenterOffset * radius,
                      "the distance from the shape's center of mass to the chosen one");
        chosen.frame.position = *def.centerOfMass;
    }
    if (def.inertia) {
        const double mass = massOf(def, collider);
        const auto momentAt = [&](double gyration) { return mass * gyration * gyration * radius * radius; };
        for (int axis = 0; axis < 3; ++axis) {
            requireWithin((*def.inertia)[axis], momentAt(allowed::kGyration.low), momentAt(allowed::kGyration.high),
                          "inertia, for a body of this mass and size,");
        }
        chosen.frame.orientation = kNoRotation;
        chosen.unitInertia = *def.inertia / mass;
    }
    if (settings.solver == Solver::Classic) return std::nullopt;
    return chosen;
}

}  // namespace sinew
