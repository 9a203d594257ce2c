#include "geometry/shape_data.hpp"

#include <sinew/error.hpp>

#include "geometry/mesh_model.hpp"
#include "geometry/moments.hpp"
#include "geometry/piece.hpp"
#include "geometry/piece_surface.hpp"

namespace sinew {
namespace {

/// Crease angles, in radians: an edge whose face normals differ by more is drawn sharp. A hull's facets are meant to
/// show.
constexpr double kMeshCreaseAngle = 0.7;
constexpr double kHullCreaseAngle = 0.3;

Solid onePart(Convex part) {
    const MassProperties mass = massOf(part);
    std::vector<Convex> parts;
    parts.push_back(std::move(part));
    return solidOf(std::move(parts), mass);
}

Solid roundSolid(ConvexKind kind, double radius, double height) {
    return onePart({.kind = kind, .halfSize = {radius, height / 2, radius}});
}

struct SolidMaker {
    const ShapeData& data;
    const Feedback& feedback;

    Solid operator()(const BoxSource& box) const {
        return onePart({.kind = ConvexKind::Box, .halfSize = box.size / 2.0, .polytope = boxPolytope(box.size / 2.0)});
    }
    Solid operator()(const SphereSource& sphere) const { return roundSolid(ConvexKind::Sphere, sphere.radius, 0); }
    Solid operator()(const CapsuleSource& capsule) const {
        return roundSolid(ConvexKind::Capsule, capsule.radius, capsule.height);
    }
    Solid operator()(const CylinderSource& cylinder) const {
        return roundSolid(ConvexKind::Cylinder, cylinder.radius, cylinder.height);
    }
    Solid operator()(const HullSource& hull) const {
        const std::optional<Polytope> polytope = convexHull(hull.points);
        if (!polytope) throw Error("a hull's points have no volume: it needs at least 4 that do not lie in one plane");
        return onePart(hullPart(*polytope));
    }
    Solid operator()(const MeshSource& mesh) const { return scaled(data.model()->solid(feedback), mesh.options.scale); }
    Solid operator()(const PieceSource& /*piece*/) const { return solidOf(data.piece()); }
    Solid operator()(const CompoundSource& /*compound*/) const {
        std::vector<Convex> parts;
        Moments moments(middleOf(data.bounds()));
        forEachLeaf(data, {}, [&](const ShapeData& leaf, const Pose& pose) {
            const Solid& solid = leaf.solid(feedback);
            moments.add(toWorld(pose, solid.mass));
            for (const Convex& part : solid.parts) parts.emplace_back(part).pose = toWorld(pose, part.pose);
        });
        return solidOf(std::move(parts), moments.total());
    }
};

Aabb boundsOfLeaf(const ShapeData& leaf, const Pose& pose) {
    const auto boxAroundPlaced = [&](std::span<const Vec3> vertices) {
        Aabb box = kEmptyBox;
        for (const Vec3& vertex : vertices) box = merged(box, toWorld(pose, vertex));
        return box;
    };
    if (const auto* source = std::get_if<MeshSource>(&leaf.source())) return boxAroundPlaced(source->mesh->vertices);
    if (std::holds_alternative<PieceSource>(leaf.source())) return boxAroundPlaced(leaf.piece().mesh.vertices);
    Convex part = leaf.solid().parts.front();
    part.pose = toWorld(pose, part.pose);
    return boundsOf(part);
}

}  // namespace

ShapeData::ShapeData(ShapeSource source, std::shared_ptr<const MeshModel> model)
    : source_(std::move(source)), model_(std::move(model)) {
    if (const auto* compound = std::get_if<CompoundSource>(&source_)) {
        leafCount_ = 0;
        for (const ShapePart& part : compound->parts) {
            depth_ = std::max(depth_, part.shape.data()->depth_ + 1);
            leafCount_ += part.shape.data()->leafCount_;
        }
    }
}

ShapeData::ShapeData(PieceSource source, std::shared_ptr<const Piece> piece) : source_(std::move(source)) {
    static_cast<void>(piece_.get([&] { return std::move(piece); }));
}

const Piece& ShapeData::piece() const {
    return *piece_.get([&] { return std::make_shared<const Piece>(uncutPiece(*this)); });
}

const RepairedMesh* ShapeData::collisionMesh() const {
    if (model_) return model_->proxy ? &*model_->proxy : &model_->surface;
    if (!std::holds_alternative<PieceSource>(source_)) return nullptr;
    return pieceMesh_.get([&] { return std::make_shared<const RepairedMesh>(repaired(meshOfLeaf(*this))); }).get();
}

const Solid& ShapeData::solid(const Feedback& feedback) const {
    return solid_.get([&] { return std::visit(SolidMaker{.data = *this, .feedback = feedback}, source_); });
}

std::uint32_t ShapeData::partOf(std::uint32_t convexPart) const {
    const std::vector<std::size_t>& ends = partEnds_.get([&] {
        std::vector<std::size_t> counts;
        std::size_t count = 0;
        for (const ShapePart& part : std::get<CompoundSource>(source_).parts) {
            forEachLeaf(*part.shape.data(), {},
                        [&](const ShapeData& leaf, const Pose&) { count += leaf.solid().parts.size(); });
            counts.push_back(count);
        }
        return counts;
    });
    return static_cast<std::uint32_t>(std::ranges::upper_bound(ends, convexPart) - ends.begin());
}

const Mesh* ShapeData::triangles() const {
    const auto* source = std::get_if<MeshSource>(&source_);
    return source != nullptr && !source->proxy ? source->mesh.get() : nullptr;
}

const Surface& ShapeData::surface() const {
    return surface_.get([&] {
        if (model_) return surfaceOf(*std::get<MeshSource>(source_).mesh, kMeshCreaseAngle, model_->attributes);
        if (const auto* source = std::get_if<PieceSource>(&source_))
            return surfaceOfPiece(piece().mesh, surfaceOf(source->whole));
        if (depth_ == 0) return surfaceOf(meshOf(solid().parts.front()), kHullCreaseAngle);
        Surface whole{.origin = middleOf(bounds())};
        forEachLeaf(*this, {}, [&](const ShapeData& leaf, const Pose& pose) { append(whole, leaf.surface(), pose); });
        return whole;
    });
}

const Aabb& ShapeData::bounds() const {
    return bounds_.get([&] {
        Aabb box = kEmptyBox;
        forEachLeaf(*this, {},
                    [&](const ShapeData& leaf, const Pose& pose) { box = merged(box, boundsOfLeaf(leaf, pose)); });
        return box;
    });
}

const ShapeData& dataOf(const Shape& shape) {
    if (shape.data() == nullptr) throw Error("the shape is empty; make one with box, sphere, mesh or the like");
    return *shape.data();
}

Mesh meshOfLeaf(const ShapeData& leaf) {
    if (const auto* source = std::get_if<MeshSource>(&leaf.source())) return *source->mesh;
    if (!std::holds_alternative<PieceSource>(leaf.source())) return meshOf(leaf.solid().parts.front());
    const CutMesh& cut = leaf.piece().mesh;
    Mesh mesh{.vertices = cut.vertices};
    for (const CutTriangle& triangle : cut.triangles) mesh.triangles.push_back(triangle.corners);
    return mesh;
}

void forEachLeaf(const ShapeData& data, const Pose& pose,
                 const std::function<void(const ShapeData&, const Pose&)>& visit) {
    const auto* compound = std::get_if<CompoundSource>(&data.source());
    if (compound == nullptr) return visit(data, pose);
    for (const ShapePart& part : compound->parts) {
        const Pose local{.position = part.position, .orientation = glm::normalize(part.orientation)};
        forEachLeaf(*part.shape.data(), toWorld(pose, local), visit);
    }
}

const ShapeSource& sourceOf(const Shape& shape) { return dataOf(shape).source(); }
Aabb boundsOf(const Shape& shape) { return dataOf(shape).bounds(); }
const Surface& surfaceOf(const Shape& shape) { return dataOf(shape).surface(); }
void prepareShape(const Shape& shape, const Feedback& feedback) { static_cast<void>(dataOf(shape).solid(feedback)); }

}  // namespace sinew
