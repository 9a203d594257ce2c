// Debug drawing: unlit lines, points and triangles in world space. Widths are pixels at a `pixelScale` of 1.
#pragma once

#include <glm/vec4.hpp>
#include <sinew/scene.hpp>
#include <vector>

namespace sinew::viewer {

/// sRGB and opacity, each from 0 to 1.
using Rgba = glm::vec4;

inline Rgba toRgba(const Color& color) { return Rgba{color[0], color[1], color[2], 255} / 255.0F; }

/// What one colour of some debug geometry means.
struct LegendEntry {
    Rgba color;
    std::string_view label;
};

/// How a mark lies under the very surface that it marks, as a link does in its rope. Unless the view is see-through,
/// the mark is drawn on that surface, where only what is in front of it hides it.
struct Embedding {
    float depth = 0;       ///< m
    glm::vec3 normal{0};   ///< Of a sheet or a contact plane. Zero inside a ball or a rod.
    float ballRadius = 0;  ///< m, of a round body that touches the plane at the mark, on the normal's side
};

struct DebugGeometry {
    struct Line {
        Vec3 from;
        Vec3 to;
        Rgba color;
        float width;
        bool arrow;  ///< With a head at `to`.
        Embedding embedding{};
    };
    /// A disc, which is shown or hidden whole, as its centre is.
    struct Point {
        Vec3 at;
        Rgba color;
        float diameter;
        Embedding embedding{};
    };
    struct Triangle {
        Vec3 a, b, c;
        Rgba color;
    };

    void line(const Vec3& from, const Vec3& to, const Rgba& color, float width = 1.5F) {
        lines.push_back({from, to, color, width, false});
    }
    void arrow(const Vec3& from, const Vec3& to, const Rgba& color, float width = 2) {
        lines.push_back({from, to, color, width, true});
    }
    void point(const Vec3& at, const Rgba& color, float diameter = 8) { points.push_back({at, color, diameter}); }
    /// Two-sided, with a little shading by its angle to the viewer.
    void triangle(const Vec3& a, const Vec3& b, const Vec3& c, const Rgba& color) {
        triangles.push_back({a, b, c, color});
    }
    /// A wireframe box.
    void box(const Aabb& bounds, const Rgba& color, float width = 1.5F);
    /// The path of `center + radial` as it turns about `axis` from one angle to another (rad).
    void arc(const Vec3& center, const Vec3& axis, const Vec3& radial, double from, double to, const Rgba& color,
             float width = 1.5F);
    void circle(const Vec3& center, const Vec3& axis, double radius, const Rgba& color, float width = 1.5F);

    std::vector<Line> lines{};
    std::vector<Point> points{};
    std::vector<Triangle> triangles{};
    /// The opacity behind a surface, which a see-through view raises. 1 draws it on top of everything.
    float occludedOpacity = 0;
};

}  // namespace sinew::viewer
