#include "stage/stage.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sinew/internal/crowds.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>

#include "stage/palette.hpp"

namespace sinew::viewer {

struct Stage::EntityTable {
    std::vector<Entity> entities;
    std::vector<std::size_t> indices;  ///< Maps `BodyId::index` to an index into `entities`.
    std::vector<JointId> joints;
    std::size_t nextPaletteIndex = 0;

    /// Copies the body's name and appearance. If the body has no colour and `needsColor` is set, picks a default one.
    void setAppearance(Entity& entity, const SceneBody& body, bool needsColor) {
        const bool isStatic = body.def.type == BodyType::Static;
        if (body.color) {
            entity.color = *body.color;
        } else if (needsColor) {
            entity.color = isStatic ? kStone : paletteColor(nextPaletteIndex++);
        }
        entity.ownColor = body.color.has_value();
        entity.ground = entity.ground && isStatic && !body.def.sensor;
        entity.name = body.name;
        entity.type = body.def.type;
        entity.shape = body.def.shape;
        entity.radius = body.def.radius;
        entity.faces = body.def.faces;
        entity.border = borderOf(entity.faces);
        entity.resolution = body.def.resolution;
        entity.sensor = body.def.sensor;
    }

    Entity& append(Entity entity) {
        if (indices.size() <= entity.id.index) indices.resize(entity.id.index + 1);
        indices[entity.id.index] = entities.size();
        return entities.emplace_back(std::move(entity));
    }
    void append(BodyId id, const SceneBody& body) { setAppearance(append({.id = id}), body, true); }

    /// Drops the bodies and joints that the world no longer has.
    void prune(const World& world) {
        std::erase_if(entities, [&](const Entity& entity) { return !world.contains(entity.id); });
        for (std::size_t i = 0; i < entities.size(); ++i) indices[entities[i].id.index] = i;
        std::erase_if(joints, [&](JointId joint) { return !world.contains(joint); });
    }
};

namespace {

/// The area (m²) of a level, static box that is much wider than it is thick; 0 for any other body.
double slabArea(const BodyDef& def) {
    if (def.type != BodyType::Static || def.sensor || def.shape.data() == nullptr) return 0;
    const auto* slab = std::get_if<BoxSource>(&sourceOf(def.shape));
    const bool level = (glm::normalize(def.orientation) * Vec3{0, 1, 0}).y > 1 - 1e-9;
    if (slab == nullptr || !level || std::min(slab->size.x, slab->size.z) < 3 * slab->size.y) return 0;
    return slab->size.x * slab->size.z;
}

/// Appends a number to the body's name if an entity other than `self` already has that name.
SceneBody withUniqueName(SceneBody body, const std::vector<Entity>& entities, BodyId self) {
    const std::string wanted = body.name;
    const auto clashes = [&](const Entity& entity) { return entity.id != self && entity.name == body.name; };
    for (int number = 2; !wanted.empty() && std::ranges::any_of(entities, clashes); ++number) {
        body.name = wanted + ' ' + std::to_string(number);
    }
    return body;
}

/// Whether the shape has colours of its own, which a colour in a scene file would hide.
bool hasMaterials(const Shape& shape) {
    if (shape.data() == nullptr) return false;
    const ShapeSource& source = sourceOf(shape);
    if (const auto* piece = std::get_if<PieceSource>(&source)) return hasMaterials(piece->whole);
    if (!std::holds_alternative<MeshSource>(source) && !std::holds_alternative<CompoundSource>(source)) {
        return false;
    }
    return std::ranges::any_of(surfaceOf(shape).patches, [](const SurfacePatch& patch) {
        return patch.material.hasColor() || patch.material.hasMaps() || patch.material.opacity < 1;
    });
}

}  // namespace

double typicalSize(const Entity& entity) {
    if (entity.type == BodyType::Particles) return 10 * entity.radius;
    const Vec3 size = sizeOf(boundsOf(entity.shape));
    return std::clamp(size.x, std::min(size.y, size.z), std::max(size.y, size.z));
}

Stage::Stage(const Scenario& scenario, const SharedHandles& handles)
    : running_(handles.start(scenario.scene)),
      sceneBodies_(running_.bodies),
      sceneJoints_(running_.joints),
      hook_(scenario.hook),
      caption_(scenario.caption),
      camera_(scenario.scene.camera),
      followsPointer_(scenario.followsPointer),
      player_(scenario.player) {
    const std::vector<SceneBody>& bodies = scenario.scene.bodies;
    auto table = std::make_shared<EntityTable>();
    table->entities.reserve(bodies.size());
    table->joints = sceneJoints_;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        table->append(sceneBodies_[i], bodies[i]);
    }
    const auto widest = std::ranges::max_element(bodies, {}, [](const SceneBody& body) { return slabArea(body.def); });
    if (widest != bodies.end() && slabArea(widest->def) > 0) {
        Entity& ground = table->entities[static_cast<std::size_t>(widest - bodies.begin())];
        ground.ground = true;
        ground.color = widest->color.value_or(kFloor);
    }
    table_ = std::move(table);
    if (player_) playerStart_ = world().pose(sceneBodies_.at(player_->body));
}

