#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "deformable/node_kernels.cpp"
#include "deformable/node_kernels.hpp"

#include <hwy/foreach_target.h>

#include <utility>

#include "deformable/nodes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {

RigidFit fitRigidMotionWide(const Nodes& nodes, const RigidFit& near) {
    Wide3 center{};
    Wide3 momentum{};
    Wide3 angularMomentum{};
    Wide3 squares{};
    Wide3 products{};
    for (std::size_t i = 0; i < nodes.starts.size(); i += kLanes) {
        const Wide4 start = loadNodes(&nodes.starts[i]);
        const Wide3 arm = start.xyz + (loadNodes(&nodes.displacements[i]).xyz - Wide3(near.center));
        const Wide3 velocity = loadNodes(&nodes.velocities[i]).xyz - Wide3(near.velocity);
        const Wide3 moment = arm * start.w;
        center = center + moment;
        momentum = momentum + velocity * start.w;
        angularMomentum = angularMomentum + cross(moment, velocity);
        squares = squares + moment * arm;
        products = products + moment * Wide3{arm.y, arm.z, arm.x};
    }
    const glm::vec3 shift = sumOf(center);
    const glm::vec3 velocity = sumOf(momentum);
    const glm::vec3 s = sumOf(squares);
    const glm::vec3 p = sumOf(products);
    const glm::mat3 spread = glm::mat3{s.x, p.x, p.z, p.x, s.y, p.y, p.z, p.y, s.z} - glm::outerProduct(shift, shift);
    // A little more inertia keeps the matrix regular when the nodes lie on a line.
    const float trace = std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-30F);
    const glm::mat3 inverseInertia = glm::inverse(glm::mat3{1.000001F} - spread * (1 / trace)) * (1 / trace);
    return {.center = near.center + shift,
            .velocity = near.velocity + velocity,
            .spin = inverseInertia * (sumOf(angularMomentum) - glm::cross(shift, velocity)),
            .inverseInertia = inverseInertia};
}

float deformationSpeedWide(const Nodes& nodes, const RigidFit& fit) {
    Wide sum = 0;
    for (std::size_t i = 0; i < nodes.starts.size(); i += kLanes) {
        const Wide4 start = loadNodes(&nodes.starts[i]);
        const Wide3 arm = start.xyz + (loadNodes(&nodes.displacements[i]).xyz - Wide3(fit.center));
        const Wide3 deforming = loadNodes(&nodes.velocities[i]).xyz - Wide3(fit.velocity) - cross(Wide3(fit.spin), arm);
        sum = sum + dot(deforming, deforming) * start.w;
    }
    return std::sqrt(sumOf(sum));
}

void accelerateNodesWide(Nodes& nodes, const RigidFit& fit, const NodeUpdate& update) {
    for (std::size_t i = 0; i < nodes.starts.size(); i += kLanes) {
        const Wide3 arm =
            loadNodes(&nodes.starts[i]).xyz + (loadNodes(&nodes.displacements[i]).xyz - Wide3(fit.center));
        const auto [velocity, inverseMass] = loadNodes(&nodes.velocities[i]);
        const Wide3 deforming = velocity - Wide3(fit.velocity) - cross(Wide3(fit.spin), arm);
        Wide3 change = Wide3(update.velocityChange) + cross(Wide3(update.spinChange), arm) -
                       deforming * (1 - update.deformationFactor);
        if (!nodes.accelerations.empty()) change = change + loadNodes(&nodes.accelerations[i]).xyz * update.time;
        const Wide kept = ifPositive(inverseMass, update.dragFactor, 0);
        storeNodes(&nodes.velocities[i], {(velocity + change) * kept, inverseMass});
        storeNodes(&nodes.evaluated[i], {arm + deforming * update.retardation, inverseMass});
    }
}

