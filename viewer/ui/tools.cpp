#include "ui/tools.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/vectors.hpp>
#include <utility>

#include "render/overlay_colors.hpp"
#include "ui/attachments.hpp"
#include "ui/document/body_properties.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kClickTolerance = 0.006;     ///< In viewport heights.
constexpr std::size_t kMaxMarkedJoints = 64;  ///< With more, only those of the selection are marked.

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
    manipulator.release();
    const double span = session_.camera.viewHeightAt(session_.camera.target());
    options.body.size = niceNumber(span / 8);
    options.shotRadius = niceNumber(span / 22);
    // Range is proportional to speed², so the arc looks the same at any scale.
    options.shotSpeed = niceNumber(10 * std::sqrt(span));
    options.snap.distance = options.body.size / 10;
}

void Tools::choose(Tool tool) {
    tool_ = tool;
    firstEnd_.reset();
    if (tool == Tool::Join || tool == Tool::Resize) session_.paused = true;
}

void Tools::press(const Pointer& pointer, MouseAction purpose) {
    if (gesture_) return;
    session_.setFocus(pointer.stage);
    pointer_ = pointer;
    Gesture gesture{purpose, pointer.screen, pickUnderPointer(),
                    pickJoint(session_.stage(), markedJoints(), session_.camera, pointer.screen, session_.aspect())};
    if (purpose == MouseAction::Enclose || (purpose == MouseAction::Use && tool_ == Tool::Select)) {
        gesture.action = RectangleDrag{};
    } else if (purpose == MouseAction::Use) {
        beginDrag(gesture);
    }
    gesture_ = gesture;
}

void Tools::beginDrag(Gesture& gesture) {
    gesture.onHandle = session_.paused && ((tool_ == Tool::Grab && manipulator.takeGizmo(ray())) ||
                                           (tool_ == Tool::Resize && manipulator.takeFace(ray())));
    if (gesture.onHandle) gesture.action = HandleDrag{};
    if (gesture.onHandle || tool_ != Tool::Grab || !gesture.picked) return;
    const Pick& picked = *gesture.picked;
    const Entity& entity = session_.stage().entity(picked.anchor.body);
    if (session_.paused) {
        // A static or kinematic body moves only once it is selected, so that a drag over it still orbits.
        const bool selected = session_.selected().contains(Subject::of(entity));
        if (entity.ground || entity.item == ItemId::None || (!selected && !isDynamic(entity.type))) return;
        if (!selected) session_.select(Subject::of(entity), false, picked.anchor.particle);
        manipulator.lastTaken = entity.item;
        if (manipulator.takeBody(ray(), picked.point)) gesture.action = HandleDrag{};
    } else if (isDynamic(entity.type)) {
        session_.input.grab = Grab{++lastGrabId_, picked.anchor, picked.point, entity.item};
        gesture.action = BodyDrag{glm::dot(ray().origin - picked.point, session_.camera.axes()[2])};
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
    } else if (std::holds_alternative<HandleDrag>(gesture_->action)) {
        manipulator.drag(ray(), options.snap);
    } else if (std::holds_alternative<CameraDrag>(gesture_->action)) {
        moveCamera((pointer->screen - before->screen) * inHeights);
    }
}

/// Orbits or pans, but keeps a perspective eye above the ground.
void Tools::moveCamera(const glm::dvec2& travel) {
    const Camera before = session_.camera;
    const MouseAction action =
        gesture_->purpose == MouseAction::Use && options.dragPans ? MouseAction::Pan : gesture_->purpose;
    dragCamera(session_.camera, action, travel);
    if (session_.camera.orthographic) return;
    const auto ground = std::ranges::find_if(session_.stage().entities(), &Entity::ground);
    if (ground == session_.stage().entities().end()) return;
    const double lowest = session_.stage().world().bounds(ground->id).high.y + kMinEyeHeight * before.distance();
    if (session_.camera.eye().y >= std::min(lowest, before.eye().y)) return;
    session_.camera = before;
    dragCamera(session_.camera, action, {travel.x, 0});
}

