#include "ui/mouse_joint.hpp"

#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr double kDragGain = 10;  ///< 1/s: velocity = gain x (target - point)

/// Drags by setting the velocity, for the classic solver. Its Drag joint only moves the nearest particle, so a body
/// would dangle from that corner, and under the naive integrator it would gain falling speed while held.
void dragByVelocity(World& world, const Grab& grab, const Vec3& point) {
    const Vec3 velocity = kDragGain * (grab.target - point);
    if (!grab.anchor.particle) {
        world.setVelocity(grab.anchor.body, velocity);
        return;
    }
    Particle particle = world.describe(grab.anchor.body).particles[*grab.anchor.particle];
    if (particle.pinned) return;
    particle.velocity = velocity;
    world.setParticle(grab.anchor.body, *grab.anchor.particle, particle);
}

}  // namespace

std::optional<Vec3> worldPosition(const World& world, const BodyPoint& anchor) {
    if (!world.contains(anchor.body)) return std::nullopt;
    if (anchor.particle) {
        // Undo can turn a cloth back into a solid, whose definition has no particles.
        const std::vector<Particle> particles = world.describe(anchor.body).particles;
        if (*anchor.particle >= particles.size()) return std::nullopt;
        return particles[*anchor.particle].position;
    }
    return toWorld(world.pose(anchor.body), anchor.local);
}

BodyPoint Grab::anchorOn(const Stage& stage) const {
    return {item == ItemId::None ? anchor.body : stage.bodyOf(item), anchor.local, anchor.particle};
}

void MouseJoint::update(Stage& stage, const std::optional<Grab>& held) {
    World& world = stage.world();
    std::optional<Grab> grab = held;
    if (grab) grab->anchor = grab->anchorOn(stage);
    if (!grab || grab->id != grabId_) {
        if (world.contains(joint_)) world.remove(joint_);
        *this = {};
    }
    const std::optional<Vec3> point = grab ? worldPosition(world, grab->anchor) : std::nullopt;
    if (!point || world.state(grab->anchor.body).mass == 0) return;
    if (world.settings().solver == Solver::Classic) {
        dragByVelocity(world, *grab, *point);
        return;
    }
    if (!world.contains(joint_))
        joint_ = world.join({.type = JointType::Drag, .a = grab->anchor.body, .anchor = *point});
    grabId_ = grab->id;
    world.setTarget(joint_, grab->target);
}

}  // namespace sinew::viewer::ui
