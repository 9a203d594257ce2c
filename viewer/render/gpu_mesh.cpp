#include "render/gpu_mesh.hpp"

#include <algorithm>

namespace sinew::viewer {
namespace {

// The inputs of body.vert.
constexpr GLuint kInstanceLocation = 4;
constexpr GLuint kParticlesLocation = 9;
constexpr GLuint kWeightsLocation = 11;

// Of a material that blends: what is drawn at all, what casts a shadow, and what hides what is behind it.
constexpr float kClearAlpha = 0.004F;
constexpr float kShadowAlpha = 0.5F;
constexpr float kOpaqueAlpha = 0.98F;

static_assert(sizeof(Instance) == 5 * sizeof(glm::vec4) && kSkinParticles == 8, "body.vert relies on these");

}  // namespace

GpuMesh::GpuMesh(const Surface& surface, bool solid, std::span<const SkinWeights> weights,
                 const FindTexture& findTexture)
    : indexCount_(static_cast<std::uint32_t>(surface.indices.size())),
      origin_(surface.origin),
      solid_(solid),
      skinned_(!weights.empty()) {
    glBindVertexArray(vertexArray_);
    gl::fill(GL_ELEMENT_ARRAY_BUFFER, indices_, surface.indices, GL_STATIC_DRAW);
    gl::fill(GL_ARRAY_BUFFER, vertices_, surface.vertices, GL_STATIC_DRAW);
    gl::attribute(0, 3, sizeof(SurfaceVertex), offsetof(SurfaceVertex, position));
    gl::attribute(1, 3, sizeof(SurfaceVertex), offsetof(SurfaceVertex, normal));
    gl::attribute(2, 2, sizeof(SurfaceVertex), offsetof(SurfaceVertex, uv));
    gl::attribute(3, 3, sizeof(SurfaceVertex), offsetof(SurfaceVertex, color));
    if (skinned_) {
        gl::fill(GL_ARRAY_BUFFER, weights_, weights, GL_STATIC_DRAW);
        for (GLuint half = 0; half < 2; ++half) {
            glEnableVertexAttribArray(kParticlesLocation + half);
            glVertexAttribIPointer(kParticlesLocation + half, 4, GL_UNSIGNED_SHORT, sizeof(SkinWeights),
                                   gl::offset(offsetof(SkinWeights, particles) + sizeof(std::uint16_t) * 4 * half));
            gl::attribute(kWeightsLocation + half, 4, sizeof(SkinWeights),
                          offsetof(SkinWeights, weights) + sizeof(glm::vec4) * half);
        }
    }
    for (const SurfaceVertex& vertex : surface.vertices) radius_ = std::max(radius_, glm::length(vertex.position));

    const std::vector<SurfacePatch> whole{{.indexCount = indexCount_}};
    for (const SurfacePatch& source : surface.patches.empty() ? whole : surface.patches) {
        const Material& material = source.material;
        const GpuTexture texture = findTexture && material.hasMaps() ? findTexture(material) : GpuTexture{};
        const bool hasAlpha = material.alphaMode != AlphaMode::Opaque && (texture.hasAlpha || material.opacity < 1);
        patches_.push_back({source, texture.name, hasAlpha && material.alphaMode == AlphaMode::Blend});
        hasAlpha_ = hasAlpha_ || hasAlpha;
    }
}

void GpuMesh::setMaterial(const gl::Program& program, const Patch& patch, Layer layer) {
    const Material& material = patch.material;
    glm::vec2 range{material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 0, 2};
    if (patch.blends)
        range.x = layer == Layer::Opaque ? kOpaqueAlpha : layer == Layer::Shadow ? kShadowAlpha : kClearAlpha;
    if (layer == Layer::Translucent) range.y = kOpaqueAlpha;
    program.set("uAlphaRange", range);
    program.set("uBlends", patch.blends ? 1 : 0);
    program.set("uHasColor",
                material.color || material.vertexColors || (material.texture && patch.texture != 0) ? 1 : 0);
    program.set("uMaterialColor", glm::vec4(material.color.value_or(glm::vec3{1}), material.opacity));
    program.set("uVertexColors", material.vertexColors ? 1 : 0);
    program.set("uTextured", patch.texture != 0 ? 1 : 0);
    program.set("uInside", patch.inside ? 1 : 0);
    gl::bind(gl::Unit::ColorMap, patch.texture);
}

int GpuMesh::draw(const gl::Buffer& instances, std::size_t first, std::size_t count, const gl::Program* materialProgram,
                  Layer layer) const {
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint field = 0; field < sizeof(Instance) / sizeof(glm::vec4); ++field) {
        gl::attribute(kInstanceLocation + field, 4, sizeof(Instance),
                      first * sizeof(Instance) + field * sizeof(glm::vec4), gl::Per::Instance);
    }
    gl::enable(GL_CULL_FACE, solid_);
    const auto drawIndices = [count](std::uint32_t firstIndex, std::uint32_t indexCount) {
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT,
                                gl::offset(firstIndex * sizeof(std::uint32_t)), static_cast<GLsizei>(count));
    };
    if (materialProgram == nullptr) {
        drawIndices(0, indexCount_);
        return 1;
    }
    int calls = 0;
    const auto drawPatches = [&] {
        for (const Patch& patch : patches_) {
            if (layer == Layer::Translucent && !patch.blends) continue;
            setMaterial(*materialProgram, patch, layer);
            drawIndices(patch.firstIndex, patch.indexCount);
            ++calls;
        }
    };
    // Blending needs the far side first.
    if (layer == Layer::Translucent) {
        glEnable(GL_CULL_FACE);
        glCullFace(GL_FRONT);
        drawPatches();
        glCullFace(GL_BACK);
    }
    drawPatches();
    return calls;
}

}  // namespace sinew::viewer
