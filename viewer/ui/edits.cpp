#include "ui/edits.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <sinew/cloth.hpp>
#include <sinew/internal/enum_table.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr Vec3 kUp{0, 1, 0};
constexpr double kDropHeight = 0.4;    ///< As a fraction of the dropped body's diagonal.
constexpr double kClothDamping = 0.5;  ///< 1/s. It stands for the drag of the air.

void transformDefinition(BodyDef& def, const RigidTransform& transform) {
    if (def.type != BodyType::Particles) {
        def.position = transform.apply(def.position);
        def.orientation = glm::normalize(transform.rotation * def.orientation);
    }
    if (isDynamic(def.type)) def.velocity = def.angularVelocity = Vec3{0};
    for (Particle& particle : def.particles) {
        particle.position = transform.apply(particle.position);
        particle.velocity = Vec3{0};
        if (particle.target) particle.target = transform.apply(*particle.target);
    }
}

std::optional<JointId> pinOf(const Stage& stage, BodyId body) {
    for (const JointId joint : stage.joints()) {
        const JointDef def = stage.world().describe(joint);
        if (def.type == JointType::Fixed && def.a == body && !def.b) return joint;
    }
    return std::nullopt;
}

/// The height of the highest AABB within `radius` of `position` in x and z.
double highestPointNear(const Stage& stage, const Vec3& position, double radius) {
    std::optional<double> top;
    for (const Entity& entity : stage.entities()) {
        const Aabb box = stage.world().bounds(entity.id);
        const Vec3 gap = glm::abs(glm::clamp(position, box.low, box.high) - position);
        if (gap.x <= radius && gap.z <= radius) top = std::max(top.value_or(box.high.y), box.high.y);
    }
    return top.value_or(position.y);
}

}  // namespace

std::optional<Aabb> boundsOf(const Stage& stage, std::span<const BodyId> bodies) {
    std::optional<Aabb> all;
    for (const BodyId body : bodies) {
        if (stage.find(body) == nullptr) continue;
        const Aabb box = stage.world().bounds(body);
        all = merged(all.value_or(box), box);
    }
    return all;
}

std::vector<BodyId> foregroundBodies(const Stage& stage) {
    std::optional<double> underside;
    for (const Entity& entity : stage.entities()) {
        if (!entity.ground) continue;
        const double low = stage.world().bounds(entity.id).low.y;
        underside = std::min(underside.value_or(low), low);
    }
    std::vector<BodyId> bodies;
    for (const Entity& entity : stage.entities()) {
        const bool fallen = underside && stage.world().bounds(entity.id).high.y < *underside;
        if (!entity.ground && !fallen) bodies.push_back(entity.id);
    }
    return bodies;
}

void move(Stage& stage, BodyId body, const RigidTransform& transform) {
    const BodyType type = stage.entity(body).type;
    if (type == BodyType::Particles) {
        SceneBody moved = stage.describe(body);
        transformDefinition(moved.def, transform);
        stage.change(body, moved);
        return;
    }
    const bool pinned = isPinned(stage, {body});
    setPinned(stage, {body}, false);
    const Pose pose = stage.world().pose(body);
    stage.world().setPose(body,
                          {transform.apply(pose.position), glm::normalize(transform.rotation * pose.orientation)});
    if (isDynamic(type)) stage.world().setVelocity(body, Vec3{0});
    setPinned(stage, {body}, pinned);
}

std::vector<BodyId> duplicate(Stage& stage, std::span<const BodyId> bodies) {
    const Aabb box = boundsOf(stage, bodies).value_or(Aabb{});
    const RigidTransform lift{.translation = kUp * (box.high.y - box.low.y)};
    std::vector<BodyId> copies;
    for (const BodyId body : bodies) {
        if (stage.find(body) == nullptr) continue;
        SceneBody copy = stage.describe(body);
        transformDefinition(copy.def, lift);
        copies.push_back(stage.add(copy));
    }
    return copies;
}

void setType(BodyDef& def, BodyType type) {
    if (def.type == BodyType::Particles) return;
    def.type = type;
    if (type != BodyType::Skeleton) {
        def.softness = 0;
        def.resolution.reset();
        def.deformation.clear();
        def.yieldStrain = def.tearStrain = std::nullopt;
        def.dents.clear();
    } else {
        def.sensor = false;
        def.centerOfMass = def.inertia = std::nullopt;
        def.lockedTranslation = def.lockedRotation = {};
    }
    if (isDynamic(type)) return;
    def.velocity = def.angularVelocity = Vec3{0};
    def.breakSpeed.reset();
}

