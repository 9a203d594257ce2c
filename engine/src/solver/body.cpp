#include "solver/body.hpp"

namespace sinew {
namespace {

Mat3 diagonalMatrix(const Vec3& values) { return {{values.x, 0, 0}, {0, values.y, 0}, {0, 0, values.z}}; }

}  // namespace

// At most two axes are free, and the root of a 2 x 2 matrix M is (M + √det M) / √(trace M + 2 √det M).
Mat3 Body::lockedGyration() const {
    const Mat3 free = diagonalMatrix(freeAngular(Vec3{1}));
    const Mat3 axes = free * glm::mat3_cast(orientation) * diagonalMatrix(1.0 / Vec3(inverseGyration));
    const Mat3 inertia = axes * glm::transpose(axes);
    double trace = 0;
    double determinant = 0;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        trace += inertia[i][i];
        determinant += inertia[i][i] * inertia[j][j] - inertia[i][j] * inertia[i][j];
    }
    if (trace == 0) return Mat3{0};
    const double root = std::sqrt(std::max(determinant, 0.0));
    return (inertia + free * root) / std::sqrt(trace + 2 * root);
}

Mat3 Body::lockedInverseGyration() const {
    const Mat3 free = diagonalMatrix(freeAngular(Vec3{1}));
    return free * glm::inverse(lockedGyration() + (Mat3{1} - free));
}

}  // namespace sinew
