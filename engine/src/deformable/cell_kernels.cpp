// A corotational material. With F the deformation gradient at a cell's centroid and R its rotation, the strain is
// ε = sym(Rᵀ F) - I, and the energy is
//
//     W = V (μ tr ε² + λ (tr ε)² / 2 + μ a tr ε⁴ / 2) + (1 + a tr ε² + a Q / (4 μ V)) Q / 2
//
// where Q = qᵀ K q, and q are the hourglass modes in the frame R. R is always a proper rotation, so a cell that is
// turned inside out has a strain beyond -1 and comes back (Irving, Teran and Fedkiw, 2004). The terms in a stiffen a
// cell as it is crushed or stretched, and keep a crushed one from buckling. A Maxwell element beside each shear and
// hourglass spring damps slow vibrations. In a material that yields, F is the elastic part of the gradient, F B, where
// B is the inverse of the plastic stretch (Lee, 1969), and q is what is left of the plastic modes.
#define SINEW_ONE_REGISTER
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/cell_kernels.cpp"
#include "deformable/cell_kernels.hpp"

#include <hwy/foreach_target.h>

#include <numeric>

#include "tuning.hpp"
#include "wide/slice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// By columns.
using Matrix = std::array<Wide3, 3>;

SINEW_INLINE Wide3 times(const Matrix& matrix, const Wide3& v) {
    return matrix[0] * v.x + matrix[1] * v.y + matrix[2] * v.z;
}
SINEW_INLINE Wide3 transposeTimes(const Matrix& matrix, const Wide3& v) {
    return {dot(matrix[0], v), dot(matrix[1], v), dot(matrix[2], v)};
}

SINEW_INLINE Matrix transposeTimes(const Matrix& a, const Matrix& b) {
    return {transposeTimes(a, b[0]), transposeTimes(a, b[1]), transposeTimes(a, b[2])};
}

SINEW_INLINE Matrix matrixOf(const Wide4& q) {
    const Wide3 twice = q.xyz + q.xyz;
    const Wide3 squares = q.xyz * twice;
    const Wide3 products{q.xyz.y * twice.z, q.xyz.z * twice.x, q.xyz.x * twice.y};
    const Wide3 turns = twice * q.w;
    return {Wide3{1 - squares.y - squares.z, products.z + turns.z, products.y - turns.y},
            Wide3{products.z - turns.z, 1 - squares.z - squares.x, products.x + turns.x},
            Wide3{products.y + turns.y, products.x - turns.x, 1 - squares.x - squares.y}};
}

/// Turns the values at the nodes into the trilinear field's derivatives at `at`: entry i has been differentiated along
/// the axes whose bits are set in i.
SINEW_INLINE void differentiate(std::array<Wide3, 8>& values, const std::array<Wide, 3>& at) {
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
#pragma GCC unroll 8
        for (unsigned low = 0; low < 8; ++low) {
            const unsigned high = low | 1U << axis;
            if (high == low) continue;
            values[high] = values[high] - values[low];
            values[low] = values[low] + values[high] * at[axis];
        }
    }
}

/// The transpose of that: from the energy's gradient in those derivatives to its gradient in the nodes.
SINEW_INLINE void distribute(std::array<Wide3, 8>& values, const std::array<Wide, 3>& at) {
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
#pragma GCC unroll 8
        for (unsigned low = 0; low < 8; ++low) {
            const unsigned high = low | 1U << axis;
            if (high == low) continue;
            values[high] = values[high] + values[low] * at[axis];
            values[low] = values[low] - values[high];
        }
    }
}

/// One Newton step toward the rotation of `gradient` (Müller and others, 2016). Returns the step's divisor, inverted.
SINEW_INLINE Wide followRotation(Wide4& rotation, const Matrix& gradient) {
    const Matrix axes = matrixOf(rotation);
    const Wide trace = dot(axes[0], gradient[0]) + dot(axes[1], gradient[1]) + dot(axes[2], gradient[2]);
    const Wide3 torque = cross(axes[0], gradient[0]) + cross(axes[1], gradient[1]) + cross(axes[2], gradient[2]);
    const Wide compliance = 1.5F / max(trace, 1.5F);
    const Wide4 next = compose({torque * (compliance * 0.5F), 1}, rotation);
    const Wide scale = 1 / sqrt(dot(next.xyz, next.xyz) + next.w * next.w);
    rotation = {next.xyz * scale, next.w * scale};
    return compliance;
}

