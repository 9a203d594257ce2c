// Measuring, rescaling and exporting meshes.
#pragma once

#include <sinew/files.hpp>
#include <span>
#include <string>

namespace sinew {

/// The convex parts that a moving body collides as. Distances are fractions of the longest side of the bounds.
struct ProxyReport {
    bool given = false;  ///< By the user, not generated.
    std::size_t parts = 0;
    std::size_t vertices = 0;  ///< Of all parts.
    double volume = 0;         ///< m³, summed over the parts
    double uncovered = 0;      ///< The farthest that the drawn surface lies outside the proxy.
    double overhang = 0;       ///< The farthest that the proxy lies outside the drawn solid.
    double restingGap = 0;     ///< The most that the surface floats over, or sinks into, a flat floor.
};

struct MeshReport {
    std::size_t vertices = 0;  ///< After welding and clean-up.
    std::size_t triangles = 0;
    bool closed = false;
    double area = 0;  ///< m²
    Aabb bounds{};
    double volume = 0;  ///< m³; this and the next two are those of a body, so a given proxy supplies them.
    Vec3 center{0};     ///< m, of mass
    Mat3 inertia{0};    ///< m⁵: at unit density, about the centre
    ProxyReport proxy{};
    std::vector<std::string> warnings{};  ///< Each repair, and each missing material or texture.
};

/// Measures any shape, preparing it first. That takes a moment, so keep the result. Any thread may call it.
MeshReport reportOf(const Shape& shape, const Feedback& feedback = {});

struct NamedMesh {
    std::string name{};
    Mesh mesh{};
};

/// The convex parts of any shape, in its frame, as one mesh. Read back as a proxy, it gives the same parts.
Mesh proxyOf(const Shape& shape);

/// An OBJ file with one object for each mesh. Coordinates read back exactly.
std::string objText(std::span<const NamedMesh> meshes, const Feedback& feedback = {});

/// A mesh shape `factor` times as large, about its origin. It shares the original's reading and decomposition.
Shape rescaled(const Shape& shape, double factor);

}  // namespace sinew
