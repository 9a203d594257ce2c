// A triangle mesh in GPU buffers, drawn with instancing.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/internal/skin.hpp>

#include "render/gl.hpp"

namespace sinew::viewer {

/// The procedural pattern that body.frag applies to a surface.
enum class Pattern : std::uint8_t { None, Bevels, Quarters, Stripes, Cloth };

/// Per-instance attributes, laid out as body.vert reads them.
struct Instance {
    glm::vec3 position{0};    ///< m, relative to the eye
    float firstParticle = 0;  ///< Index into `DrawList::deformations`, in particles.
    glm::vec4 orientation{0, 0, 0, 1};
    glm::vec3 scale{1};
    float stretch = 0;            ///< m by which a capsule's caps move apart from the middle
    glm::vec3 color{1};           ///< sRGB
    float overridesMaterial = 1;  ///< 0 lets the mesh's own colours and textures show.
    glm::vec3 halfSize{0};        ///< m, for `Pattern::Bevels`
    float pattern = 0;
};

/// A material's maps as one texture, which is 0 if they cannot be read.
struct GpuTexture {
    GLuint name = 0;
    bool hasAlpha = false;
};
using FindTexture = std::function<GpuTexture(const Material&)>;

/// Which of a mesh's fragments to draw, by their alpha.
enum class Layer : std::uint8_t { Opaque, Translucent, Visible, Shadow };

class GpuMesh {
public:
    /// A `solid` mesh is closed, so its back faces are culled. With `weights`, one for each vertex, it is skinned.
    GpuMesh(const Surface& surface, bool solid, std::span<const SkinWeights> weights = {},
            const FindTexture& findTexture = {});

    [[nodiscard]] bool skinned() const { return skinned_; }
    /// Whether any of it may be clear or translucent. It then needs programs that are compiled with ALPHA.
    [[nodiscard]] bool hasAlpha() const { return hasAlpha_; }
    /// The point in the shape's frame that the vertices are relative to, and the bounding radius (m) about it.
    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] float radius() const { return radius_; }

    /// Draws `count` of the `Instance`s in a buffer. `materialProgram`, if given, must be the current program, and
    /// receives each patch's material uniforms. Returns the number of draw calls.
    [[nodiscard]] int draw(const gl::Buffer& instances, std::size_t first, std::size_t count,
                           const gl::Program* materialProgram, Layer layer = Layer::Visible) const;

private:
    struct Patch : SurfacePatch {
        GLuint texture = 0;
        bool blends = false;
    };

    static void setMaterial(const gl::Program& program, const Patch& patch, Layer layer);

    gl::VertexArray vertexArray_;
    gl::Buffer vertices_;
    gl::Buffer indices_;
    gl::Buffer weights_;
    std::vector<Patch> patches_;
    std::uint32_t indexCount_;
    Vec3 origin_;
    float radius_ = 0;
    bool solid_;
    bool skinned_;
    bool hasAlpha_ = false;
};

}  // namespace sinew::viewer
