// The simulation. Any call with a bad value or a stale handle throws `Error` and leaves the world as it was.
#pragma once

#include <cstddef>
#include <limits>
#include <sinew/character.hpp>
#include <sinew/error.hpp>
#include <sinew/joint.hpp>
#include <string>

namespace sinew {

enum class Solver : std::uint8_t {
    Default,
    Classic,  ///< Plain position projection, kept for learning: no friction, sleep or joints.
};

enum class Integrator : std::uint8_t { Projected, Verlet, Naive };

inline constexpr int kMaxThreads = 256;
/// Another name for it.
inline constexpr int kMostThreads = kMaxThreads;

struct Settings {
    Vec3 gravity{0, -9.81, 0};  ///< m/s²
    double rate = 60;           ///< Steps per second.
    bool sleep = true;
    int threads = 0;  ///< Up to `kMaxThreads`, or 0 for one a core. Results are the same for any number.
    Solver solver = Solver::Default;
    Integrator integrator = Integrator::Projected;  ///< Classic solver only.
    int iterations = 8;                             ///< Classic solver only.
    /// Hz, from 1 to 1e6. Each body takes the substeps that its load needs, up to this rate, and searches for
    /// contacts as often as its speed needs, up to a quarter of it. It is the only bound on the solver's work, and
    /// `World::overloaded` tells when it is met.
    double maxSubstepRate = 30720;
    /// Up to 1e6. No solid shatters or tears while that would leave more pieces than this in the world.
    int maxPieces = 2000;
};

/// One point at which two bodies touch.
struct Contact {
    BodyId a{};
    BodyId b{};
    Vec3 point{0};           ///< m
    Vec3 normal{0};          ///< From `a` to `b`.
    double depth = 0;        ///< m, of the overlap
    double normalForce = 0;  ///< N
    bool sliding = false;    ///< Friction is at its limit, and the surfaces slip.
    Vec3 frictionForce{0};   ///< N, on `b`
};

struct ContactEvent {
    BodyId a{};
    BodyId b{};
    bool began = false;  ///< False when they parted, or one of them was removed.
    // For a beginning.
    Vec3 point{0};       ///< m
    Vec3 normal{0};      ///< From `a` to `b`.
    double speed = 0;    ///< m/s, at which they approached along the normal
    double impulse = 0;  ///< N s, along the normal, in that step; 0 for a sensor
};

/// A body that shattered or tore.
struct Fracture {
    BodyId body{};  ///< It has been removed, unless it is a rope or cloth, which stays one body.
    /// The new bodies that take its place, each with its material and user value. None for a rope or cloth.
    std::vector<BodyId> pieces{};
    Vec3 point{0};                    ///< m: where it was struck, or where the tear is
    std::optional<BodyId> striker{};  ///< What shattered it, which may have broken too. None for a tear.
    BodyState state{};                ///< As it came apart.
    Aabb bounds{};                    ///< Likewise.
    std::uint64_t userValue = 0;
};

struct Ray {
    Vec3 origin{0};                                           ///< m
    Vec3 direction{0};                                        ///< Of any length but zero.
    double length = std::numeric_limits<double>::infinity();  ///< m
    std::optional<BodyId> ignore{};  ///< A body that it passes through, such as the one that casts it.
    bool hitsSensors = false;
};

struct Hit {
    BodyId body{};
    Vec3 point{0};                            ///< m
    Vec3 normal{0};                           ///< Out of the body.
    double distance = 0;                      ///< m along the ray; 0 if the cast starts inside
    std::optional<std::uint32_t> part{};      ///< Of a compound, as an index into the parts that it was made from.
    std::optional<std::uint32_t> triangle{};  ///< Of a static mesh or a cloth, as an index into those that were given.
};

/// Thrown by `World::step` when more than about 200 bodies have been put deep inside each other.
class CrowdError : public Error {
public:
    CrowdError(std::vector<BodyId> bodies, const std::string& reason);

