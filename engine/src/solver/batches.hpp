// The solver's working data: bodies and constraints eight at a time, one to a lane, and the kernels that act on them.
#pragma once

#include <span>

#include "collision/manifold.hpp"
#include "solver/joint.hpp"
#include "solver/tuning.hpp"

namespace sinew {

/// A velocity and a spin, or a shift and a small turn.
struct alignas(32) Motion {
    Packed linear, angular;
};

/// A body's inverse inertia in world axes, as xx, yy, zz and xy, yz, zx, with its inverse mass in `diagonal.w`.
struct alignas(32) Response {
    Packed diagonal, across;

    [[nodiscard]] float inverseMass() const { return diagonal.w; }
    [[nodiscard]] glm::vec3 turnFrom(const glm::vec3& impulse) const {
        const glm::vec3& a = across.xyz;
        return diagonal.xyz * impulse + glm::vec3{a.x * impulse.y + a.z * impulse.z, a.x * impulse.x + a.y * impulse.z,
                                                  a.z * impulse.x + a.y * impulse.y};
    }
};

/// Every static body shares this slot. It is never written.
inline constexpr std::uint32_t kStaticSlot = 0;

/// What a kernel works on. The arrays have a slot for each body of a group of islands.
struct Substep {
    Motion* velocities = nullptr;
    Motion* shifts = nullptr;       ///< Since the step began.
    Response* responses = nullptr;  ///< As the step began, which is when contacts make their rows.
    /// As the bodies now lie, for joints and soft contacts, whose arms turn too. A slender body answers a torque very
    /// differently once it has turned a little, and would gain energy from the old answer.
    Response* turnedResponses = nullptr;
    Packed* orientations = nullptr;
    float time = 0;  ///< s
    float rate = 0;  ///< 1/s
    Spring contact{};
    Spring joint{};
};

/// Eight consecutive slots.
struct BodyBatch {
    /// The velocity before any constraint acted in this substep. What constraints added to it is the warm start for the
    /// next, so warm starting costs one addition for each body and no pass over the constraints.
    Lanes3 freeVelocity, freeSpin;
    Lanes3 kick, spinKick;  ///< What gravity and forces add in a substep. `spinKick` starts as the angular impulse.
    Lanes kept;             ///< The share of motion that damping leaves in a substep.
    Lanes inverseMass;
    Lanes3 inverseInertia;  ///< About the principal axes.
    Lanes3 gyration;        ///< The principal moments, at any scale.
    std::uint32_t firstSlot;
};

/// One direction in which an impulse acts: how it reads each body's spin, and how it changes it.
struct RowLanes {
    Lanes3 leverA, leverB, turnA, turnB;
    Lanes impulse;
};

/// Eight manifolds that share no moving body. Spare lanes join the static slot to itself.
struct ContactBatch {
    struct Point {
        RowLanes row;
        Lanes mass, distance, startDistance, totalImpulse;
        Lanes radius;  ///< m from the centre of friction
    };

    PerLane<std::uint32_t> a, b;
    PerLane<Manifold*> manifolds;
    std::uint32_t count;
    std::uint32_t pointCount;  ///< The most in any lane.
    bool resistsRolling;
    Lanes inverseMassA, inverseMassB, friction;
    Lanes3 normal;
    std::array<Lanes3, 2> tangents;
    std::array<RowLanes, 2> slides;
    Lanes slideMassU, slideMassV, slideMassAcross, slipMass;
    Lanes3 twistTurnA, twistTurnB;
    Lanes twistMass, twistImpulse;
    std::array<Point, Manifold::kMaxPoints> points;
    Lanes3 rollImpulse;
    Lanes rollLever;
};

/// Eight joints of one kind that share no moving body.
struct JointBatch {
    PerLane<std::uint32_t> a, b;
    JointKind kind;
    Lanes3 offset;            ///< From A's centre to B's as the step began.
    Lanes3 anchorA, anchorB;  ///< In the bodies' frames.
    std::array<Lanes, 6> impulses;
    Lanes3 applied, spunA, spunB;     ///< Those impulses as they were last applied: linear, and the spin given to each.
    Lanes3 flexVelocity;              ///< What deformation adds to the anchors' relative velocity.
    Lanes give;                       ///< What it adds to their inverse mass.
    Lanes linearError, angularError;  ///< Squared, in the last substep.
    Lanes low, high, speed, strength, turn;
    LanesQuat frameA, frameB;
};

/// Fills in `responses`, and sets the velocities aside so that the warm start can be summed from zero.
void prepareBodies(const Substep& substep, std::span<BodyBatch> batches);
/// Takes up that sum, and brings the velocities back.
void adoptWarmStart(const Substep& substep, std::span<BodyBatch> batches);
/// Fills in `turnedResponses`.
void turnResponses(const Substep& substep, std::span<BodyBatch> batches);
void accelerateBodies(const Substep& substep, std::span<BodyBatch> batches);
void moveBodies(const Substep& substep, std::span<BodyBatch> batches);

/// Fills in the rows from the manifolds, and applies the forces of the last step.
void prepareContacts(const Substep& substep, std::span<ContactBatch> batches);
/// Stops approach, and pushes out overlap.
void solveContacts(const Substep& substep, std::span<ContactBatch> batches);
/// After the bodies have moved: measures the distances again, and takes back the speed that pushing gave.
void relaxContacts(const Substep& substep, std::span<ContactBatch> batches);
/// Writes the forces to the manifolds.
void finishContacts(const Substep& substep, std::span<ContactBatch> batches, float stepRate);

void warmStartJoints(const Substep& substep, std::span<JointBatch> batches);
void solveJoints(const Substep& substep, std::span<JointBatch> batches);

}  // namespace sinew
