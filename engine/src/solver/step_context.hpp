// What a solver is given for one step.
#pragma once

#include "collision/manifold.hpp"
#include "deformable/deformable.hpp"
#include "solver/joint.hpp"
#include "solver/path.hpp"

namespace sinew {

/// A manifold to solve in this step.
struct ContactConstraint {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    Manifold* manifold = nullptr;
    float stress = 0;        ///< 1/s²: see solver/substep_chooser.hpp
    float massFraction = 1;  ///< Of its effective mass, that a pass may use: see solver/mass_splitter.hpp.
    float elasticDepth = 0;  ///< m to which its spring is linear at any substep rate
    float shareOfA = 0;      ///< Of the two inverse masses.
    float springRate = 0;    ///< 1/s², the manifold's
    std::uint8_t pointCount = 0;
    std::uint8_t collisionSteps = 1;  ///< That it needs: see world/collision_steps.hpp.
    bool needsImpactSolve = false;    ///< It has restitution, or is closing fast.
    bool resistsRolling = false;
    bool isClosing = false;    ///< It carries no load, but may in this step.
    bool isEngaged = false;    ///< It carries load, or will even if nothing falls.
    bool pressesWall = false;  ///< One body is not dynamic, and the other would sink deep in it if the solver failed.
    bool overlaps = false;     ///< Its bodies are to be pushed out.
    bool corotates = false;    ///< Its bodies turn as one.
    bool hasLockedTranslation = false;  ///< In either body.
};

/// The most that `ContactConstraint::collisionSteps` can hold.
inline constexpr std::uint32_t kMaxCollisionSteps = 128;

/// m that the fastest point closes in `time` (s), of those that would then be deeper than `depth` (m); or 0.
inline float closingDistance(const Manifold& manifold, const Body& a, const Body& b, double time, float depth) {
    const glm::vec3 turnA = glm::cross(manifold.normal, glm::vec3(a.angularVelocity * time));
    const glm::vec3 turnB = glm::cross(manifold.normal, glm::vec3(b.angularVelocity * time));
    const float linear = glm::dot(a.linearMotion - b.linearMotion, manifold.normal) + glm::dot(turnA, manifold.offset);
    float most = 0;
    for (const ManifoldPoint& point : std::span(manifold.points).first(manifold.count)) {
        const float closing = linear + glm::dot(turnA - turnB, point.armB);
        if (closing - point.separation > depth) most = std::max({most, closing, -point.separation});
    }
    return most;
}

/// Gives a deformable's own rigid body, and those of its anchors, the mean motion of their nodes.
inline void followNodes(const Deformable& deformable, Body& own, std::span<Body> bodies) {
    const auto follow = [](Body& body, const RigidMotion& motion) {
        body.position = motion.pose.position;
        body.orientation = motion.pose.orientation;
        body.velocity = motion.velocity;
        body.angularVelocity = motion.spin;
        body.needsSweep = false;
    };
    follow(own, deformable.motion());
    for (const Anchor& anchor : deformable.anchors)
        follow(bodies[anchor.body], deformable.motionOf(anchor, bodies[anchor.body].orientation));
}

/// What a deformable body asks of the world as it looks for contacts within a step. Any thread may ask.
class Surroundings {
public:
    Surroundings() = default;
    Surroundings(const Surroundings&) = delete;
    Surroundings& operator=(const Surroundings&) = delete;
    virtual ~Surroundings() = default;

    /// The static bodies that `body` may collide with in `box`, rising.
    virtual void findStatics(std::uint32_t body, const Aabb& box, std::vector<std::uint32_t>& found) const = 0;
    /// The particles of `body` that joints keep from colliding with `other`.
    virtual void findExempt(std::uint32_t body, std::uint32_t other, std::vector<std::uint32_t>& nodes) const = 0;
    /// The bodies whose joints hold a point of theirs to the `anchor`.
    virtual void findHung(std::uint32_t anchor, std::vector<std::uint32_t>& found) const = 0;
    [[nodiscard]] virtual std::size_t jointCountOf(std::uint32_t body) const = 0;
    /// For each part of a rigid body.
    [[nodiscard]] virtual std::span<const RigidSurface> surfacesOf(std::uint32_t body) const = 0;
};

/// Views of the world's storage. A solver changes motion and forces, and never adds, removes or wakes anything.
struct StepContext {
    std::span<Body> bodies;
    std::span<Pose> previousPoses;  ///< For each body. The solver records where those that it moves began.
    std::span<Path> paths{};        ///< For each body, or none in a world with no sensor.
    std::span<Deformable> deformables;
    std::span<Joint> joints;
    std::span<const std::uint32_t> awakeBodies;  ///< Rising; moving kinematic ones too.
    std::span<const std::uint32_t> awakeKinematics;
    std::span<const std::uint32_t> awakeJoints;
    std::span<const ContactConstraint> contacts;
    std::span<const BodyPair>
        couplings;  ///< A deformable body, and its anchor or a body near it. They may be unselected.
    const Surroundings* surroundings = nullptr;
    Vec3 gravity{0};            ///< m/s²
    double startTime = 0;       ///< s of the world's step that earlier collision steps have taken
    double stepTime = 0;        ///< s
    double maxSubstepRate = 0;  ///< Hz
};

}  // namespace sinew