/// K q, for the three bilinear modes and the trilinear one.
SINEW_INLINE std::array<Wide3, 4> hourglassGradient(Slice slice, const CellBatch& batch,
                                                    const std::array<Wide3, 4>& modes) {
    const std::array<Wide, kHourglassModes> q{modes[0].x, modes[0].y, modes[0].z, modes[1].x, modes[1].y,
                                              modes[1].z, modes[2].x, modes[2].y, modes[2].z};
    std::array<Wide, kHourglassModes> g;
#pragma GCC unroll 9
    for (std::size_t row = 0; row < kHourglassModes; ++row) {
        const SlicedLanes* entries = &batch.hourglassStiffness[row * (row + 1) / 2];
        g[row] = q[row] * slice(entries[row]);
#pragma GCC unroll 9
        for (std::size_t column = 0; column < row; ++column) {
            const Wide entry = slice(entries[column]);
            g[row] = g[row] + q[column] * entry;
            g[column] = g[column] + q[row] * entry;
        }
    }
    return {Wide3{g[0], g[1], g[2]}, Wide3{g[3], g[4], g[5]}, Wide3{g[6], g[7], g[8]},
            modes[3] * slice(batch.warpingStiffness)};
}

/// How far `value` is ahead of what the material has relaxed to, which then follows it by the fraction `relaxation`.
SINEW_INLINE Wide3 relax(Slice slice, SlicedLanes3& relaxed, const Wide3& value, float relaxation) {
    const Wide3 ahead = (value - slice(relaxed)) * (1 - relaxation);
    slice.store(relaxed, value - ahead);
    return ahead;
}

SINEW_INLINE Wide3 diagonalOf(const Matrix& matrix) { return {matrix[0].x, matrix[1].y, matrix[2].z}; }
SINEW_INLINE Wide3 shearsOf(const Matrix& matrix) { return {matrix[1].z, matrix[2].x, matrix[0].y}; }
SINEW_INLINE Matrix symmetric(const Wide3& normal, const Wide3& shear) {
    return {Wide3{normal.x, shear.z, shear.y}, Wide3{shear.z, normal.y, shear.x}, Wide3{shear.y, shear.x, normal.z}};
}

SINEW_INLINE Matrix relax(Slice slice, CellHistory& history, const Matrix& strain, float relaxation) {
    return symmetric(relax(slice, history.relaxed[0], diagonalOf(strain), relaxation),
                     relax(slice, history.relaxed[1], shearsOf(strain), relaxation));
}

/// What each entry of the strain is multiplied by.
SINEW_INLINE Matrix strainScalesOf(const CellMaterial& material) {
    const glm::vec3& scale = material.strainScale;
    return {Wide3(glm::min(scale, scale.x)), Wide3(glm::min(scale, scale.y)), Wide3(glm::min(scale, scale.z))};
}

/// sym(Rᵀ F) - I, scaled.
SINEW_INLINE Matrix strainOf(const Matrix& stretch, const Matrix& scales) {
    const Wide3 shear =
        Wide3{stretch[1].z + stretch[2].y, stretch[2].x + stretch[0].z, stretch[0].y + stretch[1].x} * 0.5F;
    return {Wide3{stretch[0].x - 1, shear.z, shear.y} * scales[0],
            Wide3{shear.z, stretch[1].y - 1, shear.x} * scales[1],
            Wide3{shear.y, shear.x, stretch[2].z - 1} * scales[2]};
}

SINEW_INLINE void addToDiagonal(Matrix& matrix, const Wide& value) {
    matrix[0].x = matrix[0].x + value;
    matrix[1].y = matrix[1].y + value;
    matrix[2].z = matrix[2].z + value;
}

