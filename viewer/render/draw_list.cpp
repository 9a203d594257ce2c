#include "render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <sinew/internal/vectors.hpp>

#include "render/joint_parts.hpp"
#include "stage/palette.hpp"

namespace sinew::viewer {
namespace {

constexpr Vec3 kUp{0, 1, 0};

void setPattern(Instance& instance, Pattern pattern) { instance.pattern = static_cast<float>(pattern); }

/// Boxes get bevels; round shapes that move get quarters or stripes, which show their spin. A piece keeps its whole's.
void setPattern(Instance& instance, const ShapeSource& source, bool moving) {
    if (const auto* piece = std::get_if<PieceSource>(&source)) {
        setPattern(instance, sourceOf(piece->whole), moving);
    } else if (const auto* box = std::get_if<BoxSource>(&source)) {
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
      orthographic_(view.camera.orthographic),
      distance_(view.camera.distance()),
      viewHeight_(view.camera.viewHeightAt(target_)) {
    const std::set<BodyId> selection(view.selection.begin(), view.selection.end());
    const std::set<BodyId> only(view.only.begin(), view.only.end());
    for (const Entity& entity : stage_.entities()) {
        if (entity.ground || (!only.empty() && !only.contains(entity.id))) continue;
        selected_ = selection.contains(entity.id);
        sensor_ = entity.sensor;
        addEntity(entity);
    }
    selected_ = sensor_ = false;
    for (const JointPart& part : jointParts(stage_, fraction_, only))
        addRod(part.from, part.to, part.radius, {.color = toRgba(kIron)});

    // Opaque instances go front to back, for early depth rejection, and translucent ones back to front, for blending.
    const auto depthOf = [this, forward = glm::vec3(-view.camera.axes()[2])](const Instance& instance) {
        const float depth = glm::dot(instance.position, orthographic_ ? forward : instance.position);
        return std::isnan(depth) ? 0 : depth;
    };
    for (Batch& batch : batches_) {
        const float order = view.seeThrough || batch.sensor || batch.mesh->hasAlpha() ? -1.0F : 1.0F;
        std::ranges::sort(batch.instances, {}, [&](const Instance& instance) { return order * depthOf(instance); });
    }
    std::ranges::stable_sort(batches_, {}, [&](const Batch& batch) {
        return batch.mesh->hasAlpha() ? -depthOf(batch.instances.front()) : -std::numeric_limits<float>::infinity();
    });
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
    add(cloths_.emplace_back(meshes_.cloth(entity, cloud.positions)), {}, instance);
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
    const auto [found, isNew] = batchIndices_.try_emplace({&mesh, selected_, sensor_}, batches_.size());
    if (isNew) batches_.push_back({&mesh, selected_, sensor_});
    const Vec3 origin = toWorld(pose, mesh.origin());
    batches_[found->second].instances.push_back(withPose(instance, {origin, pose.orientation}, eye_));
    const float size = mesh.radius() * std::max({instance.scale.x, instance.scale.y, instance.scale.z});
    boundingRadius_ = std::max(boundingRadius_, glm::distance(origin, target_) + size + instance.stretch);
}

double DrawList::screenFraction(const Vec3& at, double size) const {
    return size / viewHeight_ * (orthographic_ ? 1 : distance_ / std::max(glm::distance(at, eye_), size));
}

}  // namespace sinew::viewer
