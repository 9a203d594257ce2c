// Each face of a cloth takes its material, texture coordinates and colours from the drawn triangle nearest its centre.
#include <sinew/internal/skin.hpp>

#include "collision/aabb_tree.hpp"
#include "geometry/triangles.hpp"

namespace sinew {
namespace {

/// Texture coordinates and colours that differ by less are the same.
constexpr float kSeamTolerance = 1e-4F;

/// Points are from the surface's origin.
class TriangleLocator {
public:
    explicit TriangleLocator(const Surface& surface) : surface_(surface) {
        for (std::uint32_t i = 0; i < surface.indices.size() / 3; ++i) {
            if (!(areaOf(cornersOf(i)) > 0)) continue;
            const Aabb box = boxAround(cornersOf(i));
            tree_.insert(i, toFloatAabb(box));
            bounds_ = merged(bounds_, box);
        }
        tree_.flush();
    }

    [[nodiscard]] bool isEmpty() const { return bounds_.low.x > bounds_.high.x; }

    /// The nearest of those in the smallest box that holds any.
    [[nodiscard]] std::uint32_t triangleAt(const Vec3& point) const {
        const Vec3 inside = glm::clamp(point, bounds_.low, bounds_.high);
        std::pair nearest{kInfinity, kNoIndex};
        for (double reach = 1e-5 * longestSide(bounds_); nearest.second == kNoIndex; reach *= 2) {
            tree_.query(toFloatAabb(grown({inside, inside}, reach)), [&](std::uint32_t i) {
                nearest = std::min(nearest, {lengthSquared(closestPointOnTriangle(cornersOf(i), inside) - inside), i});
            });
        }
        return nearest.second;
    }

    /// The texture coordinates and the colour at `point`, which may lie outside the triangle.
    [[nodiscard]] SurfaceVertex vertexAt(std::uint32_t triangle, const Vec3& point) const {
        const Triangle corners = cornersOf(triangle);
        const Vec3 normal = areaVector(corners);
        SurfaceVertex blend{.color = glm::vec3{0}};
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 opposite = areaVector({point, corners[(i + 1) % 3], corners[(i + 2) % 3]});
            const auto weight = static_cast<float>(glm::dot(opposite, normal) / lengthSquared(normal));
            blend.uv += vertexOf(triangle, i).uv * weight;
            blend.color += vertexOf(triangle, i).color * weight;
        }
        blend.color = glm::clamp(blend.color, 0.0F, 1.0F);
        return blend;
    }

private:
    [[nodiscard]] const SurfaceVertex& vertexOf(std::size_t triangle, std::size_t corner) const {
        return surface_.vertices[surface_.indices[3 * triangle + corner]];
    }
    [[nodiscard]] Triangle cornersOf(std::uint32_t i) const {
        return {vertexOf(i, 0).position, vertexOf(i, 1).position, vertexOf(i, 2).position};
    }

    const Surface& surface_;
    AabbTree tree_;
    Aabb bounds_ = kEmptyBox;
};

ClothSkin plainSkinOf(const BodyDef& cloth) {
    ClothSkin skin{.surface = {.vertices = std::vector<SurfaceVertex>(cloth.particles.size())}};
    for (std::uint32_t i = 0; i < cloth.particles.size(); ++i) skin.particles.push_back(i);
    for (const TriangleIndices& face : cloth.faces) std::ranges::copy(face, std::back_inserter(skin.surface.indices));
    skin.surface.patches = {{.indexCount = static_cast<std::uint32_t>(skin.surface.indices.size())}};
    return skin;
}

}  // namespace

ClothSkin clothSkinOf(const BodyDef& cloth) {
    if (cloth.drawnAs.data() == nullptr) return plainSkinOf(cloth);
    const Surface& drawn = surfaceOf(cloth.drawnAs);
    const TriangleLocator locator(drawn);
    if (locator.isEmpty() || drawn.patches.empty()) return plainSkinOf(cloth);
    const auto pointOf = [&](std::uint32_t particle) { return cloth.drawnPoints[particle] - drawn.origin; };

    ClothSkin skin;
    std::vector<std::vector<std::uint32_t>> verticesAt(cloth.particles.size());
    const auto indexOf = [&](std::uint32_t particle, const SurfaceVertex& vertex) {
        for (const std::uint32_t index : verticesAt[particle]) {
            const SurfaceVertex& known = skin.surface.vertices[index];
            if (glm::distance(known.uv, vertex.uv) + glm::distance(known.color, vertex.color) < kSeamTolerance)
                return index;
        }
        skin.surface.vertices.push_back(vertex);
        skin.particles.push_back(particle);
        return verticesAt[particle].emplace_back(static_cast<std::uint32_t>(skin.particles.size() - 1));
    };
    // The last is plain.
    std::vector<std::vector<std::uint32_t>> indicesByPatch(drawn.patches.size() + 1);
    for (const TriangleIndices& face : cloth.faces) {
        if (std::ranges::max(face) >= cloth.drawnPoints.size()) {
            for (const std::uint32_t particle : face) indicesByPatch.back().push_back(indexOf(particle, {}));
            continue;
        }
        const std::uint32_t triangle =
            locator.triangleAt(centroidOf({pointOf(face[0]), pointOf(face[1]), pointOf(face[2])}));
        const auto after = std::ranges::upper_bound(drawn.patches, 3 * triangle, {}, &SurfacePatch::firstIndex);
        for (const std::uint32_t particle : face) {
            indicesByPatch[static_cast<std::size_t>(after - drawn.patches.begin()) - 1].push_back(
                indexOf(particle, locator.vertexAt(triangle, pointOf(particle))));
        }
    }
    for (std::size_t i = 0; i < indicesByPatch.size(); ++i) {
        if (indicesByPatch[i].empty()) continue;
        skin.surface.patches.push_back({static_cast<std::uint32_t>(skin.surface.indices.size()),
                                        static_cast<std::uint32_t>(indicesByPatch[i].size()),
                                        i < drawn.patches.size() ? drawn.patches[i].material : Material{}});
        std::ranges::copy(indicesByPatch[i], std::back_inserter(skin.surface.indices));
    }
    return skin;
}

}  // namespace sinew
