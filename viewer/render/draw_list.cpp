#include "render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sinew/internal/vectors.hpp>

#include "stage/palette.hpp"

namespace sinew::viewer {
namespace {

constexpr Vec3 kUp{0, 1, 0};

void setPattern(Instance& instance, Pattern pattern) { instance.pattern = static_cast<float>(pattern); }

/// Boxes get bevels; round shapes that move get quarters or stripes, which show their spin.
void setPattern(Instance& instance, const ShapeSource& source, bool moving) {
    if (const auto* box = std::get_if<BoxSource>(&source)) {
        instance.halfSize = box->size / 2.0;
        setPattern(instance, Pattern::Bevels);
    } else if (std::holds_alternative<SphereSource>(source) || std::holds_alternative<CylinderSource>(source)) {
        setPattern(instance, moving ? Pattern::Quarters : Pattern::None);
    } else if (std::holds_alternative<CapsuleSource>(source)) {
        setPattern(instance, moving ? Pattern::Stripes : Pattern::None);
    }
}

}  // namespace

Instance withPose(Instance instance, const Pose& pose, const Vec3& eye) {
    instance.position = pose.position - eye;
    instance.orientation = {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w};
    return instance;
}

DrawList::DrawList(const RenderView& view, GpuMeshCache& meshes)
    : stage_(*view.stage),
      meshes_(meshes),
      fraction_(view.fraction),
      eye_(view.camera.eye()),
      target_(view.camera.target()),
      viewHeightPerMetre_(view.camera.viewHeightAt(target_) / view.camera.distance()) {
    const std::set<BodyId> selection(view.selection.begin(), view.selection.end());
    for (const Entity& entity : stage_.entities()) {
        selected_ = selection.contains(entity.id);
        if (!entity.ground) addEntity(entity);
    }
    selected_ = false;
    for (const JointId joint : stage_.joints()) addJoint(stage_.world().describe(joint));

    // Opaque instances go front to back, for early depth rejection, and translucent ones back to front, for blending.
    const float order = view.seeThrough ? -1.0F : 1.0F;
    for (Batch& batch : batches_) {
        std::ranges::sort(batch.instances, {}, [order](const Instance& instance) {
            const float squared = glm::dot(instance.position, instance.position);
            return std::isnan(squared) ? 0 : order * squared;
        });
    }
}

void DrawList::addEntity(const Entity& entity) {
    const Instance base{.color = toRgba(entity.color), .overridesMaterial = entity.ownColor ? 1.0F : 0.0F};
    if (entity.type == BodyType::Particles) return addParticles(entity, base);
    const Pose pose = stage_.interpolatedPose(entity.id, fraction_);
    stage_.interpolatedDeformation(entity.id, fraction_, deformation_);
    if (deformation_.empty()) return addRigid(entity.shape, pose, base, entity.type != BodyType::Static);
    addSkinned(entity, pose, base);
}

void DrawList::addRigid(const Shape& shape, const Pose& pose, Instance instance, bool moving) {
    const ShapeSource& source = sourceOf(shape);
    setPattern(instance, source, moving);
    if (std::holds_alternative<BoxSource>(source)) {
        instance.scale = instance.halfSize;
        add(meshes_.box(), pose, instance);
    } else if (const auto* sphere = std::get_if<SphereSource>(&source)) {
        addCapsule(pose, sphere->radius, 0, instance);
    } else if (const auto* capsule = std::get_if<CapsuleSource>(&source)) {
        addCapsule(pose, capsule->radius, capsule->height, instance);
    } else if (const auto* cylinder = std::get_if<CylinderSource>(&source)) {
        instance.scale = {cylinder->radius, cylinder->height / 2, cylinder->radius};
        add(meshes_.cylinder(screenFraction(pose.position, cylinder->radius)), pose, instance);
    } else if (const auto* compound = std::get_if<CompoundSource>(&source)) {
        for (const ShapePart& part : compound->parts) {
            addRigid(part.shape, toWorld(pose, {part.position, glm::normalize(part.orientation)}), instance, moving);
        }
    } else {
        add(meshes_.rigid(shape), pose, instance);
    }
}

void DrawList::addSkinned(const Entity& entity, const Pose& pose, Instance instance) {
    setPattern(instance, sourceOf(entity.shape), true);
    const std::size_t particlesSoFar = deformations_.size() / 3;
    instance.firstParticle = static_cast<float>(particlesSoFar);
    for (const ParticleDeformation& particle : deformation_) {
        for (int axis = 0; axis < 3; ++axis) deformations_.emplace_back(particle.gradient[axis], particle.offset[axis]);
    }
    add(meshes_.skinned(stage_.world(), entity), pose, instance);
}

void DrawList::addParticles(const Entity& entity, const Instance& base) {
    const ParticleCloud cloud = stage_.interpolatedParticles(entity.id, fraction_);
    std::vector<bool> inCloth(cloud.positions.size());
    for (const Face& face : entity.faces) {
        for (const std::uint32_t corner : face) inCloth[corner] = true;
    }
    if (!entity.faces.empty()) addCloth(entity, cloud, base);

    // Short links are drawn as a smooth rope. Long ones are thinner rods, with a sphere at each particle.
    std::vector<bool> drawn = inCloth;
    for (const Link& link : cloud.links) {
        if (inCloth[link.a] && inCloth[link.b]) continue;
        const bool rope = link.length.value_or(0) < 6 * entity.radius;
        addRod(cloud.positions[link.a], cloud.positions[link.b], entity.radius * (rope ? 1 : 0.55), base);
        if (rope) drawn[link.a] = drawn[link.b] = true;
    }
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) addCapsule({cloud.positions[i]}, entity.radius, 0, base);
    }
}

