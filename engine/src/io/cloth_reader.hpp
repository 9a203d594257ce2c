// A "particles" body whose "shape" is a mesh, which is made cloth.
#pragma once

#include "io/shape_reader.hpp"

namespace sinew {

/// Whether the body's particles, links and faces come from its "shape".
bool isClothFromMesh(const JsonValue& body, BodyType type);

/// Reads the shape and the keys of `ClothOptions`. The other keys of a particles body are left to the caller.
BodyDef readClothFromMesh(const JsonValue& body, ShapeReader& shapes);

/// Fails if any other body has a key that only such a cloth takes.
void refuseClothKeys(const JsonValue& body);

}  // namespace sinew
