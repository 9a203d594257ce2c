#include "stage/stage.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/vectors.hpp>

#include "demos/palette.hpp"

namespace sinew::viewer {

struct Stage::Cast {
    std::vector<Actor> actors;
    std::vector<std::size_t> places;  ///< In `actors`, by the handle's index.
    std::vector<JointId> joints;
    std::size_t colorsGiven = 0;

    /// Takes the body's looks; the actor keeps its palette colour, or gets the next one if it has none yet.
    void dress(Actor& actor, const SceneBody& body, bool needsColor) {
        const bool scenery = body.def.type == BodyType::Static;
        if (body.color) {
            actor.color = *body.color;
        } else if (needsColor) {
            actor.color = scenery ? kStone : paletteColor(colorsGiven++);
        }
        actor.ownColor = body.color.has_value();
        actor.ground = actor.ground && scenery;
        actor.name = body.name;
        actor.type = body.def.type;
        actor.shape = body.def.shape;
        actor.radius = body.def.radius;
        actor.faces = body.faces;
    }

    void enrol(BodyId id, const SceneBody& body) {
        if (places.size() <= id.index) places.resize(id.index + 1);
        places[id.index] = actors.size();
        dress(actors.emplace_back(Actor{.id = id}), body, true);
    }
};

namespace {

/// The area (m²) of a level, static box that is much wider than it is thick; 0 for any other body.
double slabArea(const BodyDef& def) {
    if (def.type != BodyType::Static || def.shape.data() == nullptr) return 0;
    const auto* slab = std::get_if<BoxSource>(&sourceOf(def.shape));
    const bool level = (glm::normalize(def.orientation) * Vec3{0, 1, 0}).y > 1 - 1e-9;
    if (slab == nullptr || !level || std::min(slab->size.x, slab->size.z) < 3 * slab->size.y) return 0;
    return slab->size.x * slab->size.z;
}

void checkFaces(const SceneBody& body) {
    for (const Face& face : body.faces) {
        if (std::ranges::max(face) >= body.def.particles.size()) {
            throw Error("a face of body \"" + body.name + "\" names particle " +
                        std::to_string(std::ranges::max(face)) + ", but it has " +
                        std::to_string(body.def.particles.size()));
        }
    }
}

/// `body`, under a name that no actor but `self` has.
SceneBody withFreeName(SceneBody body, const std::vector<Actor>& actors, BodyId self) {
    const std::string wanted = body.name;
    const auto clashes = [&](const Actor& actor) { return actor.id != self && actor.name == body.name; };
    for (int number = 2; !wanted.empty() && std::ranges::any_of(actors, clashes); ++number) {
        body.name = wanted + ' ' + std::to_string(number);
    }
    return body;
}

/// Whether the shape has colours of its own, which a colour in a scene file would hide.
bool isPainted(const Shape& shape) {
    if (shape.data() == nullptr) return false;
    const ShapeSource& source = sourceOf(shape);
    if (!std::holds_alternative<MeshSource>(source) && !std::holds_alternative<CompoundSource>(source)) {
        return false;
    }
    const Surface& surface = surfaceOf(shape);
    return surface.hasVertexColors || std::ranges::any_of(surface.patches, [](const SurfacePatch& patch) {
               return patch.color || !patch.texture.empty();
           });
}

}  // namespace

double girth(const Actor& actor) {
    if (actor.type == BodyType::Particles) return 10 * actor.radius;
    const Aabb bounds = boundsOf(actor.shape);
    const Vec3 size = bounds.high - bounds.low;
    return std::clamp(size.x, std::min(size.y, size.z), std::max(size.y, size.z));
}

Stage::Stage(const Act& act) : Stage(act, start(act.scene)) {}

Stage::Stage(const Act& act, SceneWorld running)
    : world_(std::move(running.world)),
      sceneBodies_(std::move(running.bodies)),
      sceneJoints_(std::move(running.joints)),
      hook_(act.hook),
      caption_(act.caption),
      camera_(act.scene.camera),
      followsPointer_(act.followsPointer) {
    const std::vector<SceneBody>& bodies = act.scene.bodies;
    auto cast = std::make_shared<Cast>();
    cast->actors.reserve(bodies.size());
    cast->joints = sceneJoints_;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        checkFaces(bodies[i]);
        cast->enrol(sceneBodies_[i], bodies[i]);
    }
    const auto widest = std::ranges::max_element(bodies, {}, [](const SceneBody& body) { return slabArea(body.def); });
    if (widest != bodies.end() && slabArea(widest->def) > 0) {
        Actor& ground = cast->actors[static_cast<std::size_t>(widest - bodies.begin())];
        ground.ground = true;
        ground.color = widest->color.value_or(kFloor);
    }
    cast_ = std::move(cast);
}

void Stage::step(const std::optional<Ray>& pointer) {
    if (hook_) hook_({world_, sceneBodies_, sceneJoints_, steps_, pointer});
    world_.step();
    ++steps_;
}

const std::vector<Actor>& Stage::actors() const { return cast_->actors; }

const std::vector<JointId>& Stage::joints() const { return cast_->joints; }

const Actor* Stage::find(BodyId body) const {
    if (body.index >= cast_->places.size()) return nullptr;
    const std::size_t place = cast_->places[body.index];
    return place < actors().size() && actors()[place].id == body ? &actors()[place] : nullptr;
}