void DrawList::addCloth(const Entity& entity, const ParticleCloud& cloud, Instance instance) {
    setPattern(instance, Pattern::Cloth);
    add(cloths_.emplace_back(clothSurface(cloud.positions, entity.faces, entity.border, entity.radius), false), {},
        instance);
}

/// Draws the parts of a joint that no body shows: a distance joint's rod, a slider's rail, an arm from a body to a
/// distant anchor, and a knob at an anchor on the world.
void DrawList::addJoint(const JointDef& joint) {
    if (joint.type == JointType::Drag) return;
    const World& world = stage_.world();
    const Instance iron{.color = toRgba(kIron)};
    double radius = 0.03 * typicalSize(stage_.entity(joint.a));
    if (joint.b) radius = std::min(radius, 0.03 * typicalSize(stage_.entity(*joint.b)));

    const auto attach = [&](const std::optional<BodyId>& body, const Vec3& anchor) {
        if (!body) {
            if (joint.type != JointType::Slider) addCapsule({anchor}, 2.2 * radius, 0, iron);
            return anchor;
        }
        const Entity& entity = stage_.entity(*body);
        if (entity.type == BodyType::Particles) return anchor;
        const Pose pose = stage_.interpolatedPose(*body, fraction_);
        const Vec3 local = toLocal(world.pose(*body), anchor);
        const Aabb bounds = boundsOf(entity.shape);
        const Vec3 nearest = glm::clamp(local, bounds.low, bounds.high);
        if (glm::distance(local, nearest) > 4 * radius && joint.type != JointType::Slider) {
            const Vec3 root = entity.type == BodyType::Static ? nearest : middleOf(bounds);
            addRod(toWorld(pose, root), toWorld(pose, local), radius, iron);
        }
        return toWorld(pose, local);
    };
    const Vec3 onA = attach(joint.a, joint.anchor);
    const Vec3 onB = attach(joint.b, joint.anchorB.value_or(joint.anchor));
    if (joint.type == JointType::Distance) addRod(onA, onB, 0.6 * radius, iron);
    if (joint.type == JointType::Slider && joint.frames) {
        const Vec3 zero =
            toWorld(joint.b ? stage_.interpolatedPose(*joint.b, fraction_) : Pose{}, joint.frames->b.position);
        const Vec3 axis = glm::normalize(joint.axis);
        const double travel = glm::dot(onA - zero, axis);
        const double overrun = 1.5 * typicalSize(stage_.entity(joint.a));
        const Limits rail = joint.limits.value_or(Limits{std::min(travel, 0.0), std::max(travel, 0.0)});
        addRod(zero + axis * (rail.low - overrun), zero + axis * (rail.high + overrun), radius, iron);
    }
}

void DrawList::addCapsule(const Pose& pose, double radius, double height, Instance instance) {
    instance.scale = glm::vec3(Vec3{radius});
    instance.stretch = static_cast<float>(height / 2 - radius);
    add(meshes_.capsule(screenFraction(pose.position, radius)), pose, instance);
}

void DrawList::addRod(const Vec3& from, const Vec3& to, double radius, const Instance& base) {
    const double length = glm::distance(from, to);
    addCapsule({(from + to) / 2.0, length > 0 ? Quat{kUp, (to - from) / length} : kNoRotation}, radius, length, base);
}

void DrawList::add(const GpuMesh& mesh, const Pose& pose, Instance instance) {
    const auto [found, isNew] = batchIndices_.try_emplace({&mesh, selected_}, batches_.size());
    if (isNew) batches_.push_back({&mesh, selected_});
    const Vec3 origin = toWorld(pose, mesh.origin());
    batches_[found->second].instances.push_back(withPose(instance, {origin, pose.orientation}, eye_));
    const float size = mesh.radius() * std::max({instance.scale.x, instance.scale.y, instance.scale.z});
    boundingRadius_ = std::max(boundingRadius_, glm::distance(origin, target_) + size + instance.stretch);
}

double DrawList::screenFraction(const Vec3& at, double size) const {
    return size / (viewHeightPerMetre_ * std::max(glm::distance(at, eye_), size));
}

}  // namespace sinew::viewer