/// Subtracts the matrix of the cross product with `axis`.
SINEW_INLINE void subtractSkew(Matrix& matrix, const Wide3& axis) {
    matrix[0] = matrix[0] - Wide3{0, axis.z, -axis.y};
    matrix[1] = matrix[1] - Wide3{-axis.z, 0, axis.x};
    matrix[2] = matrix[2] - Wide3{axis.y, -axis.x, 0};
}

/// W = V k (J₀ - J)³ for a volume ratio J = det(I + ε) below J₀. Returns the stiffness that it adds.
SINEW_INLINE Wide addCrushStress(const Matrix& strain, const Wide& volume, Matrix& stress, Wide& energy) {
    const Matrix stretch{strain[0] + Wide3{1, 0, 0}, strain[1] + Wide3{0, 1, 0}, strain[2] + Wide3{0, 0, 1}};
    const Wide shortfall =
        ifPositive(volume, max(kCrushedVolume - dot(stretch[0], cross(stretch[1], stretch[2])), 0), 0);
    if (bitsOfPositive(shortfall) == 0) return 0;
    const Wide pressure = volume * shortfall * shortfall * (3 * kCrushStiffness);
    Wide cofactorSquared = 0;
    Wide stretchSquared = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Wide3 cofactor = cross(stretch[(i + 1) % 3], stretch[(i + 2) % 3]);
        stress[i] = ifPositive(shortfall, stress[i] - cofactor * pressure, stress[i]);
        cofactorSquared = cofactorSquared + dot(cofactor, cofactor);
        stretchSquared = stretchSquared + dot(stretch[i], stretch[i]);
    }
    energy = energy + pressure * shortfall * (1.0F / 3);
    return ifPositive(shortfall,
                      shortfall * (cofactorSquared * 2 + shortfall * sqrt(stretchSquared)) * (3 * kCrushStiffness), 0);
}

SINEW_INLINE Matrix product(const Matrix& a, const Matrix& b) {
    return {times(a, b[0]), times(a, b[1]), times(a, b[2])};
}

/// B
SINEW_INLINE Matrix inversePlasticStretchOf(Slice slice, const CellPlasticity& plastic) {
    return symmetric(slice(plastic[0]) + Wide3{1, 1, 1}, slice(plastic[1]));
}

SINEW_INLINE std::array<Wide3, 4> elasticModes(Slice slice, const std::array<Wide3, 4>& modes,
                                               const CellPlasticity& plastic) {
    return {modes[0] - slice(plastic[2]), modes[1] - slice(plastic[3]), modes[2] - slice(plastic[4]), modes[3]};
}

/// How many times stiffer B makes a cell: a bound on its largest eigenvalue (Gershgorin's), squared.
SINEW_INLINE Wide stiffeningBy(const Matrix& inverse) {
    Wide most = 1;
    for (const Wide3& row : inverse)
        most = max(most, max(row.x, 0 - row.x) + max(row.y, 0 - row.y) + max(row.z, 0 - row.z));
    return most * most;
}

