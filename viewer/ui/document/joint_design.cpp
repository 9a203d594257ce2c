#include "ui/document/joint_design.hpp"

#include <cmath>
#include <numbers>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/key_bindings.hpp>

#include "stage/palette.hpp"
#include "stage/stage.hpp"
#include "ui/document/resizing.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kGravity = 9.81;                          ///< m/s²
constexpr double kSpringFrequency = 3 * std::numbers::pi;  ///< rad/s
constexpr double kSpringDampingRatio = 0.15;
constexpr double kMaxKeyAmount = 1e6;
constexpr std::uint32_t kRopeLinks = 24;
constexpr double kRopeMassFraction = 0.1;  ///< Of the lighter body that it holds.

double lengthOf(const Document& document, ItemId body) {
    return body == ItemId::None ? kInfinity : largest(sizeOf(localBoundsOf(document.bodies.at(body).def)));
}

double massOfBody(const Document& document, ItemId body) {
    return body == ItemId::None ? 0 : massOf(document.bodies.at(body).def);
}

/// kg: the mass of the one body that would move against the world as these do against each other.
double reducedMass(const Document& document, ItemId a, ItemId b) {
    const double massA = massOfBody(document, a);
    const double massB = massOfBody(document, b);
    return massA > 0 && massB > 0 ? massA * massB / (massA + massB) : massA + massB > 0 ? massA + massB : 1;
}

ItemId addRope(Document& document, const Attachment& a, const Attachment& b) {
    BodyDef rope{.type = BodyType::Particles, .damping = 0.1};
    rope.radius = glm::distance(a.point, b.point) / (6 * kRopeLinks);
    const double mass = kRopeMassFraction * reducedMass(document, a.body, b.body) / (kRopeLinks + 1);
    const std::array ends{a.point + a.axis * rope.radius, b.point + b.axis * rope.radius};
    for (std::uint32_t i = 0; i <= kRopeLinks; ++i) {
        rope.particles.push_back({.position = glm::mix(ends[0], ends[1], double{1} * i / kRopeLinks), .mass = mass});
        if (i > 0) rope.links.push_back({i - 1, i});
    }
    rope.particles.back().pinned = b.body == ItemId::None;
    const ItemId added = document.add(DocumentBody{std::move(rope), "rope", kWood, kWood});
    document.add(DocumentJoint{{.anchor = ends[0]}, added, a.body});
    if (b.body != ItemId::None) document.add(DocumentJoint{{.anchor = ends[1]}, added, b.body});
    return added;
}

}  // namespace

ItemId join(Document& document, JointKind kind, const Attachment& a, const Attachment& b) {
    const double span = glm::distance(a.point, b.point);
    if (infoOf(kind).hasTwoEnds && span < 1e-3 * lengthOf(document, a.body))
        throw Error("A " + std::string(nameOf(kind)) + " needs two different points.");
    if (kind == JointKind::Rope) return addRope(document, a, b);
    DocumentJoint joint{{.type = infoOf(kind).type, .anchor = a.point, .axis = a.axis}, a.body, b.body};
    if (massOfBody(document, a.body) + massOfBody(document, b.body) == 0)
        throw Error("Neither of these can move, so a joint would do nothing. Make one of them rigid.");
    if (infoOf(kind).hasTwoEnds) {
        joint.def.anchorB = b.point;
        joint.def.collide = true;
    }
    if (kind == JointKind::Spring) joint.def.spring = springFor(document, joint, false);
    if (kind == JointKind::Tether) joint.def.limits = {0, span};
    if (kind == JointKind::General) joint.def.angular.x = kFreeAxis;
    return document.add(std::move(joint));
}

double lengthScaleOf(const Document& document, const DocumentJoint& joint) {
    return std::min(lengthOf(document, joint.a), lengthOf(document, joint.b));
}

double loadScaleOf(const Document& document, const DocumentJoint& joint) {
    return kGravity * (massOfBody(document, joint.a) + massOfBody(document, joint.b));
}

Motor motorFor(const Document& document, const DocumentJoint& joint, bool turns) {
    const double force = 4 * loadScaleOf(document, joint);
    return turns ? Motor{.maxTorque = force * lengthScaleOf(document, joint) / 2} : Motor{.maxForce = force};
}

