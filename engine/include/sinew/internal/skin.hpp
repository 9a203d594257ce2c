// How a drawn surface follows a skeleton or a cloth.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/world.hpp>
#include <span>

namespace sinew {

inline constexpr std::size_t kSkinParticles = 8;

/// The weights sum to 1, and some may be negative. A point p of the shape is drawn at p + Σ weight x offset, and its
/// normal turned by the cofactor of Σ weight x gradient; then the body's pose applies.
struct SkinWeights {
    std::array<std::uint16_t, kSkinParticles> particles{};
    std::array<float, kSkinParticles> weights{};
};

/// The deformation at one particle, in the shape's frame.
struct ParticleDeformation {
    glm::vec3 offset{0};  ///< m
    glm::mat3 gradient{1};
};

/// Weights for `points` in the shape's frame. They serve every skeleton of that shape in worlds with this solver.
std::vector<SkinWeights> skinWeights(const World& world, BodyId body, std::span<const Vec3> points);

struct SkinnedSurface {
    Surface surface{};                   ///< Subdivided, so that it can bend.
    std::vector<SkinWeights> weights{};  ///< For each vertex.
};

/// A skeleton's surface, bound to its particles. It is made once for each shape and resolution.
const SkinnedSurface& skinnedSurface(const World& world, BodyId body);

/// Fills `out` with an entry for each particle, or leaves it empty if the body keeps its shape.
void skinDeformation(const World& world, BodyId body, std::vector<ParticleDeformation>& out);

/// A cloth's faces, with the materials, texture coordinates and colours of `BodyDef::drawnAs`.
struct ClothSkin {
    Surface surface{};                       ///< With no positions or normals.
    std::vector<std::uint32_t> particles{};  ///< For each vertex. One on a seam has several.
};

ClothSkin clothSkinOf(const BodyDef& cloth);

}  // namespace sinew
