// What a `Shape` points to.
#pragma once

#include <sinew/debug/shapes.hpp>

#include "geometry/solid.hpp"

namespace sinew {

/// Safe to share between threads. Whatever is slow to make is made on first use, once.
class ShapeData {
public:
    [[nodiscard]] const debug::ShapeSource& source() const;
    /// The convex parts and mass of a moving body.
    [[nodiscard]] const Solid& solid() const;
    /// The welded triangles that a static body collides as; null unless this is a mesh without a proxy.
    [[nodiscard]] const Mesh* triangles() const;
};

}  // namespace sinew
