// A soft solid, a rope or a cloth: its nodes, the elements between them, and its surface.
//
// All of them move by the same explicit substeps, as many as their stiffest element needs. The rest of the engine meets
// one only at points of its material, which take impulses (`MaterialPoint`), and through the rigid bodies of its
// anchors.
#pragma once

#include <memory>

#include "deformable/cells.hpp"
#include "deformable/hinges.hpp"
#include "deformable/links.hpp"
#include "deformable/node_kernels.hpp"
#include "deformable/stretch.hpp"
#include "deformable/surface.hpp"
#include "deformable/surface_contact.hpp"

namespace sinew {

/// Where a joint holds some nodes. The joint sees a small rigid body that has their mass and mean motion.
struct Anchor {
    std::uint32_t body = kNoIndex;
    std::vector<std::uint32_t> nodes{};
    Vec3 restCenter{0};   ///< m, in a solid's frame
    glm::vec3 force{0};   ///< N that the rest of the material put on it in the last substep
    glm::vec3 torque{0};  ///< N m, likewise
};

/// A body that a solid was put inside. The two have no contacts until they have been parted.
struct Overlap {
    std::uint32_t body = kNoIndex;
    Vec3 wayOut{0};  ///< m, for that body
};

/// The pose and velocity that best fit some nodes.
struct RigidMotion {
    Pose pose{};
    Vec3 velocity{0};
    Vec3 spin{0};
};

class Deformable {
public:
    Deformable() = default;
    /// A rope or cloth, each of whose links has its length.
    explicit Deformable(const BodyDef& particles);
    /// A solid of `mass` (kg) in its shape at rest. It has no stiffness until `setMaterial`.
    Deformable(std::shared_ptr<const SurfaceLayout> layout, double mass, const RigidMotion& motion);

    // Edits between steps.

    /// It keeps its dents, if it still yields.
    void setMaterial(const SolidMaterial& material);
    /// One for each cell of a solid that yields.
    void setDents(std::span<const CellDent> dents);
    /// For dents that came from another lattice: whatever of its shape they do not account for is dented too.
    void fitDents();
    /// Becomes the rope or cloth that it has been torn into, with its anchors, forces and tensions. `linkOrigins` has
    /// the index that each link had, or `kNoIndex`.
    void becomeTorn(const BodyDef& particles, std::span<const std::uint32_t> linkOrigins);
    /// Calls `edit(nodes)`, which may change their positions, masses and velocities.
    template <class Edit>
    void editNodes(const Edit& edit) {
        edit(nodes_);
        followEdit();
    }
    /// Moves it rigidly from one pose to another.
    void move(const Pose& from, const Pose& to);
    /// m/s and rad/s, about its centre of mass.
    void addVelocity(const Vec3& velocity, const Vec3& spin);
    /// Of a rope or cloth. It ignores the target.
    void setParticle(std::uint32_t node, const Particle& particle);
    /// N on one node of a rope or cloth, until `clearForces`.
    void applyForce(std::uint32_t node, const Vec3& force);
    void clearForces();
    /// For a body whose surface has changed. They are kept only to be reported.
    void dropContactsWith(std::uint32_t body);
    /// Once `peakStretch` has been acted on.
    void forgetPeakStretch() { peakStretch_ = {}; }
    /// Ends all its motion, as it falls asleep.
    void stop();

    // Readings between steps.

