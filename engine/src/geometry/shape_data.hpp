// What a `Shape` points to.
#pragma once

#include <sinew/internal/shapes.hpp>

#include "geometry/lazy.hpp"
#include "geometry/solid.hpp"

namespace sinew {

struct MeshModel;

/// Safe to share between threads. Whatever is slow to make is made on first use, once.
class ShapeData {
public:
    /// `source` has been checked. A mesh comes with its `model`.
    explicit ShapeData(ShapeSource source, std::shared_ptr<const MeshModel> model = nullptr);

    [[nodiscard]] const ShapeSource& source() const { return source_; }
    /// The convex parts and mass of a moving body.
    [[nodiscard]] const Solid& solid(const Feedback& feedback = {}) const;
    /// The welded triangles that a static body collides as; null unless this is a mesh without a proxy.
    [[nodiscard]] const Mesh* triangles() const;
    [[nodiscard]] const Surface& surface() const;
    /// Around the surface.
    [[nodiscard]] const Aabb& bounds() const;
    /// Null unless this is a mesh.
    [[nodiscard]] const std::shared_ptr<const MeshModel>& model() const { return model_; }
    /// The nesting depth of compounds; 0 for any other shape.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    /// How many shapes it holds that are not compounds.
    [[nodiscard]] std::size_t leafCount() const { return leafCount_; }

private:
    ShapeSource source_;
    std::shared_ptr<const MeshModel> model_;
    std::size_t depth_ = 0;
    std::size_t leafCount_ = 1;
    Lazy<Solid> solid_;
    Lazy<Surface> surface_;
    Lazy<Aabb> bounds_;
};

/// Throws `Error` for an empty shape.
const ShapeData& dataOf(const Shape& shape);

/// Visits each shape within `data` that is not a compound, with its pose.
void forEachLeaf(const ShapeData& data, const Pose& pose,
                 const std::function<void(const ShapeData&, const Pose&)>& visit);

}  // namespace sinew
