#include "world/body_cooking.hpp"

#include "world/entities.hpp"
#include "world/validation.hpp"

namespace sinew {

std::shared_ptr<const CookedShape> cookFor(const Settings& settings, const BodyDef& def, ShapeCache& shapes) {
    validate(def);
    if (def.type == BodyType::Particles) return shapes.cook(sphere(def.radius), false);
    std::shared_ptr<const CookedShape> shape = shapes.cook(def.shape, def.type == BodyType::Static);
    if (!isDynamicSolid(def.type)) return shape;
    requireMass(massOf(def, shape->collider()), "mass (density x volume)");
    if (const std::optional<ChosenMass> chosen = chosenMassOf(settings, def, shape->collider()))
        return shapes.withMass(shape, *chosen);
    if (settings.solver == Solver::Classic) {
        static_cast<void>(shape->corners());
    } else if (isSoftSolid(settings, def.type, def.softness)) {
        static_cast<void>(shape->softLayout(def.resolution));
    }
    return shape;
}

}  // namespace sinew