Spring springFor(const Document& document, const DocumentJoint& joint, bool turns) {
    // A rod about its end has the moment m l² / 3.
    const double length = lengthScaleOf(document, joint);
    const double inertia = reducedMass(document, joint.a, joint.b) * (turns ? length * length / 3 : 1);
    return {inertia * kSpringFrequency * kSpringFrequency, 2 * kSpringDampingRatio * inertia * kSpringFrequency};
}

void driveAsWheel(Document& document, ItemId hinge) {
    DocumentJoint joint = document.joints.at(hinge);
    if (joint.def.type != JointType::Hinge) return;
    const bool wheelIsA = lengthOf(document, joint.a) <= lengthOf(document, joint.b);
    const ItemId frame = wheelIsA ? joint.b : joint.a;
    const double radius = lengthScaleOf(document, joint) / 2;
    const JointEnds ends = endsOf(document, joint);
    const Vec3 axle = ends.b.orientation * Vec3{1, 0, 0};

    // The vehicle's right is the frame's own axis that is nearest to the axle, so that all its wheels agree on it.
    const BodyDef& def = document.bodies.at(frame == ItemId::None ? joint.a : frame).def;
    const Pose pose = poseOf(def);
    const Vec3 local = glm::conjugate(pose.orientation) * axle;
    const double sense = largest(local) >= -smallest(local) ? 1 : -1;
    const Vec3 middle = toWorld(pose, middleOf(localBoundsOf(def)));
    const double side = glm::dot(ends.a.position - middle, axle * sense) > 0 ? 1 : -1;

    // A speed of √(g l) looks the same at any scale. Rolling forward is a turn about the left.
    const double speed = std::sqrt(kGravity * largest(sizeOf(localBoundsOf(def))));
    const double forward = -sense * (wheelIsA ? 1 : -1) * speed / radius;
    double mass = 0;
    for (const ItemId body : assemblyOf(document, {joint.a})) mass += massOfBody(document, body);
    // Four such wheels pull with about all that their tyres can grip. Less cannot steer, and more spins them.
    joint.def.motor = Motor{.maxTorque = 0.24 * mass * kGravity * radius};
    joint.keys = {{"Up", forward}, {"Down", -forward}};
    if (frame != ItemId::None && std::abs(axle.y) < 0.5)
        joint.keys.insert(joint.keys.end(), {{"Left", side * forward}, {"Right", -side * forward}});
    document.joints.set(hinge, std::move(joint));
}

void bindNextKey(const Document& document, DocumentJoint& joint, int axis) {
    std::vector<KeyBinding> present = joint.keys;
    std::erase_if(present, [axis](const KeyBinding& binding) { return binding.axis != axis; });
    const auto key = std::ranges::find_if(
        kBindableKeys, [&](std::string_view name) { return std::ranges::count(present, name, &KeyBinding::key) == 0; });
    const Actuator actuator = actuatorOf(joint.def, axis);
    if (key == kBindableKeys.end() || (actuator.motor == nullptr && actuator.spring == nullptr)) return;
    const bool turns = joint.def.type == JointType::Hinge || axis >= 3;
    const double amount = (present.size() % 2 == 0 ? 1 : -1) * (turns ? 1 : lengthScaleOf(document, joint));
    const bool isMotor = actuator.motor != nullptr;
    joint.keys.push_back(
        {std::string(*key), isMotor ? 2 * amount : 0, isMotor ? 0 : amount * std::numbers::pi / 6, axis});
}

void requireValid(const KeyBinding& binding) {
    if (std::max(std::abs(binding.speed), std::abs(binding.rest)) > kMaxKeyAmount)
        throw Error("A key can add at most a million to a speed or a rest.");
}

void dropIdleKeys(DocumentJoint& joint) {
    for (KeyBinding& binding : joint.keys) {
        const Actuator actuator = actuatorOf(joint.def, binding.axis);
        if (actuator.motor == nullptr) binding.speed = 0;
        if (actuator.spring == nullptr) binding.rest = 0;
    }
    std::erase_if(joint.keys, [&](const KeyBinding& binding) {
        const Actuator actuator = actuatorOf(joint.def, binding.axis);
        return actuator.motor == nullptr && actuator.spring == nullptr;
    });
}

}  // namespace sinew::viewer::ui
