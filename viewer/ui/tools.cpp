#include "ui/tools.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/vectors.hpp>
#include <utility>

namespace sinew::viewer::ui {
namespace {

// In viewport heights.
constexpr double kClickTolerance = 0.006;
constexpr double kGizmoSize = 0.17;

constexpr double kOrbitRate = 3;        ///< rad per viewport height of drag
constexpr double kZoomPerNotch = 0.88;  ///< A factor on the camera's distance.
constexpr double kMinEyeHeight = 0.01;  ///< Above the ground, as a fraction of the camera's distance.
constexpr Rgba kToolColor{1, 0.62, 0.2, 1};

/// The nearest of 1, 2, 5, 10, 20... by ratio.
double niceNumber(double value) {
    const double decade = std::pow(10, std::floor(std::log10(value)));
    const double lead = value / decade;
    return decade * (lead < 1.4 ? 1 : lead < 3.2 ? 2 : lead < 7.1 ? 5 : 10);
}

Shape shapeOf(Primitive primitive, double size) {
    switch (primitive) {
        case Primitive::Ball:
            return sphere(size / 2);
        case Primitive::Capsule:
            return capsule(size * 0.3, size * 0.8);
        case Primitive::Cylinder:
            return cylinder(size / 2, size);
        case Primitive::Plank:
            return box({size * 4, size / 5, size});
        case Primitive::Box:
            break;
    }
    return box(Vec3{size});
}

BodyDef dynamicBody(Shape shape, double softness) {
    return {
        .type = softness > 0 ? BodyType::Skeleton : BodyType::Rigid, .shape = std::move(shape), .softness = softness};
}

}  // namespace

void dragCamera(Camera& camera, MouseAction action, const glm::dvec2& drag) {
    if (action == MouseAction::Pan || action == MouseAction::Extend) {
        camera.pan(drag);
    } else {
        camera.orbit(-kOrbitRate * drag.x, kOrbitRate * drag.y);
    }
}

void zoomCamera(Camera& camera, double notches) { camera.zoom(std::pow(kZoomPerNotch, notches)); }

void Tools::reset() {
    gesture_.reset();
    const double span = session_.camera.viewHeightAt(session_.camera.target());
    options.size = niceNumber(span / 10);
    options.shotRadius = niceNumber(span / 22);
    // Range is proportional to speed², so the arc looks the same at any scale.
    options.shotSpeed = niceNumber(10 * std::sqrt(span));
    options.snap.distance = options.size / 10;
}

void Tools::press(const Pointer& pointer, MouseAction purpose) {
    if (gesture_) return;
    session_.setFocus(pointer.stage);
    pointer_ = pointer;
    Gesture gesture{purpose, pointer.screen, pickUnderPointer()};
    if (purpose == MouseAction::Use && tool == Tool::Grab) beginDrag(gesture);
    gesture_ = gesture;
}

void Tools::beginDrag(Gesture& gesture) {
    if (const std::optional<Gizmo> shown = gizmo()) {
        if (const std::optional<Handle> handle = shown->handleUnder(ray())) {
            gesture.action = GizmoDrag{*shown, *handle, *Gizmo::pointOn(*handle, shown->center, ray()), {}};
            return;
        }
    }
    if (!gesture.picked) return;
    const Pick& picked = *gesture.picked;
    const Entity& entity = session_.stage().entity(picked.anchor.body);
    if (session_.paused) {
        // A static or kinematic body moves only once it is selected, so that a drag over it still orbits.
        const bool selected = std::ranges::count(session_.selection(), entity.id) > 0;
        if (entity.ground || (!selected && !isDynamic(entity.type))) return;
        if (!selected) session_.select(picked.anchor, false);
        lastMoved_ = entity.id;
        gesture.action = GizmoDrag{*gizmo(), {Handle::Kind::Plane, 1}, picked.point, {}};
    } else if (isDynamic(entity.type)) {
        session_.input.grab = Grab{++lastGrabId_, picked.anchor, picked.point};
        gesture.action = BodyDrag{glm::dot(session_.camera.eye() - picked.point, session_.camera.axes()[2])};
    }
}

void Tools::moveTo(const std::optional<Pointer>& pointer) {
    const std::optional<Pointer> before = std::exchange(pointer_, pointer);
    if (!pointer) {
        session_.input.pointer.reset();
        return;
    }
    session_.input.pointer = ray();
    if (!gesture_ || !before) return;
    const glm::dvec2 inHeights{session_.aspect(), 1};
    gesture_->dragged |= glm::length((pointer->screen - gesture_->pressedAt) * inHeights) > kClickTolerance;
    if (const auto* bodyDrag = std::get_if<BodyDrag>(&gesture_->action)) {
        const double along = bodyDrag->depth / -glm::dot(ray().direction, session_.camera.axes()[2]);
        const bool moved = gesture_->dragged || pointer->screen == gesture_->pressedAt;
        if (session_.input.grab && moved) session_.input.grab->target = ray().origin + ray().direction * along;
    } else if (!gesture_->dragged) {
        return;
    } else if (auto* gizmoDrag = std::get_if<GizmoDrag>(&gesture_->action)) {
        drag(*gizmoDrag);
    } else {
        moveCamera((pointer->screen - before->screen) * inHeights);
    }
}

/// Orbits or pans, but keeps the eye above the ground.
void Tools::moveCamera(const glm::dvec2& travel) {
    const Camera before = session_.camera;
    dragCamera(session_.camera, gesture_->purpose, travel);
    const auto ground = std::ranges::find_if(session_.stage().entities(), &Entity::ground);
    if (ground == session_.stage().entities().end()) return;
    const double lowest = session_.stage().world().bounds(ground->id).high.y + kMinEyeHeight * before.distance();
    if (session_.camera.eye().y >= std::min(lowest, before.eye().y)) return;
    session_.camera = before;
    dragCamera(session_.camera, gesture_->purpose, {travel.x, 0});
}

void Tools::drag(GizmoDrag& gizmoDrag) {
    const std::optional<Vec3> to = Gizmo::pointOn(gizmoDrag.handle, gizmoDrag.from, ray());
    if (!to) return;
    const RigidTransform total = gizmoDrag.gizmo.transform(gizmoDrag.handle, gizmoDrag.from, *to, options.snap);
    if (total.translation == gizmoDrag.applied.translation && total.rotation == gizmoDrag.applied.rotation) return;
    const RigidTransform increment{total.pivot, total.rotation * glm::inverse(gizmoDrag.applied.rotation),
                                   total.translation - gizmoDrag.applied.translation};
    session_.edit(gizmoDrag.handle.kind == Handle::Kind::Ring ? "turn" : "move",
                  [&, bodies = bodiesToMove()](Stage& stage) {
                      for (const BodyId body : bodies) {
                          if (stage.find(body) != nullptr) move(stage, body, increment);
                      }
                  });
    gizmoDrag.applied = total;
}

bool Tools::release() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    session_.input.grab.reset();
    session_.endGesture();
    return gesture && pointer_ && !gesture->dragged && click(*gesture);
}

