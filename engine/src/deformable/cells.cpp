#include "deformable/cells.hpp"

#include <sinew/internal/portable_math.hpp>

#include "tuning.hpp"

namespace sinew {
namespace {

constexpr std::size_t kCellBatchesPerBlock = 12;
constexpr int kPowerIterations = 50;

/// The second derivatives of the displacement, three components of each: the hourglass modes, and then ∂²u/∂x²...
constexpr std::size_t kQuadraticModes = 18;
constexpr std::array<std::array<int, 2>, 6> kDerivativeAxes{{{0, 1}, {1, 2}, {2, 0}, {0, 0}, {1, 1}, {2, 2}}};
using QuadraticStiffness = std::array<std::array<double, kQuadraticModes>, kQuadraticModes>;

/// ∂ε/∂x, ∂ε/∂y and ∂ε/∂z for a unit of one mode.
std::array<Mat3, 3> strainGradientOf(std::size_t mode, const Vec3& scale) {
    std::array gradient{Mat3{0}, Mat3{0}, Mat3{0}};
    const auto component = static_cast<int>(mode % 3);
    const auto add = [&](int first, int second) {
        const double half = std::min(scale[component], scale[first]) / 2;
        gradient[second][component][first] += half;
        gradient[second][first][component] += half;
    };
    const auto [first, second] = kDerivativeAxes[mode / 3];
    add(first, second);
    if (first != second) add(second, first);
    return gradient;
}

/// The strain of a quadratic displacement is linear, so its energy needs only the material's covariance. This is that
/// energy's matrix for each unit of the covariance's nine entries.
std::array<QuadraticStiffness, 9> stiffnessByCovariance(const Vec3& scale) {
    std::array<std::array<Mat3, 3>, kQuadraticModes> gradients;
    for (std::size_t mode = 0; mode < kQuadraticModes; ++mode) gradients[mode] = strainGradientOf(mode, scale);
    std::array<QuadraticStiffness, 9> stiffness{};
    for (std::size_t entry = 0; entry < 9; ++entry) {
        for (std::size_t i = 0; i < kQuadraticModes; ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                const Mat3& a = gradients[i][entry / 3];
                const Mat3& b = gradients[j][entry % 3];
                stiffness[entry][i][j] = 2 * kShearModulus * traceOf(a * b) + kLameModulus * traceOf(a) * traceOf(b);
            }
        }
    }
    return stiffness;
}

/// A trilinear cell cannot bend without shearing, and so a thin one would lock. Each cell therefore also has the modes
/// x², y² and z², which no neighbour shares, and takes as much of them as minimises its energy (Wilson and others,
/// "Incompatible Displacement Models", 1973). Pure bending is then exact, for material of any shape.
void setCell(CellBatch& batch, std::size_t lane, const Cell& cell, const std::array<QuadraticStiffness, 9>& unit,
             const Vec3& scale) {
    QuadraticStiffness k{};
    for (int entry = 0; entry < 9; ++entry) {
        const double moment = cell.volume * cell.covariance[entry / 3][entry % 3];
        for (std::size_t i = 0; i < kQuadraticModes; ++i) {
            for (std::size_t j = 0; j <= i; ++j) k[i][j] += moment * unit[entry][i][j];
        }
    }
    for (std::size_t pivot = kQuadraticModes; pivot-- > kHourglassModes;) {
        for (std::size_t i = 0; i < pivot; ++i) {
            const double factor = k[pivot][i] / k[pivot][pivot];
            for (std::size_t j = 0; j <= i; ++j) k[i][j] -= factor * k[pivot][j];
        }
    }
    for (std::size_t i = 0; i < kHourglassModes; ++i) {
        for (std::size_t j = 0; j <= i; ++j)
            batch.hourglassStiffness[i * (i + 1) / 2 + j].lane[lane] = static_cast<float>(k[i][j]);
    }
    const Vec3 v{cell.covariance[0][0], cell.covariance[1][1], cell.covariance[2][2]};
    batch.warpingStiffness.set(lane, Vec3{v.y * v.z, v.z * v.x, v.x * v.y} * scale * scale * cell.volume);
    batch.centroid.set(lane, cell.centroid);
    batch.volume.lane[lane] = static_cast<float>(cell.volume);
}

/// A wave crosses a thin cell far sooner than it runs along it, and would set the substep. Such a cell is made softer
/// across its thickness. That changes neither its stretching nor its bending, and leaves it the shear stiffness of an
/// Euler-Bernoulli beam element.
Vec3 strainScaleFor(const Vec3& cellSize, double soundSpeed) {
    return glm::min(cellSize * std::max(kMaxCellAspect / largest(cellSize), kThinCellRate / soundSpeed), 1.0);
}

CellHistory atRest(const Quat& frame) {
    CellHistory history{};
    for (std::size_t lane = 0; lane < kSlicedLanes; ++lane) history.rotation.set(lane, glm::quat(frame));
    return history;
}

/// The strain that undoes this one.
Mat3 invertedStrain(const Mat3& strain) { return glm::inverse(Mat3{1} + strain) - Mat3{1}; }

/// 1/m: rad/s for a unit speed of sound, by power iteration on small displacements.
double highestFrequency(const CellElements& elements, const Lattice& lattice) {
    const std::size_t count = lattice.nodes.size();
    Nodes probe{.velocities = std::vector<Float4>(count), .evaluated = std::vector<Float4>(count)};
    for (std::size_t i = 0; i < count; ++i) {
        const auto phase = static_cast<double>(std::uint64_t{i} * i % 1009);
        probe.velocities[i].xyz =
            Vec3{portable::sin(phase + 1), portable::sin(2.3 * phase + 1), portable::sin(3.7 * phase + 1)};
    }
    std::vector<CellHistory> histories(elements.batches.size(), atRest(glm::quat_cast(lattice.axes)));
    const double amplitude = 0.01 * smallest(lattice.cellSize);
    double eigenvalue = 0;
    for (int iteration = 0; iteration < kPowerIterations; ++iteration) {
        double most = 0;
        for (const Float4& node : probe.velocities) most = std::max(most, glm::length(Vec3(node.xyz)));
        const double step = amplitude / most;
        double before = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 displacement = Vec3(probe.velocities[i].xyz) * step;
            before += lattice.massFractions[i] * lengthSquared(displacement);
            probe.evaluated[i] = {lattice.nodes[i] + displacement,
                                  static_cast<float>(1 / (lattice.massFractions[i] * elements.volume))};
            probe.velocities[i] = {};
        }
        applyCellForces(elements.batches, histories, {}, elements.material, 1, 0, kNoRotation, probe);
        double after = 0;
        for (std::size_t i = 0; i < count; ++i)
            after += lattice.massFractions[i] * lengthSquared(probe.velocities[i].xyz);
        eigenvalue = std::sqrt(after / before);
    }
    return std::sqrt(eigenvalue);
}

