// Materials by name.
#pragma once

#include <sinew/body.hpp>

namespace sinew {

enum class MaterialPreset : std::uint8_t { Glass, Pottery, Stone, Wood, Steel, Rubber, Clay, Gelatine };

/// `def` with the material's density, friction, restitution, softness and limits of breaking, as far as its type takes
/// them. A rigid body becomes a skeleton if the material is soft. Throws `Error` for a `Particles` body.
BodyDef withMaterial(BodyDef def, MaterialPreset material);

}  // namespace sinew
