#include <numbers>
#include <sinew/internal/skin.hpp>

#include "geometry/subdivision.hpp"
#include "world/simulation.hpp"

namespace sinew {
namespace {

/// The finest resolution that a body is given by default.
constexpr int kMaxDefaultResolution = 12;

const Entity& skinnedEntityOf(const World& world, BodyId body) {
    const Entity& entity = world.internals().state.entities.at(body);
    if (entity.def->type != BodyType::Skeleton) throw Error("body is not a skeleton, and so has no skin");
    return entity;
}

}  // namespace

std::vector<SkinWeights> skinWeights(const World& world, BodyId body, std::span<const Vec3> points) {
    const Entity& entity = skinnedEntityOf(world, body);
    const Embedding& embedding = *entity.shape->softLayout(entity.def->resolution)->embedding();
    std::vector<SkinWeights> all;
    all.reserve(points.size());
    for (const Vec3& point : points) {
        const Vec3 rest = toLocal(entity.shape->collider().frame, point);
        const Stencil stencil = stencilIn(embedding.lattice, embedding.cellAt(rest), rest);
        SkinWeights& weights = all.emplace_back(SkinWeights{.weights = stencil.weights});
        for (std::size_t i = 0; i < kSkinParticles; ++i)
            weights.particles[i] = static_cast<std::uint16_t>(stencil.nodes[i]);
    }
    return all;
}

const SkinnedSurface& skinnedSurface(const World& world, BodyId body) {
    const Entity& entity = skinnedEntityOf(world, body);
    return *entity.shape->skin(entity.def->resolution).get([&] {
        // The diagonal of a square half a cell wide, which puts two edges or more along each cell.
        const Shape& shape = entity.def->shape;
        const double cell = largest(sizeOf(boundsOf(shape))) / entity.def->resolution.value_or(kMaxDefaultResolution);
        SkinnedSurface skin{subdivided(surfaceOf(shape), cell / std::numbers::sqrt2)};
        std::vector<Vec3> points;
        points.reserve(skin.surface.vertices.size());
        for (const SurfaceVertex& vertex : skin.surface.vertices)
            points.push_back(skin.surface.origin + Vec3(vertex.position));
        skin.weights = skinWeights(world, body, points);
        return std::make_shared<const SkinnedSurface>(std::move(skin));
    });
}

// A node's gradient is the mean of those at its corners of the cells around it, so normals turn smoothly.
void skinDeformation(const World& world, BodyId body, std::vector<ParticleDeformation>& out) {
    const WorldState& state = world.internals().state;
    const Body& solid = state.bodies[state.entities.at(body).bodies[0]];
    out.clear();
    const Deformable* deformable = state.bodies.deformableOf(solid);
    if (deformable == nullptr || deformable->embedding() == nullptr) return;
    const Lattice& lattice = deformable->embedding()->lattice;
    const Mat3 intoShape = glm::mat3_cast(solid.collider->frame.orientation);
    for (std::size_t i = 0; i < lattice.nodes.size(); ++i)
        out.push_back(
            {intoShape * (toLocal(solid.pose(), deformable->nodes().positions[i]) - lattice.nodes[i]), glm::mat3{0}});

    std::vector<float> counts(out.size());
    for (const Cell& cell : lattice.cells) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            ++counts[cell.nodes[corner]];
            for (unsigned axis = 0; axis < 3; ++axis) {
                const glm::vec3 change =
                    out[cell.nodes[corner | 1U << axis]].offset - out[cell.nodes[corner & ~(1U << axis)]].offset;
                out[cell.nodes[corner]].gradient[static_cast<int>(axis)] += change;
            }
        }
    }
    const Mat3 axes = intoShape * lattice.axes;
    const glm::mat3 perLength =
        glm::transpose(Mat3{axes[0] / lattice.cellSize.x, axes[1] / lattice.cellSize.y, axes[2] / lattice.cellSize.z});
    for (std::size_t i = 0; i < out.size(); ++i)
        out[i].gradient = glm::mat3{1} + out[i].gradient * perLength / counts[i];
}

}  // namespace sinew
