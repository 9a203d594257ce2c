// The arguments that a shape was made from, and its render mesh.
#pragma once

#include <glm/vec2.hpp>
#include <sinew/files.hpp>
#include <sinew/internal/vectors.hpp>
#include <variant>

namespace sinew {

struct SurfaceVertex {
    glm::vec3 position{0};  ///< m, from `Surface::origin`
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec3 color{1};  ///< sRGB
};

/// An image file, undecoded.
struct Texture {
    std::string name{};       ///< For messages.
    std::string extension{};  ///< What its bytes are, such as ".png".
    std::string bytes{};
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };
/// As in glTF.
enum class AlphaMode : std::uint8_t { Blend, Mask, Opaque };

/// The colour, the texture and the vertices' colours multiply. With none of them, a body has its own colour.
struct Material {
    std::optional<glm::vec3> color{};  ///< sRGB
    std::shared_ptr<const Texture> texture{};
    bool vertexColors = false;
    float opacity = 1;
    std::shared_ptr<const Texture> opacityMap{};  ///< It has the texture's coordinates.
    std::array<Wrap, 2> wrap{};
    AlphaMode alphaMode = AlphaMode::Blend;
    float alphaCutoff = 0.5F;  ///< For a mask.

    [[nodiscard]] bool hasColor() const { return color || texture || vertexColors; }
    [[nodiscard]] bool hasMaps() const { return texture || opacityMap; }
    friend bool operator==(const Material&, const Material&) = default;
};

/// A range of a surface's indices that share a material.
struct SurfacePatch {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    Material material{};
    bool inside = false;  ///< The broken faces of a piece. They have no texture coordinates.
};

/// Triangles ready to draw, with normals split at creases.
struct Surface {
    Vec3 origin{0};  ///< In the shape's frame. It keeps survey coordinates precise.
    std::vector<SurfaceVertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<SurfacePatch> patches{};
};

struct BoxSource {
    Vec3 size;
};
struct SphereSource {
    double radius;
};
struct CapsuleSource {
    double radius;
    double height;
};
struct CylinderSource {
    double radius;
    double height;
};
struct HullSource {
    std::vector<Vec3> points;
};
struct CompoundSource {
    std::vector<ShapePart> parts;
};
struct MeshSource {
    std::filesystem::path file;  ///< Absolute; empty for a mesh made in memory, or from a bundle.
    MeshOptions options;
    std::shared_ptr<const Mesh> mesh;   ///< Repaired and scaled.
    std::shared_ptr<const Mesh> proxy;  ///< Likewise; null unless one was given.
};
/// Keeps or removes the convex region behind all its planes.
struct Cut {
    std::vector<Plane> planes{};
    bool removes = false;
};
/// What is left of a shape that broke. It has that shape's frame.
struct PieceSource {
    Shape whole;  ///< It is no piece itself.
    std::vector<Cut> cuts;
};
using ShapeSource = std::variant<BoxSource, SphereSource, CapsuleSource, CylinderSource, HullSource, CompoundSource,
                                 MeshSource, PieceSource>;

/// The arguments that the shape was made from.
const ShapeSource& sourceOf(const Shape& shape);
/// Around the drawn surface, in the shape's frame.
Aabb boundsOf(const Shape& shape);
/// The surface of any shape. It is made on first use and lives as long as the shape.
const Surface& surfaceOf(const Shape& shape);
/// Does now, with progress, the slow work that adding a moving body of this shape would do. Any thread may call it.
void prepareShape(const Shape& shape, const Feedback& feedback);

}  // namespace sinew
