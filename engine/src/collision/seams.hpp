// Triangles and cells are tested one at a time, so each offers edges and faces that its neighbours in fact cover.
// A contact there would be a bump on a smooth floor.
#pragma once

#include "collision/mover.hpp"

namespace sinew {

/// Whether `normal` (in world axes) points out of the whole surface where it leaves this triangle.
bool isExposed(const Mover& surface, std::uint32_t triangle, const Vec3& normal);

/// Whether `normal` points out of the whole body at `point` (both in world space) on this cell.
bool isExposed(const Mover& body, std::uint32_t cell, const Vec3& point, const Vec3& normal);

}  // namespace sinew
