#include "ui/tools.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/vectors.hpp>
#include <utility>

namespace sinew::viewer::ui {
namespace {

// In picture heights.
constexpr double kClickSlack = 0.006;
constexpr double kParticleReach = 0.018;
constexpr double kGizmoSize = 0.17;

constexpr double kOrbitRate = 3;        ///< rad for a drag of one picture height
constexpr double kZoomPerNotch = 0.88;  ///< Of the distance.
constexpr double kLowestEye = 0.01;     ///< Over the ground, likewise.
constexpr Rgba kHandColor{1, 0.62, 0.2, 1};

/// The nearest of 1, 2, 5, 10, 20... by ratio.
double roundish(double value) {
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

BodyDef looseBody(Shape shape, double softness) {
    return {
        .type = softness > 0 ? BodyType::Skeleton : BodyType::Rigid, .shape = std::move(shape), .softness = softness};
}

/// The particle nearest a ray, if the ray passes close to it or, for cloth, through a face of it.
std::optional<Pick> pickParticle(const Stage& stage, const Actor& actor, const Camera& camera, const Ray& ray) {
    const std::vector<Vec3> positions = stage.world().particles(actor.id).positions;
    const auto pierced = [&](const Face& face) {
        int leftOf = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 side = glm::cross(positions[face[i]] - ray.origin, positions[face[(i + 1) % 3]] - ray.origin);
            leftOf += glm::dot(side, ray.direction) > 0 ? 1 : 0;
        }
        return leftOf % 3 == 0;
    };
    std::optional<Pick> best;
    double nearest = std::ranges::any_of(actor.faces, pierced) ? std::numeric_limits<double>::infinity() : 1;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (glm::dot(positions[i] - ray.origin, ray.direction) <= 0) continue;
        const double miss =
            distanceFrom(ray, positions[i]) / (actor.radius + kParticleReach * camera.spanAt(positions[i]));
        if (miss >= nearest) continue;
        nearest = miss;
        best = Pick{{.body = actor.id, .particle = i}, positions[i], -ray.direction};
    }
    return best;
}

}  // namespace

std::optional<Pick> pick(const Stage& stage, const Camera& camera, const glm::dvec2& place, double aspect) {
    const Ray ray = camera.ray(place, aspect);
    std::optional<Pick> best;
    double nearest = std::numeric_limits<double>::infinity();
    const std::optional<Hit> hit = stage.world().castRay(ray);
    if (hit && stage.actor(hit->body).type != BodyType::Particles) {
        const Pose pose = stage.world().pose(hit->body);
        best = Pick{{hit->body, toLocal(pose, hit->point)}, hit->point, hit->normal};
        nearest = hit->distance + kParticleReach * camera.spanAt(hit->point);
    }
    for (const Actor& actor : stage.actors()) {
        if (actor.type != BodyType::Particles) continue;
        const std::optional<Pick> particle = pickParticle(stage, actor, camera, ray);
        if (!particle || glm::distance(particle->point, ray.origin) >= nearest) continue;
        nearest = glm::distance(particle->point, ray.origin);
        best = particle;
    }
    return best;
}

void steerCamera(Camera& camera, Press press, const glm::dvec2& drag) {
    if (press == Press::Pan || press == Press::Extend) {
        camera.pan(drag);
    } else {
        camera.orbit(-kOrbitRate * drag.x, kOrbitRate * drag.y);
    }
}

void zoomCamera(Camera& camera, double notches) { camera.zoom(std::pow(kZoomPerNotch, notches)); }

void Tools::reset() {
    gesture_.reset();
    const double span = session_.camera.spanAt(session_.camera.target());
    options.size = roundish(span / 10);
    options.shotRadius = roundish(span / 22);
    options.shotSpeed = roundish(10 * std::sqrt(span));  // The same arc at any scale.
    options.snap.distance = options.size / 10;
}

void Tools::press(const Pointer& pointer, Press purpose) {
    if (gesture_) return;
    session_.setFocus(pointer.stage);
    pointer_ = pointer;
    Gesture gesture{purpose, pointer.place, pickHere()};
    if (purpose == Press::Use && tool == Tool::Grab) takeHold(gesture);
    gesture_ = gesture;
}