std::shared_ptr<const CellElements> makeElements(const Lattice& lattice, const Vec3& scale) {
    const double unit = largest(lattice.cellSize);
    const auto unitStiffness = std::make_unique<const std::array<QuadraticStiffness, 9>>(stiffnessByCovariance(scale));
    auto elements = std::make_shared<CellElements>();
    elements->material = {
        .unit = static_cast<float>(unit), .inverseSize = unit / lattice.cellSize, .strainScale = scale};
    std::vector<CellBatch>& batches = elements->batches;
    batches.resize(slicedBatchesFor(lattice.cells.size()));
    for (std::size_t i = 0; i < batches.size() * kSlicedLanes; ++i) {
        CellBatch& batch = batches[i / kSlicedLanes];
        Cell cell = lattice.cells[std::min(i, lattice.cells.size() - 1)];
        for (std::size_t corner = 0; corner < 8; ++corner) batch.nodes[corner][i % kSlicedLanes] = cell.nodes[corner];
        if (i >= lattice.cells.size()) continue;
        cell.volume /= unit * unit * unit;
        cell.covariance /= unit * unit;
        elements->volume += cell.volume;
        setCell(batch, batch.count++, cell, *unitStiffness, scale);
    }
    elements->schedule = BlockSchedule(BlockSchedule::evenBlocks(batches.size(), kCellBatchesPerBlock),
                                       lattice.nodes.size(), [&](std::uint32_t batch, const auto& visit) {
                                           for (const auto& corner : batches[batch].nodes)
                                               std::ranges::for_each(corner, visit);
                                       });
    elements->highestFrequency = highestFrequency(*elements, lattice);
    return elements;
}

}  // namespace

