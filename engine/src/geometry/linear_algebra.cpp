#include "geometry/linear_algebra.hpp"

// Under a name of our own, so that the linker cannot swap its inline functions for a host's, which align otherwise.
#define Eigen SinewEigen
#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace sinew {
namespace {

Eigen::Index sizeOf(const SquareMatrix& matrix) { return static_cast<Eigen::Index>(matrix.size()); }
Eigen::MatrixXd toEigen(const SquareMatrix& matrix) {
    return Eigen::MatrixXd::Map(&matrix(0, 0), sizeOf(matrix), sizeOf(matrix));
}

}  // namespace

EigenDecomposition decomposeSymmetric(const SquareMatrix& matrix) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(toEigen(matrix));
    EigenDecomposition result{.values = {solver.eigenvalues().begin(), solver.eigenvalues().end()},
                              .vectors = SquareMatrix(matrix.size())};
    std::copy_n(solver.eigenvectors().data(), solver.eigenvectors().size(), &result.vectors(0, 0));
    return result;
}

std::vector<double> solvePositiveDefinite(const SquareMatrix& matrix, std::span<const double> right) {
    Eigen::VectorXd solution = Eigen::VectorXd::Map(right.data(), sizeOf(matrix));
    Eigen::LDLT<Eigen::MatrixXd>(toEigen(matrix)).solveInPlace(solution);
    return {solution.begin(), solution.end()};
}

Quat principalAxes(const Mat3& inertia) {
    // Where two moments are equal, rounding noise off the diagonal would choose their axes at random.
    const double noise = 1e-12 * (inertia[0][0] + inertia[1][1] + inertia[2][2]);
    SquareMatrix matrix(3);
    bool diagonal = true;
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            if (i != j && std::abs(inertia[i][j]) <= noise) continue;
            matrix(i, j) = inertia[i][j];
            diagonal = diagonal && i == j;
        }
    }
    if (diagonal) return kNoRotation;
    const SquareMatrix axes = decomposeSymmetric(matrix).vectors;
    const Vec3 x{axes(0, 0), axes(1, 0), axes(2, 0)};
    const Vec3 y{axes(0, 1), axes(1, 1), axes(2, 1)};
    return glm::normalize(glm::quat_cast(Mat3{x, y, glm::cross(x, y)}));
}

}  // namespace sinew