void Tools::takeHold(Gesture& gesture) {
    if (const std::optional<Gizmo> shown = gizmo()) {
        if (const std::optional<Handle> handle = shown->handleUnder(ray())) {
            gesture.action = Moving{*shown, *handle, *Gizmo::pointOn(*handle, shown->center, ray()), {}};
            return;
        }
    }
    if (!gesture.picked) return;
    const Pick& picked = *gesture.picked;
    const Actor& actor = session_.stage().actor(picked.spot.body);
    if (session_.paused) {
        // Scenery has to be selected before it will move, so that a drag over it still orbits.
        const bool selected = std::ranges::count(session_.selection(), actor.id) > 0;
        if (actor.ground || (!selected && !isLoose(actor.type))) return;
        if (!selected) session_.select(picked.spot, false);
        lastSlid_ = actor.id;
        gesture.action = Moving{*gizmo(), {Handle::Kind::Plane, 1}, picked.point, {}};
    } else if (isLoose(actor.type)) {
        session_.input.grab = Grab{++grabs_, picked.spot, picked.point};
        gesture.action = Pulling{glm::dot(session_.camera.eye() - picked.point, session_.camera.axes()[2])};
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
    gesture_->dragged |= glm::length((pointer->place - gesture_->pressedAt) * inHeights) > kClickSlack;
    if (const auto* pulling = std::get_if<Pulling>(&gesture_->action)) {
        const double along = pulling->depth / -glm::dot(ray().direction, session_.camera.axes()[2]);
        const bool moved = gesture_->dragged || pointer->place == gesture_->pressedAt;
        if (session_.input.grab && moved) session_.input.grab->target = ray().origin + ray().direction * along;
    } else if (!gesture_->dragged) {
        return;
    } else if (auto* moving = std::get_if<Moving>(&gesture_->action)) {
        drag(*moving);
    } else {
        steer((pointer->place - before->place) * inHeights);
    }
}

/// Stops at the ground, from under which nothing shows where things stand.
void Tools::steer(const glm::dvec2& travel) {
    const Camera before = session_.camera;
    steerCamera(session_.camera, gesture_->purpose, travel);
    const auto ground = std::ranges::find_if(session_.stage().actors(), &Actor::ground);
    if (ground == session_.stage().actors().end()) return;
    const double lowest = session_.stage().world().bounds(ground->id).high.y + kLowestEye * before.distance();
    if (session_.camera.eye().y >= std::min(lowest, before.eye().y)) return;
    session_.camera = before;
    steerCamera(session_.camera, gesture_->purpose, {travel.x, 0});
}

void Tools::drag(Moving& moving) {
    const std::optional<Vec3> to = Gizmo::pointOn(moving.handle, moving.from, ray());
    if (!to) return;
    const Motion total = moving.gizmo.motion(moving.handle, moving.from, *to, options.snap);
    if (total.offset == moving.done.offset && total.turn == moving.done.turn) return;
    const Motion further{total.pivot, total.turn * glm::inverse(moving.done.turn), total.offset - moving.done.offset};
    session_.edit(moving.handle.kind == Handle::Kind::Ring ? "turn" : "move",
                  [&, bodies = bodiesToMove()](Stage& stage) {
                      for (const BodyId body : bodies) {
                          if (stage.find(body) != nullptr) move(stage, body, further);
                      }
                  });
    moving.done = total;
}

bool Tools::release() {
    const std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
    session_.input.grab.reset();
    session_.endGesture();
    return gesture && pointer_ && !gesture->dragged && click(*gesture);
}

bool Tools::click(const Gesture& gesture) {
    const Actor* actor = gesture.picked ? session_.stage().find(gesture.picked->spot.body) : nullptr;
    if (gesture.purpose == Press::Extend) {
        if (actor != nullptr) session_.select(gesture.picked->spot, true);
        return actor != nullptr;
    }
    if (gesture.purpose != Press::Use) return false;
    if (tool == Tool::Shoot) {
        shoot();
    } else if (tool == Tool::Add) {
        if (const auto body = bodyToAdd()) session_.add("add", [&](Stage& to) { return std::vector{to.add(*body)}; });
    } else if (actor != nullptr && !actor->ground) {
        session_.select(gesture.picked->spot, false);
        return true;
    } else if (!std::holds_alternative<Moving>(gesture.action)) {
        session_.select({});
    }
    return false;
}

void Tools::scroll(double notches) {
    if (auto* pulling = gesture_ ? std::get_if<Pulling>(&gesture_->action) : nullptr) {
        pulling->depth *= std::pow(kZoomPerNotch, -notches / 3);
    } else {
        zoomCamera(session_.camera, notches);
    }
}

void Tools::shoot() {
    const Ray aim = ray();
    const std::optional<Pick> aimedAt = pickHere();
    const double range = aimedAt ? glm::distance(aimedAt->point, aim.origin) : session_.camera.distance();
    SceneBody shot{looseBody(sphere(options.shotRadius), options.softness), "shot", Color{62, 68, 82}};
    const double lead = std::min(8 * options.shotRadius, range / 2);  // So that it does not fill the picture.
    shot.def.position = aim.origin + aim.direction * lead;
    // It is aimed high enough to land on what was clicked, unless that is out of range.
    const double flight = std::min((range - lead) / options.shotSpeed, 1.0);
    shot.def.velocity = aim.direction * options.shotSpeed - session_.stage().world().settings().gravity * flight / 2.0;
    shot.def.density = 7800;  // Steel.
    shot.def.rollingResistance = 0.15;
    session_.add("shot", [&](Stage& stage) { return std::vector{stage.add(shot)}; });
}

std::optional<Pick> Tools::pickHere() const {
    return pick(session_.stage(), session_.camera, pointer_->place, session_.aspect());
}

std::vector<BodyId> Tools::bodiesToMove() const {
    std::vector<BodyId> bodies = session_.selection();
    std::erase_if(bodies, [&](BodyId body) { return session_.stage().actor(body).ground; });
    if (!oneAtATime || bodies.empty()) return bodies;
    return {std::ranges::count(bodies, lastSlid_) > 0 ? lastSlid_ : bodies.back()};
}

/// Against the surface under the mouse.
std::optional<SceneBody> Tools::bodyToAdd() const {
    const std::optional<Pick> picked = pickHere();
    const std::optional<Vec3> point = picked ? picked->point : meetPlane(ray(), session_.camera.target(), {0, 1, 0});
    if (!point) return std::nullopt;
    const Vec3 normal = picked ? picked->normal : Vec3{0, 1, 0};
    SceneBody body{looseBody(shapeOf(options.primitive, options.size), options.softness)};
    body.def.position = *point + normal * glm::dot(glm::abs(normal), boundsOf(body.def.shape).high);
    if (!session_.paused) {
        body.def.position.y += options.size;
        return body;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(normal[axis]) < 0.01) body.def.position[axis] = options.snap.place(body.def.position[axis]);
    }
    return body;
}