std::optional<BodyId> Stage::playerBody() const {
    if (!player_ || find(sceneBodies_[player_->body]) == nullptr) return std::nullopt;
    return sceneBodies_[player_->body];
}

void Stage::step(const std::optional<Ray>& pointer, const std::optional<Controls>& controls) {
    if (hook_) hook_({world(), sceneBodies_, sceneJoints_, steps_, pointer, controls});
    try {
        world().step();
    } catch (const CrowdError& crowd) {
        throwNamed(crowd);
    }
    ++steps_;
    if (!world().fractures().empty()) followFractures();
}

void Stage::followFractures() {
    EntityTable& table = mutableTable();
    for (const Fracture& fracture : world().fractures()) {
        if (find(fracture.body) == nullptr) continue;
        Entity& broken = table.entities[table.indices[fracture.body.index]];
        if (fracture.pieces.empty()) table.setAppearance(broken, describe(fracture.body), false);
        const Entity looks{.color = broken.color, .ownColor = broken.ownColor};
        for (const BodyId id : fracture.pieces) {
            Entity& piece = table.append(Entity{.id = id, .color = looks.color});
            table.setAppearance(piece, {.def = world().describe(id)}, false);
            piece.ownColor = looks.ownColor;
        }
    }
    table.prune(world());
    syncHandles();
}

void Stage::requireNoCrowd() const {
    try {
        sinew::requireNoCrowd(world());
    } catch (const CrowdError& crowd) {
        throwNamed(crowd);
    }
}

void Stage::throwNamed(const CrowdError& crowd) const { throw Error(namesOf(crowd.bodies()) + ": " + crowd.reason()); }

std::string Stage::namesOf(std::span<const BodyId> bodies) const {
    return firstFew(bodies.size(), [&](std::size_t i) {
        const Entity& body = entity(bodies[i]);
        return "bodies[" + std::to_string(&body - entities().data()) + "]" +
               (body.name.empty() ? "" : " (" + inQuotes(body.name) + ")");
    });
}

const std::vector<Entity>& Stage::entities() const { return table_->entities; }

const std::vector<JointId>& Stage::joints() const { return table_->joints; }

const Entity* Stage::find(BodyId body) const {
    if (body.index >= table_->indices.size()) return nullptr;
    const std::size_t index = table_->indices[body.index];
    return index < entities().size() && entities()[index].id == body ? &entities()[index] : nullptr;
}

const Entity& Stage::entity(BodyId body) const {
    const Entity* found = find(body);
    if (found == nullptr) throw Error("that body is no longer on the stage");
    return *found;
}

std::vector<std::filesystem::path> Stage::files() const {
    std::set<const ShapeData*> seen;
    std::set<std::filesystem::path> files;
    for (const Entity& each : entities()) {
        if (seen.insert(each.shape.data()).second)
            std::ranges::copy(filesOf(each.shape), std::inserter(files, files.end()));
    }
    return {files.begin(), files.end()};
}

Aabb Stage::foregroundBounds() const {
    std::optional<Aabb> all;
    for (const Entity& each : entities()) {
        if (each.ground) continue;
        const Aabb box = world().bounds(each.id);
        all = merged(all.value_or(box), box);
    }
    return all.value_or(Aabb{{-1, 0, -1}, {1, 1, 1}});
}

Stage::EntityTable& Stage::mutableTable() {
    if (table_.use_count() > 1) table_ = std::make_shared<EntityTable>(*table_);
    return *table_;
}

void Stage::syncHandles() {
    running_.bodies.clear();
    for (const Entity& each : entities()) running_.bodies.push_back(each.id);
    running_.joints = joints();
}