bool Tools::release() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    session_.input.grab.reset();
    manipulator.release();
    session_.endGesture();
    if (!gesture || !pointer_) return false;
    if (!gesture->dragged) return click(*gesture);
    if (std::holds_alternative<RectangleDrag>(gesture->action)) selectEnclosed(*gesture);
    return false;
}

bool Tools::click(const Gesture& gesture) {
    if (gesture.purpose == MouseAction::Extend || gesture.purpose == MouseAction::Enclose)
        return selectUnder(gesture, true);
    if (gesture.purpose != MouseAction::Use) return false;
    if (tool_ == Tool::Join) return joinHere();
    if (tool_ == Tool::Shoot) {
        shoot();
    } else if (tool_ == Tool::Add) {
        add();
    } else {
        const bool onGround = !gesture.joint && gesture.picked &&
                              session_.stage().find(gesture.picked->anchor.body) != nullptr &&
                              session_.stage().entity(gesture.picked->anchor.body).ground;
        if (!onGround && selectUnder(gesture, tool_ == Tool::Select)) return true;
        if (!gesture.onHandle) session_.select({});
    }
    return false;
}

bool Tools::selectUnder(const Gesture& gesture, bool extend) {
    if (gesture.joint) {
        session_.select({gesture.joint->joint, true}, extend, std::nullopt, gesture.joint->endB);
        return true;
    }
    const Entity* entity = gesture.picked ? session_.stage().find(gesture.picked->anchor.body) : nullptr;
    if (entity != nullptr) session_.select(Subject::of(*entity), extend, gesture.picked->anchor.particle);
    return entity != nullptr;
}

void Tools::selectEnclosed(const Gesture& gesture) {
    std::vector<BodyId> bodies = gesture.purpose == MouseAction::Enclose ? session_.selection() : std::vector<BodyId>();
    const std::set<BodyId> before(bodies.begin(), bodies.end());
    for (const BodyId body :
         bodiesIn(session_.stage(), session_.camera, gesture.pressedAt, pointer_->screen, session_.aspect())) {
        if (!before.contains(body)) bodies.push_back(body);
    }
    session_.select(bodies);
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
    const double range = glm::distance(aimedAt ? aimedAt->point : session_.camera.target(), aim.origin);
    SceneBody shot{{.shape = sphere(options.shotRadius)}, "shot", Color{62, 68, 82}};
    setSoftness(shot.def, options.shotSoftness);
    // Starts ahead of the eye, so that it does not fill the view. An orthographic ray starts far behind the eye.
    const double toEye = std::clamp(glm::dot(session_.camera.eye() - aim.origin, aim.direction), 0.0, range);
    const double lead = toEye + std::min(8 * options.shotRadius, (range - toEye) / 2);
    shot.def.position = aim.origin + aim.direction * lead;
    // Compensates for the drop under gravity, for up to 1 s of flight, so that it hits what was clicked.
    const double flight = std::min((range - lead) / options.shotSpeed, 1.0);
    shot.def.velocity = aim.direction * options.shotSpeed - session_.stage().world().settings().gravity * flight / 2.0;
    shot.def.density = 7800;  // Steel.
    shot.def.rollingResistance = 0.15;
    session_.input.shots.push_back(std::move(shot));
    session_.paused = false;
}

void Tools::add() {
    const std::optional<Attachment> surface = placeToAdd();
    if (!surface) return;
    const bool isMounted = options.body.primitive == Primitive::Wheel && surface->body != ItemId::None;
    session_.editInPlace("addition", isMounted ? ItemSet{surface->body} : ItemSet(),
                         [&](Document& document) { addBody(document, options.body, *surface); });
    session_.endGesture();
}