bool Tools::click(const Gesture& gesture) {
    const Entity* entity = gesture.picked ? session_.stage().find(gesture.picked->anchor.body) : nullptr;
    if (gesture.purpose == MouseAction::Extend) {
        if (entity != nullptr) session_.select(gesture.picked->anchor, true);
        return entity != nullptr;
    }
    if (gesture.purpose != MouseAction::Use) return false;
    if (tool == Tool::Shoot) {
        shoot();
    } else if (tool == Tool::Add) {
        if (const auto body = bodyToAdd()) session_.add("add", [&](Stage& to) { return std::vector{to.add(*body)}; });
    } else if (entity != nullptr && !entity->ground) {
        session_.select(gesture.picked->anchor, false);
        return true;
    } else if (!std::holds_alternative<GizmoDrag>(gesture.action)) {
        session_.select({});
    }
    return false;
}

void Tools::scroll(double notches) {
    if (auto* bodyDrag = gesture_ ? std::get_if<BodyDrag>(&gesture_->action) : nullptr) {
        bodyDrag->depth *= std::pow(kZoomPerNotch, -notches / 3);
    } else {
        zoomCamera(session_.camera, notches);
    }
}

void Tools::shoot() {
    const Ray aim = ray();
    const std::optional<Pick> aimedAt = pickUnderPointer();
    const double range = aimedAt ? glm::distance(aimedAt->point, aim.origin) : session_.camera.distance();
    SceneBody shot{dynamicBody(sphere(options.shotRadius), options.softness), "shot", Color{62, 68, 82}};
    // Starts ahead of the eye, so that it does not fill the view.
    const double lead = std::min(8 * options.shotRadius, range / 2);
    shot.def.position = aim.origin + aim.direction * lead;
    // Compensates for the drop under gravity, for up to 1 s of flight, so that it hits what was clicked.
    const double flight = std::min((range - lead) / options.shotSpeed, 1.0);
    shot.def.velocity = aim.direction * options.shotSpeed - session_.stage().world().settings().gravity * flight / 2.0;
    shot.def.density = 7800;  // Steel.
    shot.def.rollingResistance = 0.15;
    session_.add("shot", [&](Stage& stage) { return std::vector{stage.add(shot)}; });
}

