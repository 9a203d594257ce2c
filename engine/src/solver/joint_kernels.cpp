// A joint's rows are solved together as a block, so that a hinge or a weld is exact in one pass however thin its bodies
// are. The locked rows are eliminated first. Limits, springs and motors then act on what is left, the Schur complement.
//
// The rows that are left act along motions that the locked ones allow, and their errors are those that would remain if
// the locked ones held. So the two sets do not disturb each other, and each can be soft in its own way. Otherwise a
// limit or a motor would be unstable on a small body with a long arm.
#define SINEW_ONE_REGISTER
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joint_kernels.cpp"
#include "solver/joint_kernels.hpp"

#include <hwy/foreach_target.h>

#include <bit>

#include "solver/joint_rows-inl.hpp"
#include "tuning.hpp"
#include "wide/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace joints {
namespace {

/// The linear part of Jᵀ λ. A point's rows are along the world's axes, and the rows that follow them have no such part.
template <JointKind Kind, std::size_t Count>
SINEW_INLINE Wide3 linearImpulseOf(const JointBatch& batch, const Row (&rows)[Count]) {
    if constexpr (Layout<Kind>::kHasPoint) return {batch.impulses[0], batch.impulses[1], batch.impulses[2]};
    Wide3 sum = rows[0].linear * batch.impulses[0];
    for (std::size_t i = 1; i < Count; ++i) {
        if (Layout<Kind>::isLinear(i)) sum = sum + rows[i].linear * batch.impulses[i];
    }
    return sum;
}

/// Applies M⁻¹ Jᵀ λ with the present rows, less what was last applied, which the bodies' warm start has repeated.
template <JointKind Kind, std::size_t Count>
SINEW_INLINE void apply(JointBatch& batch, const Row (&rows)[Count], Ends& ends) {
    const Wide3 linear = linearImpulseOf<Kind>(batch, rows);
    Wide3 onA = rows[0].angularA * batch.impulses[0];
    Wide3 onB = rows[0].angularB * batch.impulses[0];
    for (std::size_t i = 1; i < Count; ++i) {
        onA = onA + rows[i].angularA * batch.impulses[i];
        onB = onB + rows[i].angularB * batch.impulses[i];
    }
    const Wide3 change = linear - batch.appliedImpulse;
    ends.a.linear = ends.a.linear - (batch.hasLockedBody ? ends.massA.freePart(change) : change) * ends.massA.linear;
    ends.b.linear = ends.b.linear + (batch.hasLockedBody ? ends.massB.freePart(change) : change) * ends.massB.linear;
    const Wide3 changeA = onA * ends.massA.linear;
    const Wide3 changeB = onB * ends.massB.linear;
    ends.a.angular = ends.a.angular - (changeA - batch.appliedAngularA);
    ends.b.angular = ends.b.angular + (changeB - batch.appliedAngularB);
    store(batch.appliedImpulse, linear);
    store(batch.appliedAngularA, changeA);
    store(batch.appliedAngularB, changeB);
}

/// Adds to K one body's linear part, along its free axes. A row that only repeats the body's own locks has nothing but
/// rounding in K, so each row is taken to give way by at least `kMinMobility` of what it would if the body were free.
template <std::size_t Count>
void addLockedMobility(const Row (&rows)[Count], const WideInverseMass& body, const Wide& inverseMass,
                       Wide (&matrix)[Count][Count]) {
    for (std::size_t i = 0; i < Count; ++i) {
        const Wide3 response = body.freePart(rows[i].linear) * inverseMass;
        for (std::size_t j = 0; j < Count; ++j) matrix[i][j] = matrix[i][j] + dot(rows[j].linear, response);
        const Wide free = ifPositive(dot(rows[i].linear, rows[i].linear), 1, dot(body.diagonal, body.diagonal));
        matrix[i][i] = matrix[i][i] + free * inverseMass * kMinMobility;
    }
}

/// K = J M⁻¹ Jᵀ, with its diagonal raised a little so that it is never singular.
template <std::size_t Count>
SINEW_INLINE void fillMatrix(const JointBatch& batch, const Row (&rows)[Count], const Ends& ends,
                             Wide (&matrix)[Count][Count]) {
    const Wide split = batch.split;
    const Wide inverseMassA = ends.massA.linear * split;
    const Wide inverseMassB = ends.massB.linear * split;
    const Wide inverseMass = batch.hasLockedBody ? Wide(0) : inverseMassA + inverseMassB;
    for (std::size_t i = 0; i < Count; ++i) {
        const Wide3 responseA = rows[i].angularA * inverseMassA;
        const Wide3 responseB = rows[i].angularB * inverseMassB;
        for (std::size_t j = 0; j <= i; ++j)
            matrix[i][j] = matrix[j][i] = dot(rows[j].angularA, responseA) + dot(rows[j].angularB, responseB);
        matrix[i][i] = matrix[i][i] * 1.00001F + inverseMass * dot(rows[i].linear, rows[i].linear);
    }
    if (!batch.hasLockedBody) return;
    addLockedMobility(rows, ends.massA, inverseMassA, matrix);
    addLockedMobility(rows, ends.massB, inverseMassB, matrix);
}

/// Records how far the rows are beyond their limits, and returns their bias velocity over that error (1/s).
template <JointKind Kind, std::size_t Count>
SINEW_INLINE Wide measureError(const Substep& substep, JointBatch& batch, const Row (&rows)[Count], const Ends& ends) {
    Wide linear{};
    Wide angular{};
    for (std::size_t i = 0; i < Count; ++i) {
        Wide error = rows[i].error;
        if (i >= Layout<Kind>::kLocked) {
            const AxisLanes& axis = batch.axes[Layout<Kind>::axisOf(i)];
            error = error - clamp(error, axis.low, axis.high);
        }
        Wide& sum = Layout<Kind>::isLinear(i) ? linear : angular;
        sum = sum + error * error;
    }
    store(batch.linearErrorSquared, max(batch.linearErrorSquared, linear));
    store(batch.angularErrorSquared, max(batch.angularErrorSquared, angular));
    store(batch.errorSquared, linear + angular);
    const Wide inverseError = 1 / sqrt(linear + angular + 1e-20F);
    if constexpr (Kind == JointKind::Drag) {
        // No faster than the speed √(a d) / 2, from which its greatest acceleration a stops it well within the distance
        // d.
        return min(batch.dragRate, sqrt(batch.maxDragForce * ends.massB.linear * 0.25F * inverseError));
    } else {
        return min(max(1 - batch.slack * inverseError, 0) * substep.jointSoftness.biasRate,
                   inverseError * kMaxJointPullSpeed);
    }
}

/// A row that is not locked, once the locked ones hold: its spring, damper, motor and limits.
class BoundedRow {
public:
    BoundedRow() = default;
    SINEW_INLINE BoundedRow(const Substep& substep, AxisLanes& axis, const Wide& travel, const Wide& inverseMass,
                            const Wide& biasRate)
        : mass_(reciprocal(inverseMass)), inverseMass_(inverseMass), motorSpeed_(axis.motorSpeed) {
        store(axis.inverseMass, inverseMass);
        // A spring that is too stiff for the substep acts as a locked axis does.
        const float omega = 2 * glm::pi<float>() * kJointFrequency * substep.rate;
        const Wide maxStiffness = mass_ * (omega * omega);
        const Wide minDamping = ifPositive(axis.stiffness - maxStiffness, mass_ * (2 * kJointDampingRatio * omega), 0);
        springImpulse_ = min(axis.stiffness, maxStiffness) * (axis.rest - travel) * substep.time;
        drag_ = max(axis.damping, minDamping) * substep.time;
        dragScale_ = 1 / (1 + drag_ * inverseMass);
        maxMotorImpulse_ = axis.maxMotorForce * Wide(substep.time);
        // A limit is speculative before it is reached, and soft beyond.
        const auto speedToward = [&](const Wide& room) { return room * ifPositive(room, substep.rate, biasRate); };
        minSpeed_ = -speedToward(travel - axis.low);
        maxSpeed_ = speedToward(axis.high - travel);
    }