/// Takes the first end of a joint, or makes it. Returns whether it has made one.
bool Tools::joinHere() {
    session_.paused = true;
    const std::optional<Pick> picked = pickUnderPointer();
    if (picked && session_.stage().entity(picked->anchor.body).item == ItemId::None)
        throw Error("A shot or a piece belongs to this run only. Keep this moment to join it.");
    const std::optional<Attachment> here = placeToJoin();
    const std::optional<Attachment> first = firstEnd();
    if (!first) {
        if (!here || here->body == ItemId::None) throw Error("Click a body first, and then what to join it to.");
        firstEnd_ = here;
        firstEndRevision_ = session_.revision();
        return false;
    }
    if (!here) return false;
    Attachment second = *here;
    if (second.body == first->body) second.body = ItemId::None;
    ItemSet bodies{first->body, second.body};
    bodies.erase(ItemId::None);
    ItemId made = ItemId::None;
    firstEnd_.reset();
    session_.editInPlace(options.joint == JointKind::Rope ? "new rope" : "new joint", bodies,
                         [&](Document& document) { made = join(document, options.joint, *first, second); });
    session_.endGesture();
    session_.select({made, options.joint != JointKind::Rope}, false);
    return true;
}

std::optional<Pick> Tools::pickUnderPointer() const {
    return pick(session_.stage(), session_.camera, pointer_->screen, session_.aspect());
}

/// The joints whose anchors are shown, and can be clicked.
std::vector<ItemId> Tools::markedJoints() const {
    const bool isOverlaid = session_.view.overlays.contains(Overlay::Joints);
    if (!isOverlaid && (!session_.paused || tool_ == Tool::Shoot || tool_ == Tool::Resize)) return {};
    const Document& document = session_.document();
    const bool all = isOverlaid || document.joints.size() <= kMaxMarkedJoints;
    const ItemSet bodies = session_.selected().bodies();
    const ItemSet selected = session_.selected().joints();
    std::vector<ItemId> joints;
    for (const auto& [id, joint] : document.joints) {
        const bool isWanted = all || selected.contains(id) || bodies.contains(joint->a) || bodies.contains(joint->b);
        if (isWanted && session_.stage().jointOf(id) != JointId{}) joints.push_back(id);
    }
    return joints;
}

/// The surface under the mouse. With none, the ground if the view is level with it, or else the level of the view.
std::optional<Attachment> Tools::placeToAdd() const {
    const Stage& stage = session_.stage();
    const Snap& snap = options.snap;
    const std::optional<Pick> picked = pickUnderPointer();
    const bool isLevel = std::abs(session_.camera.axes()[2].y) < kMinGrazingSine;
    const Entity* entity = picked ? &stage.entity(picked->anchor.body) : nullptr;
    if (entity != nullptr && !(entity->ground && picked->normal.y < 0.5)) {
        if (entity->ground || options.body.primitive == Primitive::Wheel)
            return attachmentAt(stage, *picked, snap, false, options.body.size);
        Attachment surface{entity->item, picked->point, picked->normal};
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(surface.axis[axis]) < 0.01) surface.point[axis] = snap.length(surface.point[axis]);
        }
        return surface;
    }
    std::optional<Vec3> point =
        intersectPlane(ray(), session_.camera.target(), isLevel ? session_.camera.axes()[2] : Vec3{0, 1, 0});
    if (!point) return std::nullopt;
    const auto ground = std::ranges::find_if(stage.entities(), &Entity::ground);
    const double lowest = ground == stage.entities().end() ? -kInfinity : stage.world().bounds(ground->id).high.y;
    return Attachment{.point = {snap.length(point->x), std::max(snap.length(point->y), lowest), snap.length(point->z)}};
}