    /// In rising order. `what` names the first few by their indices.
    [[nodiscard]] const std::vector<BodyId>& bodies() const { return details_->bodies; }
    /// The rest of `what`: the place, the limit and the remedy.
    [[nodiscard]] const std::string& reason() const { return details_->reason; }

private:
    struct Details {
        std::vector<BodyId> bodies;
        std::string reason;
    };
    std::shared_ptr<const Details> details_;  ///< Shared, so that copying the exception cannot throw.
};

struct WorldState;
struct Simulation;

/// A copy of a whole world.
class Snapshot {
public:
    /// Roughly the memory that it holds, apart from shapes, which it shares.
    [[nodiscard]] std::size_t bytes() const;

private:
    friend class World;
    std::shared_ptr<const WorldState> state_;
};

class World {
public:
    explicit World(const Settings& settings = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Advances by 1 / rate seconds. Throws `CrowdError`, and does not advance, if too many bodies are at one place.
    void step();
    /// Seconds simulated.
    [[nodiscard]] double time() const;
    [[nodiscard]] const Settings& settings() const;
    /// m/s². A change wakes every body.
    void setGravity(const Vec3& gravity);
    /// Hz, as in `Settings`. A change wakes every body.
    void setMaxSubstepRate(double rate);

    BodyId add(const BodyDef& def);
    void remove(BodyId body);
    [[nodiscard]] bool contains(BodyId body) const;
    /// In rising order.
    [[nodiscard]] std::vector<BodyId> bodies() const;
    /// A definition that makes the body as it is now.
    [[nodiscard]] BodyDef describe(BodyId body) const;
    /// Remakes a body, usually from an edited `describe`, keeping its handle and joints.
    void change(BodyId body, const BodyDef& def);

    [[nodiscard]] Pose pose(BodyId body) const;
    [[nodiscard]] BodyState state(BodyId body) const;
    /// Tight around what collides.
    [[nodiscard]] Aabb bounds(BodyId body) const;
    /// Empty for a body that has none.
    [[nodiscard]] ParticleCloud particles(BodyId body) const;
    /// The triangles to draw, in world space, deformed as the body is. Only the vertices change from step to step,
    /// until it tears. A cloth's particles and faces come first, in their order; rope is given as tubes, and loose
    /// particles as balls.
    [[nodiscard]] Mesh triangles(BodyId body) const;
    [[nodiscard]] std::uint64_t userValue(BodyId body) const;

    void setPose(BodyId body, const Pose& pose);
    /// m/s and rad/s, in world axes. Throws for a static body, unless both are zero.
    void setVelocity(BodyId body, const Vec3& velocity, const Vec3& angularVelocity = Vec3{0});
    /// Gives it the velocity that takes it to `pose` in the next step, after which it stops. Throws for a body of
    /// another type.
    void moveTo(BodyId kinematic, const Pose& pose);
    void wake(BodyId body);
    void setFriction(BodyId body, double friction);
    void setRestitution(BodyId body, double restitution);
    void setFilter(BodyId body, const Filter& filter);
    void setUserValue(BodyId body, std::uint64_t value);
    /// 0 to 3. At 0 it loses its yield and tear strains, and its dents. Throws for a body of another type.
    void setSoftness(BodyId skeleton, double softness);
    /// `index` is into `BodyDef::particles`. Throws for a body of another type.
    void setParticle(BodyId body, std::size_t index, const Particle& particle);
    /// N, for the next step only, at a world point or else at the centre of mass.
    void applyForce(BodyId body, const Vec3& force, const std::optional<Vec3>& point = std::nullopt);
    /// N m, for the next step only. Throws for a `Particles` body.
    void applyTorque(BodyId body, const Vec3& torque);
    /// N s, at a world point or else at the centre of mass.
    void applyImpulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point = std::nullopt);

    /// Steers a body that `characterBody` describes through the next step, and returns what it stands on. Call it once
    /// before each step, after moving any platforms. Throws for another kind of body, or under the classic solver.
    std::optional<Ground> moveCharacter(BodyId character, const CharacterMove& move);

    /// Throws under the classic solver, for any joint but a `Drag`.
    JointId join(const JointDef& def);
    void remove(JointId joint);
    [[nodiscard]] bool contains(JointId joint) const;
    /// In rising order, broken ones too.
    [[nodiscard]] std::vector<JointId> joints() const;
    /// A definition that makes the joint as it is now, with its present anchors and axis, and its zero in `frames`.
    [[nodiscard]] JointDef describe(JointId joint) const;
    /// Remakes a joint, usually from an edited `describe`, keeping its handle, and its load if its bodies stay the
    /// same.
    void change(JointId joint, const JointDef& def);
    [[nodiscard]] JointState jointState(JointId joint) const;
    [[nodiscard]] std::uint64_t userValue(JointId joint) const;
    /// Throws for a joint that is not a hinge or a slider.
    void setMotor(JointId joint, const Motor& motor);
    /// m, in world space.
    void setTarget(JointId drag, const Vec3& target);

    /// The points that touched in the last step.
    [[nodiscard]] std::vector<Contact> contacts() const;
    /// Those of one body, which is `a` in each. The time grows with their number only.
    [[nodiscard]] std::vector<Contact> contactsOf(BodyId body) const;
    /// The joints that broke in the last step, in rising order.
    [[nodiscard]] const std::vector<JointId>& jointBreaks() const;
    /// The bodies that shattered or tore in the last step, in the order in which they did.
    [[nodiscard]] const std::vector<Fracture>& fractures() const;
    /// The pairs of bodies that began or ceased to touch in the last step.
    [[nodiscard]] const std::vector<ContactEvent>& events() const;
    /// The awake bodies, in rising order, whose load or speed in the last step needed more than
    /// `Settings::maxSubstepRate` allows. Their contacts and joints were less accurate for it. None under the classic
    /// solver.
    [[nodiscard]] std::vector<BodyId> overloaded() const;

    // Queries see the bodies whose category shares a bit with `mask`, but no sensor unless a `Ray` asks for them.
    [[nodiscard]] std::optional<Hit> castRay(const Ray& ray, std::uint32_t mask = ~0U) const;
    /// Moves the shape's origin along the ray, without turning, until it first touches a body.
    [[nodiscard]] std::optional<Hit> castShape(const Shape& shape, const Quat& orientation, const Ray& ray,
                                               std::uint32_t mask = ~0U) const;
    /// Each returns the first hit on every body along the ray, nearest first.
    [[nodiscard]] std::vector<Hit> castRayAll(const Ray& ray, std::uint32_t mask = ~0U) const;
    [[nodiscard]] std::vector<Hit> castShapeAll(const Shape& shape, const Quat& orientation, const Ray& ray,
                                                std::uint32_t mask = ~0U) const;
    [[nodiscard]] std::vector<BodyId> overlaps(const Shape& shape, const Pose& pose, std::uint32_t mask = ~0U) const;

    [[nodiscard]] Snapshot snapshot() const;
    /// Returns to a snapshot, with the handles that were valid then, and continues from it bit for bit.
    /// Those that were made after it are stale.
    void restore(const Snapshot& snapshot);

    /// Opaque outside the engine.
    [[nodiscard]] const Simulation& internals() const { return *simulation_; }

private:
    std::unique_ptr<Simulation> simulation_;
};

}  // namespace sinew
