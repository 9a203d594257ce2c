#define SINEW_ONE_REGISTER
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contact_kernels.cpp"
#include "solver/contact_kernels.hpp"

#include <hwy/foreach_target.h>

#include "solver/block.hpp"
#include "solver/substep-inl.hpp"
#include "tuning.hpp"
#include "wide/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// The angular part of a `JacobianRow` in each lane, and its accumulated impulse.
struct RowLanes {
    Lanes3 angularA, angularB;
    Lanes impulse;
};

/// Manifolds that share no moving body. Spare lanes join the static slot to itself.
struct ContactBatch {
    struct Point {
        RowLanes row;
        Lanes effectiveMass, separation, initialSeparation, totalImpulse;
        Lanes twistArm;  ///< m from the centre of pressure
    };

    // From `pack`.
    PerLane<std::uint32_t> a, b;
    PerLane<Manifold*> manifolds;
    Lanes massFraction, elasticDepth;  ///< As `ContactConstraint` has them.
    std::uint32_t count;
    std::uint32_t pointCount;  ///< The most in the block.
    bool resistsRolling;       ///< Anywhere in the block.

    // From `prepareBatch`, in the order in which a pass reads them.
    Lanes inverseMassA, inverseMassB, friction;
    Lanes3 normal;
    std::array<Point, Manifold::kMaxPoints> points;
    RowLanes twistRow;
    Lanes twistMass;
    std::array<Lanes3, 2> tangents;
    std::array<RowLanes, 2> tangentRows;
    Lanes tangentMassUU, tangentMassVV, tangentMassUV;  ///< The tangent rows' K⁻¹.
    Lanes slipMass;
    Lanes3 rollingImpulse;
    Lanes rollingArm;
};

using ContactBlock = Block<ContactBatch, kLanes>;

SINEW_INLINE void prefetchAllButPoints(const ContactBatch& batch) {
    prefetch(batch, offsetof(ContactBatch, points));
    prefetch(batch.twistRow, offsetof(ContactBatch, rollingImpulse) - offsetof(ContactBatch, twistRow));
}

/// The velocities of each lane's two bodies, in registers while a batch acts on them.
struct PairVelocities {
    WideSpatialVector a, b;
    Wide inverseMassA, inverseMassB;

    SINEW_INLINE PairVelocities(const Substep& substep, const ContactBatch& batch)
        : a(gather(substep.velocities, batch.a)),
          b(gather(substep.velocities, batch.b)),
          inverseMassA(batch.inverseMassA),
          inverseMassB(batch.inverseMassB) {}

    SINEW_INLINE void write(const Substep& substep, const ContactBatch& batch) const {
        scatter(a, substep.velocities, batch.a);
        scatter(b, substep.velocities, batch.b);
    }
    SINEW_INLINE void applyLinear(const Wide3& impulse) {
        a.linear = a.linear - impulse * inverseMassA;
        b.linear = b.linear + impulse * inverseMassB;
    }
    SINEW_INLINE void applyAngular(const Wide3& angularA, const Wide3& angularB, const Wide& impulse) {
        a.angular = a.angular - angularA * (impulse * inverseMassA);
        b.angular = b.angular + angularB * (impulse * inverseMassB);
    }
    SINEW_INLINE void applyAngular(const RowLanes& row, const Wide& impulse) {
        applyAngular(row.angularA, row.angularB, impulse);
    }
};

/// The angular terms of J v.
SINEW_INLINE Wide angularPart(const RowLanes& row, const WideSpatialVector& a, const WideSpatialVector& b) {
    return dot(row.angularB, b.angular) - dot(row.angularA, a.angular);
}

struct ContactFrame {
    WideInverseMass a, b;
    Wide3 normal, offset;

    /// As `JacobianRow::atPoint`.
    SINEW_INLINE void makeRow(RowLanes& row, const Wide3& armB, const Wide3& direction, const Wide& impulse) const {
        store(row.angularA, a.overGyration(cross(armB + offset, direction)));
        store(row.angularB, b.overGyration(cross(armB, direction)));
        store(row.impulse, impulse);
    }
    /// The angular terms of J M⁻¹ Jᵀ, between two rows.
    [[nodiscard]] SINEW_INLINE Wide coupling(const RowLanes& row, const RowLanes& other) const {
        return a.linear * dot(row.angularA, other.angularA) + b.linear * dot(row.angularB, other.angularB);
    }
};