BodyId Stage::add(const SceneBody& body) {
    const BodyId id = world().add(body.def);
    const SceneBody named = withUniqueName(body, entities(), id);
    mutableTable().append(id, named);
    syncHandles();
    return id;
}

void Stage::remove(BodyId body) {
    world().remove(entity(body).id);
    mutableTable().prune(world());
    syncHandles();
}

SceneBody Stage::describe(BodyId body) const {
    const Entity& source = entity(body);
    return {.def = world().describe(body),
            .name = source.name,
            .color = source.ownColor ? std::optional(source.color) : std::nullopt};
}

void Stage::change(BodyId body, const SceneBody& to) {
    const SceneBody named = withUniqueName(to, entities(), entity(body).id);
    world().change(body, named.def);
    EntityTable& table = mutableTable();
    Entity& changed = table.entities[table.indices[body.index]];
    table.setAppearance(changed, named, changed.ownColor);
    previous_.clear();
}

JointId Stage::join(const JointDef& def) {
    const JointId joint = world().join(def);
    mutableTable().joints.push_back(joint);
    syncHandles();
    return joint;
}

void Stage::remove(JointId joint) {
    world().remove(joint);
    std::erase(mutableTable().joints, joint);
    syncHandles();
}

Stage::SavedState Stage::save() const {
    SavedState saved;
    saved.world_ = world().snapshot();
    saved.table_ = table_;
    saved.steps_ = steps_;
    return saved;
}

void Stage::restore(const SavedState& saved) {
    world().restore(saved.world_);
    table_ = saved.table_;
    syncHandles();
    steps_ = saved.steps_;
    previous_.clear();
}

Scene Stage::capture() const {
    // The world supplies the definitions, so this needs only the appearances and the joints' body indices.
    Scene layout{.camera = camera_};
    for (const Entity& each : entities()) {
        const bool savesColor = each.ownColor || !hasMaterials(each.shape);
        layout.bodies.push_back({.name = each.name, .color = savesColor ? std::optional(each.color) : std::nullopt});
    }
    for (const JointId joint : joints()) {
        const JointDef def = world().describe(joint);
        layout.joints.push_back({.a = table_->indices[def.a.index],
                                 .b = def.b ? std::optional(table_->indices[def.b->index]) : std::nullopt});
    }
    Scene scene = sinew::capture(layout, running_);
    std::erase_if(scene.joints, [](const SceneJoint& joint) { return joint.def.type == JointType::Drag; });
    return scene;
}

void Stage::storePreviousState() {
    previous_.resize(table_->indices.size());
    for (const Entity& each : entities()) {
        PreviousState& entry = previous_[each.id.index];
        entry.body = each.id;
        entry.pose = world().pose(each.id);
        if (each.type == BodyType::Particles) entry.particles = world().particles(each.id).positions;
        skinDeformation(world(), each.id, entry.deformation);
    }
    previousSteps_ = steps_;
}

const Stage::PreviousState* Stage::previousState(BodyId body, double fraction) const {
    const bool known =
        previousSteps_ + 1 == steps_ && body.index < previous_.size() && previous_[body.index].body == body;
    return known && fraction < 1 ? &previous_[body.index] : nullptr;
}

Pose Stage::interpolatedPose(BodyId body, double fraction) const {
    const Pose now = world().pose(body);
    const PreviousState* before = previousState(body, fraction);
    if (before == nullptr) return now;
    return {glm::mix(before->pose.position, now.position, fraction),
            glm::slerp(before->pose.orientation, now.orientation, fraction)};
}

ParticleCloud Stage::interpolatedParticles(BodyId body, double fraction) const {
    ParticleCloud cloud = world().particles(body);
    const PreviousState* before = previousState(body, fraction);
    if (before == nullptr || before->particles.size() != cloud.positions.size()) return cloud;
    for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
        cloud.positions[i] = glm::mix(before->particles[i], cloud.positions[i], fraction);
    }
    return cloud;
}

void Stage::interpolatedDeformation(BodyId body, double fraction, std::vector<ParticleDeformation>& out) const {
    skinDeformation(world(), body, out);
    const PreviousState* before = previousState(body, fraction);
    if (before == nullptr || before->deformation.size() != out.size()) return;
    const auto back = static_cast<float>(1 - fraction);
    for (std::size_t i = 0; i < out.size(); ++i) {
        out[i].offset += (before->deformation[i].offset - out[i].offset) * back;
        out[i].gradient += (before->deformation[i].gradient - out[i].gradient) * back;
    }
}

}  // namespace sinew::viewer
