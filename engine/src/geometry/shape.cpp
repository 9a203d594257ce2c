// The public shape constructors, which check their arguments.
#include <sinew/shape.hpp>

#include "geometry/checks.hpp"
#include "geometry/mesh_model.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

Shape shapeFrom(ShapeSource source) { return Shape(std::make_shared<ShapeData>(std::move(source))); }

void checkAtMost(std::size_t count, std::size_t limit, std::string_view what) {
    if (count > limit)
        throw Error(std::string(what) + " must be at most " + std::to_string(limit) + ", not " + std::to_string(count));
}

void checkPart(const ShapePart& part, std::size_t index) {
    const std::string name = "compound part " + std::to_string(index);
    if (part.shape.data() == nullptr) throw Error(name + " has no shape");
    checkPoint(part.position, name + "'s position");
    const double length = glm::length(part.orientation);
    if (!std::isfinite(length) || length < 1e-6)
        throw Error(name + "'s orientation must be a finite quaternion that is not zero");
}

}  // namespace

Shape box(const Vec3& size) {
    checkSize(size.x, "a box's size along x");
    checkSize(size.y, "a box's size along y");
    checkSize(size.z, "a box's size along z");
    return shapeFrom(BoxSource{size});
}

Shape sphere(double radius) {
    checkSize(radius, "a sphere's radius");
    return shapeFrom(SphereSource{radius});
}

Shape capsule(double radius, double height) {
    checkSize(radius, "a capsule's radius");
    checkSize(height, "a capsule's height");
    return shapeFrom(CapsuleSource{.radius = radius, .height = height});
}

Shape cylinder(double radius, double height) {
    checkSize(radius, "a cylinder's radius");
    checkSize(height, "a cylinder's height");
    return shapeFrom(CylinderSource{.radius = radius, .height = height});
}

Shape hull(const std::vector<Vec3>& points) {
    checkAtMost(points.size(), kMaxHullPoints, "the number of a hull's points");
    for (const Vec3& point : points) checkPoint(point, "a hull's points");
    Shape shape = shapeFrom(HullSource{points});
    checkSize(longestSide(shape.data()->solid().bounds), "a hull's size");
    return shape;
}

Shape compound(const std::vector<ShapePart>& parts) {
    if (parts.empty()) throw Error("a compound needs at least one part");
    for (std::size_t i = 0; i < parts.size(); ++i) checkPart(parts[i], i);
    Shape shape = shapeFrom(CompoundSource{parts});
    checkAtMost(shape.data()->depth(), kMaxCompoundDepth, "the depth of compounds within compounds");
    checkAtMost(shape.data()->leafCount(), kMaxCompoundLeaves, "the number of shapes in a compound");
    return shape;
}

Shape mesh(const Mesh& surface, const std::optional<Mesh>& proxy) {
    auto model = std::make_shared<MeshModel>();
    model->surface = repaired(surface);
    model->warnings = model->surface.repairs;
    model->warnings.insert(model->warnings.end(), model->surface.openings.begin(), model->surface.openings.end());
    try {
        if (proxy) model->proxy = repaired(*proxy);
    } catch (const Error& error) {
        throw Error(std::string("proxy: ") + error.what());
    }
    return meshShape(std::move(model), {}, {});
}

}  // namespace sinew