/// Returns the centre of pressure, from B's centre.
SINEW_INLINE Wide3 preparePoints(const Substep& substep, ContactBatch& batch, const ContactBatch& next,
                                 const ContactFrame& frame) {
    const Wide4 packed = gather([&](std::size_t lane) { return batch.manifolds[lane]->normalForces.data(); });
    const Wide forces[] = {packed.xyz.x, packed.xyz.y, packed.xyz.z, packed.w};
    Wide3 arms[Manifold::kMaxPoints];
    Wide3 moment{};
    Wide total{};
    for (std::size_t i = 0; i < batch.pointCount; ++i) {
        prefetch(next.points[i]);
        ContactBatch::Point& point = batch.points[i];
        const Wide4 anchor = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->points[i].armB); });
        frame.makeRow(point.row, anchor.xyz, frame.normal, forces[i] * substep.time);
        const Wide mass = reciprocal(frame.a.linear + frame.b.linear + frame.coupling(point.row, point.row));
        store(point.effectiveMass, mass * batch.massFraction);
        store(point.separation, anchor.w);
        store(point.initialSeparation, anchor.w);
        store(point.totalImpulse, 0);
        // A new manifold has no forces, so the points nearest to touching get a small weight too.
        const Wide gap = max(anchor.w, 0) + 1e-3F;
        const Wide weight = forces[i] + mass * 1e-7F / (gap * gap);
        arms[i] = anchor.xyz;
        moment = moment + anchor.xyz * weight;
        total = total + weight;
    }
    const Wide3 center = moment * reciprocal(total);
    for (std::size_t i = 0; i < batch.pointCount; ++i) {
        const Wide3 radius = cross(arms[i] - center, frame.normal);
        store(batch.points[i].twistArm, sqrt(dot(radius, radius)));
    }
    return center;
}

SINEW_INLINE void prepareFriction(const Substep& substep, ContactBatch& batch, const ContactFrame& frame,
                                  const Wide3& center) {
    const Wide3& normal = frame.normal;
    const Wide3 side = ifPositive(abs(normal.x) - 0.6F, {normal.y, -normal.x, 0}, {0, normal.z, -normal.y});
    const Wide3 u = side * reciprocal(sqrt(dot(side, side)));
    const Wide3 v = cross(normal, u);
    const Wide4 force = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->frictionForce); });
    store(batch.tangents[0], u);
    store(batch.tangents[1], v);
    frame.makeRow(batch.tangentRows[0], center, u, dot(force.xyz, u) * substep.time);
    frame.makeRow(batch.tangentRows[1], center, v, dot(force.xyz, v) * substep.time);

    const Wide inverseMass = frame.a.linear + frame.b.linear;
    const Wide uu = inverseMass + frame.coupling(batch.tangentRows[0], batch.tangentRows[0]);
    const Wide vv = inverseMass + frame.coupling(batch.tangentRows[1], batch.tangentRows[1]);
    const Wide uv = frame.coupling(batch.tangentRows[0], batch.tangentRows[1]);
    // K⁻¹ by the Schur complement, since the determinant could leave single precision's range.
    const Wide slope = uv * reciprocal(uu);
    const Wide massV = reciprocal(vv - slope * uv);
    const Wide fraction = batch.massFraction;
    store(batch.tangentMassUU, (reciprocal(uu) + slope * slope * massV) * fraction);
    store(batch.tangentMassVV, massV * fraction);
    store(batch.tangentMassUV, -slope * massV * fraction);
    store(batch.slipMass, reciprocal(max(uu, vv) + abs(uv)) * fraction);

    store(batch.twistRow.angularA, frame.a.overGyration(normal));
    store(batch.twistRow.angularB, frame.b.overGyration(normal));
    store(batch.twistRow.impulse, batch.pointCount > 1 ? force.w * substep.time : Wide(0));
    store(batch.twistMass, reciprocal(frame.coupling(batch.twistRow, batch.twistRow)) * fraction);
}

