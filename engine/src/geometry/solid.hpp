// A shape as physics sees it: convex parts and mass.
#pragma once

#include <sinew/internal/vectors.hpp>
#include <sinew/shape.hpp>

#include "geometry/polytope.hpp"

namespace sinew {

/// At unit density.
struct MassProperties {
    double volume = 0;  ///< m³
    Vec3 center{0};     ///< m
    Mat3 inertia{0};    ///< m⁵, about the centre
};

/// m², about the centre.
inline Mat3 covarianceOf(const MassProperties& mass) {
    return (Mat3{traceOf(mass.inertia) / 2} - mass.inertia) / mass.volume;
}

enum class ConvexKind : std::uint8_t { Sphere, Capsule, Cylinder, Box, Hull };

struct Convex {
    ConvexKind kind = ConvexKind::Hull;
    Pose pose{};  ///< In the shape's frame.
    /// m. A box's half sizes. For the round kinds x and z are the radius, and y is half the straight length.
    Vec3 halfSize{0};
    Polytope polytope{};  ///< Boxes and hulls, in the part's own frame.
};

struct Solid {
    std::vector<Convex> parts{};
    MassProperties mass{};
    Aabb bounds{};  ///< Of the parts.
};

MassProperties massOf(const Polytope& polytope);
/// In the shape's frame.
MassProperties massOf(const Convex& part);
/// In the shape's frame.
Aabb boundsOf(const Convex& part);
/// With the same vertices, and a fan of triangles for each face.
Mesh polytopeMesh(const Polytope& polytope);
/// The part's closed surface, in the shape's frame.
Mesh meshOf(const Convex& part);

/// A part with its frame at the middle of `polytope`, so that its local coordinates fit single precision.
Convex hullPart(const Polytope& polytope);

Solid solidOf(std::vector<Convex> parts, const MassProperties& mass);
/// About the shape's origin.
Solid scaled(Solid solid, double factor);
MassProperties toWorld(const Pose& pose, const MassProperties& local);

}  // namespace sinew
