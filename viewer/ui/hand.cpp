#include "ui/hand.hpp"

#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kSteerRate = 10;  ///< 1/s: the speed at which a steered body closes on its target, per metre

/// For the classic solver, which has no joints.
void steer(World& world, const Grab& grab, const Vec3& point) {
    const Vec3 velocity = kSteerRate * (grab.target - point);
    if (!grab.spot.particle) {
        world.setVelocity(grab.spot.body, velocity);
        return;
    }
    Particle particle = world.describe(grab.spot.body).particles[*grab.spot.particle];
    if (particle.pinned) return;
    particle.velocity = velocity;
    world.setParticle(grab.spot.body, *grab.spot.particle, particle);
}

}  // namespace

std::optional<Vec3> locate(const World& world, const Spot& spot) {
    if (!world.contains(spot.body)) return std::nullopt;
    if (spot.particle) {
        const std::vector<Vec3> positions = world.particles(spot.body).positions;
        return *spot.particle < positions.size() ? std::optional(positions[*spot.particle]) : std::nullopt;
    }
    return toWorld(world.pose(spot.body), spot.local);
}

void Hand::follow(World& world, const std::optional<Grab>& grab) {
    if (!grab || grab->serial != serial_) {
        if (world.contains(joint_)) world.remove(joint_);
        *this = {};
    }
    const std::optional<Vec3> point = grab ? locate(world, grab->spot) : std::nullopt;
    if (!point || world.state(grab->spot.body).mass == 0) return;
    if (world.settings().solver == Solver::Classic) {
        steer(world, *grab, *point);
        return;
    }
    if (!world.contains(joint_)) joint_ = world.join({.type = JointType::Drag, .a = grab->spot.body, .anchor = *point});
    serial_ = grab->serial;
    world.setTarget(joint_, grab->target);
}

}  // namespace sinew::viewer::ui