SINEW_INLINE void warmStart(const Substep& substep, ContactBatch& batch, const ContactFrame& frame) {
    PairVelocities bodies(substep, batch);
    Wide normalImpulse{};
    for (const ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        bodies.applyAngular(point.row, point.row.impulse);
        normalImpulse = normalImpulse + point.row.impulse;
    }
    for (const RowLanes& row : batch.tangentRows) bodies.applyAngular(row, row.impulse);
    bodies.applyAngular(batch.twistRow, batch.twistRow.impulse);
    bodies.applyLinear(frame.normal * normalImpulse + Wide3(batch.tangents[0]) * batch.tangentRows[0].impulse +
                       Wide3(batch.tangents[1]) * batch.tangentRows[1].impulse);
    if (batch.resistsRolling) {
        const Wide3 torque =
            gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->rollingTorque); }).xyz;
        store(batch.rollingImpulse, torque * substep.time);
        bodies.applyAngular(frame.a.overGyration(torque), frame.b.overGyration(torque), substep.time);
    }
    bodies.write(substep, batch);
}

/// As `solveCoulombFriction`.
SINEW_INLINE void solveFriction(ContactBatch& batch, PairVelocities& bodies, const Wide& limit) {
    RowLanes& rowU = batch.tangentRows[0];
    RowLanes& rowV = batch.tangentRows[1];
    const Wide3 relative = bodies.b.linear - bodies.a.linear;
    const Wide speedU = dot(batch.tangents[0], relative) + angularPart(rowU, bodies.a, bodies.b);
    const Wide speedV = dot(batch.tangents[1], relative) + angularPart(rowV, bodies.a, bodies.b);

    const Wide stickU = rowU.impulse - batch.tangentMassUU * speedU - batch.tangentMassUV * speedV;
    const Wide stickV = rowV.impulse - batch.tangentMassUV * speedU - batch.tangentMassVV * speedV;
    const Wide slipU = rowU.impulse - batch.slipMass * speedU;
    const Wide slipV = rowV.impulse - batch.slipMass * speedV;
    const Wide clamping = clampFactor(limit, slipU * slipU + slipV * slipV);
    const Wide insideCone = limit * limit - stickU * stickU - stickV * stickV;
    const Wide impulseU = ifPositive(insideCone, stickU, slipU * clamping);
    const Wide impulseV = ifPositive(insideCone, stickV, slipV * clamping);

    const Wide addedU = impulseU - rowU.impulse;
    const Wide addedV = impulseV - rowV.impulse;
    store(rowU.impulse, impulseU);
    store(rowV.impulse, impulseV);
    bodies.applyLinear(Wide3(batch.tangents[0]) * addedU + Wide3(batch.tangents[1]) * addedV);
    bodies.applyAngular(rowU, addedU);
    bodies.applyAngular(rowV, addedV);
}

SINEW_INLINE void solveTwist(ContactBatch& batch, PairVelocities& bodies, const Wide& limit) {
    const Wide speed = angularPart(batch.twistRow, bodies.a, bodies.b);
    const Wide impulse = clamp(batch.twistRow.impulse - batch.twistMass * speed, -limit, limit);
    bodies.applyAngular(batch.twistRow, impulse - batch.twistRow.impulse);
    store(batch.twistRow.impulse, impulse);
}

/// As `solveRollingResistance`.
SINEW_INLINE void solveRolling(const Substep& substep, ContactBatch& batch, PairVelocities& bodies,
                               const Wide& normalImpulse) {
    const WideInverseMass a = gather(substep.inverseMasses, batch.a);
    const WideInverseMass b = gather(substep.inverseMasses, batch.b);
    const Wide mass = reciprocal(a.inverseInertiaTrace() + b.inverseInertiaTrace());
    const Wide3 stop =
        batch.rollingImpulse - (b.overGyration(bodies.b.angular) - a.overGyration(bodies.a.angular)) * mass;
    const Wide3 impulse = stop * clampFactor(batch.rollingArm * normalImpulse, dot(stop, stop));
    const Wide3 added = impulse - batch.rollingImpulse;
    bodies.applyAngular(a.overGyration(added), b.overGyration(added), 1);
    store(batch.rollingImpulse, impulse);
}

SINEW_INLINE void updateSeparations(const Substep& substep, ContactBatch& batch) {
    const WideSpatialVector a = gather(substep.displacements, batch.a);
    const WideSpatialVector b = gather(substep.displacements, batch.b);
    const Wide normalDisplacement = dot(batch.normal, b.linear - a.linear);
    for (ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        store(point.separation, point.initialSeparation + normalDisplacement + angularPart(point.row, a, b));
    }
}

