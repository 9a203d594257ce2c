#include "ui/edits.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr Vec3 kUp{0, 1, 0};
constexpr double kDropHeight = 0.4;  ///< Of the dropped body's diagonal.

void moveDefinition(BodyDef& def, const Motion& motion) {
    if (def.type != BodyType::Particles) {
        def.position = motion.of(def.position);
        def.orientation = glm::normalize(motion.turn * def.orientation);
    }
    if (isLoose(def.type)) def.velocity = def.angularVelocity = Vec3{0};
    for (Particle& particle : def.particles) {
        particle.position = motion.of(particle.position);
        particle.velocity = Vec3{0};
        if (particle.target) particle.target = motion.of(*particle.target);
    }
}

std::optional<JointId> pinOf(const Stage& stage, BodyId body) {
    for (const JointId joint : stage.joints()) {
        const JointDef def = stage.world().describe(joint);
        if (def.type == JointType::Fixed && def.a == body && !def.b) return joint;
    }
    return std::nullopt;
}

/// The height of the highest thing within `reach` of a place, seen from above.
double skyline(const Stage& stage, const Vec3& place, double reach) {
    std::optional<double> top;
    for (const Actor& actor : stage.actors()) {
        const Aabb box = stage.world().bounds(actor.id);
        const Vec3 gap = glm::abs(glm::clamp(place, box.low, box.high) - place);
        if (gap.x <= reach && gap.z <= reach) top = std::max(top.value_or(box.high.y), box.high.y);
    }
    return top.value_or(place.y);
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

std::vector<BodyId> subjects(const Stage& stage) {
    std::optional<double> underside;
    for (const Actor& actor : stage.actors()) {
        if (!actor.ground) continue;
        const double low = stage.world().bounds(actor.id).low.y;
        underside = std::min(underside.value_or(low), low);
    }
    std::vector<BodyId> bodies;
    for (const Actor& actor : stage.actors()) {
        const bool fallen = underside && stage.world().bounds(actor.id).high.y < *underside;
        if (!actor.ground && !fallen) bodies.push_back(actor.id);
    }
    return bodies;
}

void move(Stage& stage, BodyId body, const Motion& motion) {
    const BodyType type = stage.actor(body).type;
    if (type == BodyType::Particles) {
        SceneBody moved = stage.describe(body);
        moveDefinition(moved.def, motion);
        stage.change(body, moved);
        return;
    }
    const bool pinned = isPinned(stage, {body});
    setPinned(stage, {body}, false);
    const Pose pose = stage.world().pose(body);
    stage.world().setPose(body, {motion.of(pose.position), glm::normalize(motion.turn * pose.orientation)});
    if (isLoose(type)) stage.world().setVelocity(body, Vec3{0});
    setPinned(stage, {body}, pinned);
}

std::vector<BodyId> duplicate(Stage& stage, std::span<const BodyId> bodies) {
    const Aabb box = boundsOf(stage, bodies).value_or(Aabb{});
    const Motion lift{.offset = kUp * (box.high.y - box.low.y)};
    std::vector<BodyId> copies;
    for (const BodyId body : bodies) {
        if (stage.find(body) == nullptr) continue;
        SceneBody copy = stage.describe(body);
        moveDefinition(copy.def, lift);
        copies.push_back(stage.add(copy));
    }
    return copies;
}

void setKind(BodyDef& def, BodyType type) {
    if (def.type == BodyType::Particles) return;
    def.type = type;
    if (type != BodyType::Skeleton) {
        def.softness = 0;
        def.deformation.clear();
    }
    if (!isLoose(type)) def.velocity = def.angularVelocity = Vec3{0};
}

void soften(Stage& stage, BodyId body, double softness) {
    if (stage.actor(body).type == BodyType::Rigid) {
        SceneBody skeleton = stage.describe(body);
        setKind(skeleton.def, BodyType::Skeleton);
        stage.change(body, skeleton);
    }
    if (stage.actor(body).type == BodyType::Skeleton) stage.world().setSoftness(body, softness);
}

bool isPinned(const Stage& stage, const Spot& spot) {
    if (!spot.particle) return pinOf(stage, spot.body).has_value();
    const std::vector<Particle> particles = stage.world().describe(spot.body).particles;
    return *spot.particle < particles.size() && particles[*spot.particle].pinned;
}

void setPinned(Stage& stage, const Spot& spot, bool pinned) {
    World& world = stage.world();
    if (!locate(world, spot) || isPinned(stage, spot) == pinned) return;
    if (spot.particle) {
        Particle particle = world.describe(spot.body).particles[*spot.particle];
        particle.pinned = pinned;
        particle.velocity = Vec3{0};
        world.setParticle(spot.body, *spot.particle, particle);
    } else if (!pinned) {
        stage.remove(*pinOf(stage, spot.body));
    } else if (isLoose(stage.actor(spot.body).type)) {
        world.setVelocity(spot.body, Vec3{0});
        stage.join(
            {.type = JointType::Fixed, .a = spot.body, .anchor = world.state(spot.body).center, .collide = true});
    }
}

std::vector<BodyId> dropCopies(Stage& stage, const SceneBody& body, const Vec3& size, int count, const Vec3& place) {
    const double spacing = glm::length(size);  // Copies cannot touch, however they are turned.
    const int side = std::max(1, static_cast<int>(std::lround(std::cbrt(count))));
    const double corner = -spacing * (side - 1) / 2;
    const double lowest = skyline(stage, place, spacing * side / 2) + spacing * (0.5 + kDropHeight);
    std::minstd_rand random(static_cast<unsigned>(stage.actors().size()));
    std::normal_distribution<double> normal;
    std::vector<BodyId> copies;
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 cell{i % side, i / (side * side), i / side % side};
        Motion motion{.offset = Vec3{place.x + corner, lowest, place.z + corner} + spacing * Vec3(cell)};
        if (count > 1)
            motion.turn = glm::normalize(Quat{normal(random), normal(random), normal(random), normal(random)});
        SceneBody copy = body;
        moveDefinition(copy.def, motion);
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
    stage.change(body, changed);
    const double sunk = lowest - stage.world().bounds(body).low.y;
    if (sunk > 0) move(stage, body, {.offset = kUp * sunk});
}

}  // namespace sinew::viewer::ui
