#include "world/deformation_samples.hpp"

#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/portable_sort.hpp>

#include "tuning.hpp"

namespace sinew {
namespace {

/// A node follows an affine fit to this many of the nearest samples, among at most the next number.
constexpr std::size_t kFittedSamples = 10;
constexpr std::size_t kMaxSearchedSamples = 2000;

/// A cell's dent is sampled at its centroid, and this fraction of the cell from there along each axis.
constexpr double kDentProbeFraction = 0.25;

/// Moving least squares (Lancaster and Salkauskas, 1981). It reorders `samples`.
DeformationSample interpolate(std::vector<DeformationSample>& samples, const Vec3& point, double size) {
    const auto distanceOf = [&](const DeformationSample& sample) { return lengthSquared(sample.point - point); };
    const std::span nearest = std::span(samples).first(std::min(samples.size(), kFittedSamples));
    portable::sortPlaces(samples, 0, nearest.size(), {}, distanceOf);
    const auto weightOf = [&](const DeformationSample& sample) {
        return portable::pow(distanceOf(sample) / (size * size) + 1e-6, -2);
    };
    double total = 0;
    Vec3 mean{0};
    for (const DeformationSample& sample : nearest) {
        total += weightOf(sample);
        mean += sample.point * weightOf(sample);
    }
    mean /= total;
    Mat3 spread{1e-20 * size * size};
    for (const DeformationSample& sample : nearest)
        spread += glm::outerProduct(sample.point - mean, sample.point - mean) * (weightOf(sample) / total);
    // The samples may lie in a plane or on a line.
    const Vec3 lever = glm::inverse(spread + Mat3{0.002 * traceOf(spread)}) * (point - mean);
    DeformationSample result{.point = point};
    for (const DeformationSample& sample : nearest) {
        const double weight = weightOf(sample) / total * (1 + glm::dot(lever, sample.point - mean));
        result.offset += sample.offset * weight;
        result.velocity += sample.velocity * weight;
    }
    return result;
}

/// At `points`. Samples that are at just those points stay as they are. `size` (m) is the body's.
std::vector<DeformationSample> resampled(std::span<const DeformationSample> samples, std::span<const Vec3> points,
                                         double size) {
    const auto isAt = [&](const DeformationSample& sample, const Vec3& point) {
        return glm::distance(sample.point, point) < 1e-6 * size;
    };
    if (std::ranges::equal(samples, points, isAt)) return {samples.begin(), samples.end()};
    std::vector<DeformationSample> searched;
    for (std::size_t i = 0; i < samples.size(); i += samples.size() / kMaxSearchedSamples + 1)
        searched.push_back(samples[i]);
    std::vector<DeformationSample> found;
    found.reserve(points.size());
    for (const Vec3& point : points) found.push_back(interpolate(searched, point, size));
    return found;
}

/// In the shape's frame, four for each cell.
std::vector<Vec3> dentProbesOf(const Lattice& lattice, const Collider& collider) {
    std::vector<Vec3> points;
    for (std::uint32_t cell = 0; cell < lattice.cells.size(); ++cell) {
        const Vec3 centroid = lattice.centroidOf(cell);
        points.push_back(toWorld(collider.frame, centroid));
        for (int axis = 0; axis < 3; ++axis)
            points.push_back(
                toWorld(collider.frame, centroid + lattice.axes[axis] * (kDentProbeFraction * lattice.cellSize[axis])));
    }
    return points;
}

/// Samples may come from anywhere. This lessens one that would turn a cell inside out, and makes it keep the volume.
Mat3 possibleDent(Mat3 strain) {
    constexpr double kMinStretch = 0.15;
    for (;; strain *= 0.9) {
        const Mat3 stretch = Mat3{1} + strain;
        const double scale = portable::cbrt(glm::determinant(stretch));
        if (scale > 0 && isPositiveDefinite(stretch - Mat3{kMinStretch * scale})) return stretch / scale - Mat3{1};
    }
}

}  // namespace

void deform(Deformable& solid, const Collider& collider, std::span<const DeformationSample> samples) {
    const std::vector<Vec3>& rest = solid.embedding()->lattice.nodes;
    const double size = 2 * collider.outerRadius;
    std::vector<Vec3> points;
    points.reserve(rest.size());
    for (const Vec3& node : rest) points.push_back(toWorld(collider.frame, node));
    const std::vector<DeformationSample> onNodes = resampled(samples, points, size);

    const RigidMotion motion = solid.motion();
    const Quat intoWorld = motion.pose.orientation * glm::conjugate(collider.frame.orientation);
    solid.editNodes([&](Nodes& nodes) {
        for (std::size_t i = 0; i < rest.size(); ++i) {
            const DeformationSample& sample = onNodes[i];
            const Vec3 offset = intoWorld * glm::clamp(sample.offset, -kMaxOffsetSizes * size, kMaxOffsetSizes * size);
            nodes.positions[i] += offset;
            nodes.velocities[i].xyz += glm::vec3(glm::cross(motion.spin, offset) + intoWorld * sample.velocity);
        }
    });
    // The samples may have had some rigid motion in them.
    solid.move(solid.motion().pose, motion.pose);
    solid.addVelocity(motion.velocity - solid.motion().velocity, motion.spin - solid.motion().spin);
}

std::vector<DeformationSample> sampleDeformation(const Deformable& solid, const Collider& collider) {
    const std::vector<Vec3>& rest = solid.embedding()->lattice.nodes;
    const RigidMotion& motion = solid.motion();
    const Quat intoShape = collider.frame.orientation * glm::conjugate(motion.pose.orientation);
    std::vector<DeformationSample> samples;
    samples.reserve(rest.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const Vec3 arm = solid.nodes().positions[i] - motion.pose.position;
        const Vec3 velocity = Vec3(solid.nodes().velocities[i].xyz) - motion.velocity - glm::cross(motion.spin, arm);
        samples.push_back({toWorld(collider.frame, rest[i]), intoShape * (arm - motion.pose.orientation * rest[i]),
                           intoShape * velocity});
    }
    return samples;
}

// Compatibility gives the bending from the strain's gradient: ∂²uᵢ/∂xⱼ∂xₖ = ∂εᵢⱼ/∂xₖ + ∂εᵢₖ/∂xⱼ - ∂εⱼₖ/∂xᵢ.
void dent(Deformable& solid, const Collider& collider, std::span<const DentSample> samples) {
    const Lattice& lattice = solid.embedding()->lattice;
    // The two halves of a strain are interpolated as any two vectors are.
    std::vector<DeformationSample> strains;
    strains.reserve(samples.size());
    for (const DentSample& sample : samples) strains.push_back({sample.point, sample.stretch, sample.shear});
    strains = resampled(strains, dentProbesOf(lattice, collider), 2 * collider.outerRadius);

    const Mat3 axes = glm::mat3_cast(collider.frame.orientation) * lattice.axes;
    const auto strainAt = [&](std::size_t probe) {
        return glm::transpose(axes) * symmetricMatrix(strains[probe].offset, strains[probe].velocity) * axes;
    };
    std::vector<CellDent> dents(lattice.cells.size());
    for (std::size_t cell = 0; cell < dents.size(); ++cell) {
        const Mat3 strain = strainAt(4 * cell);
        const auto slope = [&](int axis) {
            return (strainAt(4 * cell + 1 + axis) - strain) / (kDentProbeFraction * lattice.cellSize[axis]);
        };
        const std::array slopes{slope(0), slope(1), slope(2)};
        dents[cell].strain = possibleDent(strain);
        for (int j = 0; j < 3; ++j) {
            const int k = (j + 1) % 3;
            for (int i = 0; i < 3; ++i) dents[cell].bending[j][i] = slopes[k][i][j] + slopes[j][i][k] - slopes[i][j][k];
        }
    }
    solid.setDents(dents);
}

std::vector<DentSample> sampleDents(const Deformable& solid, const Collider& collider) {
    const std::vector<CellDent> dents = solid.dents();
    const auto isEmpty = [](const CellDent& each) {
        return each.strain == Mat3{0} && each.bending == CellDent{}.bending;
    };
    if (std::ranges::all_of(dents, isEmpty)) return {};
    const Lattice& lattice = solid.embedding()->lattice;
    const Mat3 axes = glm::mat3_cast(collider.frame.orientation) * lattice.axes;
    const std::vector<Vec3> points = dentProbesOf(lattice, collider);
    std::vector<DentSample> samples;
    samples.reserve(points.size());
    const auto add = [&](const Mat3& alongLattice) {
        const Mat3 strain = axes * alongLattice * glm::transpose(axes);
        samples.push_back({points[samples.size()], diagonalOf(strain), shearsOf(strain)});
    };
    for (const auto& [strain, bending] : dents) {
        add(strain);
        for (int axis = 0; axis < 3; ++axis) {
            // How the displacement's gradient changes along this axis.
            Mat3 slope{0};
            slope[(axis + 1) % 3] = bending[axis];
            slope[(axis + 2) % 3] = bending[(axis + 2) % 3];
            add(strain + (slope + glm::transpose(slope)) * (kDentProbeFraction * lattice.cellSize[axis] / 2));
        }
    }
    return samples;
}

}  // namespace sinew
