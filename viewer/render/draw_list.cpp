#include "render/draw_list.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/vectors.hpp>

#include "demos/palette.hpp"

namespace sinew::viewer {
namespace {

constexpr Vec3 kUp{0, 1, 0};

void decorate(Instance& instance, Pattern pattern) { instance.pattern = static_cast<float>(pattern); }

/// Boxes get bevels; round shapes that move get quarters or stripes, which show their spin.
void decorate(Instance& instance, const ShapeSource& source, bool moving) {
    if (const auto* box = std::get_if<BoxSource>(&source)) {
        instance.halfSize = box->size / 2.0;
        decorate(instance, Pattern::Bevels);
    } else if (std::holds_alternative<SphereSource>(source) || std::holds_alternative<CylinderSource>(source)) {
        decorate(instance, moving ? Pattern::Quarters : Pattern::None);
    } else if (std::holds_alternative<CapsuleSource>(source)) {
        decorate(instance, moving ? Pattern::Stripes : Pattern::None);
    }
}

}  // namespace

Instance placed(Instance instance, const Pose& pose, const Vec3& eye) {
    instance.position = pose.position - eye;
    instance.orientation = {pose.orientation.x, pose.orientation.y, pose.orientation.z, pose.orientation.w};
    return instance;
}

DrawList::DrawList(const Picture& picture, MeshLibrary& library)
    : stage_(*picture.stage),
      library_(library),
      fraction_(picture.fraction),
      eye_(picture.camera.eye()),
      target_(picture.camera.target()),
      spanPerMetre_(picture.camera.spanAt(target_) / picture.camera.distance()) {
    const std::set<BodyId> selection(picture.selection.begin(), picture.selection.end());
    for (const Actor& actor : stage_.actors()) {
        selected_ = selection.contains(actor.id);
        if (!actor.ground) addActor(actor);
    }
    selected_ = false;
    for (const JointId joint : stage_.joints()) addJoint(stage_.world().describe(joint));

    // Near ones go first, so that what they hide is never shaded; but last when they are to be seen through.
    const float order = picture.seeThrough ? -1.0F : 1.0F;
    for (Batch& batch : batches_) {
        std::ranges::sort(batch.instances, {}, [order](const Instance& instance) {
            const float squared = glm::dot(instance.position, instance.position);
            return std::isnan(squared) ? 0 : order * squared;
        });
    }
}

void DrawList::addActor(const Actor& actor) {
    const Instance paint{.color = toRgba(actor.color), .replacesPaint = actor.ownColor ? 1.0F : 0.0F};
    if (actor.type == BodyType::Particles) return addParticles(actor, paint);
    const Pose pose = stage_.drawnPose(actor.id, fraction_);
    stage_.drawnDeformation(actor.id, fraction_, deformation_);
    if (deformation_.empty()) return addRigid(actor.shape, pose, paint, actor.type != BodyType::Static);
    addSkinned(actor, pose, paint);
}

void DrawList::addRigid(const Shape& shape, const Pose& pose, Instance instance, bool moving) {
    const ShapeSource& source = sourceOf(shape);
    decorate(instance, source, moving);
    if (std::holds_alternative<BoxSource>(source)) {
        instance.scale = instance.halfSize;
        add(library_.box(), pose, instance);
    } else if (const auto* sphere = std::get_if<SphereSource>(&source)) {
        addCapsule(pose, sphere->radius, 0, instance);
    } else if (const auto* capsule = std::get_if<CapsuleSource>(&source)) {
        addCapsule(pose, capsule->radius, capsule->height, instance);
    } else if (const auto* cylinder = std::get_if<CylinderSource>(&source)) {
        instance.scale = {cylinder->radius, cylinder->height / 2, cylinder->radius};
        add(library_.cylinder(shareOfPicture(pose.position, cylinder->radius)), pose, instance);
    } else if (const auto* compound = std::get_if<CompoundSource>(&source)) {
        for (const ShapePart& part : compound->parts) {
            addRigid(part.shape, toWorld(pose, {part.position, glm::normalize(part.orientation)}), instance, moving);
        }
    } else {
        add(library_.rigid(shape), pose, instance);
    }
}

void DrawList::addSkinned(const Actor& actor, const Pose& pose, Instance instance) {
    decorate(instance, sourceOf(actor.shape), true);
    const std::size_t particlesSoFar = deformations_.size() / 3;
    instance.firstParticle = static_cast<float>(particlesSoFar);
    for (const ParticleDeformation& particle : deformation_) {
        for (int axis = 0; axis < 3; ++axis) deformations_.emplace_back(particle.gradient[axis], particle.offset[axis]);
    }
    add(library_.skinned(actor.shape, stage_.world(), actor.id), pose, instance);
}

void DrawList::addParticles(const Actor& actor, const Instance& paint) {
    const ParticleCloud cloud = stage_.drawnParticles(actor.id, fraction_);
    std::vector<bool> inCloth(cloud.positions.size());
    for (const Face& face : actor.faces) {
        for (const std::uint32_t corner : face) inCloth[corner] = true;
    }
    if (!actor.faces.empty()) addCloth(actor, cloud, paint);

    // Short links make a smooth rope. Long ones are thinner rods, between particles that show as knuckles.
    std::vector<bool> drawn = inCloth;
    for (const Link& link : cloud.links) {
        if (inCloth[link.a] && inCloth[link.b]) continue;
        const bool rope = link.length.value_or(0) < 6 * actor.radius;
        addRod(cloud.positions[link.a], cloud.positions[link.b], actor.radius * (rope ? 1 : 0.55), paint);
        if (rope) drawn[link.a] = drawn[link.b] = true;
    }
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) addCapsule({cloud.positions[i]}, actor.radius, 0, paint);
    }
}