std::optional<Pick> Tools::pickUnderPointer() const {
    return pick(session_.stage(), session_.camera, pointer_->screen, session_.aspect());
}

std::vector<BodyId> Tools::bodiesToMove() const {
    std::vector<BodyId> bodies = session_.selection();
    std::erase_if(bodies, [&](BodyId body) { return session_.stage().entity(body).ground; });
    if (!moveOneBody || bodies.empty()) return bodies;
    return {std::ranges::count(bodies, lastMoved_) > 0 ? lastMoved_ : bodies.back()};
}

/// The body that the Add tool would create, resting against the surface under the mouse.
std::optional<SceneBody> Tools::bodyToAdd() const {
    const std::optional<Pick> picked = pickUnderPointer();
    const std::optional<Vec3> point =
        picked ? picked->point : intersectPlane(ray(), session_.camera.target(), {0, 1, 0});
    if (!point) return std::nullopt;
    const Vec3 normal = picked ? picked->normal : Vec3{0, 1, 0};
    SceneBody body{dynamicBody(shapeOf(options.primitive, options.size), options.softness)};
    body.def.position = *point + normal * glm::dot(glm::abs(normal), boundsOf(body.def.shape).high);
    if (!session_.paused) {
        body.def.position.y += options.size;
        return body;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(normal[axis]) < 0.01) body.def.position[axis] = options.snap.length(body.def.position[axis]);
    }
    return body;
}

std::optional<Gizmo> Tools::gizmo() const {
    if (!session_.paused || tool != Tool::Grab) return std::nullopt;
    const std::vector<BodyId> bodies = bodiesToMove();
    const std::optional<Aabb> box = boundsOf(session_.stage(), bodies);
    if (!box) return std::nullopt;
    // A single body rotates about its centre of mass, which stays fixed under rotation, unlike its AABB's centre.
    const Vec3 center = bodies.size() == 1 ? session_.stage().world().state(bodies.front()).center : middleOf(*box);
    return Gizmo{center, kGizmoSize * session_.camera.viewHeightAt(center)};
}

DebugGeometry Tools::debugGeometry(const Stage& stage) const {
    DebugGeometry geometry{.occludedOpacity = 1};
    const std::optional<Grab>& grab = session_.input.grab;
    if (const std::optional<Vec3> held = grab ? worldPosition(stage.world(), grab->anchor) : std::nullopt) {
        geometry.line(*held, grab->target, kToolColor, 2);
        geometry.point(*held, kToolColor, 7);
        geometry.point(grab->target, kToolColor, 11);
    }
    if (&stage != &session_.stage()) return geometry;
    const bool hovering = pointer_ && !gesture_ && pointer_->stage == session_.focus();
    if (const std::optional<Gizmo> shown = gizmo()) {
        const auto* gizmoDrag = gesture_ ? std::get_if<GizmoDrag>(&gesture_->action) : nullptr;
        shown->draw(geometry, gizmoDrag != nullptr ? gizmoDrag->handle
                              : hovering           ? shown->handleUnder(ray())
                                                   : std::nullopt);
    }
    if (const std::optional<SceneBody> body = hovering && tool == Tool::Add ? bodyToAdd() : std::nullopt) {
        const Aabb box = boundsOf(body->def.shape);
        geometry.box({body->def.position + box.low, body->def.position + box.high}, kToolColor, 2);
    }
    return geometry;
}

}  // namespace sinew::viewer::ui
