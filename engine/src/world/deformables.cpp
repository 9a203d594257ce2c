#include "world/deformables.hpp"

#include <numeric>

namespace sinew {
namespace {

/// A node follows an affine fit to this many of the nearest samples, among at most the next number.
constexpr std::size_t kFittedSamples = 10;
constexpr std::size_t kMaxSearchedSamples = 2000;

double sizeOf(const Entity& entity) { return largest(sizeOf(dataOf(entity.def->shape).solid().bounds)); }

/// Moving least squares (Lancaster and Salkauskas, 1981). It reorders `samples`.
DeformationSample interpolate(std::vector<DeformationSample>& samples, const Vec3& point, double size) {
    const auto distanceOf = [&](const DeformationSample& sample) { return lengthSquared(sample.point - point); };
    const std::span nearest = std::span(samples).first(std::min(samples.size(), kFittedSamples));
    std::ranges::partial_sort(samples, samples.begin() + std::ssize(nearest), {}, distanceOf);
    const auto weightOf = [&](const DeformationSample& sample) {
        return std::pow(distanceOf(sample) / (size * size) + 1e-6, -2);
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
    const Vec3 lever =
        glm::inverse(spread + Mat3{0.002 * (spread[0][0] + spread[1][1] + spread[2][2])}) * (point - mean);
    DeformationSample result{.point = point};
    for (const DeformationSample& sample : nearest) {
        const double weight = weightOf(sample) / total * (1 + glm::dot(lever, sample.point - mean));
        result.offset += sample.offset * weight;
        result.velocity += sample.velocity * weight;
    }
    return result;
}

}  // namespace

bool isLinked(const Settings& settings, const BodyDef& particles) {
    return settings.solver != Solver::Classic && !(particles.links.empty() && particles.faces.empty());
}

std::vector<Link> linksWithLengths(const BodyDef& particles) {
    std::vector<Link> links = particles.links;
    for (Link& link : links)
        link.length = link.length.value_or(
            glm::distance(particles.particles[link.a].position, particles.particles[link.b].position));
    return links;
}

void setMaterial(Deformable& solid, const Entity& entity, double softness) {
    const double size = sizeOf(entity);
    const double stoutness = std::min(2 * entity.shape->collider().innerRadius / size, 1.0);
    softness = std::max(softness, kMinSoftness * std::max(stoutness, 0.1));
    const double soundSpeed = std::sqrt(kModulusScale * size) / softness;
    // About the lowest vibration: that of a bar along its length, or of a thin one across it.
    const double frequency = soundSpeed / size * std::min(glm::pi<double>(), 6.5 * stoutness);
    const double ratio = kDampingRatio / softness;
    const double most = std::max(kMaxDampingRatio, frequency * kCreepTime * std::sqrt(size) / 2);
    const double dampingRatio = std::min(ratio * std::max(ratio, 1.0), most) * (1 - entity.def->restitution);
    solid.setMaterial(soundSpeed, 2 * dampingRatio * frequency, kMaxwellTime / frequency);
}

void deform(Deformable& solid, const Collider& collider, std::span<const DeformationSample> samples) {
    const std::vector<Vec3>& rest = solid.embedding()->lattice.nodes;
    const double size = 2 * collider.outerRadius;
    bool onNodes = samples.size() == rest.size();
    for (std::size_t i = 0; onNodes && i < rest.size(); ++i)
        onNodes = glm::distance(samples[i].point, toWorld(collider.frame, rest[i])) < 1e-6 * size;
    std::vector<DeformationSample> searched;
    for (std::size_t i = 0; !onNodes && i < samples.size(); i += samples.size() / kMaxSearchedSamples + 1)
        searched.push_back(samples[i]);

    const RigidMotion motion = solid.motion();
    const Quat intoWorld = motion.pose.orientation * glm::conjugate(collider.frame.orientation);
    solid.editNodes([&](Nodes& nodes) {
        for (std::size_t i = 0; i < rest.size(); ++i) {
            const DeformationSample sample =
                onNodes ? samples[i] : interpolate(searched, toWorld(collider.frame, rest[i]), size);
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

Vec3 deformedPoint(const Deformable& solid, std::uint32_t cell, const Vec3& rest) {
    // Only the offsets are blended in single precision, so a body at rest is as exact as a rigid one.
    const Lattice& lattice = solid.embedding()->lattice;
    const Stencil stencil = stencilIn(lattice, cell, rest);
    const Pose& pose = solid.motion().pose;
    Vec3 point = toWorld(pose, rest);
    for (std::size_t i = 0; i < stencil.count; ++i) {
        const std::uint32_t node = stencil.nodes[i];
        point += (solid.nodes().positions[node] - toWorld(pose, lattice.nodes[node])) * double{stencil.weights[i]};
    }
    return point;
}

Vec3 restPoint(const Deformable& solid, const Vec3& point) {
    const Lattice& lattice = solid.embedding()->lattice;
    const auto centroidOf = [&](std::size_t cell) {
        return lattice.nodes[lattice.cells[cell].nodes[0]] +
               lattice.axes * (lattice.cells[cell].centroid * lattice.cellSize);
    };
    std::uint32_t cell = 0;
    double least = kInfinity;
    for (std::uint32_t i = 0; i < lattice.cells.size(); ++i) {
        const Cell& each = lattice.cells[i];
        const double distance = lengthSquared(solid.positionOf({each.nodes, weightsOf({i, each.centroid}), 8}) - point);
        if (distance < least) cell = i;
        least = std::min(least, distance);
    }
    // Newton's method, with the Jacobian at the centroid.
    Vec3 rest = centroidOf(cell);
    const double step = 0.1 * smallest(lattice.cellSize);
    Mat3 gradient;
    for (int axis = 0; axis < 3; ++axis)
        gradient[axis] =
            (deformedPoint(solid, cell, rest + Mat3{step}[axis]) - deformedPoint(solid, cell, rest)) / step;
    if (glm::determinant(gradient) < 0.05) gradient = glm::mat3_cast(solid.motion().pose.orientation);
    const Mat3 inverse = glm::inverse(gradient);
    least = kInfinity;
    for (int iteration = 0; iteration < 12; ++iteration) {
        const Vec3 change = inverse * (point - deformedPoint(solid, cell, rest));
        if (lengthSquared(change) >= least) break;
        least = lengthSquared(change);
        rest += change;
    }
    return rest;
}

std::uint32_t nearestNode(const Deformable& deformable, const Vec3& point) {
    const std::vector<Vec3>& positions = deformable.nodes().positions;
    const auto distanceOf = [&](const Vec3& position) { return lengthSquared(position - point); };
    return static_cast<std::uint32_t>(std::ranges::min_element(positions, {}, distanceOf) - positions.begin());
}

}  // namespace sinew