/// As `ScalarContact::iterate`. The points share a normal, so their linear impulses are summed and applied once.
template <bool Relaxing>
SINEW_INLINE void solveBatch(const Substep& substep, ContactBatch& batch, const ContactBatch& next) {
    if constexpr (Relaxing) updateSeparations(substep, batch);
    // Copies, since for all that the compiler knows, each store below could change the originals.
    const Softness softness = substep.contactSoftness;
    const Wide rate = substep.rate;
    PairVelocities bodies(substep, batch);
    const Wide inverseMass = bodies.inverseMassA + bodies.inverseMassB;
    const Wide normalVelocity = dot(batch.normal, bodies.b.linear - bodies.a.linear);
    const Wide maxPush = max(batch.elasticDepth * Wide(softness.biasRate), kMaxContactPushSpeed);
    Wide added{};
    Wide normalImpulse{};
    Wide moment{};
    for (ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        prefetch(next.points[&point - batch.points.data()]);
        // A speculative point may close its gap and no more. One that penetrates is a soft constraint.
        const Wide separation = point.separation;
        const Wide before = point.row.impulse;
        Wide bias = (Relaxing ? max(separation, 0) : separation) * rate;
        Wide mass = point.effectiveMass;
        Wide scaledImpulse = before;
        if constexpr (!Relaxing) {
            bias = ifPositive(separation, bias, max(separation * softness.biasRate, -maxPush));
            mass = ifPositive(separation, mass, mass * softness.massScale);
            scaledImpulse = ifPositive(separation, before, before * (1 - softness.impulseScale));
        }
        const Wide speed = (normalVelocity + bias + added * inverseMass) + angularPart(point.row, bodies.a, bodies.b);
        Wide impulse = max(scaledImpulse - mass * speed, 0);
        // Braking for a gap is left to the next substep, whose impact solve may need the speed for a bounce.
        if constexpr (Relaxing) impulse = ifPositive(separation, min(impulse, before), impulse);
        bodies.applyAngular(point.row, impulse - before);
        added = added + (impulse - before);
        normalImpulse = normalImpulse + impulse;
        moment = moment + impulse * point.twistArm;
        store(point.row.impulse, impulse);
        if constexpr (Relaxing) store(point.totalImpulse, point.totalImpulse + impulse);
    }
    bodies.applyLinear(Wide3(batch.normal) * added);
    prefetchAllButPoints(next);
    if (batch.pointCount > 1) solveTwist(batch, bodies, moment * batch.friction);
    if (batch.resistsRolling) solveRolling(substep, batch, bodies, normalImpulse);
    solveFriction(batch, bodies, normalImpulse * batch.friction);
    bodies.write(substep, batch);
}

/// N at each point, from the impulse that `impulseOf` points to. Zero for those that are not in use.
template <class Impulse>
SINEW_INLINE Wide4 forcesOf(const ContactBatch& batch, const Impulse& impulseOf, float rate) {
    static constexpr Lanes kNone{};
    const auto at = [&](std::size_t i) { return i < batch.pointCount ? impulseOf(batch.points[i]) : &kNone; };
    return {Wide3{*at(0), *at(1), *at(2)} * rate, *at(3) * Wide(rate)};
}

SINEW_INLINE void prepareBatch(const Substep& substep, ContactBatch& batch, const ContactBatch& next) {
    // Each vector is loaded with the number that follows it.
    static_assert(offsetof(Manifold, friction) == offsetof(Manifold, normal) + sizeof(glm::vec3) &&
                  offsetof(Manifold, rollingArm) == offsetof(Manifold, offset) + sizeof(glm::vec3) &&
                  offsetof(Manifold, twistTorque) == offsetof(Manifold, frictionForce) + sizeof(glm::vec3));
    const Wide4 normal = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->normal); });
    const Wide4 offset = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->offset); });
    const ContactFrame frame{gather(substep.inverseMasses, batch.a), gather(substep.inverseMasses, batch.b), normal.xyz,
                             offset.xyz};
    store(batch.normal, normal.xyz);
    store(batch.friction, normal.w);
    store(batch.inverseMassA, frame.a.linear);
    store(batch.inverseMassB, frame.b.linear);
    if (batch.resistsRolling) store(batch.rollingArm, offset.w);
    prepareFriction(substep, batch, frame, preparePoints(substep, batch, next, frame));
    prefetchAllButPoints(next);
    warmStart(substep, batch, frame);
}

