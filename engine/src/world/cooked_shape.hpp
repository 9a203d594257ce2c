// Cooking: what the engine works out from a shape, once for all its copies, in any world and on any thread.
#pragma once

#include <map>
#include <tuple>

#include "deformable/surface.hpp"
#include "geometry/lazy.hpp"
#include "world/chosen_mass.hpp"

namespace sinew {

struct SkinnedSurface;

class CookedShape {
public:
    /// With `asTriangles`, a mesh without a proxy collides as its own surface. `shape` must outlive it.
    CookedShape(const ShapeData& shape, bool asTriangles);

    /// The solid of `base`, laid out about another centre of mass.
    CookedShape(std::shared_ptr<const CookedShape> base, const ChosenMass& mass);

    [[nodiscard]] const Collider& collider() const { return collider_; }
    /// Made on first use: a skeleton that is not soft has no need of its particles until someone asks for them.
    [[nodiscard]] std::shared_ptr<const SurfaceLayout> softLayout(std::optional<int> resolution) const;
    /// Made when a deformable body first comes near.
    [[nodiscard]] const std::vector<RigidSurface>& rigidSurfaces() const;
    /// Where the classic solver puts its particles.
    [[nodiscard]] const std::vector<Vec3>& corners() const;
    /// Where `skinnedSurface` keeps what it makes.
    [[nodiscard]] const Lazy<std::shared_ptr<const SkinnedSurface>>& skin(std::optional<int> resolution) const;

private:
    const ShapeData& shape_;
    Collider collider_;
    mutable std::mutex layoutMutex_;
    mutable std::map<int, Lazy<std::shared_ptr<const SurfaceLayout>>> layouts_;  ///< By resolution.
    Lazy<std::vector<RigidSurface>> rigidSurfaces_;
    Lazy<std::vector<Vec3>> corners_;
    std::shared_ptr<const CookedShape> base_;                                   ///< If it was made from one.
    mutable std::map<int, Lazy<std::shared_ptr<const SkinnedSurface>>> skins_;  ///< By resolution.
};

/// Made on first use, and kept as long as the shape. Throws `Error` for an empty shape.
const CookedShape& cookedOf(const Shape& shape, bool isStatic = false);

/// Lets a world's primitives of one size share one cooked shape, however they were made.
class ShapeCache {
public:
    /// The result keeps its shape alive.
    std::shared_ptr<const CookedShape> cook(const Shape& shape, bool isStatic);
    std::shared_ptr<const CookedShape> withMass(const std::shared_ptr<const CookedShape>& base, const ChosenMass& mass);

private:
    using Key = std::tuple<std::size_t, double, double, double>;

    std::map<Key, std::weak_ptr<const CookedShape>> shapes_;
    std::size_t pruneAt_ = 0;
    /// By base, centre of mass, axes and moments.
    std::map<std::pair<const CookedShape*, std::array<double, 9>>, std::weak_ptr<const CookedShape>> withMasses_;
    std::size_t pruneMassesAt_ = 0;
};

}  // namespace sinew