/// Plasticity, by radial return. With e = ε + the Maxwell element's share, and Q likewise, a cell yields when
///
///     3 |dev e|² / (2 (1 + ν)²) + 4 Q / (3 V)
///
/// exceeds the yield strain squared. That is von Mises's criterion with Ilyushin's term for bending, so a bar yields at
/// that strain and a plate at its plastic moment. B keeps a determinant of 1, and so the volume. The flow is against
/// the stress, so it only takes energy.
SINEW_INLINE void flow(Slice slice, CellPlasticity& plastic, const CellBatch& batch, const CellHistory& history,
                       const Matrix& strain, const std::array<Wide3, 4>& modes, const CellMaterial& material) {
    const auto loaded = [&](std::size_t i, const Wide3& value) {
        return value + (value - slice(history.relaxed[i])) * kMaxwellStiffness;
    };
    Wide3 normal = loaded(0, diagonalOf(strain));
    const Wide mean = (normal.x + normal.y + normal.z) * (1.0F / 3);
    normal = normal - Wide3{mean, mean, mean};
    const Wide3 shear = loaded(1, shearsOf(strain));
    const std::array<Wide3, 4> bending{loaded(2, modes[0]), loaded(3, modes[1]), loaded(4, modes[2]), Wide3{0, 0, 0}};
    const std::array<Wide3, 4> moments = hourglassGradient(slice, batch, bending);
    const Wide twiceEnergy = dot(bending[0], moments[0]) + dot(bending[1], moments[1]) + dot(bending[2], moments[2]);
    const Wide deviatorSquared = dot(normal, normal) + dot(shear, shear) * 2;
    const Wide squared = deviatorSquared * (6 * kShearModulus * kShearModulus) +
                         twiceEnergy * reciprocal(slice(batch.volume)) * (4.0F / 3);
    Wide dentSquared = dot(slice(plastic[1]), slice(plastic[1]));
    for (const SlicedLanes3& entry : plastic) dentSquared = dentSquared + dot(slice(entry), slice(entry));
    const Wide limit = material.yieldStrain + dentSquared * sqrt(dentSquared) * material.hardening;
    // The step is linear, so a large one could turn B inside out.
    const Wide fraction = min(1 - clampFactor(limit, max(squared, 0)), clampFactor(0.3F, deviatorSquared));
    const Wide excess = ifPositive(slice(batch.volume), fraction, 0) * (1 / (1 + kMaxwellStiffness));
    if (bitsOfPositive(excess) == 0) return;

    const Matrix before = inversePlasticStretchOf(slice, plastic);
    const Matrix change = product(before, symmetric(normal * excess, shear * excess));
    const Wide3 otherShears{change[2].y, change[0].z, change[1].x};
    const Matrix stretch =
        symmetric(diagonalOf(before) - diagonalOf(change), shearsOf(before) - (shearsOf(change) + otherShears) * 0.5F);
    // One Newton step toward the inverse cube root, from a determinant near 1.
    const Wide scale = clamp((4 - dot(stretch[0], cross(stretch[1], stretch[2]))) * (1.0F / 3), 0.5F, 1.5F);
    const auto update = [&](SlicedLanes3& entry, const Wide3& value) {
        slice.store(entry, ifPositive(excess, value, slice(entry)));
    };
    update(plastic[0], diagonalOf(stretch) * scale - Wide3{1, 1, 1});
    update(plastic[1], shearsOf(stretch) * scale);
    for (std::size_t i = 0; i < 3; ++i) update(plastic[2 + i], slice(plastic[2 + i]) + bending[i] * excess);
}

/// Returns their inverse masses.
SINEW_INLINE std::array<Wide, 8> gatherCorners(Slice slice, const Nodes& nodes, const CellBatch& batch,
                                               std::array<Wide3, 8>& positions) {
    std::array<Wide, 8> inverseMasses;
    for (std::size_t i = 0; i < 8; ++i) {
        const Wide4 node = slice.gather(nodes.evaluated.data(), batch.nodes[i]);
        positions[i] = node.xyz;
        inverseMasses[i] = node.w;
    }
    return inverseMasses;
}

/// V σ = ∂W/∂ε, for the terms of W in the shear modulus. `square` is ε².
SINEW_INLINE Matrix shearStressOf(const Matrix& strain, const Matrix& square, const Matrix& strainAhead,
                                  const Wide& volume, const Wide& twiceHourglassEnergy) {
    const Wide linear = volume * (2 * kShearModulus) + twiceHourglassEnergy * kStrainHardening;
    const Wide cubic = volume * (2 * kShearModulus * kStrainHardening);
    Matrix stress;
    for (std::size_t i = 0; i < 3; ++i)
        stress[i] = strain[i] * linear + times(square, strain[i]) * cubic +
                    strainAhead[i] * (volume * (2 * kShearModulus * kMaxwellStiffness));
    return stress;
}

constexpr float kWaveModulus = 2 * kShearModulus * (1 + kMaxwellStiffness) + kLameModulus;

/// Which derivative each hourglass mode is.
constexpr std::array<unsigned, 4> kModeAxes{3, 6, 5, 7};

