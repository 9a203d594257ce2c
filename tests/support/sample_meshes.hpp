// Meshes whose measures are known, and a way to ask what a shape's convex parts cover.
#pragma once

#include <glm/vec2.hpp>
#include <numbers>

#include "geometry/shape_data.hpp"
#include "geometry/surface.hpp"

namespace sinew::test {

using Outline = std::vector<glm::dvec2>;

inline Mesh boxMesh(const Vec3& size, const Vec3& middle = Vec3{0}) {
    return meshOf({.pose = {.position = middle}, .polytope = boxPolytope(size / 2.0)});
}

inline Mesh joined(std::initializer_list<Mesh> pieces, const Pose& pose = {}) {
    Mesh whole;
    for (const Mesh& piece : pieces) append(whole, piece, pose);
    return whole;
}

inline Mesh insideOut(Mesh mesh) {
    for (TriangleIndices& corners : mesh.triangles) std::swap(corners[0], corners[1]);
    return mesh;
}

/// Spins (radius, y) points about the y axis. The seams are left unwelded.
inline Mesh spun(const Outline& profile, std::uint32_t sides = 32) {
    const auto count = static_cast<std::uint32_t>(profile.size());
    Mesh mesh;
    for (std::uint32_t side = 0; side <= sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        for (const glm::dvec2& point : profile)
            mesh.vertices.emplace_back(point.x * std::cos(angle), point.y, point.x * std::sin(angle));
        for (std::uint32_t i = side * count; side < sides && i + 1 < (side + 1) * count; ++i) {
            mesh.triangles.push_back({i, i + 1, i + count});
            mesh.triangles.push_back({i + 1, i + 1 + count, i + count});
        }
    }
    return mesh;
}

inline Mesh torusMesh(double major, double minor, std::uint32_t sides = 32, int around = 16) {
    Outline section;
    for (int i = 0; i <= around; ++i) {
        const double angle = 2 * std::numbers::pi * i / around;
        section.emplace_back(major + minor * std::cos(angle), minor * std::sin(angle));
    }
    return spun(section, sides);
}

/// Whether some part of the shape, which is made of hulls, comes within about `radius` of `point`.
inline bool touches(const Shape& shape, const Vec3& point, double radius = 0) {
    return std::ranges::any_of(shape.data()->solid().parts, [&](const Convex& part) {
        const Vec3 local = toLocal(part.pose, point);
        if (std::ranges::all_of(part.polytope.faces,
                                [&](const Face& face) { return signedDistance(face.plane, local) <= 0; }))
            return true;
        const Mesh mesh = meshOf(part);
        return std::ranges::any_of(mesh.triangles, [&](const TriangleIndices& corners) {
            return glm::distance(closestPointOnTriangle(triangleOf(mesh, corners), point), point) < radius;
        });
    });
}

}  // namespace sinew::test