std::shared_ptr<const CellElements> CellElementCache::elementsFor(const Lattice& lattice, double soundSpeed) const {
    const Vec3 scale = strainScaleFor(lattice.cellSize, soundSpeed);
    const std::scoped_lock lock(mutex_);
    if (!last_ || scale != scale_) last_ = makeElements(lattice, scale);
    scale_ = scale;
    return last_;
}

Cells::Cells(const Lattice& lattice, std::shared_ptr<const CellElements> elements, double mass,
             const SolidMaterial& material, const Quat& orientation)
    : elements_(std::move(elements)),
      material_(elements_->material),
      modulus_(static_cast<float>(material.soundSpeed * material.soundSpeed * mass / elements_->volume)),
      damping_(material.yieldStrain ? 0 : static_cast<float>(material.damping)),
      relaxationRate_(static_cast<float>(material.lowestFrequency / kMaxwellTime)),
      restRate_(static_cast<float>(elements_->highestFrequency * material.soundSpeed / kMaxPhaseStep)),
      histories_(elements_->batches.size(), atRest(orientation * glm::quat_cast(lattice.axes))),
      plastic_(material.yieldStrain ? histories_.size() : 0),
      responses_(elements_->schedule.size()) {
    material_.yieldStrain = static_cast<float>(material.yieldStrain.value_or(0));
    material_.hardening = kPlasticHardening;
}

CellDent Cells::dentOf(std::size_t cell) const {
    const auto entry = [&](std::size_t i) { return Vec3(plastic_[cell / kSlicedLanes][i].get(cell % kSlicedLanes)); };
    const double unit = material_.unit;
    return {invertedStrain(symmetricMatrix(entry(0), entry(1))), {entry(2) / unit, entry(3) / unit, entry(4) / unit}};
}

void Cells::setDent(std::size_t cell, const CellDent& dent) {
    const auto set = [&](std::size_t i, const Vec3& entry) {
        plastic_[cell / kSlicedLanes][i].set(cell % kSlicedLanes, entry);
    };
    const Mat3 inverse = invertedStrain(dent.strain);
    set(0, diagonalOf(inverse));
    set(1, shearsOf(inverse));
    for (std::size_t i = 0; i < 3; ++i) set(2 + i, dent.bending[i] * double{material_.unit});
}

void Cells::turn(const Quat& rotation) {
    for (CellHistory& batch : histories_) {
        for (std::size_t lane = 0; lane < kSlicedLanes; ++lane)
            batch.rotation.set(lane, glm::quat(rotation) * batch.rotation.get(lane));
    }
}

void Cells::reset(const Quat& frame) {
    std::ranges::fill(histories_, atRest(frame));
    std::ranges::fill(plastic_, CellPlasticity{});
}

void Cells::follow(Nodes& nodes, bool letsYield) {
    constexpr int kNewtonSteps = 12;
    CellMaterial material = material_;
    material.yieldStrain = material.hardening = 0;
    for (int i = 0; i < kNewtonSteps * (letsYield ? 3 : 1); ++i) {
        if (i == kNewtonSteps) material.yieldStrain = material_.yieldStrain;
        evaluate(nodes, material, 0, 1, kNoRotation, ParallelFor());
    }
}

void Cells::apply(Nodes& nodes, float time, float fraction, float minRelaxationRate, const glm::vec3& spin,
                  ParallelFor loops) {
    const float excess = std::max(neededRate() * time, 1.0F);
    const float relaxed = time * std::max(relaxationRate_, minRelaxationRate);
    evaluate(nodes, material_, modulus_ * time * fraction / (excess * excess), relaxed / (1 + relaxed),
             glm::normalize(glm::quat(1, spin * (time / 2))), loops);
}

void Cells::evaluate(Nodes& nodes, const CellMaterial& material, float modulusTime, float relaxation,
                     const glm::quat& turn, ParallelFor loops) {
    elements_->schedule.run(loops, [&](std::size_t block, IndexRange range) {
        responses_[block] = applyCellForces(
            range.of(elements_->batches), std::span(histories_).subspan(range.first, range.count),
            yields() ? std::span(plastic_).subspan(range.first, range.count) : std::span<CellPlasticity>(), material,
            modulusTime, relaxation, turn, nodes);
    });
    response_ = {};
    for (const CellResponse& block : responses_)
        response_ = {response_.energy + block.energy, std::max(response_.stiffening, block.stiffening)};
}

}  // namespace sinew
