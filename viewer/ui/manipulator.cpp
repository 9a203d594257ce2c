#include "ui/manipulator.hpp"

#include <cmath>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>
#include <utility>

#include "ui/document/resizing.hpp"
#include "ui/document/stage_sync.hpp"
#include "ui/picking.hpp"
#include "ui/selection_edits.hpp"

namespace sinew::viewer::ui {
namespace {

// In viewport heights.
constexpr double kGizmoSize = 0.17;
constexpr double kFacePickRadius = 0.02;

constexpr double kMinSlideSine = 0.2;  ///< Of the view's pitch, below which a level slide is hard to steer.
constexpr std::string_view kAxisNames = "xyz";

std::string axisName(int axis) { return std::string(kAxisNames.substr(static_cast<std::size_t>(axis), 1)); }

std::string metres(double length) { return figure(std::round(length * 1e6) / 1e6, 4) + " m"; }

}  // namespace

std::optional<Subject> Manipulator::jointToMove() const {
    const std::vector<Subject>& all = session_.selected().all();
    if (all.empty() || all.back().jointOn(session_.stage()) == JointId{}) return std::nullopt;
    return all.back();
}

ItemSet Manipulator::bodiesToMove() const {
    ItemSet bodies = movingWith(session_.document(), session_.selected().bodies(), false);
    std::erase_if(bodies, [&](ItemId body) { return session_.stage().bodyOf(body) == BodyId{}; });
    if (!moveOneBody || bodies.empty()) return bodies;
    const ItemId last = session_.selected().all().back().item;
    return {bodies.contains(lastTaken) ? lastTaken : bodies.contains(last) ? last : *bodies.begin()};
}

std::optional<Gizmo> Manipulator::gizmo() const {
    const Stage& stage = session_.stage();
    std::vector<BodyId> bodies;
    for (const ItemId body : bodiesToMove()) bodies.push_back(stage.bodyOf(body));
    Vec3 center{0};
    if (const std::optional<Subject> joint = jointToMove()) {
        center = anchorsOf(stage, stage.jointOf(joint->item))[session_.selected().endB ? 1 : 0];
    } else if (bodies.size() == 1) {
        // A single body turns about its centre of mass, which stays fixed under rotation, unlike its AABB's centre.
        center = stage.world().state(bodies.front()).center;
    } else if (const std::optional<Aabb> box = boundsOf(stage, bodies)) {
        center = middleOf(*box);
    } else {
        return std::nullopt;
    }
    return Gizmo{center, kGizmoSize * session_.camera.viewHeightAt(center)};
}

std::vector<FaceHandle> Manipulator::faceHandles() const {
    if (session_.selection().empty()) return {};
    const Entity& entity = session_.stage().entity(session_.selection().back());
    if (entity.item == ItemId::None) return {};
    const BodyDef def = session_.stage().world().describe(entity.id);
    const Aabb box = localBoundsOf(def);
    const Pose pose = poseOf(def);
    std::vector<FaceHandle> handles;
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 half = Mat3{1}[axis] * sizeOf(box) / 2.0;
        if (half[axis] <= 1e-6 * largest(sizeOf(box))) continue;  // A flat cloth.
        for (const double side : {-1.0, 1.0}) {
            handles.push_back({axis, toWorld(pose, middleOf(box) + half * side), pose.orientation * Mat3{side}[axis],
                               middleOf(box) - half * side});
        }
    }
    return handles;
}

std::optional<FaceHandle> Manipulator::faceUnder(const Ray& ray) const {
    std::optional<FaceHandle> best;
    double nearest = kFacePickRadius;
    for (const FaceHandle& handle : faceHandles()) {
        const double distance = distanceToRay(ray, handle.point) / session_.camera.viewHeightAt(handle.point);
        if (distance >= nearest || !nearestOnLine(ray, handle.point, handle.outward)) continue;
        nearest = distance;
        best = handle;
    }
    return best;
}

void Manipulator::begin(Drag drag) {
    drag.latest = session_.playback().document();
    drag_ = std::move(drag);
    session_.endGesture();
}

bool Manipulator::takeGizmo(const Ray& ray) {
    const std::optional<Gizmo> shown = gizmo();
    const std::optional<Handle> handle = shown ? shown->handleUnder(ray) : std::nullopt;
    if (handle)
        begin({*shown, *handle, {}, *Gizmo::pointOn(*handle, shown->center, ray), bodiesToMove(), jointToMove()});
    return handle.has_value();
}

bool Manipulator::takeFace(const Ray& ray) {
    const std::optional<FaceHandle> face = faceUnder(ray);
    if (!face) return false;
    const ItemId body = session_.stage().entity(session_.selection().back()).item;
    begin({{}, {}, face, *nearestOnLine(ray, face->point, face->outward), {body}});
    return true;
}

