// What a named material sets.
#pragma once

#include <sinew/material.hpp>

namespace sinew {

/// As `withMaterial`, but the type stays.
void setMaterialValues(BodyDef& def, MaterialPreset material);
bool isSoft(MaterialPreset material);

}  // namespace sinew
