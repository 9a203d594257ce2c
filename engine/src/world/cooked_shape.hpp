// Cooking: what the engine works out from a shape, once for all the bodies that have it.
#pragma once

#include <map>
#include <tuple>

#include "deformable/surface.hpp"
#include "geometry/lazy.hpp"

namespace sinew {

class CookedShape {
public:
    /// With `asTriangles`, a mesh without a proxy collides as its own surface.
    CookedShape(Shape shape, bool asTriangles);

    [[nodiscard]] const Collider& collider() const { return collider_; }
    /// Made on first use: a skeleton that is not soft has no need of its particles until someone asks for them.
    [[nodiscard]] std::shared_ptr<const SurfaceLayout> softLayout(std::optional<int> resolution) const;
    /// Made when a deformable body first comes near.
    [[nodiscard]] const std::vector<RigidSurface>& rigidSurfaces() const;
    /// Where the classic solver puts its particles.
    [[nodiscard]] const std::vector<Vec3>& corners() const;

private:
    Shape shape_;
    Collider collider_;
    mutable std::mutex layoutMutex_;
    mutable std::map<int, std::shared_ptr<const SurfaceLayout>> layouts_;  ///< By resolution.
    Lazy<std::vector<RigidSurface>> rigidSurfaces_;
    Lazy<std::vector<Vec3>> corners_;
};

/// Shares a cooked shape while any body has it. Primitives of one size share one however they were made.
class ShapeCache {
public:
    std::shared_ptr<const CookedShape> cook(const Shape& shape, bool isStatic);

private:
    using Key = std::tuple<const ShapeData*, std::size_t, double, double, double>;

    std::map<Key, std::weak_ptr<const CookedShape>> shapes_;
    std::size_t pruneAt_ = 0;
};

}  // namespace sinew