const Actor& Stage::actor(BodyId body) const {
    const Actor* found = find(body);
    if (found == nullptr) throw Error("that body is no longer on the stage");
    return *found;
}

Aabb Stage::subjectBounds() const {
    std::optional<Aabb> all;
    for (const Actor& each : actors()) {
        if (each.ground) continue;
        const Aabb box = world_.bounds(each.id);
        all = merged(all.value_or(box), box);
    }
    return all.value_or(Aabb{{-1, 0, -1}, {1, 1, 1}});
}

Stage::Cast& Stage::editCast() {
    if (cast_.use_count() > 1) cast_ = std::make_shared<Cast>(*cast_);
    return *cast_;
}

BodyId Stage::add(const SceneBody& body) {
    checkFaces(body);
    const BodyId id = world_.add(body.def);
    const SceneBody named = withFreeName(body, actors(), id);
    editCast().enrol(id, named);
    return id;
}

void Stage::remove(BodyId body) {
    const std::ptrdiff_t place = &actor(body) - actors().data();
    world_.remove(body);
    Cast& cast = editCast();
    cast.actors.erase(cast.actors.begin() + place);
    for (std::size_t i = 0; i < cast.actors.size(); ++i) cast.places[cast.actors[i].id.index] = i;
    std::erase_if(cast.joints, [this](JointId joint) { return !world_.contains(joint); });
}

SceneBody Stage::describe(BodyId body) const {
    const Actor& looks = actor(body);
    return {.def = world_.describe(body),
            .name = looks.name,
            .color = looks.ownColor ? std::optional(looks.color) : std::nullopt,
            .faces = looks.faces};
}

void Stage::change(BodyId body, const SceneBody& to) {
    const SceneBody named = withFreeName(to, actors(), actor(body).id);
    checkFaces(named);
    world_.change(body, named.def);
    Cast& cast = editCast();
    Actor& changed = cast.actors[cast.places[body.index]];
    cast.dress(changed, named, changed.ownColor);
    earlier_.clear();
}

JointId Stage::join(const JointDef& def) {
    const JointId joint = world_.join(def);
    editCast().joints.push_back(joint);
    return joint;
}

void Stage::remove(JointId joint) {
    world_.remove(joint);
    std::erase(editCast().joints, joint);
}

Stage::Saved Stage::save() const {
    Saved saved;
    saved.world_ = world_.snapshot();
    saved.cast_ = cast_;
    saved.steps_ = steps_;
    return saved;
}

void Stage::restore(const Saved& saved) {
    world_.restore(saved.world_);
    cast_ = saved.cast_;
    steps_ = saved.steps_;
    earlier_.clear();
}

Scene Stage::capture() const {
    Scene scene{.settings = world_.settings(), .camera = camera_};
    scene.bodies.reserve(actors().size());
    for (const Actor& each : actors()) {
        SceneBody& body = scene.bodies.emplace_back(describe(each.id));
        if (!body.color && !isPainted(each.shape)) body.color = each.color;
    }
    for (const JointId joint : joints()) {
        const JointDef def = world_.describe(joint);
        if (def.type == JointType::Drag) continue;
        SceneJoint& saved = scene.joints.emplace_back(SceneJoint{.def = def, .a = cast_->places[def.a.index]});
        if (def.b) saved.b = cast_->places[def.b->index];
    }
    return scene;
}

void Stage::rememberPoses() {
    earlier_.resize(cast_->places.size());
    for (const Actor& each : actors()) {
        Earlier& entry = earlier_[each.id.index];
        entry.body = each.id;
        entry.pose = world_.pose(each.id);
        if (each.type == BodyType::Particles) entry.particles = world_.particles(each.id).positions;
        skinDeformation(world_, each.id, entry.deformation);
    }
    earlierSteps_ = steps_;
}

const Stage::Earlier* Stage::earlier(BodyId body, double fraction) const {
    const bool known = earlierSteps_ + 1 == steps_ && body.index < earlier_.size() && earlier_[body.index].body == body;
    return known && fraction < 1 ? &earlier_[body.index] : nullptr;
}

Pose Stage::drawnPose(BodyId body, double fraction) const {
    const Pose now = world_.pose(body);
    const Earlier* before = earlier(body, fraction);
    if (before == nullptr) return now;
    return {glm::mix(before->pose.position, now.position, fraction),
            glm::slerp(before->pose.orientation, now.orientation, fraction)};
}

ParticleCloud Stage::drawnParticles(BodyId body, double fraction) const {
    ParticleCloud cloud = world_.particles(body);
    const Earlier* before = earlier(body, fraction);
    if (before == nullptr || before->particles.size() != cloud.positions.size()) return cloud;
    for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
        cloud.positions[i] = glm::mix(before->particles[i], cloud.positions[i], fraction);
    }
    return cloud;
}

void Stage::drawnDeformation(BodyId body, double fraction, std::vector<ParticleDeformation>& out) const {
    skinDeformation(world_, body, out);
    const Earlier* before = earlier(body, fraction);
    if (before == nullptr || before->deformation.size() != out.size()) return;
    const auto back = static_cast<float>(1 - fraction);
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i].offset += (before->deformation[i].offset - out[i].offset) * back;
        out[i].gradient += (before->deformation[i].gradient - out[i].gradient) * back;
    }
}

}  // namespace sinew::viewer
