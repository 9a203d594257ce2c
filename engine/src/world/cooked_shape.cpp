#include "world/cooked_shape.hpp"

#include "classic/classic.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

/// Each time that the map has doubled.
void pruneExpired(auto& shapes, std::size_t& pruneAt) {
    if (shapes.size() < pruneAt) return;
    std::erase_if(shapes, [](const auto& entry) { return entry.second.expired(); });
    pruneAt = 2 * shapes.size() + 16;
}

std::optional<Vec3> sizesOfPrimitive(const ShapeSource& source) {
    if (const auto* box = std::get_if<BoxSource>(&source)) return box->size;
    if (const auto* sphere = std::get_if<SphereSource>(&source)) return Vec3{sphere->radius};
    if (const auto* capsule = std::get_if<CapsuleSource>(&source)) return Vec3{capsule->radius, capsule->height, 0};
    if (const auto* cylinder = std::get_if<CylinderSource>(&source)) return Vec3{cylinder->radius, cylinder->height, 0};
    return std::nullopt;
}

std::shared_ptr<const CookedShape> sharedCookedOf(const Shape& shape, bool isStatic) {
    return {dataOf(shape).shared_from_this(), &cookedOf(shape, isStatic)};
}

}  // namespace

CookedShape::CookedShape(const ShapeData& shape, bool asTriangles)
    : shape_(shape), collider_(asTriangles ? makeCollider(*shape.triangles()) : makeCollider(shape.solid())) {}

CookedShape::CookedShape(std::shared_ptr<const CookedShape> base, const ChosenMass& mass)
    : shape_(base->shape_),
      collider_(makeCollider(shape_.solid(), mass.frame, mass.unitInertia)),
      base_(std::move(base)) {}

std::shared_ptr<const SurfaceLayout> CookedShape::softLayout(std::optional<int> resolution) const {
    std::unique_lock lock(layoutMutex_);
    const auto& layout = layouts_[resolution.value_or(0)];
    lock.unlock();
    return layout.get([&] {
        return std::make_shared<const SurfaceLayout>(embed(shape_, collider_, resolution.value_or(0)), collider_);
    });
}

const std::vector<RigidSurface>& CookedShape::rigidSurfaces() const {
    return rigidSurfaces_.get([&] { return makeRigidSurfaces(collider_); });
}

const std::vector<Vec3>& CookedShape::corners() const {
    return corners_.get([&] { return classic::cornersOf(shape_.solid(), collider_.frame); });
}

const Lazy<std::shared_ptr<const SkinnedSurface>>& CookedShape::skin(std::optional<int> resolution) const {
    const std::scoped_lock lock(layoutMutex_);
    return skins_[resolution.value_or(0)];
}

const CookedShape& cookedOf(const Shape& shape, bool isStatic) {
    const ShapeData& data = dataOf(shape);
    const bool asTriangles = isStatic && data.triangles() != nullptr;
    return *data.cooked(asTriangles).get([&] { return std::make_shared<const CookedShape>(data, asTriangles); });
}

std::shared_ptr<const CookedShape> ShapeCache::cook(const Shape& shape, bool isStatic) {
    const ShapeSource& source = sourceOf(shape);
    const std::optional<Vec3> sizes = sizesOfPrimitive(source);
    if (!sizes) return sharedCookedOf(shape, isStatic);
    pruneExpired(shapes_, pruneAt_);
    std::weak_ptr<const CookedShape>& known = shapes_[Key{source.index(), sizes->x, sizes->y, sizes->z}];
    std::shared_ptr<const CookedShape> cooked = known.lock();
    if (!cooked) known = cooked = sharedCookedOf(shape, isStatic);
    return cooked;
}

std::shared_ptr<const CookedShape> ShapeCache::withMass(const std::shared_ptr<const CookedShape>& base,
                                                        const ChosenMass& mass) {
    pruneExpired(withMasses_, pruneMassesAt_);
    const auto& [center, axes] = mass.frame;
    const Vec3& moments = mass.unitInertia;
    std::weak_ptr<const CookedShape>& known = withMasses_[{
        base.get(), {center.x, center.y, center.z, axes.x, axes.y, axes.z, moments.x, moments.y, moments.z}}];
    std::shared_ptr<const CookedShape> cooked = known.lock();
    if (!cooked) known = cooked = std::make_shared<const CookedShape>(base, mass);
    return cooked;
}

}  // namespace sinew
