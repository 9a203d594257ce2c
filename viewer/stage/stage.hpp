// A running scene, with what the engine does not keep: names, colours and the step before. No graphics.
#pragma once

#include <sinew/internal/shapes.hpp>
#include <sinew/internal/skin.hpp>

#include "demos/demo.hpp"

namespace sinew::viewer {

using Face = std::array<std::uint32_t, 3>;

/// How one body looks.
struct Actor {
    BodyId id{};
    std::string name{};
    Color color{};
    bool ownColor = false;  ///< False when `color` came from the palette, and so gives way to a mesh's materials.
    bool ground = false;    ///< A wide, level, static slab: drawn as the floor, and left out when framing.
    BodyType type = BodyType::Rigid;
    Shape shape{};
    double radius = 0;  ///< m, of a `Particles` body's particles
    std::vector<Face> faces{};
};

/// Whether forces move a body of this type.
inline bool isLoose(BodyType type) { return type != BodyType::Static && type != BodyType::Kinematic; }

/// A size (m) for what is drawn on a body: the middle one of its three sides, or a few particles' widths.
double girth(const Actor& actor);

/// Calls that change the stage throw `Error` for bad values, and then leave it as it was.
class Stage {
    struct Cast;

public:
    /// The whole stage at one moment. Copies are cheap, and moments between which nothing was edited share their looks.
    class Saved {
    public:
        [[nodiscard]] std::uint64_t steps() const { return steps_; }
        [[nodiscard]] std::size_t bytes() const { return world_.bytes(); }

    private:
        friend class Stage;
        Snapshot world_;
        std::shared_ptr<Cast> cast_;
        std::uint64_t steps_ = 0;
    };

    explicit Stage(const Act& act);

    /// For forces, poses, velocities and queries. Add, remove and change bodies through the stage. A joint made here
    /// directly, such as the mouse's, is neither drawn nor captured.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::string& caption() const { return caption_; }
    /// The scene's own, if it had one.
    [[nodiscard]] const std::optional<SceneCamera>& camera() const { return camera_; }
    [[nodiscard]] bool followsPointer() const { return followsPointer_; }

    /// Runs the act's hook, then steps the world.
    void step(const std::optional<Ray>& pointer = std::nullopt);
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    /// In the scene's order, then in the order added. Edits and `restore` invalidate references to them.
    [[nodiscard]] const std::vector<Actor>& actors() const;
    /// Null for a body that is not on the stage.
    [[nodiscard]] const Actor* find(BodyId body) const;
    /// Throws `Error` for such a body.
    [[nodiscard]] const Actor& actor(BodyId body) const;
    [[nodiscard]] const std::vector<JointId>& joints() const;
    /// Around every body but the ground.
    [[nodiscard]] Aabb subjectBounds() const;

    /// A name that is taken gets a number after it.
    BodyId add(const SceneBody& body);
    /// With its joints.
    void remove(BodyId body);
    [[nodiscard]] SceneBody describe(BodyId body) const;
    /// Remakes a body from an edited `describe`, keeping its handle and joints.
    void change(BodyId body, const SceneBody& to);
    JointId join(const JointDef& def);
    void remove(JointId joint);

    [[nodiscard]] Saved save() const;
    void restore(const Saved& saved);
    /// The stage as it is now, colours included.
    [[nodiscard]] Scene capture() const;

    /// Call just before a step to have it drawn smoothly. Without it, every `fraction` gives the present.
    void rememberPoses();
    /// `fraction` of the way from before the last step (0) to now (1).
    [[nodiscard]] Pose drawnPose(BodyId body, double fraction) const;
    /// Likewise, for a `Particles` body.
    [[nodiscard]] ParticleCloud drawnParticles(BodyId body, double fraction) const;
    /// Likewise, as `skinDeformation` gives it.
    void drawnDeformation(BodyId body, double fraction, std::vector<ParticleDeformation>& out) const;

private:
    struct Earlier {
        BodyId body{};
        Pose pose{};
        std::vector<Vec3> particles{};
        std::vector<ParticleDeformation> deformation{};
    };

    Stage(const Act& act, SceneWorld running);
    Cast& editCast();
    [[nodiscard]] const Earlier* earlier(BodyId body, double fraction) const;

    World world_;
    std::vector<BodyId> sceneBodies_;
    std::vector<JointId> sceneJoints_;
    StepHook hook_;
    std::string caption_;
    std::optional<SceneCamera> camera_;
    bool followsPointer_;
    std::shared_ptr<Cast> cast_;  ///< Shared with saved moments, so `editCast` copies it first.
    std::uint64_t steps_ = 0;
    std::vector<Earlier> earlier_;  ///< By the handle's index.
    std::uint64_t earlierSteps_ = 0;
};

}  // namespace sinew::viewer
