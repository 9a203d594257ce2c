// Sample shapes, and their embeddings seen from the shape's own frame.
#pragma once

#include <map>

#include "lattice/embedding.hpp"
#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

namespace sinew::test {

struct Embedded : Embedding {
    explicit Embedded(const Shape& shape, int resolution = 0) : collider(makeCollider(dataOf(shape).solid())) {
        static_cast<Embedding&>(*this) = embed(dataOf(shape), collider, resolution);
    }

    [[nodiscard]] Vec3 inShape(const Vec3& point) const { return toWorld(collider.frame, point); }
    [[nodiscard]] Vec3 inBody(const Vec3& point) const { return toLocal(collider.frame, point); }
    /// Of the cell's material, in the shape's frame.
    [[nodiscard]] Vec3 centerOf(const Cell& cell) const {
        return inShape(lattice.nodes[cell.nodes[0]] + lattice.axes * (cell.centroid * lattice.cellSize));
    }

    Collider collider;
};

inline const Quat kAskew = glm::angleAxis(0.7, glm::normalize(Vec3{1, 2, 3}));

/// Two arms along x, 2 m long and 0.2 m thick, joined at x < 0.2 across a gap from y = 0.2 to 0.4.
inline Shape hairpin() {
    const Outline outline{{0, 0}, {2, 0}, {2, 0.2}, {0.2, 0.2}, {0.2, 0.4}, {2, 0.4}, {2, 0.6}, {0, 0.6}};
    Mesh prism;
    for (const double z : {0.0, 0.6}) {
        for (const glm::dvec2& point : outline) prism.vertices.emplace_back(point, z);
    }
    for (const auto& [a, b, c] : {TriangleIndices{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 7}, {4, 5, 6}, {4, 6, 7}})
        prism.triangles.insert(prism.triangles.end(), {{a, c, b}, {a + 8, b + 8, c + 8}});
    for (std::uint32_t a = 0; a < 8; ++a) {
        const std::uint32_t b = (a + 1) % 8;
        prism.triangles.insert(prism.triangles.end(), {{a, b, b + 8}, {a, b + 8, a + 8}});
    }
    return mesh(prism);
}

/// A metre square in the plane y = 0.
inline Shape squareSheet() {
    return mesh({.vertices = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}, .triangles = {{0, 1, 2}, {0, 2, 3}}});
}

/// One of each kind that is hard to embed, about `size` (m) across.
inline std::vector<Shape> makeAwkwardShapes(double size) {
    const Shape cube = box(Vec3{size / 3});
    const Shape rod = cylinder(0.01 * size, size);
    const Shape ball = sphere(size / 4);
    return {box(size * Vec3{1, 0.001, 0.3}),
            sphere(size / 2),
            capsule(0.1 * size, size),
            cylinder(size / 2, 0.02 * size),
            hull({Vec3{0}, {size, 0, 0}, {0, size, 0}, {0, 0, size}}),
            mesh(torusMesh(0.4 * size, 0.1 * size)),
            mesh(spun({{0, 0}, {0.3 * size, 0.1 * size}, {0.5 * size, 0.4 * size}})),
            compound({{rod}, {rod, Vec3{0}, kAskew}, {rod, {0.2 * size, 0, 0}, kAskew * kAskew}}),
            compound({{cube}, {cube, size / 3 * Vec3{1, 1, 0}}, {cube, size / 3 * Vec3{2, 2, 1}}}),
            compound({{ball}, {ball}, {cube, {size, 0.3 * size, 0}, kAskew}}),
            compound({{box(size * Vec3{1, 0.01, 1})}, {box(size * Vec3{0.01, 0.1, 0.01}), {0, 0.05 * size, 0}}})};
}

/// The same, made once, since the convex decomposition of the meshes is slow.
inline const std::vector<Shape>& awkwardShapes(double size) {
    static std::map<double, std::vector<Shape>> made;
    std::vector<Shape>& shapes = made[size];
    if (shapes.empty()) shapes = makeAwkwardShapes(size);
    return shapes;
}

struct PointMoments {
    double mass = 0;
    Vec3 center{0};
    Vec3 inertia{0};  ///< About the axes.
};

inline PointMoments momentsOf(std::span<const Vec3> points, std::span<const double> masses) {
    PointMoments sum;
    for (std::size_t i = 0; i < points.size(); ++i) {
        sum.mass += masses[i];
        sum.center += masses[i] * points[i];
        sum.inertia += masses[i] * (lengthSquared(points[i]) - points[i] * points[i]);
    }
    return sum;
}

}  // namespace sinew::test