/// The surface under the mouse. For the second end, the air above the first counts too, in place of far ground.
std::optional<Attachment> Tools::placeToJoin() const {
    const std::optional<Pick> picked = pickUnderPointer();
    const std::optional<Attachment> first = firstEnd();
    const Vec3 facing = unitOr(session_.camera.axes()[2] * Vec3{1, 0, 1}, {0, 1, 0});
    const std::optional<Vec3> inAir = first ? intersectPlane(ray(), first->point, facing) : std::nullopt;
    if (picked) {
        const bool isBehindAir = inAir && session_.stage().entity(picked->anchor.body).ground &&
                                 glm::dot(picked->point - *inAir, ray().direction) > 0;
        if (!isBehindAir)
            return attachmentAt(session_.stage(), *picked, options.snap, options.joint == JointKind::Hinge);
    }
    if (!inAir) return std::nullopt;
    Vec3 offset = *inAir - first->point;
    for (int axis = 0; axis < 3; ++axis) offset[axis] = options.snap.length(offset[axis]);
    return Attachment{.point = first->point + offset, .axis = Vec3{0}};
}

bool Tools::isMovingBody() const {
    return gesture_ &&
           (std::holds_alternative<BodyDrag>(gesture_->action) || std::holds_alternative<HandleDrag>(gesture_->action));
}

std::optional<Attachment> Tools::firstEnd() const {
    return firstEndRevision_ == session_.revision() ? firstEnd_ : std::nullopt;
}

std::optional<std::array<glm::dvec2, 2>> Tools::enclosure() const {
    if (!gesture_ || !pointer_ || !gesture_->dragged || !std::holds_alternative<RectangleDrag>(gesture_->action))
        return std::nullopt;
    return std::array{gesture_->pressedAt, pointer_->screen};
}

DebugGeometry Tools::debugGeometry(const Stage& stage) const {
    DebugGeometry geometry{.occludedOpacity = 1};
    const std::optional<Grab>& grab = session_.input.grab;
    if (const std::optional<Vec3> held = grab ? worldPosition(stage.world(), grab->anchorOn(stage)) : std::nullopt) {
        geometry.line(*held, grab->target, kToolColor, 2);
        geometry.point(*held, kToolColor, 7);
        geometry.point(grab->target, kToolColor, 11);
    }
    if (&stage != &session_.stage()) return geometry;
    const bool hovering = pointer_ && !gesture_ && pointer_->stage == session_.focus();
    if (hovering) drawPreview(geometry);
    if (!session_.paused) return geometry;
    for (const ItemId joint : markedJoints()) {
        for (const Vec3& anchor : anchorsOf(stage, stage.jointOf(joint))) geometry.point(anchor, kOverlayMagenta, 8);
    }
    const std::optional<Ray> pointer = hovering ? std::optional(ray()) : std::nullopt;
    if (tool_ == Tool::Grab) manipulator.drawGizmo(geometry, pointer);
    if (tool_ == Tool::Resize) manipulator.drawFaceHandles(geometry, pointer);
    return geometry;
}

void Tools::drawPreview(DebugGeometry& geometry) const {
    if (const std::optional<Attachment> surface = tool_ == Tool::Add ? placeToAdd() : std::nullopt)
        geometry.box(boundsOf(bodyAgainst(options.body, *surface)), kToolColor, 2);
    const std::optional<Attachment> here = tool_ == Tool::Join ? placeToJoin() : std::nullopt;
    if (!here) return;
    const Attachment first = firstEnd().value_or(*here);
    geometry.point(first.point, kToolColor, 11);
    geometry.point(here->point, kToolColor, 8);
    geometry.line(first.point, here->point, kToolColor, infoOf(options.joint).hasTwoEnds ? 3 : 1);
    const Vec3 half = first.axis * 0.06 * session_.camera.viewHeightAt(first.point);
    if (options.joint == JointKind::Hinge || options.joint == JointKind::Slider || options.joint == JointKind::General)
        geometry.arrow(first.point - half, first.point + half, kToolColor, 3);
}

}  // namespace sinew::viewer::ui
