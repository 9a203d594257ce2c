// The mesh instances of one view of a stage, batched by mesh.
#pragma once

#include <deque>

#include "render/gpu_mesh_cache.hpp"
#include "render/render_view.hpp"

namespace sinew::viewer {

class DrawList {
public:
    struct Batch {
        const GpuMesh* mesh = nullptr;
        bool selected = false;
        bool sensor = false;  ///< It is drawn translucent, and casts no shadow.
        std::vector<Instance> instances{};
    };

    /// Collects everything that the view shows but the ground.
    DrawList(const RenderView& view, GpuMeshCache& meshes);

    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
    /// Three texels for each particle of each deformed body, as body.vert reads them.
    [[nodiscard]] const std::vector<glm::vec4>& deformations() const { return deformations_; }
    /// The radius (m) of a sphere about the camera's target that contains every instance.
    [[nodiscard]] double boundingRadius() const { return boundingRadius_; }

private:
    void addEntity(const Entity& entity);
    void addRigid(const Shape& shape, const Pose& pose, Instance instance, bool moving);
    void addSkinned(const Entity& entity, const Pose& pose, Instance instance);
    void addParticles(const Entity& entity, const Instance& base);
    void addCloth(const Entity& entity, const ParticleCloud& cloud, Instance instance);
    void addCapsule(const Pose& pose, double radius, double height, Instance instance);
    void addRod(const Vec3& from, const Vec3& to, double radius, const Instance& base);
    void add(const GpuMesh& mesh, const Pose& pose, Instance instance);
    [[nodiscard]] double screenFraction(const Vec3& at, double size) const;

    const Stage& stage_;
    GpuMeshCache& meshes_;
    double fraction_;
    Vec3 eye_;
    Vec3 target_;
    bool orthographic_;
    double distance_;                               ///< m, from the eye to the target
    double viewHeight_;                             ///< m, at the target
    bool selected_ = false;                         ///< Whether the entity being added is selected.
    bool sensor_ = false;                           ///< Likewise, a sensor.
    std::vector<ParticleDeformation> deformation_;  ///< Scratch space for the entity being added.
    std::vector<Batch> batches_;
    std::map<std::tuple<const GpuMesh*, bool, bool>, std::size_t> batchIndices_;
    std::vector<glm::vec4> deformations_;
    std::deque<GpuMesh> cloths_;
    double boundingRadius_ = 0;
};

/// Returns `instance` with its transform set to `pose`, relative to `eye`.
Instance withPose(Instance instance, const Pose& pose, const Vec3& eye);

}  // namespace sinew::viewer