    [[nodiscard]] const Nodes& nodes() const { return nodes_; }
    [[nodiscard]] const SurfaceLayout& layout() const { return *layout_; }
    [[nodiscard]] const DeformedSurface& surface() const { return surface_; }
    /// Null unless it is a solid.
    [[nodiscard]] const Embedding* embedding() const { return layout_->embedding(); }
    /// A rope or cloth has no rotation.
    [[nodiscard]] const RigidMotion& motion() const { return motion_; }
    [[nodiscard]] RigidMotion motionOf(const Anchor& anchor, const Quat& guess) const;
    /// kg
    [[nodiscard]] double mass() const { return mass_; }
    [[nodiscard]] Vec3 constantForceOn(std::uint32_t node) const { return constantForces_[node]; }
    /// See `SurfaceLayout::roundSupport`. `direction` is in world axes.
    [[nodiscard]] std::optional<Stencil> roundSupport(std::uint32_t vertex, const Vec3& direction,
                                                      double maxAngle) const {
        return layout_->roundSupport(vertex, glm::conjugate(motion_.pose.orientation) * direction, maxAngle);
    }
    [[nodiscard]] Vec3 positionOf(const Stencil& point) const;
    /// In the world, of a vertex of its surface.
    [[nodiscard]] Vec3 vertexAt(std::uint32_t index) const {
        return nodes_.origin + Vec3(surface_.positions[index].xyz);
    }
    /// Around its thickened surface.
    [[nodiscard]] Aabb bounds() const;
    /// m/s, of its fastest node.
    [[nodiscard]] double topSpeed() const { return topSpeed_; }
    /// m/s: the root mean square, by mass.
    [[nodiscard]] double meanSpeed() const { return meanSpeed_; }
    /// m: the farthest that a node of a solid is from its place in the rigid frame.
    [[nodiscard]] double maxOffset() const { return maxOffset_; }
    [[nodiscard]] bool isPinned() const { return pinned_; }
    [[nodiscard]] bool collidesWithItself() const { return selfCollide_; }
    /// For each cell; none unless it yields.
    [[nodiscard]] std::vector<CellDent> dents() const;
    /// Of a solid that can tear: the most since `forgetPeakStretch`.
    [[nodiscard]] const PeakStretch& peakStretch() const { return peakStretch_; }
    /// Rising. They carry nothing until `becomeTorn`.
    [[nodiscard]] std::vector<std::uint32_t> partedLinks() const { return links_.parted(); }
    /// J
    [[nodiscard]] double elasticEnergy() const { return cells_.energy() + hinges_.energy(); }
    /// About that of as many rigid contacts, for each step.
    [[nodiscard]] std::uint32_t cost() const;
    [[nodiscard]] std::size_t bytes() const;

    // A step is `beginStep`; in each substep `accelerate`, `solveLinks` and `moveNodes`, with impulses from outside
    // between any of them; and `endStep`.

    void beginStep();
    /// `update` has what acts from outside.
    void accelerate(NodeUpdate update, ParallelFor loops);
    void solveLinks(float time, ParallelFor loops);
    /// After impulses, and before the nodes are read.
    void finishImpulses() {
        if (nodes_.share.enabled) applyRigidShare(nodes_);
    }
    void moveNodes(float time);
    /// As often in a step as a solid's stretch should be sampled.
    void measureStretch();
    /// With the `velocities` that are expected of its nodes.
    void updateSurface(std::span<const Float4> velocities) { surface_.update(*layout_, nodes_, velocities); }
    void endStep();

    Nodes& nodes() { return nodes_; }
    /// As of the last `accelerate`.
    [[nodiscard]] const RigidFit& fit() const { return fit_; }
    /// Hz: the substep rate that its elements now need.
    [[nodiscard]] float neededRate() const {
        return std::max({cells_.neededRate(), hinges_.neededRate(), links_.neededRate()});
    }
    /// Hz: the part of that which follows the load.
    [[nodiscard]] float linkRate() const { return links_.neededRate(); }
    /// Readies a search against itself, after `updateSurface`. False if there should be none.
    bool prepareSelfSearch(std::vector<Float4>& scratch);

    // What the solver keeps here from step to step.
    std::vector<Anchor> anchors;
    std::vector<Overlap> overlaps;         ///< Of this step, for which it is A.
    std::vector<SurfaceContact> contacts;  ///< Of the last step, for which it is A.
    float contactTime = 0;                 ///< s over which their impulses were summed
    float margin = 0;                      ///< m that it is expected to stray from straight paths in a step
    float substepRate = 0;                 ///< Hz
    float loadRate = 0;                    ///< Hz, for the loads on its contacts

private:
    void setNode(std::uint32_t node, const Particle& particle);
    void resizeNodes();
    void followEdit();
    void measure();
    [[nodiscard]] float currentDamping() const;

    Nodes nodes_;
    Cells cells_;
    Links links_;
    Hinges hinges_;
    std::shared_ptr<const SurfaceLayout> layout_;
    DeformedSurface surface_;
    bool selfCollide_ = true;
    float damping_ = 0;                 ///< 1/s
    float maxDampingAcceleration_ = 0;  ///< m/s², in a solid that yields
    bool tears_ = false;                ///< Of a solid.
    PeakStretch peakStretch_;
    double lowestFrequency_ = 0;   ///< rad/s, of a solid
    float rubbingDamping_ = 0;     ///< 1/s more, in this step
    float rubbingRelaxation_ = 0;  ///< 1/s, likewise

    std::vector<Vec3> constantForces_;  ///< For each node of a rope or cloth.
    bool hasPassingForces_ = false;

    // What `measure` finds.
    RigidMotion motion_;
    RigidFit fit_;
    double mass_ = 0;
    double topSpeed_ = 0;
    double meanSpeed_ = 0;
    double maxOffset_ = 0;  ///< m, of a solid's nodes from their rigid places
    bool pinned_ = false;
    /// From when a cell is turned inside out until the shell is clear of itself. Contacts with itself would hold it so.
    bool tangled_ = false;
};

}  // namespace sinew
