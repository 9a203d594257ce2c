#include "world/deformables.hpp"

namespace sinew {
namespace {

double sizeOf(const Entity& entity) { return largest(sizeOf(dataOf(entity.def->shape).solid().bounds)); }

/// m: the parts' mean, by their volume if that is more. A thin limb so hardly counts.
double innerRadiusOf(const Entity& entity) {
    const Collider& collider = entity.shape->collider();
    const std::vector<Convex>& parts = dataOf(entity.def->shape).solid().parts;
    double sum = 0;
    double volume = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const double own = massOf(parts[i]).volume;
        sum += own * collider.parts[i].innerRadius;
        volume += own;
    }
    return std::max(collider.innerRadius, sum / volume);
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
    const double stoutness = std::min(2 * innerRadiusOf(entity) / size, 1.0);
    softness = std::max(softness, kMinSoftness * std::max(stoutness, 0.1));
    const double soundSpeed = std::sqrt(kModulusScale * size) / softness;
    // About the lowest vibration: that of a bar along its length, or of a thin one across it.
    const double frequency = soundSpeed / size * std::min(glm::pi<double>(), 6.5 * stoutness);
    const double ratio = kDampingRatio / softness;
    const double most = std::max(kMaxDampingRatio, frequency * kCreepTime * std::sqrt(size) / 2);
    const double dampingRatio = std::min(ratio * std::max(ratio, 1.0), most) * (1 - entity.def->restitution);
    solid.setMaterial({.soundSpeed = soundSpeed,
                       .damping = 2 * dampingRatio * frequency,
                       .lowestFrequency = frequency,
                       .yieldStrain = entity.def->yieldStrain,
                       .tears = entity.def->tearStrain.has_value()});
}

void takeStretchAsGiven(Deformable& solid, Damage& damage) {
    solid.forgetPeakStretch();
    solid.measureStretch();
    damage.borneStrain = solid.peakStretch().strain;
}

Vec3 deformedPoint(const Deformable& solid, std::uint32_t cell, const Vec3& rest) {
    // Only the offsets are blended in single precision, so a body at rest is as exact as a rigid one.
    const Lattice& lattice = solid.embedding()->lattice;
    const Stencil stencil = stencilIn(lattice, cell, rest);
    const Pose& pose = solid.motion().pose;
    Vec3 point = toWorld(pose, rest);
    for (std::size_t i = 0; i < stencil.nodes.size(); ++i) {
        const std::uint32_t node = stencil.nodes[i];
        point += (solid.nodes().positions[node] - toWorld(pose, lattice.nodes[node])) * double{stencil.weights[i]};
    }
    return point;
}

Vec3 restPoint(const Deformable& solid, const Vec3& point) {
    const Lattice& lattice = solid.embedding()->lattice;
    std::uint32_t cell = 0;
    double least = kInfinity;
    for (std::uint32_t i = 0; i < lattice.cells.size(); ++i) {
        const Cell& each = lattice.cells[i];
        const double distance = lengthSquared(solid.positionOf({each.nodes, weightsOf({i, each.centroid})}) - point);
        if (distance < least) cell = i;
        least = std::min(least, distance);
    }
    // Newton's method, with the Jacobian at the centroid.
    Vec3 rest = lattice.centroidOf(cell);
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
