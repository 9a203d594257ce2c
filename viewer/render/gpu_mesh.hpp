// Triangles on the graphics card, drawn many times in one call.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/internal/skin.hpp>

#include "render/gl.hpp"

namespace sinew::viewer {

/// What body.frag adds to a surface.
enum class Pattern : std::uint8_t { None, Bevels, Quarters, Stripes, Cloth };

/// One copy of a mesh, laid out as body.vert reads it.
struct Instance {
    glm::vec3 position{0};    ///< m, from the eye
    float firstParticle = 0;  ///< In the picture's list of deformations.
    glm::vec4 orientation{0, 0, 0, 1};
    glm::vec3 scale{1};
    float stretch = 0;        ///< m by which a capsule's caps move apart from the middle
    glm::vec3 color{1};       ///< sRGB
    float replacesPaint = 1;  ///< 0 lets a mesh's own colours show.
    glm::vec3 halfSize{0};    ///< m, for `Pattern::Bevels`
    float pattern = 0;
};

/// The texture in a file, or 0 if it has none to give.
using FindTexture = std::function<GLuint(const std::filesystem::path&)>;

class GpuMesh {
public:
    /// A `solid` mesh is closed, so its far side need not be drawn. With `weights`, one for each vertex, it is skinned.
    GpuMesh(const Surface& surface, bool solid, std::span<const SkinWeights> weights = {},
            const FindTexture& findTexture = {});

    [[nodiscard]] bool skinned() const { return skinned_; }
    /// The point of the shape's frame that its vertices are measured from, and their farthest distance from it (m).
    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] float radius() const { return radius_; }

    /// Draws a run of the `Instance`s in a buffer. `painter`, if given, is the current program, and is told each
    /// material. Returns the number of draw calls.
    [[nodiscard]] int draw(const gl::Buffer& instances, std::size_t first, std::size_t count,
                           const gl::Program* painter) const;

private:
    /// Where body.frag finds a patch's colour.
    enum class Paint : std::uint8_t { Instance, Material, Vertices, Texture };

    struct Patch {
        std::uint32_t firstIndex = 0;
        std::uint32_t indexCount = 0;
        Paint paint = Paint::Instance;
        glm::vec3 color{1};
        GLuint texture = 0;
    };

    gl::VertexArray layout_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    gl::Buffer weights_;
    std::vector<Patch> patches_;
    std::uint32_t indexCount_;
    Vec3 origin_;
    float radius_ = 0;
    bool solid_;
    bool skinned_;
};

}  // namespace sinew::viewer