/// 1/m, for each of them.
SINEW_INLINE std::array<float, 4> inverseModeSizes(const CellMaterial& material) {
    const glm::vec3& inverse = material.inverseSize;
    const glm::vec3 perSize = inverse / material.unit;
    return {perSize.x * inverse.y, perSize.y * inverse.z, perSize.z * inverse.x, perSize.x * inverse.y * inverse.z};
}

/// For each lane, over its cells so far.
struct CellSums {
    SlicedLanes energy{};
    SlicedLanes stiffness{};  ///< The greatest.
};

/// What is the same for all the cells in one substep.
struct CellSubstep {
    const CellMaterial& material;
    float modulusTime;
    float relaxation;
    glm::quat turn;
};

/// Finds the `changes` of the velocities at each corner.
SINEW_INLINE void evaluateCells(Slice slice, const CellBatch& batch, CellHistory& history, CellPlasticity* plastic,
                                const CellSubstep& substep, const Nodes& nodes, std::array<Sliced<Float4>, 8>& changes,
                                CellSums& sums) {
    const auto& [material, modulusTime, relaxation, turn] = substep;
    const glm::vec3 perSize = material.inverseSize / material.unit;
    const std::array<float, 4> perModeSize = inverseModeSizes(material);
    const Matrix scales = strainScalesOf(material);
    const Wide4 bodyTurn{Wide3(glm::vec3{turn.x, turn.y, turn.z}), turn.w};
    const std::array<Wide, 3> centroid{slice(batch.centroid.x), slice(batch.centroid.y), slice(batch.centroid.z)};
    std::array<Wide3, 8> field;
    const std::array<Wide, 8> inverseMasses = gatherCorners(slice, nodes, batch, field);
    differentiate(field, centroid);
    const Matrix totalGradient{field[1] * perSize.x, field[2] * perSize.y, field[4] * perSize.z};
    const Matrix gradient =
        plastic == nullptr ? totalGradient : product(totalGradient, inversePlasticStretchOf(slice, *plastic));
    Wide4 rotation = compose(bodyTurn, slice(history.rotation));
    const Wide turnCompliance = followRotation(rotation, gradient);
    slice.store(history.rotation, rotation);

    // In the cell's frame from here on.
    const Matrix axes = matrixOf(rotation);
    Matrix stretch = transposeTimes(axes, gradient);
    Matrix strain = strainOf(stretch, scales);
    std::array<Wide3, 4> modes;
    for (std::size_t i = 0; i < 4; ++i) modes[i] = transposeTimes(axes, field[kModeAxes[i]]) * perModeSize[i];
    const std::array<Wide3, 4> totalModes = modes;
    if (plastic != nullptr) {
        if (material.yieldStrain > 0)
            flow(slice, *plastic, batch, history, strain, elasticModes(slice, modes, *plastic), material);
        stretch = transposeTimes(axes, product(totalGradient, inversePlasticStretchOf(slice, *plastic)));
        strain = strainOf(stretch, scales);
        modes = elasticModes(slice, totalModes, *plastic);
    }
    const Matrix square = product(strain, strain);
    const Wide dilation = strain[0].x + strain[1].y + strain[2].z;
    const Wide strainSquared = square[0].x + square[1].y + square[2].z;

    std::array<Wide3, 4> moments = hourglassGradient(slice, batch, modes);
    Wide twiceHourglassEnergy = 0;
    std::array<Wide3, 4> ahead{};
    for (std::size_t i = 0; i < 4; ++i) twiceHourglassEnergy = twiceHourglassEnergy + dot(modes[i], moments[i]);
    const Wide volume = slice(batch.volume);
    const Wide hourglassSquared = twiceHourglassEnergy * reciprocal(volume * (2 * kShearModulus));
    const Wide hardening = 1 + (strainSquared + hourglassSquared) * kStrainHardening;
    for (std::size_t i = 0; i < 3; ++i)
        ahead[i] = relax(slice, history.relaxed[2 + i], modes[i], relaxation) * kMaxwellStiffness;
    const std::array<Wide3, 4> passing = hourglassGradient(slice, batch, ahead);
    Wide3 torque{};
    for (std::size_t i = 0; i < 4; ++i) {
        moments[i] = moments[i] * hardening + passing[i];
        torque = torque + cross(totalModes[i], moments[i]);
    }

    Matrix stress =
        shearStressOf(strain, square, relax(slice, history, strain, relaxation), volume, twiceHourglassEnergy);
    Wide energy = slice(sums.energy);
    const Wide crushing = addCrushStress(strain, volume, stress, energy);
    const Wide pressure = volume * dilation * kLameModulus;
    addToDiagonal(stress, pressure);
    for (std::size_t i = 0; i < 3; ++i) {
        stress[i] = stress[i] * scales[i];
        torque = torque + cross(stretch[i], stress[i]);
    }
    // R turns with F. That adds a skew stress, which is just what leaves the forces with no net torque.
    subtractSkew(stress, torque * turnCompliance);
    // √tr ε⁴ bounds the greatest principal strain squared. Bending stiffens mostly its own modes, which are slower.
    const Wide fourth = dot(square[0], square[0]) + dot(square[1], square[1]) + dot(square[2], square[2]);
    Wide stiffness =
        kWaveModulus + (sqrt(fourth) + hourglassSquared * 0.5F) * (6 * kStrainHardening * kShearModulus) + crushing;
    if (plastic != nullptr) {
        const Matrix inverse = inversePlasticStretchOf(slice, *plastic);
        stress = product(stress, inverse);
        stiffness = stiffness * stiffeningBy(inverse);
    }
    slice.store(sums.stiffness, max(ifPositive(volume, stiffness, 0), slice(sums.stiffness)));

    field[0] = {0, 0, 0};
    for (unsigned i = 0; i < 3; ++i)
        field[1U << i] = times(axes, stress[i]) * (-modulusTime * perSize[static_cast<int>(i)]);
    for (std::size_t i = 0; i < 4; ++i) field[kModeAxes[i]] = times(axes, moments[i]) * (-modulusTime * perModeSize[i]);
    distribute(field, centroid);
    for (std::size_t i = 0; i < 8; ++i) slice.store(changes[i], field[i] * inverseMasses[i]);
    energy = energy + volume * strainSquared * kShearModulus + pressure * dilation * 0.5F +
             volume * (2 * kShearModulus * kStrainHardening) * fourth * 0.25F +
             twiceHourglassEnergy * (hardening - hourglassSquared * (kStrainHardening / 2)) * 0.5F;
    slice.store(sums.energy, energy);
}

}  // namespace

