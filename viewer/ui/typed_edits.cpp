#include "ui/typed_edits.hpp"

#include <cmath>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>

#include "ui/document/resizing.hpp"
#include "ui/selection_edits.hpp"

namespace sinew::viewer::ui {
namespace {

ItemId lastSelected(const Session& session) {
    if (session.selected().empty()) throw Error("Nothing is selected.");
    return session.selected().all().back().item;
}

void moveSelection(Session& session, const std::string& name, const RigidTransform& transform, bool withJointed) {
    ItemSet bodies = editableBodies(session);
    if (withJointed) bodies = assemblyOf(session.document(), bodies);
    session.edit(name, [&](Document& document) { moveBodies(document, bodies, transform); });
}

}  // namespace

double parseNumber(std::string_view typed) {
    std::string text(trimmed(typed));
    std::ranges::replace(text, ',', '.');
    if (text.starts_with('+')) text.erase(0, 1);
    const std::optional value = numberFrom<double>(text);
    if (!value || !std::isfinite(*value))
        throw Error(inQuotes(typed) + " is not a number. Type one such as 1.5 or -2e3.");
    return *value;
}

Vec3 anglesOf(const Quat& orientation) {
    const Mat3 m = glm::mat3_cast(glm::normalize(orientation));
    const double cosine = std::hypot(m[2][0], m[2][2]);
    const double x = std::atan2(-m[2][1], cosine);
    // At a right angle about x, the other two turn about one line.
    if (cosine < 1e-9) return glm::degrees(Vec3{x, std::atan2(-m[0][2], m[0][0]), 0});
    return glm::degrees(Vec3{x, std::atan2(m[2][0], m[2][2]), std::atan2(m[0][1], m[1][1])});
}

Quat orientationOf(const Vec3& degrees) {
    const Vec3 angles = glm::radians(degrees);
    return rotationBy({0, angles.y, 0}) * rotationBy({angles.x, 0, 0}) * rotationBy({0, 0, angles.z});
}

Vec3 velocityOf(const BodyDef& def) {
    if (def.type != BodyType::Particles) return def.velocity;
    Vec3 momentum{0};
    for (const Particle& particle : def.particles) momentum += particle.velocity * particle.mass;
    return momentum / massOf(def);
}

void setPosition(Session& session, int axis, double metres, bool withJointed) {
    RigidTransform transform;
    transform.translation[axis] =
        metres - poseOf(session.document().bodies.at(lastSelected(session)).def).position[axis];
    moveSelection(session, "move", transform, withJointed);
}

void setRotation(Session& session, int axis, double degrees, bool withJointed) {
    const Pose pose = poseOf(session.document().bodies.at(lastSelected(session)).def);
    Vec3 angles = anglesOf(pose.orientation);
    angles[axis] = degrees;
    moveSelection(session, "turn", {pose.position, orientationOf(angles) * glm::conjugate(pose.orientation)},
                  withJointed);
}

void setVelocity(Session& session, int axis, double speed, bool withJointed) {
    const ItemSet bodies = movingWith(session.document(), editableBodies(session), withJointed);
    session.edit("change of velocity", [&](Document& document) {
        for (const ItemId id : bodies) {
            document.bodies.change(id, [&](DocumentBody& body) {
                BodyDef& def = body.def;
                if (def.type != BodyType::Static && def.type != BodyType::Particles) def.velocity[axis] = speed;
                for (Particle& particle : def.particles) particle.velocity[axis] = particle.pinned ? 0 : speed;
            });
        }
    });
}

void setSpin(Session& session, int axis, double speed) {
    changeBodies(session, "change of spin", [&](DocumentBody& body) {
        if (body.def.type != BodyType::Static && body.def.type != BodyType::Particles)
            body.def.angularVelocity[axis] = speed;
    });
}

void setSize(Session& session, int axis, double metres) {
    const ItemSet bodies = editableBodies(session);
    session.edit("resize", [&](Document& document) {
        for (const ItemId body : bodies) {
            const DocumentBody before = document.bodies.at(body);
            const Aabb box = localBoundsOf(before.def);
            if (sizeOf(box)[axis] == 0) throw Error("It is flat, so it has no size that way.");
            // The ground keeps its top.
            const Vec3 fixed = before.isGround() ? Vec3{0, box.high.y, 0} : middleOf(box);
            resizeBody(document, body, scalingOf(before.def, axis, metres / sizeOf(box)[axis]), fixed);
            liftOntoGround(document, {body});
        }
    });
}

void setAnchor(Session& session, bool endB, int axis, double metres) {
    const ItemId joint = lastSelected(session);
    session.edit("move", [&](Document& document) {
        const JointEnds ends = endsOf(document, document.joints.at(joint));
        RigidTransform transform;
        transform.translation[axis] = metres - (endB ? ends.b : ends.a).position[axis];
        moveJoint(document, joint, endB, transform);
    });
}

void setAxis(Session& session, const Vec3& direction) {
    if (glm::length(direction) < 1e-9) throw Error("An axis cannot be zero.");
    const ItemId joint = lastSelected(session);
    session.edit("turn", [&](Document& document) {
        const JointEnds ends = endsOf(document, document.joints.at(joint));
        const Quat turn(ends.b.orientation * Vec3{1, 0, 0}, glm::normalize(direction));
        moveJoint(document, joint, false, {ends.a.position, turn});
    });
}

}  // namespace sinew::viewer::ui
