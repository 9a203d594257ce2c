#pragma once

#include "world/cooked_shape.hpp"

namespace sinew {

/// Checks `def`, and does all that can fail in making a body from it. The slow work is kept with its shape.
std::shared_ptr<const CookedShape> cookFor(const Settings& settings, const BodyDef& def, ShapeCache& shapes);

}  // namespace sinew
