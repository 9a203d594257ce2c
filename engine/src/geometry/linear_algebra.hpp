// Dense symmetric problems, by Eigen. It is slow to compile, so only linear_algebra.cpp includes it.
#pragma once

#include <sinew/math.hpp>
#include <span>
#include <vector>

namespace sinew {

class SquareMatrix {
public:
    /// Of zeros.
    explicit SquareMatrix(std::size_t size) : size_(size), entries_(size * size) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    double& operator()(std::size_t row, std::size_t column) { return entries_[column * size_ + row]; }
    const double& operator()(std::size_t row, std::size_t column) const { return entries_[column * size_ + row]; }

private:
    std::size_t size_;
    std::vector<double> entries_;  ///< Column by column.
};

struct EigenDecomposition {
    std::vector<double> values;  ///< Rising.
    SquareMatrix vectors;        ///< Orthonormal columns, in that order.
};

EigenDecomposition decomposeSymmetric(const SquareMatrix& matrix);

/// The x with `matrix` x = `right`.
std::vector<double> solvePositiveDefinite(const SquareMatrix& matrix, std::span<const double> right);

/// The rotation that makes a symmetric matrix diagonal. It is none if the matrix already is.
Quat principalAxes(const Mat3& inertia);

}  // namespace sinew
