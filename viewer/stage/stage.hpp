// A running scene: a world, and what the engine does not keep (names, colours, the previous step). No graphics.
#pragma once

#include <memory>
#include <sinew/internal/shared_handles.hpp>
#include <sinew/internal/skin.hpp>

#include "stage/cloth_surface.hpp"
#include "stage/key_control.hpp"
#include "stage/scenario.hpp"

namespace sinew::viewer {

/// A body's name and appearance.
struct Entity {
    BodyId id{};
    std::string name{};
    Color color{};
    bool ownColor = false;  ///< False for a palette colour, which a mesh's own materials override.
    bool ground = false;    ///< A wide, level, static slab: drawn as the floor, and left out when framing.
    BodyType type = BodyType::Rigid;
    Shape shape{};
    double radius = 0;                            ///< m, of a `Particles` body's particles
    std::vector<Face> faces{};                    ///< Those of its definition.
    Shape drawnAs{};                              ///< Likewise.
    std::shared_ptr<const ClothSurface> cloth{};  ///< Null if it has no faces.
    std::optional<int> resolution{};
    bool sensor = false;
    ItemId item = ItemId::None;
    ItemId origin = ItemId::None;  ///< Of a piece: the body that it came from.
};

/// Whether forces move a body of this type.
inline bool isDynamic(BodyType type) { return type != BodyType::Static && type != BodyType::Kinematic; }

/// A length (m) that scales the debug geometry of a body: its median side, or 10 particle radii.
double typicalSize(const Entity& entity);

/// Calls that change the stage throw `Error` for bad values, and then leave it as it was.
class Stage {
    struct EntityTable;

public:
    /// A snapshot of the stage. Copies are cheap: the entity table is shared until an edit changes it.
    class SavedState {
    public:
        [[nodiscard]] std::uint64_t steps() const { return steps_; }
        [[nodiscard]] std::size_t bytes() const { return world_.bytes(); }

    private:
        friend class Stage;
        Snapshot world_;
        std::shared_ptr<EntityTable> table_;
        std::uint64_t steps_ = 0;
    };

    /// Stages that are made with the same `handles` have the same handles for their bodies.
    explicit Stage(const Scenario& scenario, const SharedHandles& handles = {});

    /// For forces, poses, velocities and queries. Add, remove and change bodies through the stage. A joint made
    /// directly in the world, such as the mouse joint, is neither drawn nor captured.
    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const std::string& caption() const { return caption_; }
    /// The scene's camera, if it has one.
    [[nodiscard]] const std::optional<SceneCamera>& camera() const { return camera_; }
    [[nodiscard]] bool followsPointer() const { return followsPointer_; }
    [[nodiscard]] const std::optional<Player>& player() const { return player_; }
    /// None if there is no player, or its body has been removed.
    [[nodiscard]] std::optional<BodyId> playerBody() const;
    /// Where that body was when the scene's camera was placed.
    [[nodiscard]] const Pose& playerStart() const { return playerStart_; }

    /// Runs the scenario's hook, then steps the world. A body that breaks leaves the stage, and its pieces come on with
    /// its looks and no name. The `Error` for a crowd names its bodies as `namesOf` does.
    void step(const std::optional<Ray>& pointer = std::nullopt, const std::optional<Controls>& controls = std::nullopt);
    /// Sets the motors and springs that are bound to keys, for the steps that follow.
    void holdKeys(const HeldKeys& held);
    /// Those that any joint is bound to.
    [[nodiscard]] HeldKeys boundKeys() const;
    /// Throws that `Error` without stepping.
    void requireNoCrowd() const;
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    /// In the scene's order, then in the order added. Edits and `restore` invalidate references to them.
    [[nodiscard]] const std::vector<Entity>& entities() const;
    /// Null for a body that is not on the stage.
    [[nodiscard]] const Entity* find(BodyId body) const;
    /// Throws `Error` for a body that is not on the stage.
    [[nodiscard]] const Entity& entity(BodyId body) const;
    /// For a message: the first few, such as `bodies[1] ("lid"), bodies[2], bodies[3] and 9 more`.
    [[nodiscard]] std::string namesOf(std::span<const BodyId> bodies) const;
    [[nodiscard]] const std::vector<JointId>& joints() const;
    // Each gives an invalid handle if the item is not on the stage.
    [[nodiscard]] BodyId bodyOf(ItemId item) const;
    [[nodiscard]] JointId jointOf(ItemId item) const;
    /// Those that its shapes were read from.
    [[nodiscard]] std::vector<std::filesystem::path> files() const;
    /// The bounds of every body but the ground.
    [[nodiscard]] Aabb foregroundBounds() const;

    BodyId add(const SceneBody& body, const std::optional<Identity>& identity = std::nullopt);
    /// Also removes the bodies' joints.
    void remove(std::span<const BodyId> bodies);
    void remove(BodyId body) { remove({&body, 1}); }
    [[nodiscard]] SceneBody describe(BodyId body) const;
    /// Remakes a body from an edited `describe`, keeping its handle and joints.
    void change(BodyId body, const SceneBody& to, const std::optional<Identity>& identity = std::nullopt);
    JointId join(const JointDef& def, ItemId item = ItemId::None, const std::vector<KeyBinding>& keys = {});
    void change(JointId joint, const JointDef& def, const std::vector<KeyBinding>& keys);
    void remove(std::span<const JointId> joints);

    [[nodiscard]] SavedState save() const;
    void restore(const SavedState& saved);
    /// The current state as a scene, colours included.
    [[nodiscard]] Scene capture() const;

    /// Call just before a step to enable interpolation. Without it, every `fraction` gives the current state.
    void storePreviousState();
    /// Interpolates between the previous step (`fraction` = 0) and the current one (1).
    [[nodiscard]] Pose interpolatedPose(BodyId body, double fraction) const;
    /// The same interpolation, for the particles of a `Particles` body.
    [[nodiscard]] ParticleCloud interpolatedParticles(BodyId body, double fraction) const;
    /// The same interpolation, for a soft body's `skinDeformation`.
    void interpolatedDeformation(BodyId body, double fraction, std::vector<ParticleDeformation>& out) const;

private:
    struct PreviousState {
        BodyId body{};
        Pose pose{};
        std::vector<Vec3> particles{};
        std::vector<ParticleDeformation> deformation{};
    };

    Stage(const Scenario& scenario, SceneWorld running);
    EntityTable& mutableTable();
    void followFractures();
    [[noreturn]] void throwNamed(const CrowdError& crowd) const;
    [[nodiscard]] const PreviousState* previousState(BodyId body, double fraction) const;

    World world_;
    StepHook hook_;
    std::uint64_t firstStep_;
    std::string caption_;
    std::optional<SceneCamera> camera_;
    bool followsPointer_;
    std::optional<Player> player_;
    Pose playerStart_;
    std::shared_ptr<EntityTable> table_;  ///< Copy on write: shared with saved states.
    std::uint64_t steps_ = 0;
    std::vector<PreviousState> previous_;  ///< Indexed by `BodyId::index`.
    std::uint64_t previousSteps_ = 0;
};

/// The smaller `typicalSize` (m) of the two bodies of a contact or a joint. With no `b`, that of `a`.
double smallerSize(const Stage& stage, BodyId a, const std::optional<BodyId>& b);

}  // namespace sinew::viewer
