#include "render/joint_overlays.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/vectors.hpp>

#include "render/overlay_colors.hpp"

namespace sinew::viewer {
namespace {

/// A joint's frames in the world, and the size (m) at which to draw it.
struct PlacedJoint {
    JointDef def;
    DegreesOfFreedom freedom;
    Pose onA, onB;
    double size;

    PlacedJoint(const Stage& stage, JointId id)
        : def(stage.world().describe(id)),
          freedom(freedomOf(def)),
          onA(toWorld(stage.world().pose(def.a), def.frames.value().a)),
          onB(toWorld(def.b ? stage.world().pose(*def.b) : Pose{}, def.frames.value().b)),
          size(0.7 * smallerSize(stage, def.a, def.b)) {}
};

/// x, y or z, and round again.
Vec3 axisOf(const Pose& frame, std::size_t index) {
    return glm::mat3_cast(frame.orientation)[static_cast<int>(index % 3)];
}

void drawSlide(const PlacedJoint& joint, std::size_t index, const JointAxis& free, DebugGeometry& geometry) {
    const Vec3 axis = axisOf(joint.onB, index);
    const Vec3& at = joint.def.anchor;
    geometry.arrow(at - axis * 2.0 * joint.size, at + axis * 2.0 * joint.size, kOverlayBlue);
    if (!free.limits) return;
    const Vec3& zero = joint.onB.position;
    geometry.line(zero + axis * free.limits->low, zero + axis * free.limits->high, kOverlayOrange, 3.5F);
}

void drawTurn(const PlacedJoint& joint, std::size_t index, const JointAxis& free, DebugGeometry& geometry) {
    // A twist is about the axis as it has swung, and is measured from where the swing has carried y. A swing moves x.
    Pose zero = joint.onB;
    if (index == 0) zero.orientation = Quat(axisOf(zero, 0), axisOf(joint.onA, 0)) * zero.orientation;
    const std::size_t hand = index == 0 ? 1 : 0;
    const Vec3 axis = axisOf(zero, index);
    const Vec3& at = joint.def.anchor;
    const double radius = 0.7 * joint.size;
    geometry.arrow(at - axis * joint.size, at + axis * joint.size, kOverlayBlue);
    geometry.line(at, at + axisOf(joint.onA, hand) * radius, kOverlayMagenta, 2);
    geometry.circle(at, axis, radius, kOverlayBlue, 1);
    if (free.limits)
        geometry.arc(at, axis, axisOf(zero, hand) * radius, free.limits->low, free.limits->high, kOverlayOrange, 3.5F);
}

void drawAxes(const PlacedJoint& joint, DebugGeometry& geometry) {
    const Vec3& at = joint.def.anchor;
    geometry.point(at, kOverlayMagenta, 9);
    if (joint.freedom.isRadial) {
        geometry.point(joint.def.anchorB.value_or(at), kOverlayMagenta, 9);
        return geometry.line(at, joint.def.anchorB.value_or(at), kOverlayMagenta, 2);
    }
    const bool isBall = freeCountOf(joint.freedom.angular) == 3;
    for (std::size_t i = 0; i < 3; ++i) {
        if (const auto& free = axisAt(joint.freedom.linear, i)) drawSlide(joint, i, *free, geometry);
        if (const auto& free = axisAt(joint.freedom.angular, i); free && (free->limits || !isBall))
            drawTurn(joint, i, *free, geometry);
    }
    if (const std::optional<double>& cone = joint.freedom.cone) {
        const Vec3 axis = axisOf(joint.onB, 0);
        geometry.line(at, at + axisOf(joint.onA, 0) * joint.size, kOverlayMagenta, 2);
        geometry.circle(at + axis * joint.size * std::cos(*cone), axis, joint.size * std::sin(*cone), kOverlayOrange,
                        2);
    }
}

bool canBreak(const JointDef& def) { return def.breakForce || def.breakTorque; }

double loadFraction(const Vec3& load, double whole) { return whole > 0 ? glm::length(load) / whole : 0; }

Rgba loadColor(double fraction) {
    const auto heat = static_cast<float>(2 * std::min(fraction, 1.0));
    return heat < 1 ? glm::mix(kOverlayGreen, kOverlayYellow, heat) : glm::mix(kOverlayYellow, kOverlayRed, heat - 1);
}

}  // namespace

void drawJointAxes(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry, double minSize) {
    for (const JointId id : joints) {
        PlacedJoint joint(stage, id);
        joint.size = std::max(joint.size, minSize);
        if (!joint.def.broken) drawAxes(joint, geometry);
    }
}

void drawJointLoads(const Stage& stage, std::span<const JointId> joints, DebugGeometry& geometry) {
    const World& world = stage.world();
    double greatest = 0;
    for (const JointId id : stage.joints()) {
        if (!canBreak(world.describe(id))) greatest = std::max(greatest, glm::length(world.jointState(id).force));
    }
    for (const JointId id : joints) {
        const JointDef def = world.describe(id);
        const JointState state = world.jointState(id);
        if (state.broken) {
            geometry.point(def.anchor, kOverlayGrey, 7);
            continue;
        }
        const Rgba color = loadColor(canBreak(def) ? std::max(loadFraction(state.force, def.breakForce.value_or(0)),
                                                              loadFraction(state.torque, def.breakTorque.value_or(0)))
                                                   : loadFraction(state.force, greatest));
        geometry.point(def.anchor, color, def.anchorB ? 8 : 14);
        if (def.anchorB) geometry.line(def.anchor, *def.anchorB, color, 4);
    }
}

}  // namespace sinew::viewer