bool Manipulator::takeBody(const Ray& ray, const Vec3& point) {
    const std::optional<Gizmo> shown = gizmo();
    if (!shown) return false;
    const Vec3 along = magnitudes(ray.direction);
    const int normal = along.y > kMinSlideSine ? 1 : along.x > along.z ? 0 : 2;
    begin({*shown, {Handle::Kind::Plane, normal}, {}, point, bodiesToMove()});
    return true;
}

void Manipulator::drag(const Ray& ray, const Snap& snap) {
    if (drag_ && drag_->latest != session_.playback().document()) drag_.reset();
    if (!drag_) return;
    if (!drag_->start) {
        Document start = session_.document();
        if (drag_->joint) {
            const DocumentJoint& joint = start.joints.at(drag_->joint->item);
            drag_->bodies = {joint.a, joint.b == ItemId::None ? joint.a : joint.b};
        }
        takePoses(start, session_.stage(), drag_->bodies);
        drag_->start = std::move(start);
    }
    return drag_->face ? resize(ray, snap) : move(ray, snap);
}

void Manipulator::move(const Ray& ray, const Snap& snap) {
    Drag& drag = *drag_;
    const std::optional<Vec3> to = Gizmo::pointOn(drag.handle, drag.from, ray);
    if (!to) return;
    const RigidTransform transform = drag.gizmo.transform(drag.handle, drag.from, *to, snap);
    const int axis = drag.handle.axis;
    const bool turns = drag.handle.kind == Handle::Kind::Ring;
    const double angle = 2 * std::atan2(transform.rotation[axis], transform.rotation.w);
    drag.value = turns ? figure(std::round(glm::degrees(angle) * 10) / 10, 4) + "° about " + axisName(axis) : "";
    for (int i = 0; i < 3 && !turns; ++i) {
        if ((i == axis) != (drag.handle.kind == Handle::Kind::Arrow)) continue;
        drag.value += (drag.value.empty() ? "" : ",  ") + axisName(i) + " " +
                      metres(drag.gizmo.center[i] + transform.translation[i]);
    }
    const Vec3 amount = turns ? Vec3{angle} : transform.translation;
    if (std::exchange(drag.reached, amount) == amount) return;
    apply(turns ? "turn" : "move", [&](Document& document) {
        if (drag.joint) return moveJoint(document, drag.joint->item, session_.selected().endB, transform);
        moveBodies(document, movingWith(document, drag.bodies, withJointed && !moveOneBody), transform);
    });
}

void Manipulator::resize(const Ray& ray, const Snap& snap) {
    Drag& drag = *drag_;
    const FaceHandle& face = *drag.face;
    const std::optional<Vec3> to = nearestOnLine(ray, face.point, face.outward);
    if (!to) return;
    const ItemId body = *drag.bodies.begin();
    const BodyDef& def = drag.start->bodies.at(body).def;
    const double before = sizeOf(localBoundsOf(def))[face.axis];
    const double least = snap.on ? std::min(snap.distance, before) : 0.02 * before;
    const double size = std::max(snap.length(before + glm::dot(*to - drag.from, face.outward)), least);
    drag.value = axisName(face.axis) + " " + metres(size);
    if (std::exchange(drag.reached, Vec3{size - before}).x == size - before) return;
    apply("resize", [&](Document& document) {
        resizeBody(document, body, scalingOf(def, face.axis, size / before), face.opposite);
        if (face.outward.y > -0.5) liftOntoGround(document, {body});
    });
}

void Manipulator::apply(const std::string& name, const Session::Change& change) {
    session_.edit(name, [&](Document& document) {
        document = *drag_->start;
        change(document);
    });
    drag_->latest = session_.playback().document();
}

void Manipulator::drawGizmo(DebugGeometry& geometry, const std::optional<Ray>& pointer) const {
    if (const std::optional<Gizmo> shown = gizmo())
        shown->draw(geometry, drag_ ? drag_->handle : pointer ? shown->handleUnder(*pointer) : std::nullopt);
}

void Manipulator::drawFaceHandles(DebugGeometry& geometry, const std::optional<Ray>& pointer) const {
    const std::optional<FaceHandle> active = drag_ ? drag_->face : pointer ? faceUnder(*pointer) : std::nullopt;
    const Vec3 outward = active.value_or(FaceHandle{}).outward;
    for (const FaceHandle& handle : faceHandles()) {
        const bool isActive = glm::dot(outward, handle.outward) > 0.5;
        const Rgba color = handleColor(handle.axis, isActive);
        const double length = 0.05 * session_.camera.viewHeightAt(handle.point);
        geometry.arrow(handle.point, handle.point + handle.outward * length, color, 2.5F);
        geometry.point(handle.point, color, 14);
    }
}

}  // namespace sinew::viewer::ui
