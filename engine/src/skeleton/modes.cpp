#include "skeleton/modes.hpp"

#include <numeric>

namespace sinew {
namespace {

using Row = std::vector<double>;
using Matrix = std::vector<Row>;

void rotate(Row& p, Row& q, double cosine, double sine) {
    for (std::size_t i = 0; i < p.size(); ++i) {
        const double before = p[i];
        p[i] = cosine * before - sine * q[i];
        q[i] = sine * before + cosine * q[i];
    }
}

/// Jacobi's method. Leaves the eigenvalues of the symmetric `matrix` on its diagonal, and returns the eigenvectors.
Matrix diagonalise(Matrix& matrix) {
    const std::size_t size = matrix.size();
    Matrix vectors(size, Row(size));
    for (std::size_t i = 0; i < size; ++i) vectors[i][i] = 1;
    for (int sweep = 0, turns = 1; sweep < 30 && turns > 0; ++sweep) {
        turns = 0;
        for (std::size_t q = 1; q < size; ++q) {
            for (std::size_t p = 0; p < q; ++p) {
                const double across = matrix[p][q];
                if (across * across <= 1e-10 * std::abs(matrix[p][p] * matrix[q][q])) continue;
                const double ratio = (matrix[q][q] - matrix[p][p]) / (2 * across);
                const double tangent = std::copysign(1 / (std::abs(ratio) + std::hypot(ratio, 1)), ratio);
                const double cosine = 1 / std::hypot(tangent, 1);
                const std::pair diagonal{matrix[p][p] - tangent * across, matrix[q][q] + tangent * across};
                rotate(vectors[p], vectors[q], cosine, tangent * cosine);
                rotate(matrix[p], matrix[q], cosine, tangent * cosine);
                std::tie(matrix[p][p], matrix[q][q]) = diagonal;
                matrix[p][q] = matrix[q][p] = 0;
                for (std::size_t i = 0; i < size; ++i) {
                    matrix[i][p] = matrix[p][i];
                    matrix[i][q] = matrix[q][i];
                }
                ++turns;
            }
        }
    }
    return vectors;
}

/// Scaled by the `roots` of the masses, which keeps it symmetric. Moving as a whole is made the stiffest mode of all,
/// so that it can be told from the free motion of parts that no link joins.
Matrix laplacianOf(std::span<const SkeletonLink> links, const Row& roots) {
    Matrix matrix(roots.size(), Row(roots.size()));
    double trace = 0;
    for (const SkeletonLink& link : links) {
        for (const auto& [end, other] : {std::pair{link.a, link.b}, std::pair{link.b, link.a}}) {
            const double own = link.stiffness / (roots[end] * roots[end]);
            matrix[end][end] += own;
            matrix[end][other] -= link.stiffness / (roots[end] * roots[other]);
            trace += own;
        }
    }
    for (std::size_t i = 0; i < roots.size(); ++i) {
        for (std::size_t j = 0; j < roots.size(); ++j) matrix[i][j] += 2 * trace * roots[i] * roots[j];
    }
    return matrix;
}

}  // namespace

Modes findModes(const Skeleton& skeleton) {
    Row roots;
    for (const double share : skeleton.shares) roots.push_back(std::sqrt(share));
    Matrix matrix = laplacianOf(skeleton.links, roots);
    const Matrix vectors = diagonalise(matrix);
    std::vector<std::size_t> order(roots.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t mode) { return matrix[mode][mode]; });
    order.pop_back();

    const std::size_t batches = batchesFor(roots.size());
    const std::size_t padded = batches * kLanes;
    Modes modes{.atParticles = std::vector<Lanes>(batches * padded),
                .ofModes = std::vector<Lanes>(batches * padded),
                .stiffness = std::vector<Lanes>(batches),
                .rest = std::vector<Lanes3>(batches)};
    for (std::size_t k = 0; k < order.size(); ++k) {
        Vec3 rest{0};
        for (std::size_t i = 0; i < roots.size(); ++i) {
            const auto value = static_cast<float>(vectors[order[k]][i] / roots[i]);
            modes.atParticles[k / kLanes * padded + i].lane[k % kLanes] = value;
            modes.ofModes[i / kLanes * padded + k].lane[i % kLanes] = value;
            rest += Vec3(skeleton.particles[i]) * (vectors[order[k]][i] * roots[i]);
        }
        modes.stiffness[k / kLanes].lane[k % kLanes] = static_cast<float>(std::max(matrix[order[k]][order[k]], 0.0));
        modes.rest[k / kLanes].set(k % kLanes, rest);
    }
    return modes;
}

}  // namespace sinew
