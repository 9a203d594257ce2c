#include "render/projection.hpp"

#include <algorithm>

namespace sinew::viewer {
namespace {

/// Leaves room for a soft body that is stretched beyond its rest shape's bounds.
constexpr double kRadiusMargin = 4;

double sceneRadius(const RenderView& view, double bodyRadius) {
    if (!view.camera.orthographic) return kInfinity;
    double radius = bodyRadius;
    const auto include = [&](std::initializer_list<Vec3> points) {
        for (const Vec3& point : points) radius = std::max(radius, glm::distance(point, view.camera.target()));
    };
    for (const DebugGeometry& geometry : view.debugGeometry) {
        for (const DebugGeometry::Line& line : geometry.lines) include({line.from, line.to});
        for (const DebugGeometry::Point& point : geometry.points) include({point.at});
        for (const DebugGeometry::Triangle& triangle : geometry.triangles)
            include({triangle.a, triangle.b, triangle.c});
    }
    return kRadiusMargin * radius;
}

}  // namespace

Projection::Projection(const RenderView& view, const glm::ivec2& pixels, double bodyRadius)
    : size(pixels),
      clipFromEye(view.camera.clipFromEye(static_cast<double>(pixels.x) / pixels.y, sceneRadius(view, bodyRadius))),
      center(view.camera.projectionCenter()) {}

void Projection::apply(const gl::Program& program) const {
    program.set("uClipFromEye", clipFromEye);
    program.set("uProjectionCenter", center);
}

}  // namespace sinew::viewer
