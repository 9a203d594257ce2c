// Cloth from a mesh that is a sheet, such as a flag or a shirt.
#pragma once

#include <sinew/body.hpp>

namespace sinew {

struct ClothOptions {
    Vec3 position{0};  ///< m, of the mesh's origin
    Quat orientation = kNoRotation;
    Vec3 velocity{0};              ///< m/s
    double arealDensity = 0.2;     ///< kg/m²
    std::optional<double> mass{};  ///< kg; replaces `arealDensity`
    /// m. Longer edges are halved until they fit. By default, 1/17 of the square root of the area.
    std::optional<double> maxEdgeLength{};
    std::vector<Aabb> pins{};  ///< In world space. The particles in these boxes are pinned.
};

/// A `Particles` body with a particle at each vertex of `sheet`, its edges as links and its triangles as faces. The
/// diagonal of a rectangle gets no link, so that the cloth shears as a weave does.
/// If `sheet` has colours, it becomes `drawnAs`.
/// Throws `Error` for a shape that is no mesh, a box of `pins` that holds no particle, or over 50,000 particles.
BodyDef clothFromMesh(const Shape& sheet, const ClothOptions& options = {});

}  // namespace sinew
