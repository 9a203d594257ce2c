// Sequential impulses for one contact manifold (Catto, "Iterative Dynamics with Temporal Coherence", 2005, and
// "Solver2D", 2024).
//
// This is the reference. The kernels in solver/contact_kernels.cpp do the same for many manifolds at a time, and the
// tests hold them to it. It solves the contacts that overflow the graph's colours, those whose bodies turn as one,
// and those of a body with locked translation. Impacts and soft contacts use its laws of friction and rolling.
//
// Each point has a row along the normal. Friction acts once for the whole manifold, at its centre of pressure, as in
// Box3D: two tangent rows and one that twists about the normal. Each row accumulates its impulse over a substep, and it
// is that total which is clamped.
#pragma once

#include <glm/mat2x2.hpp>
#include <optional>

#include "solver/jacobian_row.hpp"
#include "solver/step_context.hpp"

namespace sinew {

/// Coulomb friction: the tangent impulse, of length at most `limit` = μ λn, that replaces `impulse`. `velocity` is the
/// sliding that `impulse` has left, and `response` is the two rows' K.
glm::vec2 solveCoulombFriction(const glm::vec2& impulse, const glm::vec2& velocity, const glm::mat2& response,
                               float limit);

/// Rolling resistance: the angular impulse on B, of length at most `limit`, that replaces `impulse`. The velocities are
/// those that `impulse` has left.
glm::vec3 solveRollingResistance(const glm::vec3& impulse, const SpatialVector& velocityA,
                                 const SpatialVector& velocityB, const InverseMass& a, const InverseMass& b,
                                 float limit);

/// The two tangent rows at a point.
class FrictionRows {
public:
    FrictionRows() = default;
    FrictionRows(const InverseMass& a, const InverseMass& b, const Manifold& manifold, const glm::vec3& armB,
                 float massFraction = 1);

    /// Returns the new accumulated impulse, and applies the change.
    glm::vec2 solve(SpatialVector& a, SpatialVector& b, const glm::vec2& impulse, float limit) const;
    void applyImpulse(SpatialVector& a, SpatialVector& b, const glm::vec2& impulse) const;
    void rotate(const glm::mat3& rotation);
    [[nodiscard]] glm::vec2 toTangents(const glm::vec3& vector) const;
    [[nodiscard]] glm::vec3 toWorld(const glm::vec2& vector) const;

private:
    JacobianRow u_, v_;
    glm::mat2 response_{0};
};

class ScalarContact {
public:
    /// Makes the Jacobians, which serve for the whole step. If the bodies turn as one, with this `spin` (rad/s), the
    /// Jacobians turn too. Otherwise a load on a turntable would follow the tangent, and creep outward.
    ScalarContact(const Substep& substep, SlotPair slots, const ContactConstraint& contact,
                  const glm::vec3& spin = glm::vec3{0});

    /// Applies the last step's forces for one substep, as the first guess.
    void warmStart(const Substep& substep) const;
    /// Before the bodies move: stops approach, and pushes out of penetration.
    void solve(const Substep& substep);
    /// After they have moved: measures the separations again, and removes the velocity that pushing out added.
    void relax(const Substep& substep);
    /// Writes the forces to the manifold. `stepRate` is 1 / the step's time.
    void store(const Substep& substep, float stepRate) const;

private:
    enum class Pass : std::uint8_t { Solve, Relax };

    struct Point {
        JacobianRow normal;
        float separation = 0;    ///< m
        float impulse = 0;       ///< N s, in this substep
        float totalImpulse = 0;  ///< N s, in this step
        float twistArm = 0;      ///< m from the centre of pressure
    };

    [[nodiscard]] glm::vec3 centerOfPressure() const;
    void rotateRows(const glm::mat3& rotation);
    void applyImpulses(SpatialVector& a, SpatialVector& b, float sign) const;
    void iterate(const Substep& substep, Pass pass);
    void solveNormal(const Substep& substep, Pass pass, Point& point, SpatialVector& a, SpatialVector& b) const;
    void solveTwist(SpatialVector& a, SpatialVector& b, float limit);
    void solveRolling(SpatialVector& a, SpatialVector& b, float limit);
    void applyRollingImpulse(SpatialVector& a, SpatialVector& b, const glm::vec3& impulse) const;
    void writeVelocities(const Substep& substep, const SpatialVector& a, const SpatialVector& b) const;

    SlotPair slots_;
    Manifold* manifold_;
    float massFraction_, elasticDepth_;  ///< As `ContactConstraint` has them.
    InverseMass inverseMassA_, inverseMassB_;
    SpatialVector displacementA_, displacementB_;  ///< When the separations were last measured.
    std::optional<glm::mat3> turn_;                ///< Of the rows, in each substep.
    std::array<Point, Manifold::kMaxPoints> points_{};
    FrictionRows friction_;
    glm::vec2 frictionImpulse_{0};  ///< N s
    JacobianRow twist_;
    float twistImpulse_ = 0;       ///< N m s
    glm::vec3 rollingImpulse_{0};  ///< N m s
};

}  // namespace sinew
