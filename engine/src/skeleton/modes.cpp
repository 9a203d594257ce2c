#include "skeleton/modes.hpp"

#include "geometry/linear_algebra.hpp"

namespace sinew {
namespace {

/// Scaled by the `roots` of the masses, which keeps it symmetric. Moving as a whole is made the stiffest mode of all,
/// so that it can be told from the free motion of parts that no link joins.
SquareMatrix laplacianOf(std::span<const SkeletonLink> links, std::span<const double> roots) {
    SquareMatrix matrix(roots.size());
    double trace = 0;
    for (const SkeletonLink& link : links) {
        for (const auto& [end, other] : {std::pair{link.a, link.b}, std::pair{link.b, link.a}}) {
            const double own = link.stiffness / (roots[end] * roots[end]);
            matrix(end, end) += own;
            matrix(end, other) -= link.stiffness / (roots[end] * roots[other]);
            trace += own;
        }
    }
    for (std::size_t i = 0; i < roots.size(); ++i) {
        for (std::size_t j = 0; j < roots.size(); ++j) matrix(i, j) += 2 * trace * roots[i] * roots[j];
    }
    return matrix;
}

}  // namespace

Modes findModes(const Skeleton& skeleton) {
    std::vector<double> roots;
    roots.reserve(skeleton.shares.size());
    for (const double share : skeleton.shares) roots.push_back(std::sqrt(share));
    const auto [values, vectors] = decomposeSymmetric(laplacianOf(skeleton.links, roots));

    const std::size_t batches = batchesFor(roots.size());
    const std::size_t padded = batches * kLanes;
    Modes modes{.atParticles = std::vector<Lanes>(batches * padded),
                .ofModes = std::vector<Lanes>(batches * padded),
                .stiffness = std::vector<Lanes>(batches),
                .rest = std::vector<Lanes3>(batches)};
    for (std::size_t k = 0; k + 1 < roots.size(); ++k) {
        Vec3 rest{0};
        for (std::size_t i = 0; i < roots.size(); ++i) {
            const auto value = static_cast<float>(vectors(i, k) / roots[i]);
            modes.atParticles[k / kLanes * padded + i].lane[k % kLanes] = value;
            modes.ofModes[i / kLanes * padded + k].lane[i % kLanes] = value;
            rest += Vec3(skeleton.particles[i]) * (vectors(i, k) * roots[i]);
        }
        modes.stiffness[k / kLanes].lane[k % kLanes] = static_cast<float>(std::max(values[k], 0.0));
        modes.rest[k / kLanes].set(k % kLanes, rest);
    }
    return modes;
}

}  // namespace sinew
