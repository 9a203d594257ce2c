// What the engine works out from a shape, once for all the bodies that have it.
#pragma once

#include <map>
#include <tuple>

#include "geometry/lazy.hpp"
#include "skeleton/skeleton.hpp"

namespace sinew {

class Model {
public:
    /// With `asTriangles`, a mesh without a proxy collides as its own surface.
    Model(Shape shape, bool asTriangles);

    [[nodiscard]] const Collider& collider() const { return collider_; }
    /// Made on first use: a skeleton that is not soft has no need of its particles until someone asks for them.
    [[nodiscard]] const Skeleton& skeleton() const;
    /// Where the classic solver puts its particles.
    [[nodiscard]] const std::vector<Vec3>& corners() const;

private:
    Shape shape_;
    Collider collider_;
    Lazy<Skeleton> skeleton_;
    Lazy<std::vector<Vec3>> corners_;
};

/// Finds the model of a shape that some body already has. Primitives of one size share a model however they were made.
class ModelCache {
public:
    std::shared_ptr<const Model> modelOf(const Shape& shape, bool isStatic);

private:
    using Key = std::tuple<const ShapeData*, std::size_t, double, double, double>;

    std::map<Key, std::weak_ptr<const Model>> models_;
    std::size_t tidyAt_ = 0;
};

}  // namespace sinew