    /// Its new impulse λ, given the speed that it has with its present one. With v₀ the speed at no impulse, the
    /// spring, damper and motor give λ = -h k (x - rest) - h c (v₀ + λ / m) + μ, where |μ| ≤ h F, the motor's strength.
    /// A limit holds rigidly if `firmness` is 1, and otherwise gives that fraction of the impulse that it would need.
    [[nodiscard]] SINEW_INLINE Wide solve(const Wide& impulse, const Wide& speed, float firmness) const {
        const Wide freeSpeed = speed - impulse * inverseMass_;
        const Wide pull = springImpulse_ - drag_ * freeSpeed;
        const Wide driven = clamp(mass_ * (motorSpeed_ - freeSpeed), (pull - maxMotorImpulse_) * dragScale_,
                                  (pull + maxMotorImpulse_) * dragScale_);
        const Wide limited = clamp(driven, mass_ * (minSpeed_ - freeSpeed), mass_ * (maxSpeed_ - freeSpeed));
        return limited + (driven - limited) * (1 - firmness);
    }
    /// What its limit adds to λ, given the same.
    [[nodiscard]] SINEW_INLINE Wide limitImpulse(const Wide& impulse, const Wide& speed) const {
        return solve(impulse, speed, 1) - solve(impulse, speed, 0);
    }

private:
    Wide mass_, inverseMass_, motorSpeed_;
    Wide springImpulse_;
    Wide drag_, dragScale_;  ///< h c, and 1 / (1 + h c / m)
    Wide maxMotorImpulse_;
    Wide minSpeed_, maxSpeed_;
};

/// What a locked row's impulse must take from its speed, to be a damped spring. `held` is its part of K λ.
SINEW_INLINE Wide softened(const Substep& substep, const Wide& speed, const Wide& bias, const Wide& held) {
    return (speed + bias) * substep.jointSoftness.massScale + held * substep.jointSoftness.impulseScale;
}

template <JointKind Kind, std::size_t Count>
SINEW_INLINE void solveRows(const Substep& substep, JointBatch& batch, const Row (&rows)[Count], const Ends& ends) {
    constexpr std::size_t kLocked = Layout<Kind>::kLocked;
    Wide matrix[Count][Count];
    fillMatrix(batch, rows, ends, matrix);
    const Wide rate = measureError<Kind>(substep, batch, rows, ends);
    Wide residual[Count];
    Wide errors[Count];
    for (std::size_t i = 0; i < Count; ++i) {
        residual[i] = ends.velocityOf(rows[i]);
        errors[i] = rows[i].error;
    }

    // Gaussian elimination. The last row is then alone, so it can be bounded before the others are found from it.
    Wide masses[Count];
    for (std::size_t i = 0; i < kLocked; ++i) {
        masses[i] = reciprocal(matrix[i][i]);
        Wide held = matrix[i][i] * batch.impulses[i];
        for (std::size_t j = i + 1; j < Count; ++j) {
            const Wide factor = matrix[i][j] * masses[i];
            for (std::size_t k = j; k < Count; ++k) matrix[j][k] = matrix[j][k] - factor * matrix[i][k];
            residual[j] = residual[j] - factor * residual[i];
            errors[j] = errors[j] - factor * errors[i];
            held = held + matrix[i][j] * batch.impulses[j];
        }
        residual[i] = softened(substep, residual[i], errors[i] * rate, held);
    }
    for (std::size_t i = Count; i-- > 0;) {
        const Wide before = batch.impulses[i];
        const Wide impulse =
            i < kLocked ? before - residual[i] * masses[i]
                        : BoundedRow(substep, batch.axes[Layout<Kind>::axisOf(i)], errors[i], matrix[i][i], rate)
                              .solve(before, residual[i], substep.jointSoftness.massScale);
        for (std::size_t j = 0; j < i; ++j) residual[j] = residual[j] + matrix[j][i] * (impulse - before);
        store(batch.impulses[i], impulse);
    }
}

/// The square of the relative change in a pass at which the bounded rows have converged.
constexpr float kConvergedSquared = 1e-10F;

/// Calls `visit` with the index of each bit that is set.
template <class Visit>
SINEW_INLINE void forEachRow(unsigned rows, const Visit& visit) {
    for (; rows != 0; rows &= rows - 1) visit(static_cast<std::size_t>(std::countr_zero(rows)));
}

/// The same for any axes, which may differ from lane to lane. Gauss-Jordan elimination takes each locked row out of all
/// the others, and projected Gauss-Seidel then solves the bounded ones together.
void solveGeneralRows(const Substep& substep, JointBatch& batch, const Row (&rows)[kJointAxes], const Ends& ends) {
    Wide matrix[kJointAxes][kJointAxes];
    fillMatrix(batch, rows, ends, matrix);
    const Wide rate = measureError<JointKind::General>(substep, batch, rows, ends);
    Wide residual[kJointAxes];
    Wide errors[kJointAxes];
    for (std::size_t i = 0; i < kJointAxes; ++i) {
        residual[i] = ends.velocityOf(rows[i]);
        errors[i] = rows[i].error;
    }

    Wide masses[kJointAxes];
    forEachRow(batch.lockedRows, [&](std::size_t i) {
        masses[i] = reciprocal(matrix[i][i]) * batch.axes[i].locked;
        forEachRow((batch.lockedRows | batch.boundedRows) & ~(1U << i), [&](std::size_t j) {
            const Wide factor = matrix[j][i] * masses[i];
            for (std::size_t k = 0; k < kJointAxes; ++k) matrix[j][k] = matrix[j][k] - factor * matrix[i][k];
            residual[j] = residual[j] - factor * residual[i];
            errors[j] = errors[j] - factor * errors[i];
        });
    });
    forEachRow(batch.lockedRows, [&](std::size_t i) {
        Wide held{};
        for (std::size_t j = 0; j < kJointAxes; ++j) held = held + matrix[i][j] * batch.impulses[j];
        residual[i] =
            ifPositive(batch.axes[i].locked, softened(substep, residual[i], errors[i] * rate, held), residual[i]);
    });

    BoundedRow bounded[kJointAxes];
    forEachRow(batch.boundedRows,
               [&](std::size_t i) { bounded[i] = BoundedRow(substep, batch.axes[i], errors[i], matrix[i][i], rate); });
    const auto addImpulse = [&](std::size_t i, const Wide& change) {
        for (std::size_t j = 0; j < kJointAxes; ++j) residual[j] = residual[j] + matrix[j][i] * change;
        store(batch.impulses[i], batch.impulses[i] + change);
    };
    // Each lane stops when it has converged, so that its result does not depend on the others.
    Wide running = 1;
    for (int pass = 0; pass < kMaxJointPasses && bitsOfPositive(running) != 0; ++pass) {
        Wide excess{};
        forEachRow(batch.boundedRows, [&](std::size_t i) {
            const Wide before = batch.impulses[i];
            const Wide change =
                ifPositive(running - batch.axes[i].locked, bounded[i].solve(before, residual[i], 1) - before, 0);
            addImpulse(i, change);
            excess = excess + (change * change - before * before * kConvergedSquared) * matrix[i][i] *
                                  (1 - batch.axes[i].locked);
        });
        running = std::has_single_bit(batch.boundedRows) ? Wide(0) : ifPositive(excess, 1, 0);
    }
    // The limits are softened together. Softened one by one, two that wedge a slender body would give far too much.
    Wide given[kJointAxes];
    forEachRow(batch.boundedRows, [&](std::size_t i) {
        given[i] = ifPositive(batch.axes[i].locked, 0, bounded[i].limitImpulse(batch.impulses[i], residual[i]));
    });
    forEachRow(batch.boundedRows,
               [&](std::size_t i) { addImpulse(i, given[i] * -substep.jointSoftness.impulseScale); });
    forEachRow(batch.lockedRows,
               [&](std::size_t i) { store(batch.impulses[i], batch.impulses[i] - residual[i] * masses[i]); });
}

SINEW_INLINE void scaleImpulses(JointBatch& batch, std::size_t count, const Wide& factor) {
    for (Lanes& each : std::span(batch.impulses).first(count)) store(each, each * factor);
}

SINEW_INLINE void limitDrag(const Substep& substep, JointBatch& batch) {
    const Wide3 impulse{batch.impulses[0], batch.impulses[1], batch.impulses[2]};
    scaleImpulses(batch, 3, clampFactor(batch.maxDragForce * Wide(substep.time), dot(impulse, impulse)));
}

/// Adds `impulse` to a load that is smoothed over `kBreakTime`. Returns the fraction of it that the joint can bear.
SINEW_INLINE Wide bearableFraction(const Substep& substep, const Wide3& impulse, Lanes& smoothed,
                                   const Wide& strength) {
    const float span = substep.time + kBreakTime;
    const Wide size = sqrt(dot(impulse, impulse));
    const Wide stored = smoothed * Wide(kBreakTime);
    const Wide most = max(strength * span - stored, 0);
    store(smoothed, (stored + size) * (1 / span));
    return ifPositive(size - most, most * reciprocal(size), 1);
}

/// A joint breaks within the substep, so that it takes no more from a blow than its strength allows. `axes` are
/// those of the angular rows' torques.
template <JointKind Kind, std::size_t Count>
SINEW_INLINE void carryLoad(const Substep& substep, JointBatch& batch, const Row (&rows)[Count],
                            const Wide3 (&axes)[Count]) {
    Wide3 linear = linearImpulseOf<Kind>(batch, rows);
    Wide3 angular{};
    for (std::size_t i = 0; i < Count; ++i) {
        if (!Layout<Kind>::isLinear(i)) angular = angular + axes[i] * batch.impulses[i];
    }
    if (batch.isBreakable) {
        const Wide fraction =
            ifPositive(batch.broken, 0,
                       min(bearableFraction(substep, linear, batch.smoothedForce, batch.breakForce),
                           bearableFraction(substep, angular, batch.smoothedTorque, batch.breakTorque)));
        store(batch.broken, 1 - fraction);
        scaleImpulses(batch, Count, fraction);
        linear = linear * fraction;
        angular = angular * fraction;
    }
    store(batch.linearImpulseSum, batch.linearImpulseSum + linear);
    if constexpr (Layout<Kind>::kHasFrames) store(batch.angularImpulseSum, batch.angularImpulseSum + angular);
}

template <JointKind Kind>
void runBatch(const Substep& substep, JointBatch& batch, bool solving) {
    constexpr std::size_t kRows = Layout<Kind>::kRows;
    Ends ends(substep, batch);
    Row rows[kRows];
    listRows<Kind>(substep, batch, ends, rows);
    Wide3 axes[kRows];
    for (std::size_t i = Layout<Kind>::kHasPoint ? 3 : 0; i < kRows; ++i) {
        axes[i] = rows[i].angularB;
        rows[i].angularA = ends.massA.overGyration(rows[i].angularA);
        rows[i].angularB = ends.massB.overGyration(rows[i].angularB);
    }
    apply<Kind>(batch, rows, ends);
    if (solving) {
        if constexpr (Kind == JointKind::General) {
            solveGeneralRows(substep, batch, rows, ends);
        } else {
            solveRows<Kind>(substep, batch, rows, ends);
        }
        if constexpr (Kind == JointKind::Drag) limitDrag(substep, batch);
        carryLoad<Kind>(substep, batch, rows, axes);
        apply<Kind>(batch, rows, ends);
        if constexpr (Kind == JointKind::Hinge || Kind == JointKind::General) {
            const Row& twist = rows[Kind == JointKind::Hinge ? 5 : kTwistAxis];
            store(batch.angle, batch.angle + ends.velocityOf(twist) * substep.time);
        }
    }
    scatter(ends.a, substep.velocities, batch.a);
    scatter(ends.b, substep.velocities, batch.b);
}

using JointBlock = Block<JointBatch, kLanes>;

template <std::size_t... Kinds>
void runBlocks(const Substep& substep, std::vector<JointBlock>& blocks, IndexRange range, bool solving,
               std::index_sequence<Kinds...> /*kinds*/) {
    constexpr std::array kKernels{runBatch<static_cast<JointKind>(Kinds)>...};
    forEachBatch(blocks, range, [&](JointBatch& batch, const JointBatch& next) {
        prefetch(next, offsetof(JointBatch, length));
        kKernels[static_cast<std::size_t>(batch.kind)](substep, batch, solving);
    });
}

using AllKinds = std::make_index_sequence<static_cast<std::size_t>(JointKind::General) + 1>;

/// A block's joints lie scattered in memory.
void prefetchJoints(std::span<const Joint> joints, const Colouring& colouring, std::size_t block) {
    if (block >= colouring.blockCount()) return;
    for (const Colouring::Edge& edge : colouring.block(block)) prefetch(joints[edge.constraint], offsetof(Joint, axes));
}

class WideJointKernels final : public JointKernels {
public:
    void reserve(std::size_t blockCount) override {
        growTo(blocks_, blockCount);
        growTo(axes_, blockCount * kBlockSize / kLanes);
    }