CellResponse applyCellForcesWide(std::span<const CellBatch> batches, std::span<CellHistory> histories,
                                 std::span<CellPlasticity> plastic, const CellMaterial& material, float modulusTime,
                                 float relaxation, const glm::quat& turn, Nodes& nodes) {
    // A copy, which no store can change.
    const CellMaterial own = material;
    const CellSubstep substep{own, modulusTime, relaxation, turn};
    CellSums sums;
    std::array<Sliced<Float4>, 8> changes;
    for (std::size_t index = 0; index < batches.size(); ++index) {
        const CellBatch& batch = batches[index];
        for (std::size_t first = 0; first < batch.count; first += kLanes)
            evaluateCells({first}, batch, histories[index], plastic.empty() ? nullptr : &plastic[index], substep, nodes,
                          changes, sums);
        for (std::size_t i = 0; i < 8; ++i)
            scatterAdd(nodes.velocities.data(), batch.nodes[i], changes[i], batch.count);
    }
    return {.energy = std::accumulate(sums.energy.lane.begin(), sums.energy.lane.end(), 0.0F),
            .stiffening = std::max(std::ranges::max(sums.stiffness.lane) / kWaveModulus, 1.0F)};
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(applyCellForcesWide);

CellResponse applyCellForces(std::span<const CellBatch> batches, std::span<CellHistory> histories,
                             std::span<CellPlasticity> plastic, const CellMaterial& material, float modulusTime,
                             float relaxation, const glm::quat& turn, Nodes& nodes) {
    return HWY_DYNAMIC_DISPATCH(applyCellForcesWide)(batches, histories, plastic, material, modulusTime, relaxation,
                                                     turn, nodes);
}

}  // namespace sinew
#endif
