#include "world/cooked_shape.hpp"

#include "classic/classic.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

std::optional<Vec3> sizesOfPrimitive(const ShapeSource& source) {
    if (const auto* box = std::get_if<BoxSource>(&source)) return box->size;
    if (const auto* sphere = std::get_if<SphereSource>(&source)) return Vec3{sphere->radius};
    if (const auto* capsule = std::get_if<CapsuleSource>(&source)) return Vec3{capsule->radius, capsule->height, 0};
    if (const auto* cylinder = std::get_if<CylinderSource>(&source)) return Vec3{cylinder->radius, cylinder->height, 0};
    return std::nullopt;
}

}  // namespace

CookedShape::CookedShape(Shape shape, bool asTriangles)
    : shape_(std::move(shape)),
      collider_(asTriangles ? makeCollider(*dataOf(shape_).triangles()) : makeCollider(dataOf(shape_).solid())) {}

std::shared_ptr<const SurfaceLayout> CookedShape::softLayout(std::optional<int> resolution) const {
    const std::scoped_lock lock(layoutMutex_);
    std::shared_ptr<const SurfaceLayout>& layout = layouts_[resolution.value_or(0)];
    if (!layout)
        layout =
            std::make_shared<const SurfaceLayout>(embed(dataOf(shape_), collider_, resolution.value_or(0)), collider_);
    return layout;
}

const std::vector<RigidSurface>& CookedShape::rigidSurfaces() const {
    return rigidSurfaces_.get([&] { return makeRigidSurfaces(collider_); });
}

const std::vector<Vec3>& CookedShape::corners() const {
    return corners_.get([&] { return classic::cornersOf(shape_.data()->solid(), collider_.frame); });
}

std::shared_ptr<const CookedShape> ShapeCache::cook(const Shape& shape, bool isStatic) {
    const ShapeData& data = dataOf(shape);
    const bool asTriangles = isStatic && data.triangles() != nullptr;
    const std::optional<Vec3> sizes = sizesOfPrimitive(data.source());
    if (shapes_.size() >= pruneAt_) {
        std::erase_if(shapes_, [](const auto& entry) { return entry.second.expired(); });
        pruneAt_ = 2 * shapes_.size() + 16;
    }
    std::weak_ptr<const CookedShape>& known =
        shapes_[sizes ? Key{nullptr, data.source().index(), sizes->x, sizes->y, sizes->z}
                      : Key{&data, asTriangles ? 1 : 0, 0, 0, 0}];
    std::shared_ptr<const CookedShape> cooked = known.lock();
    if (!cooked) known = cooked = std::make_shared<const CookedShape>(shape, asTriangles);
    return cooked;
}

}  // namespace sinew
