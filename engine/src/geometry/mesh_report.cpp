#include <numbers>
#include <sinew/error.hpp>
#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/yield.hpp>

#include "geometry/distance_field.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/progress.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

constexpr int kFloorDirections = 400;
constexpr std::size_t kMaxFitSamples = 20'000;

/// The drawn surface of any shape.
RepairedMesh surfaceMesh(const ShapeData& data) {
    Mesh whole;
    forEachLeaf(data, {}, [&](const ShapeData& leaf, const Pose& pose) { append(whole, meshOfLeaf(leaf), pose); });
    return repaired(std::move(whole));
}

double supportValue(std::span<const Vec3> points, const Vec3& direction) {
    double value = -kInfinity;
    for (const Vec3& point : points) value = std::max(value, glm::dot(point, direction));
    return value;
}

/// The greatest difference between the two support functions, over directions on a Fibonacci sphere.
double restingGap(const Mesh& surface, const Mesh& proxy) {
    double gap = 0;
    for (int i = 0; i < kFloorDirections; ++i) {
        const double y = 2.0 * i / (kFloorDirections - 1) - 1;
        yieldToHost();
        const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
        const Vec3 down = Vec3{portable::cos(angle), 0, portable::sin(angle)} * std::sqrt(1 - y * y) + Vec3{0, y, 0};
        gap = std::max(gap, std::abs(supportValue(surface.vertices, down) - supportValue(proxy.vertices, down)));
    }
    return gap;
}

ProxyReport fitOf(const RepairedMesh& surface, const RepairedMesh& proxy) {
    const DistanceField fromProxy(proxy.mesh, proxy.components);
    const std::vector<Vec3>& vertices = surface.mesh.vertices;
    double uncovered = 0;
    for (std::size_t i = 0; i < vertices.size(); i += vertices.size() / kMaxFitSamples + 1) {
        uncovered = std::max(uncovered, fromProxy.at(vertices[i]));
    }
    const DistanceField fromSurface(surface.mesh, surface.components);
    FieldMaximum overhang;
    for (const TriangleIndices& corners : proxy.mesh.triangles)
        updateMaximum(fromSurface, triangleOf(proxy.mesh, corners), overhang);
    const double size = longestSide(surface.bounds);
    return {.uncovered = uncovered / size,
            .overhang = overhang.distance / size,
            .restingGap = restingGap(surface.mesh, proxy.mesh) / size};
}

Mesh partsMesh(const Solid& solid) {
    Mesh whole;
    for (const Convex& part : solid.parts) append(whole, meshOf(part));
    return whole;
}

}  // namespace

MeshReport reportOf(const Shape& shape, const Feedback& feedback) {
    const ShapeData& data = dataOf(shape);
    const Solid& solid = data.solid(feedback);
    reportProgress(feedback, "Measuring the fit", 0);
    // A mesh is measured in its own units.
    const MeshModel* model = data.model().get();
    const RepairedMesh joined = model != nullptr ? RepairedMesh{} : surfaceMesh(data);
    const RepairedMesh& surface = model != nullptr ? model->surface : joined;
    const double scale = longestSide(data.bounds()) / longestSide(surface.bounds);

    MeshReport report{.vertices = surface.mesh.vertices.size(),
                      .triangles = surface.mesh.triangles.size(),
                      .closed = surface.closed,
                      .bounds = data.bounds(),
                      .volume = solid.mass.volume,
                      .center = solid.mass.center,
                      .inertia = solid.mass.inertia,
                      .proxy = fitOf(surface, repaired(partsMesh(model != nullptr ? model->solid(feedback) : solid)))};
    for (const Component& component : surface.components) report.area += component.area * scale * scale;
    if (model != nullptr) report.warnings = model->warnings;
    report.proxy.given = model != nullptr && model->proxy;
    report.proxy.parts = solid.parts.size();
    for (const Convex& part : solid.parts) {
        report.proxy.vertices += part.polytope.vertices.size();
        report.proxy.volume += massOf(part).volume;
    }
    return report;
}

Mesh proxyOf(const Shape& shape) { return partsMesh(dataOf(shape).solid()); }

Shape rescaled(const Shape& shape, double factor) {
    const auto* source = std::get_if<MeshSource>(&sourceOf(shape));
    if (source == nullptr) throw Error("only a mesh can be rescaled");
    MeshOptions options = source->options;
    options.scale *= factor;
    return meshShape(shape.data()->model(), source->file, std::move(options));
}

}  // namespace sinew