void setMaterial(BodyDef& def, MaterialPreset material) {
    if (def.type == BodyType::Particles) return;
    setType(def, withMaterial(def, material).type);
    def = withMaterial(std::move(def), material);
}

std::optional<MaterialPreset> materialOf(const BodyDef& def) {
    if (def.type == BodyType::Particles) return std::nullopt;
    // A piece has a mass and softness that suit its size.
    const auto valuesOf = [](const BodyDef& of) {
        return std::tie(of.density, of.friction, of.restitution, of.breakSpeed, of.yieldStrain, of.tearStrain);
    };
    for (const MaterialPreset material : kEnumValues<MaterialPreset>) {
        if (const BodyDef sample = withMaterial({.type = def.type}, material); valuesOf(sample) == valuesOf(def))
            return material;
    }
    return std::nullopt;
}

void makeCloth(BodyDef& def) {
    if (def.type == BodyType::Particles || !std::holds_alternative<MeshSource>(sourceOf(def.shape))) return;
    BodyDef cloth =
        clothFromMesh(def.shape, {.position = def.position, .orientation = def.orientation, .velocity = def.velocity});
    cloth.friction = def.friction;
    cloth.restitution = def.restitution;
    cloth.damping = std::max(def.damping, kClothDamping);
    cloth.filter = def.filter;
    cloth.gravityScale = def.gravityScale;
    cloth.userValue = def.userValue;
    def = std::move(cloth);
}

void setSoftness(Stage& stage, BodyId body, double softness) {
    if (stage.entity(body).type == BodyType::Rigid) {
        SceneBody skeleton = stage.describe(body);
        setType(skeleton.def, BodyType::Skeleton);
        stage.change(body, skeleton);
    }
    if (stage.entity(body).type == BodyType::Skeleton) stage.world().setSoftness(body, softness);
}

bool isPinned(const Stage& stage, const BodyPoint& anchor) {
    if (!anchor.particle) return pinOf(stage, anchor.body).has_value();
    const std::vector<Particle> particles = stage.world().describe(anchor.body).particles;
    return *anchor.particle < particles.size() && particles[*anchor.particle].pinned;
}

void setPinned(Stage& stage, const BodyPoint& anchor, bool pinned) {
    World& world = stage.world();
    if (!worldPosition(world, anchor) || isPinned(stage, anchor) == pinned) return;
    if (anchor.particle) {
        Particle particle = world.describe(anchor.body).particles[*anchor.particle];
        particle.pinned = pinned;
        particle.velocity = Vec3{0};
        world.setParticle(anchor.body, *anchor.particle, particle);
    } else if (!pinned) {
        stage.remove(*pinOf(stage, anchor.body));
    } else if (isDynamic(stage.entity(anchor.body).type)) {
        world.setVelocity(anchor.body, Vec3{0});
        stage.join(
            {.type = JointType::Fixed, .a = anchor.body, .anchor = world.state(anchor.body).center, .collide = true});
    }
}

std::vector<BodyId> dropCopies(Stage& stage, const SceneBody& body, const Vec3& size, int count, const Vec3& position) {
    // The bounding sphere's diameter, so copies cannot touch at any rotation.
    const double spacing = glm::length(size);
    const int side = std::max(1, static_cast<int>(std::lround(std::cbrt(count))));
    const double corner = -spacing * (side - 1) / 2;
    const double lowest = highestPointNear(stage, position, spacing * side / 2) + spacing * (0.5 + kDropHeight);
    std::minstd_rand random(static_cast<unsigned>(stage.entities().size()));
    std::normal_distribution<double> normal;
    std::vector<BodyId> copies;
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 cell{i % side, i / (side * side), i / side % side};
        RigidTransform transform{.translation =
                                     Vec3{position.x + corner, lowest, position.z + corner} + spacing * Vec3(cell)};
        if (count > 1)
            transform.rotation = glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
        SceneBody copy = body;
        transformDefinition(copy.def, transform);
        copies.push_back(stage.add(copy));
    }
    return copies;
}

void reshape(Stage& stage, BodyId body, const Shape& shape, const std::optional<Quat>& orientation) {
    const double lowest = stage.world().bounds(body).low.y;
    SceneBody changed = stage.describe(body);
    BodyDef& def = changed.def;
    const Vec3 center = def.position + def.orientation * middleOf(boundsOf(def.shape));
    def.shape = shape;
    def.orientation = orientation.value_or(def.orientation);
    def.position = center - def.orientation * middleOf(boundsOf(shape));
    def.deformation.clear();
    def.dents.clear();
    stage.change(body, changed);
    const double sunk = lowest - stage.world().bounds(body).low.y;
    if (sunk > 0) move(stage, body, {.translation = kUp * sunk});
}

}  // namespace sinew::viewer::ui