/// Spare lanes are written to `unused`.
SINEW_INLINE void storeBatch(const Substep& substep, const ContactBatch& batch, float stepRate, Manifold& unused) {
    PerLane<Manifold*> out = batch.manifolds;
    std::fill(out.begin() + batch.count, out.end(), &unused);
    scatter(forcesOf(
                batch, [](const ContactBatch::Point& point) { return &point.row.impulse; }, substep.rate),
            [&](std::size_t lane) { return out[lane]->normalForces.data(); });
    scatter(forcesOf(
                batch, [](const ContactBatch::Point& point) { return &point.totalImpulse; }, stepRate),
            [&](std::size_t lane) { return out[lane]->meanNormalForces.data(); });
    const Wide3 sliding = Wide3(batch.tangents[0]) * batch.tangentRows[0].impulse +
                          Wide3(batch.tangents[1]) * batch.tangentRows[1].impulse;
    scatter({sliding * substep.rate, batch.twistRow.impulse * Wide(substep.rate)},
            [&](std::size_t lane) { return floatsOf(out[lane]->frictionForce); });
    if (batch.resistsRolling) {
        scatter({Wide3(batch.rollingImpulse) * substep.rate, 0},
                [&](std::size_t lane) { return floatsOf(out[lane]->rollingTorque); });
    }
}

class WideContactKernels final : public ContactKernels {
public:
    void reserve(std::size_t blockCount) override { growTo(blocks_, blockCount); }

    void prepare(const Substep& substep, IndexRange blocks, const Colouring& colouring,
                 std::span<const ContactConstraint> contacts) override {
        for (std::uint32_t index = blocks.first; index < blocks.end(); ++index)
            pack(blocks_[index], colouring.block(index), contacts);
        forEachBatch(blocks_, blocks,
                     [&](ContactBatch& batch, const ContactBatch& next) { prepareBatch(substep, batch, next); });
    }
    void solve(const Substep& substep, IndexRange blocks) override {
        forEachBatch(blocks_, blocks,
                     [&](ContactBatch& batch, const ContactBatch& next) { solveBatch<false>(substep, batch, next); });
    }
    void relax(const Substep& substep, IndexRange blocks) override {
        forEachBatch(blocks_, blocks,
                     [&](ContactBatch& batch, const ContactBatch& next) { solveBatch<true>(substep, batch, next); });
    }
    void store(const Substep& substep, IndexRange blocks, float stepRate) const override {
        Manifold unused;
        for (const ContactBlock& block : blocks.of(blocks_)) {
            for (const ContactBatch& batch : block.batches()) storeBatch(substep, batch, stepRate, unused);
        }
    }

private:
    void pack(ContactBlock& block, std::span<const Colouring::Edge> edges,
              std::span<const ContactConstraint> contacts) {
        block.resize(edges.size());
        for (ContactBatch& batch : block.batches()) {
            batch.count = 0;
            batch.a.fill(kStaticSlot);
            batch.b.fill(kStaticSlot);
            batch.massFraction = batch.elasticDepth = {};
            batch.manifolds.fill(&noContact_);
        }
        bool resistsRolling = false;
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const ContactConstraint& contact = contacts[edges[i].constraint];
            ContactBatch& batch = block.batchOf(i);
            const std::size_t lane = i % kLanes;
            batch.count = static_cast<std::uint32_t>(lane + 1);
            batch.a[lane] = edges[i].a;
            batch.b[lane] = edges[i].b;
            batch.massFraction.lane[lane] = contact.massFraction;
            batch.elasticDepth.lane[lane] = contact.elasticDepth;
            batch.manifolds[lane] = contact.manifold;
            // It is read once several blocks have been packed.
            prefetch(*contact.manifold, offsetof(Manifold, rollingTorque));
            resistsRolling = resistsRolling || contact.resistsRolling;
        }
        for (ContactBatch& batch : block.batches()) {
            batch.pointCount = edges.back().kind;
            batch.resistsRolling = resistsRolling;
        }
    }

    std::vector<ContactBlock> blocks_;
    Manifold noContact_;  ///< For spare lanes.
};

}  // namespace

std::unique_ptr<ContactKernels> makeContactKernels() { return std::make_unique<WideContactKernels>(); }

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(makeContactKernels);

std::unique_ptr<ContactKernels> ContactKernels::make() { return HWY_DYNAMIC_DISPATCH(makeContactKernels)(); }

}  // namespace sinew
#endif