void DrawList::addCloth(const Actor& actor, const ParticleCloud& cloud, Instance instance) {
    Surface surface{.origin = cloud.positions.front()};
    for (const Vec3& position : cloud.positions) surface.vertices.push_back({.position = position - surface.origin});
    for (const Face& face : actor.faces) {
        const auto corner = [&](std::size_t i) { return surface.vertices[face[i]].position; };
        const glm::vec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (const std::uint32_t index : face) {
            surface.vertices[index].normal += area;
            surface.indices.push_back(index);
        }
    }
    for (SurfaceVertex& vertex : surface.vertices) {
        const float length = glm::length(vertex.normal);
        vertex.normal = length > 0 ? vertex.normal / length : glm::vec3(kUp);
    }
    decorate(instance, Pattern::Cloth);
    add(cloths_.emplace_back(surface, false), {}, instance);
}

/// Draws only what the eye would miss: a distance joint's rod, a slider's rail, an arm from a body out to its anchor,
/// and a knob where a joint holds on to the world.
void DrawList::addJoint(const JointDef& joint) {
    if (joint.type == JointType::Drag) return;
    const World& world = stage_.world();
    const Instance iron{.color = toRgba(kIron)};
    double radius = 0.03 * girth(stage_.actor(joint.a));
    if (joint.b) radius = std::min(radius, 0.03 * girth(stage_.actor(*joint.b)));

    const auto attach = [&](const std::optional<BodyId>& body, const Vec3& anchor) {
        if (!body) {
            if (joint.type != JointType::Slider) addCapsule({anchor}, 2.2 * radius, 0, iron);
            return anchor;
        }
        const Actor& actor = stage_.actor(*body);
        if (actor.type == BodyType::Particles) return anchor;
        const Pose pose = stage_.drawnPose(*body, fraction_);
        const Vec3 local = toLocal(world.pose(*body), anchor);
        const Aabb bounds = boundsOf(actor.shape);
        const Vec3 nearest = glm::clamp(local, bounds.low, bounds.high);
        if (glm::distance(local, nearest) > 4 * radius && joint.type != JointType::Slider) {
            const Vec3 root = actor.type == BodyType::Static ? nearest : middleOf(bounds);
            addRod(toWorld(pose, root), toWorld(pose, local), radius, iron);
        }
        return toWorld(pose, local);
    };
    const Vec3 onA = attach(joint.a, joint.anchor);
    const Vec3 onB = attach(joint.b, joint.anchorB.value_or(joint.anchor));
    if (joint.type == JointType::Distance) addRod(onA, onB, 0.6 * radius, iron);
    if (joint.type == JointType::Slider && joint.frames) {
        const Vec3 zero = toWorld(joint.b ? stage_.drawnPose(*joint.b, fraction_) : Pose{}, joint.frames->b.position);
        const Vec3 axis = glm::normalize(joint.axis);
        const double travel = glm::dot(onA - zero, axis);
        const double spare = 1.5 * girth(stage_.actor(joint.a));
        const Limits rail = joint.limits.value_or(Limits{std::min(travel, 0.0), std::max(travel, 0.0)});
        addRod(zero + axis * (rail.low - spare), zero + axis * (rail.high + spare), radius, iron);
    }
}

void DrawList::addCapsule(const Pose& pose, double radius, double height, Instance instance) {
    instance.scale = glm::vec3(Vec3{radius});
    instance.stretch = static_cast<float>(height / 2 - radius);
    add(library_.capsule(shareOfPicture(pose.position, radius)), pose, instance);
}

void DrawList::addRod(const Vec3& from, const Vec3& to, double radius, const Instance& paint) {
    const double length = glm::distance(from, to);
    addCapsule({(from + to) / 2.0, length > 0 ? Quat{kUp, (to - from) / length} : kNoRotation}, radius, length, paint);
}

void DrawList::add(const GpuMesh& mesh, const Pose& pose, Instance instance) {
    const auto [place, isNew] = batchPlaces_.try_emplace({&mesh, selected_}, batches_.size());
    if (isNew) batches_.push_back({&mesh, selected_});
    const Vec3 origin = toWorld(pose, mesh.origin());
    batches_[place->second].instances.push_back(placed(instance, {origin, pose.orientation}, eye_));
    const float size = mesh.radius() * std::max({instance.scale.x, instance.scale.y, instance.scale.z});
    reach_ = std::max(reach_, glm::distance(origin, target_) + size + instance.stretch);
}

double DrawList::shareOfPicture(const Vec3& at, double size) const {
    return size / (spanPerMetre_ * std::max(glm::distance(at, eye_), size));
}

}  // namespace sinew::viewer
