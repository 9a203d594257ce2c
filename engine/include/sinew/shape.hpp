// Shapes, in metres. Each maker throws `Error` for a size outside 1e-12 to 1e12, or for points with no volume.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <sinew/math.hpp>
#include <utility>
#include <vector>

namespace sinew {

class ShapeData;

/// An immutable shape. Copies are cheap and share all preparation, so make it once and use it for many bodies.
class Shape {
public:
    Shape() = default;
    explicit Shape(std::shared_ptr<const ShapeData> data) : data_(std::move(data)) {}

    /// Opaque outside the engine. Null for an empty shape.
    [[nodiscard]] const ShapeData* data() const { return data_.get(); }

private:
    std::shared_ptr<const ShapeData> data_;
};

/// One piece of a compound, placed in the compound's frame.
struct ShapePart {
    Shape shape{};
    Vec3 position{0};
    Quat orientation = kNoRotation;
};

/// Triangles as indices into `vertices` (m). They need not be welded, closed or consistently wound.
struct Mesh {
    std::vector<Vec3> vertices{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
};

/// A box of these full sizes (m), centred on its origin.
Shape box(const Vec3& size);
Shape sphere(double radius);
/// Along y. `height` (m) is between the centres of the caps.
Shape capsule(double radius, double height);
/// Along y, centred on its origin.
Shape cylinder(double radius, double height);
/// The convex hull of `points` (m).
Shape hull(const std::vector<Vec3>& points);
Shape compound(const std::vector<ShapePart>& parts);
/// Any mesh. A static body collides as its triangles, and a moving one as convex parts that keep its hollows.
/// A `proxy` collides in its place and supplies the mass.
Shape mesh(const Mesh& surface, const std::optional<Mesh>& proxy = std::nullopt);

}  // namespace sinew
