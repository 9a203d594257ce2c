// What one picture of a stage is made of: instances, gathered by the mesh that they share.
#pragma once

#include <deque>

#include "render/mesh_library.hpp"
#include "render/renderer.hpp"

namespace sinew::viewer {

class DrawList {
public:
    struct Batch {
        const GpuMesh* mesh = nullptr;
        bool selected = false;
        std::vector<Instance> instances{};
    };

    /// Everything on the picture's stage but the ground.
    DrawList(const Picture& picture, MeshLibrary& library);

    [[nodiscard]] const std::vector<Batch>& batches() const { return batches_; }
    /// Three for each particle of each deformed body, as body.vert reads them.
    [[nodiscard]] const std::vector<glm::vec4>& deformations() const { return deformations_; }
    /// How far from the camera's target (m) the bodies reach.
    [[nodiscard]] double reach() const { return reach_; }

private:
    void addActor(const Actor& actor);
    void addRigid(const Shape& shape, const Pose& pose, Instance instance, bool moving);
    void addSkinned(const Actor& actor, const Pose& pose, Instance instance);
    void addParticles(const Actor& actor, const Instance& paint);
    void addCloth(const Actor& actor, const ParticleCloud& cloud, Instance instance);
    void addJoint(const JointDef& joint);
    void addCapsule(const Pose& pose, double radius, double height, Instance instance);
    void addRod(const Vec3& from, const Vec3& to, double radius, const Instance& paint);
    void add(const GpuMesh& mesh, const Pose& pose, Instance instance);
    [[nodiscard]] double shareOfPicture(const Vec3& at, double size) const;

    const Stage& stage_;
    MeshLibrary& library_;
    double fraction_;
    Vec3 eye_;
    Vec3 target_;
    double spanPerMetre_;
    bool selected_ = false;                         ///< Of the actor being added.
    std::vector<ParticleDeformation> deformation_;  ///< Likewise.
    std::vector<Batch> batches_;
    std::map<std::pair<const GpuMesh*, bool>, std::size_t> batchPlaces_;
    std::vector<glm::vec4> deformations_;
    std::deque<GpuMesh> cloths_;
    double reach_ = 0;
};

/// `instance`, at a pose seen from `eye`.
Instance placed(Instance instance, const Pose& pose, const Vec3& eye);

}  // namespace sinew::viewer