std::optional<Gizmo> Tools::gizmo() const {
    if (!session_.paused || tool != Tool::Grab) return std::nullopt;
    const std::vector<BodyId> bodies = bodiesToMove();
    const std::optional<Aabb> box = boundsOf(session_.stage(), bodies);
    if (!box) return std::nullopt;
    // One body turns about its centre of mass, which unlike the middle of its bounds stays put as it does so.
    const Vec3 center = bodies.size() == 1 ? session_.stage().world().state(bodies.front()).center : middleOf(*box);
    return Gizmo{center, kGizmoSize * session_.camera.spanAt(center)};
}

Marks Tools::marks(const Stage& stage) const {
    Marks marks{.hiddenOpacity = 1};
    const std::optional<Grab>& grab = session_.input.grab;
    if (const std::optional<Vec3> held = grab ? locate(stage.world(), grab->spot) : std::nullopt) {
        marks.line(*held, grab->target, kHandColor, 2);
        marks.point(*held, kHandColor, 7);
        marks.point(grab->target, kHandColor, 11);
    }
    if (&stage != &session_.stage()) return marks;
    const bool hovering = pointer_ && !gesture_ && pointer_->stage == session_.focus();
    if (const std::optional<Gizmo> shown = gizmo()) {
        const auto* moving = gesture_ ? std::get_if<Moving>(&gesture_->action) : nullptr;
        shown->draw(marks, moving != nullptr ? moving->handle : hovering ? shown->handleUnder(ray()) : std::nullopt);
    }
    if (const std::optional<SceneBody> body = hovering && tool == Tool::Add ? bodyToAdd() : std::nullopt) {
        const Aabb box = boundsOf(body->def.shape);
        marks.box({body->def.position + box.low, body->def.position + box.high}, kHandColor, 2);
    }
    return marks;
}

}  // namespace sinew::viewer::ui