float deviationAfterWide(const Nodes& nodes, const NodePaths& paths, float time, float pathTime) {
    Wide most = 0;
    for (std::size_t i = 0; i < nodes.starts.size(); i += kLanes) {
        // The sum needs no transposing until it is whole.
        std::array<Wide, 4> sums;
        for (std::size_t k = 0; k < 4; ++k) {
            const std::size_t pair = i + 2 * k;
            sums[k] = loadPair(&nodes.displacements[pair]) + loadPair(&nodes.velocities[pair]) * time -
                      loadPair(&paths.offsets[pair]) - loadPair(&paths.velocities[pair]) * pathTime;
        }
        PerLane<Float4> each;
        for (std::size_t k = 0; k < 4; ++k) storePair(&each[2 * k], sums[k]);
        const Wide3 deviation = loadNodes(each.data()).xyz;
        most = max(most, dot(deviation, deviation));
    }
    return std::sqrt(maxOf(most));
}

void applyRigidShareWide(Nodes& nodes) {
    const Wide3 velocity(std::exchange(nodes.share.velocity, glm::vec3{0}));
    const Wide3 spin(std::exchange(nodes.share.spin, glm::vec3{0}));
    for (std::size_t i = 0; i < nodes.starts.size(); i += kLanes) {
        const Wide3 arm =
            loadNodes(&nodes.starts[i]).xyz + (loadNodes(&nodes.displacements[i]).xyz - Wide3(nodes.share.center));
        const auto [own, inverseMass] = loadNodes(&nodes.velocities[i]);
        storeNodes(&nodes.velocities[i],
                   {own + (velocity + cross(spin, arm)) * ifPositive(inverseMass, 1, 0), inverseMass});
    }
}

void moveNodesWide(Nodes& nodes, float time) {
    // The fourth numbers stay as they are.
    const Wide times = Lanes{{time, time, time, 0, time, time, time, 0}};
    Float4* displacements = nodes.displacements.data();
    const Float4* velocities = nodes.velocities.data();
    for (std::size_t i = 0, count = nodes.starts.size(); i < count; i += 2)
        storePair(&displacements[i], loadPair(&displacements[i]) + loadPair(&velocities[i]) * times);
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(fitRigidMotionWide);
HWY_EXPORT(deformationSpeedWide);
HWY_EXPORT(accelerateNodesWide);
HWY_EXPORT(deviationAfterWide);
HWY_EXPORT(applyRigidShareWide);
HWY_EXPORT(moveNodesWide);

RigidFit fitRigidMotion(const Nodes& nodes, const RigidFit& near) {
    return HWY_DYNAMIC_DISPATCH(fitRigidMotionWide)(nodes, near);
}

float deformationSpeed(const Nodes& nodes, const RigidFit& fit) {
    return HWY_DYNAMIC_DISPATCH(deformationSpeedWide)(nodes, fit);
}

void accelerateNodes(Nodes& nodes, const RigidFit& fit, const NodeUpdate& update) {
    HWY_DYNAMIC_DISPATCH(accelerateNodesWide)(nodes, fit, update);
}

float deviationAfter(const Nodes& nodes, const NodePaths& paths, float time, float pathTime) {
    return HWY_DYNAMIC_DISPATCH(deviationAfterWide)(nodes, paths, time, pathTime);
}

float deviationAfter(const Nodes& nodes, const NodePaths& paths, std::span<const Stencil> points, float time,
                     float pathTime, std::vector<Float4>& deviations) {
    deviations.resize(nodes.size());
    for (std::size_t i = 0; i < deviations.size(); ++i)
        deviations[i] =
            nodes.displacements[i] + nodes.velocities[i] * time - paths.offsets[i] - paths.velocities[i] * pathTime;
    float most = 0;
    for (const Stencil& point : points) {
        const Float4 deviation = point.of(deviations.data());
        most = std::max(most, dot(deviation, deviation));
    }
    return std::sqrt(most);
}

void applyRigidShare(Nodes& nodes) { HWY_DYNAMIC_DISPATCH(applyRigidShareWide)(nodes); }

void moveNodes(Nodes& nodes, float time) { HWY_DYNAMIC_DISPATCH(moveNodesWide)(nodes, time); }

}  // namespace sinew
#endif
