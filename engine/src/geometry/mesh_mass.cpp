#include "geometry/mesh_mass.hpp"

#include "geometry/moments.hpp"
#include "geometry/ray_grid.hpp"

namespace sinew {
namespace {

/// The overlap is sampled by at most this many rays a side, and by fewer if they would make more than `kMaxRayHits`.
constexpr double kMaxRaysPerSide = 400;
constexpr double kMaxRayHits = 8e6;
/// With more components than this, testing their AABBs in pairs costs more than it saves.
constexpr std::size_t kMaxPairedComponents = 256;

/// An AABB around every intersection of two components' AABBs.
Aabb overlapRegion(const RepairedMesh& mesh) {
    if (mesh.components.size() > kMaxPairedComponents) return mesh.bounds;
    Aabb region = kEmptyBox;
    for (std::size_t i = 0; i < mesh.components.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const Aabb& a = mesh.components[i].bounds;
            const Aabb& b = mesh.components[k].bounds;
            const Aabb shared{.low = glm::max(a.low, b.low), .high = glm::min(a.high, b.high)};
            if (smallest(sizeOf(shared)) > 0) region = merged(region, shared);
        }
    }
    return region;
}

/// The surface integrals are exact but count an overlap twice, so only the overlap is sampled.
void subtractOverlaps(const RepairedMesh& mesh, Moments& moments) {
    const Aabb region = overlapRegion(mesh);
    const glm::dvec2 size = sizeOf(region);
    if (size.x <= 0 || size.y <= 0) return;
    double layers = 0;
    for (const Component& component : mesh.components) {
        layers += std::min<double>(component.area / (size.x * size.y), component.count);
    }
    const double rays = std::floor(std::clamp(std::sqrt(kMaxRayHits / layers), 16.0, kMaxRaysPerSide));
    const glm::dvec2 spacing = size / rays;
    const RayGrid grid{.origin = glm::dvec2(region.low) + spacing / 2.0,
                       .spacing = spacing,
                       .count = glm::ivec2(static_cast<int>(rays))};
    forEachInterval(mesh.mesh, mesh.components, grid, [&](const RayInterval& interval) {
        const int surplus = interval.windingNumber - std::clamp(interval.windingNumber, 0, 1);
        if (surplus == 0) return;
        const Vec3 side{spacing, interval.high - interval.low};
        const Vec3 covariance = side * side / 12.0;
        moments.add(-surplus * side.x * side.y * side.z,
                    {grid.origin + spacing * glm::dvec2(interval.ray), (interval.low + interval.high) / 2},
                    {covariance.x, 0, 0, 0, covariance.y, 0, 0, 0, covariance.z});
    });
}

}  // namespace

bool isPhysical(const MassProperties& mass, const Aabb& bounds) {
    return mass.volume > 0 &&
           overlap(grown(bounds, 1e-6 * longestSide(bounds)), {.low = mass.center, .high = mass.center}) &&
           isPositiveDefinite(covarianceOf(mass));
}

std::optional<MassProperties> massOf(const RepairedMesh& mesh) {
    Moments moments(middleOf(mesh.bounds));
    for (const Component& component : mesh.components) {
        const double thickness = kSheetThicknessFraction * longestSide(component.bounds);
        forEachFace(mesh.mesh, component, [&](const Triangle& face) {
            if (component.kind == ComponentKind::Sheet) {
                moments.addSheet(face, thickness);
            } else {
                moments.addFace(face);
            }
        });
    }
    subtractOverlaps(mesh, moments);
    const MassProperties mass = moments.total();
    return isPhysical(mass, mesh.bounds) ? std::optional(mass) : std::nullopt;
}

}  // namespace sinew
