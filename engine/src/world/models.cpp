#include "world/models.hpp"

#include "classic/classic.hpp"
#include "geometry/shape_data.hpp"

namespace sinew {
namespace {

std::optional<Vec3> sizesOfPrimitive(const ShapeSource& source) {
    if (const auto* box = std::get_if<BoxSource>(&source)) return box->size;
    if (const auto* ball = std::get_if<SphereSource>(&source)) return Vec3{ball->radius};
    if (const auto* pill = std::get_if<CapsuleSource>(&source)) return Vec3{pill->radius, pill->height, 0};
    if (const auto* drum = std::get_if<CylinderSource>(&source)) return Vec3{drum->radius, drum->height, 0};
    return std::nullopt;
}

}  // namespace

Model::Model(Shape shape, bool asTriangles)
    : shape_(std::move(shape)),
      collider_(asTriangles ? makeCollider(*dataOf(shape_).triangles()) : makeCollider(dataOf(shape_).solid())) {}

const Skeleton& Model::skeleton() const {
    return skeleton_.get([&] { return makeSkeleton(shape_.data()->solid(), collider_); });
}

const std::vector<Vec3>& Model::corners() const {
    return corners_.get([&] { return classic::cornersOf(shape_.data()->solid(), collider_.frame); });
}

std::shared_ptr<const Model> ModelCache::modelOf(const Shape& shape, bool isStatic) {
    const ShapeData& data = dataOf(shape);
    const bool asTriangles = isStatic && data.triangles() != nullptr;
    const std::optional<Vec3> sizes = sizesOfPrimitive(data.source());
    if (models_.size() >= tidyAt_) {
        std::erase_if(models_, [](const auto& entry) { return entry.second.expired(); });
        tidyAt_ = 2 * models_.size() + 16;
    }
    std::weak_ptr<const Model>& known =
        models_[sizes ? Key{nullptr, data.source().index(), sizes->x, sizes->y, sizes->z}
                      : Key{&data, asTriangles ? 1 : 0, 0, 0, 0}];
    std::shared_ptr<const Model> model = known.lock();
    if (!model) known = model = std::make_shared<const Model>(shape, asTriangles);
    return model;
}

}  // namespace sinew
