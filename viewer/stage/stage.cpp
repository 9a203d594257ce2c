#include "stage/stage.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sinew/internal/crowds.hpp>
#include <sinew/internal/mesh_files.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {

namespace {

/// The handles of the items of one kind.
template <class Handle>
struct ItemHandles {
    std::vector<Handle> own;  ///< Of the scene's own items, by their index, as the hook takes them.
    std::map<ItemId, Handle> added;

    void set(ItemId item, Handle handle) {
        if (item == ItemId::None) return;
        (isAdded(item) ? added[item] : own.at(indexOf(item))) = handle;
    }
    [[nodiscard]] Handle find(ItemId item) const {
        if (isAdded(item)) return added.contains(item) ? added.at(item) : Handle{};
        return indexOf(item) < own.size() ? own[indexOf(item)] : Handle{};
    }
};

}  // namespace

struct Stage::EntityTable {
    std::vector<Entity> entities;
    std::vector<std::size_t> indices;  ///< Maps `BodyId::index` to an index into `entities`.
    std::vector<JointId> joints;
    ItemHandles<BodyId> bodyItems;
    ItemHandles<JointId> jointItems;
    std::map<JointId, KeyControl> controls;

    /// Copies the body's name and appearance. If it has no colour, the entity keeps the one that it has.
    static void setAppearance(Entity& entity, const SceneBody& body) {
        entity.color = body.color.value_or(entity.color);
        entity.ownColor = body.color.has_value();
        entity.ground = entity.ground && canBeGround(body.def);
        entity.name = body.name;
        entity.type = body.def.type;
        entity.shape = body.def.shape;
        entity.radius = body.def.radius;
        entity.faces = body.def.faces;
        entity.drawnAs = body.def.drawnAs;
        entity.cloth = entity.faces.empty() ? nullptr : std::make_shared<const ClothSurface>(body.def);
        entity.resolution = body.def.resolution;
        entity.sensor = body.def.sensor;
    }

    Entity& append(BodyId id, const SceneBody& body, const Identity& identity) {
        if (indices.size() <= id.index) indices.resize(id.index + 1);
        indices[id.index] = entities.size();
        bodyItems.set(identity.item, id);
        Entity& entity = entities.emplace_back(
            Entity{.id = id, .color = identity.color, .ground = identity.ground, .item = identity.item});
        setAppearance(entity, body);
        return entity;
    }

    void append(JointId id, const JointDef& def, ItemId item, const std::vector<KeyBinding>& keys) {
        joints.push_back(id);
        jointItems.set(item, id);
        if (!keys.empty()) controls[id] = {def, keys};
    }

    /// Drops the bodies and joints that the world no longer has.
    void prune(const World& world) {
        std::erase_if(entities, [&](const Entity& entity) { return !world.contains(entity.id); });
        for (std::size_t i = 0; i < entities.size(); ++i) indices[entities[i].id.index] = i;
        std::erase_if(joints, [&](JointId joint) { return !world.contains(joint); });
        std::erase_if(controls, [&](const auto& control) { return !world.contains(control.first); });
    }
};

double typicalSize(const Entity& entity) {
    if (entity.type == BodyType::Particles) return 10 * entity.radius;
    const Vec3 size = sizeOf(boundsOf(entity.shape));
    return std::clamp(size.x, std::min(size.y, size.z), std::max(size.y, size.z));
}

double smallerSize(const Stage& stage, BodyId a, const std::optional<BodyId>& b) {
    return std::min(typicalSize(stage.entity(a)), typicalSize(stage.entity(b.value_or(a))));
}

Stage::Stage(const Scenario& scenario, const SharedHandles& handles) : Stage(scenario, handles.start(scenario.scene)) {}

Stage::Stage(const Scenario& scenario, SceneWorld running)
    : world_(std::move(running.world)),
      hook_(scenario.hook),
      firstStep_(scenario.firstStep),
      caption_(scenario.caption),
      camera_(scenario.scene.camera),
      followsPointer_(scenario.followsPointer),
      player_(scenario.player),
      table_(std::make_shared<EntityTable>()) {
    const Scene& scene = scenario.scene;
    const Identities identities = scenario.identities ? *scenario.identities : identitiesOf(scene);
    table_->entities.reserve(scene.bodies.size());
    table_->bodyItems.own.resize(identities.ownBodies);
    table_->jointItems.own.resize(identities.ownJoints);
    for (std::size_t i = 0; i < scene.bodies.size(); ++i)
        table_->append(running.bodies[i], scene.bodies[i], identities.bodies[i]);
    for (std::size_t i = 0; i < scene.joints.size(); ++i)
        table_->append(running.joints[i], scene.joints[i].def, identities.joints[i], scene.joints[i].keys);
    if (const std::optional<BodyId> body = playerBody()) playerStart_ = world().pose(*body);
}

