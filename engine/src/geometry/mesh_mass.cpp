#include "geometry/mesh_mass.hpp"

#include "geometry/columns.hpp"
#include "geometry/moments.hpp"

namespace sinew {
namespace {

/// Rays along each side of the region where pieces may overlap. Fewer serve a mesh with many layers.
constexpr double kMostRays = 400;
constexpr double kMostHits = 8e6;
/// Beyond this many shells, comparing their bounds in pairs costs more than it saves.
constexpr std::size_t kFewShells = 256;

/// Around all the places where two shells' bounds meet.
Aabb sharedRegion(const RepairedMesh& mesh) {
    if (mesh.shells.size() > kFewShells) return mesh.bounds;
    Aabb region = kEmptyBox;
    for (std::size_t i = 0; i < mesh.shells.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            const Aabb& a = mesh.shells[i].bounds;
            const Aabb& b = mesh.shells[k].bounds;
            const Aabb shared{.low = glm::max(a.low, b.low), .high = glm::min(a.high, b.high)};
            if (smallest(sizeOf(shared)) > 0) region = merged(region, shared);
        }
    }
    return region;
}

/// The surface integrals are exact but count an overlap twice, so only the overlap is sampled.
void subtractOverlaps(const RepairedMesh& mesh, Moments& moments) {
    const Aabb region = sharedRegion(mesh);
    const glm::dvec2 size = sizeOf(region);
    if (size.x <= 0 || size.y <= 0) return;
    double layers = 0;
    for (const Shell& shell : mesh.shells) {
        layers += std::min<double>(shell.area / (size.x * size.y), shell.count);
    }
    const double rays = std::floor(std::clamp(std::sqrt(kMostHits / layers), 16.0, kMostRays));
    const glm::dvec2 spacing = size / rays;
    const ColumnGrid grid{.origin = glm::dvec2(region.low) + spacing / 2.0,
                          .spacing = spacing,
                          .count = glm::ivec2(static_cast<int>(rays))};
    forEachSpan(mesh.mesh, mesh.shells, grid, [&](const ColumnSpan& span) {
        const int surplus = span.winding - std::clamp(span.winding, 0, 1);
        if (surplus == 0) return;
        const Vec3 side{spacing, span.high - span.low};
        const Vec3 spread = side * side / 12.0;
        moments.add(-surplus * side.x * side.y * side.z,
                    {grid.origin + spacing * glm::dvec2(span.ray), (span.low + span.high) / 2},
                    {spread.x, 0, 0, 0, spread.y, 0, 0, 0, spread.z});
    });
}

/// A real body has its centre within its bounds, and its mass spread along every direction.
bool isPhysical(const MassProperties& mass, const Aabb& bounds) {
    const Mat3& inertia = mass.inertia;
    const Mat3 spread = (Mat3{(inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2} - inertia) / mass.volume;
    return mass.volume > 0 &&
           overlap(grown(bounds, 1e-6 * longestSide(bounds)), {.low = mass.center, .high = mass.center}) &&
           spread[0][0] > 0 && spread[0][0] * spread[1][1] > spread[0][1] * spread[1][0] &&
           glm::determinant(spread) > 0;
}

}  // namespace

std::optional<MassProperties> massOf(const RepairedMesh& mesh) {
    Moments moments(middleOf(mesh.bounds));
    for (const Shell& shell : mesh.shells) {
        const double thickness = kSheetThicknessShare * longestSide(shell.bounds);
        forEachFace(mesh.mesh, shell, [&](const Triangle& face) {
            if (shell.kind == ShellKind::Sheet) {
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