    void load(const Substep& substep, IndexRange blocks, const Colouring& colouring,
              const StepContext& context) override {
        const float decay = restDepthDecay(context.stepTime);
        for (std::uint32_t index = blocks.first; index < blocks.end(); ++index) {
            prefetchJoints(context.joints, colouring, index + 1);
            const std::span edges = colouring.block(index);
            JointBlock& block = blocks_[index];
            clear(index, edges);
            for (std::size_t i = 0; i < edges.size(); ++i)
                packJoint(substep, context.bodies, edges[i], decay, context.joints[edges[i].constraint],
                          block.batchOf(i), i % kLanes);
            shareFlags(block.batches());
        }
    }
    void warmStart(const Substep& substep, IndexRange blocks) override {
        runBlocks(substep, blocks_, blocks, false, AllKinds());
    }
    void solve(const Substep& substep, IndexRange blocks) override {
        runBlocks(substep, blocks_, blocks, true, AllKinds());
    }
    void store(const Substep& substep, IndexRange blocks, const Colouring& colouring,
               std::span<Joint> joints) const override {
        for (std::uint32_t index = blocks.first; index < blocks.end(); ++index) {
            prefetchJoints(joints, colouring, index + 1);
            const std::span edges = colouring.block(index);
            for (std::size_t i = 0; i < edges.size(); ++i)
                unpackJoint(joints[edges[i].constraint], blocks_[index].batchOf(i), i % kLanes, substep.rate);
        }
    }

private:
    void clear(std::size_t index, std::span<const Colouring::Edge> edges) {
        blocks_[index].resize(edges.size());
        std::size_t next = index * kBlockSize / kLanes;
        for (JointBatch& batch : blocks_[index].batches()) {
            batch = {};
            batch.kind = static_cast<JointKind>(edges[0].kind);
            batch.axes = axes_[next++].data();
            std::fill_n(batch.axes + boundedAxesOf(batch.kind).first, boundedAxesOf(batch.kind).count, AxisLanes{});
        }
    }

    std::vector<JointBlock> blocks_;
    /// For each batch, and apart from them so that a joint pays only for the axes that it has.
    std::vector<std::array<AxisLanes, kJointAxes>> axes_;
};

}  // namespace
}  // namespace joints

std::unique_ptr<JointKernels> makeJointKernels() { return std::make_unique<joints::WideJointKernels>(); }

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(makeJointKernels);

std::unique_ptr<JointKernels> JointKernels::make() { return HWY_DYNAMIC_DISPATCH(makeJointKernels)(); }

}  // namespace sinew
#endif