std::optional<BodyId> Stage::playerBody() const {
    const BodyId body = player_ ? bodyOf(ownItem(player_->body)) : BodyId{};
    return body != BodyId{} ? std::optional(body) : std::nullopt;
}

void Stage::holdKeys(const HeldKeys& held) {
    for (const auto& [joint, control] : table_->controls) {
        if (JointDef def = world().describe(joint); control.apply(held, def)) world().change(joint, def);
    }
}

HeldKeys Stage::boundKeys() const {
    HeldKeys bound;
    for (const auto& [joint, control] : table_->controls) {
        for (const KeyBinding& binding : control.keys) bound.insert(binding.key);
    }
    return bound;
}

void Stage::step(const std::optional<Ray>& pointer, const std::optional<Controls>& controls) {
    if (hook_) hook_({world(), table_->bodyItems.own, table_->jointItems.own, firstStep_ + steps_, pointer, controls});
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
        if (fracture.pieces.empty()) EntityTable::setAppearance(broken, describe(fracture.body));
        const Identity looks{.color = broken.color};
        const std::optional<Color> color = broken.ownColor ? std::optional(broken.color) : std::nullopt;
        const ItemId origin = broken.item != ItemId::None ? broken.item : broken.origin;
        for (const BodyId id : fracture.pieces)
            table.append(id, {.def = world().describe(id), .color = color}, looks).origin = origin;
    }
    table.prune(world());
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

BodyId Stage::bodyOf(ItemId item) const {
    const BodyId body = table_->bodyItems.find(item);
    return world().contains(body) ? body : BodyId{};
}

JointId Stage::jointOf(ItemId item) const {
    const JointId joint = table_->jointItems.find(item);
    return world().contains(joint) ? joint : JointId{};
}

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
        for (const Shape& shape : {each.shape, each.drawnAs}) {
            if (seen.insert(shape.data()).second) std::ranges::copy(filesOf(shape), std::inserter(files, files.end()));
        }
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

BodyId Stage::add(const SceneBody& body, const std::optional<Identity>& identity) {
    const BodyId id = world().add(body.def);
    const Identity plain{.color = defaultColor(body.def, entities().size())};
    mutableTable().append(id, body, identity.value_or(plain));
    return id;
}

void Stage::remove(std::span<const BodyId> bodies) {
    if (bodies.empty()) return;
    for (const BodyId body : bodies) world().remove(entity(body).id);
    mutableTable().prune(world());
}

SceneBody Stage::describe(BodyId body) const {
    const Entity& source = entity(body);
    return {.def = world().describe(body),
            .name = source.name,
            .color = source.ownColor ? std::optional(source.color) : std::nullopt};
}

void Stage::change(BodyId body, const SceneBody& to, const std::optional<Identity>& identity) {
    world().change(entity(body).id, to.def);
    EntityTable& table = mutableTable();
    Entity& changed = table.entities[table.indices[body.index]];
    if (identity) {
        changed.color = identity->color;
        changed.ground = identity->ground;
    }
    EntityTable::setAppearance(changed, to);
    previous_.clear();
}

JointId Stage::join(const JointDef& def, ItemId item, const std::vector<KeyBinding>& keys) {
    const JointId joint = world().join(def);
    mutableTable().append(joint, def, item, keys);
    return joint;
}

void Stage::change(JointId joint, const JointDef& def, const std::vector<KeyBinding>& keys) {
    world().change(joint, def);
    mutableTable().controls.erase(joint);
    if (!keys.empty()) table_->controls[joint] = {def, keys};
}

void Stage::remove(std::span<const JointId> joints) {
    if (joints.empty()) return;
    for (const JointId joint : joints) world().remove(joint);
    mutableTable().prune(world());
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
    steps_ = saved.steps_;
    previous_.clear();
}

Scene Stage::capture() const {
    Scene scene{.settings = world().settings(), .camera = camera_};
    for (const Entity& each : entities()) scene.bodies.push_back(withSavedColor(describe(each.id), each.color));
    for (const JointId id : joints()) {
        SceneJoint joint{.def = world().describe(id)};
        if (joint.def.type == JointType::Drag) continue;
        joint.a = table_->indices[joint.def.a.index];
        if (joint.def.b) joint.b = table_->indices[joint.def.b->index];
        if (const auto control = table_->controls.find(id); control != table_->controls.end()) {
            control->second.apply({}, joint.def);
            joint.keys = control->second.keys;
        }
        scene.joints.push_back(std::move(joint));
    }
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
            rotationBy(turnBetween(before->pose.orientation, now.orientation) * fraction) * before->pose.orientation};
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
