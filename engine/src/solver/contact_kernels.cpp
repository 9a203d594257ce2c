// Sequential impulses for contacts, eight manifolds at a time.
//
// Each point has a row along the normal. Friction acts once for the whole manifold, at its centre of pressure, as in
// Box3D: two rows that slide and one that twists.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contact_kernels.cpp"
#include <hwy/foreach_target.h>

#include "solver/motion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE {
namespace {

/// The two bodies of each lane, while a batch acts on them.
struct Bodies {
    WideMotion a, b;
    Wide inverseMassA, inverseMassB;

    SINEW_INLINE Bodies(const Substep& substep, const ContactBatch& batch)
        : a(gather(substep.velocities, batch.a)),
          b(gather(substep.velocities, batch.b)),
          inverseMassA(batch.inverseMassA),
          inverseMassB(batch.inverseMassB) {}

    SINEW_INLINE void write(const Substep& substep, const ContactBatch& batch) const {
        scatter(a, substep.velocities, batch.a);
        scatter(b, substep.velocities, batch.b);
    }
    SINEW_INLINE void push(const Wide3& impulse) {
        a.linear = a.linear - impulse * inverseMassA;
        b.linear = b.linear + impulse * inverseMassB;
    }
    SINEW_INLINE void turn(const Wide3& turnA, const Wide3& turnB, const Wide& impulse) {
        a.angular = a.angular - turnA * impulse;
        b.angular = b.angular + turnB * impulse;
    }
};

/// What the bodies' turning adds to a row's motion.
SINEW_INLINE Wide turningAlong(const RowLanes& row, const WideMotion& a, const WideMotion& b) {
    return dot(row.leverB, b.angular) - dot(row.leverA, a.angular);
}

/// How much one row's speed changes for a unit impulse in another, through turning.
SINEW_INLINE Wide coupling(const RowLanes& row, const RowLanes& other) {
    return dot(row.leverA, other.turnA) + dot(row.leverB, other.turnB);
}

struct Geometry {
    WideResponse a, b;
    Wide3 normal, offset;

    SINEW_INLINE void fill(RowLanes& row, const Wide3& armB, const Wide3& direction, const Wide& impulse) const {
        const Wide3 leverA = cross(armB + offset, direction);
        const Wide3 leverB = cross(armB, direction);
        store(row.leverA, leverA);
        store(row.leverB, leverB);
        store(row.turnA, a.turnFrom(leverA));
        store(row.turnB, b.turnFrom(leverB));
        store(row.impulse, impulse);
    }
};

/// Returns the centre of pressure, from B's centre.
SINEW_INLINE Wide3 preparePoints(const Substep& substep, ContactBatch& batch, const Geometry& geometry) {
    const Wide4 packed = gather([&](std::size_t lane) { return batch.manifolds[lane]->forces.data(); });
    const Wide forces[] = {packed.xyz.x, packed.xyz.y, packed.xyz.z, packed.w};
    Wide3 arms[Manifold::kMaxPoints];
    Wide3 moment{};
    Wide total{};
    for (std::size_t i = 0; i < batch.pointCount; ++i) {
        ContactBatch::Point& point = batch.points[i];
        const Wide4 place = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->points[i]); });
        geometry.fill(point.row, place.xyz, geometry.normal, forces[i] * substep.time);
        const Wide mass = reciprocal(geometry.a.inverseMass + geometry.b.inverseMass + coupling(point.row, point.row));
        store(point.mass, mass);
        store(point.distance, place.w);
        store(point.startDistance, place.w);
        store(point.totalImpulse, 0);
        // Until there are forces to go by, the nearest points are the ones that will carry them.
        const Wide gap = max(place.w, 0) + 1e-3F;
        const Wide weight = forces[i] + mass * 1e-7F / (gap * gap);
        arms[i] = place.xyz;
        moment = moment + place.xyz * weight;
        total = total + weight;
    }
    const Wide3 center = moment * reciprocal(total);
    for (std::size_t i = 0; i < batch.pointCount; ++i) {
        const Wide3 radius = cross(arms[i] - center, geometry.normal);
        store(batch.points[i].radius, sqrt(dot(radius, radius)));
    }
    return center;
}

SINEW_INLINE void prepareFriction(const Substep& substep, ContactBatch& batch, const Geometry& geometry,
                                  const Wide3& center) {
    const Wide3& normal = geometry.normal;
    const Wide3 side = ifPositive(abs(normal.x) - 0.6F, {normal.y, -normal.x, 0}, {0, normal.z, -normal.y});
    const Wide3 u = side * reciprocal(sqrt(dot(side, side)));
    const Wide3 v = cross(normal, u);
    const Wide4 force = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->friction); });
    store(batch.tangents[0], u);
    store(batch.tangents[1], v);
    geometry.fill(batch.slides[0], center, u, dot(force.xyz, u) * substep.time);
    geometry.fill(batch.slides[1], center, v, dot(force.xyz, v) * substep.time);

    const Wide inverseMass = geometry.a.inverseMass + geometry.b.inverseMass;
    const Wide uu = inverseMass + coupling(batch.slides[0], batch.slides[0]);
    const Wide vv = inverseMass + coupling(batch.slides[1], batch.slides[1]);
    const Wide uv = coupling(batch.slides[0], batch.slides[1]);
    const Wide slope = uv * reciprocal(uu);
    const Wide massV = reciprocal(vv - slope * uv);
    store(batch.slideMassU, reciprocal(uu) + slope * slope * massV);
    store(batch.slideMassV, massV);
    store(batch.slideMassAcross, -slope * massV);
    store(batch.slipMass, reciprocal(max(uu, vv) + abs(uv)));

    const Wide3 turnA = geometry.a.turnFrom(normal);
    const Wide3 turnB = geometry.b.turnFrom(normal);
    store(batch.twistTurnA, turnA);
    store(batch.twistTurnB, turnB);
    store(batch.twistMass, reciprocal(dot(normal, turnA + turnB)));
    store(batch.twistImpulse, batch.pointCount > 1 ? force.w * substep.time : Wide(0));
}

SINEW_INLINE void warmStart(const Substep& substep, ContactBatch& batch, const Geometry& geometry) {
    Bodies bodies(substep, batch);
    Wide load{};
    for (const ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        bodies.turn(point.row.turnA, point.row.turnB, point.row.impulse);
        load = load + point.row.impulse;
    }
    for (const RowLanes& row : batch.slides) bodies.turn(row.turnA, row.turnB, row.impulse);
    bodies.turn(batch.twistTurnA, batch.twistTurnB, batch.twistImpulse);
    bodies.push(geometry.normal * load + Wide3(batch.tangents[0]) * batch.slides[0].impulse +
                Wide3(batch.tangents[1]) * batch.slides[1].impulse);
    if (batch.resistsRolling) {
        const Wide3 torque = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->rolling); }).xyz;
        store(batch.rollImpulse, torque * substep.time);
        bodies.turn(geometry.a.turnFrom(torque), geometry.b.turnFrom(torque), substep.time);
    }
    bodies.write(substep, batch);
}

SINEW_INLINE void solveSliding(ContactBatch& batch, Bodies& bodies, const Wide& limit) {
    RowLanes& rowU = batch.slides[0];
    RowLanes& rowV = batch.slides[1];
    const Wide3 relative = bodies.b.linear - bodies.a.linear;
    const Wide speedU = dot(batch.tangents[0], relative) + turningAlong(rowU, bodies.a, bodies.b);
    const Wide speedV = dot(batch.tangents[1], relative) + turningAlong(rowV, bodies.a, bodies.b);

    // The impulse that would stop the sliding at once does not point against it. So when that is too much, a step
    // straight against the sliding is taken instead, and friction is the same in every direction.
    const Wide stickU = rowU.impulse - batch.slideMassU * speedU - batch.slideMassAcross * speedV;
    const Wide stickV = rowV.impulse - batch.slideMassAcross * speedU - batch.slideMassV * speedV;
    const Wide slipU = rowU.impulse - batch.slipMass * speedU;
    const Wide slipV = rowV.impulse - batch.slipMass * speedV;
    const Wide shrink = shrinkTo(limit, slipU * slipU + slipV * slipV);
    const Wide spare = limit * limit - stickU * stickU - stickV * stickV;
    const Wide impulseU = ifPositive(spare, stickU, slipU * shrink);
    const Wide impulseV = ifPositive(spare, stickV, slipV * shrink);

    const Wide addedU = impulseU - rowU.impulse;
    const Wide addedV = impulseV - rowV.impulse;
    store(rowU.impulse, impulseU);
    store(rowV.impulse, impulseV);
    bodies.push(Wide3(batch.tangents[0]) * addedU + Wide3(batch.tangents[1]) * addedV);
    bodies.turn(rowU.turnA, rowU.turnB, addedU);
    bodies.turn(rowV.turnA, rowV.turnB, addedV);
}

SINEW_INLINE void solveTwisting(ContactBatch& batch, Bodies& bodies, const Wide& limit) {
    const Wide speed = dot(batch.normal, bodies.b.angular - bodies.a.angular);
    const Wide impulse = clamp(batch.twistImpulse - batch.twistMass * speed, -limit, limit);
    bodies.turn(batch.twistTurnA, batch.twistTurnB, impulse - batch.twistImpulse);
    store(batch.twistImpulse, impulse);
}

SINEW_INLINE void solveRolling(const Substep& substep, ContactBatch& batch, Bodies& bodies, const Wide& load) {
    const WideResponse a = gather(substep.responses, batch.a);
    const WideResponse b = gather(substep.responses, batch.b);
    const Wide mass = reciprocal(dot(a.diagonal + b.diagonal, {1, 1, 1}));
    const Wide3 wanted = batch.rollImpulse - (bodies.b.angular - bodies.a.angular) * mass;
    const Wide3 impulse = wanted * shrinkTo(batch.rollLever * load, dot(wanted, wanted));
    const Wide3 added = impulse - batch.rollImpulse;
    bodies.turn(a.turnFrom(added), b.turnFrom(added), 1);
    store(batch.rollImpulse, impulse);
}

SINEW_INLINE void measureDistances(const Substep& substep, ContactBatch& batch) {
    const WideMotion a = gather(substep.shifts, batch.a);
    const WideMotion b = gather(substep.shifts, batch.b);
    const Wide parted = dot(batch.normal, b.linear - a.linear);
    for (ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        store(point.distance, point.startDistance + parted + turningAlong(point.row, a, b));
    }
}

template <bool Relaxing>
SINEW_INLINE void solveBatch(const Substep& substep, ContactBatch& batch) {
    if constexpr (Relaxing) measureDistances(substep, batch);
    Bodies bodies(substep, batch);
    const Wide inverseMass = bodies.inverseMassA + bodies.inverseMassB;
    const Wide parting = dot(batch.normal, bodies.b.linear - bodies.a.linear);
    Wide added{};
    Wide load{};
    Wide moment{};
    for (ContactBatch::Point& point : std::span(batch.points).first(batch.pointCount)) {
        // A point that is apart may close its gap, and no more. One that overlaps is a spring.
        const Wide distance = point.distance;
        const Wide before = point.row.impulse;
        Wide bias = max(distance, 0) * substep.rate;
        Wide mass = point.mass;
        Wide kept = before;
        if constexpr (!Relaxing) {
            bias = ifPositive(distance, bias, max(distance * substep.contact.rate, -kMostPushSpeed));
            mass = ifPositive(distance, mass, mass * substep.contact.scale);
            kept = ifPositive(distance, before, before * (1 - substep.contact.leak));
        }
        const Wide speed = (parting + bias + added * inverseMass) + turningAlong(point.row, bodies.a, bodies.b);
        Wide impulse = max(kept - mass * speed, 0);
        // Braking for a gap is left to the next substep, where it may turn out to be a bounce.
        if constexpr (Relaxing) impulse = ifPositive(distance, min(impulse, before), impulse);
        bodies.turn(point.row.turnA, point.row.turnB, impulse - before);
        added = added + (impulse - before);
        load = load + impulse;
        moment = moment + impulse * point.radius;
        store(point.row.impulse, impulse);
        if constexpr (Relaxing) store(point.totalImpulse, point.totalImpulse + impulse);
    }
    bodies.push(Wide3(batch.normal) * added);
    if (batch.pointCount > 1) solveTwisting(batch, bodies, moment * batch.friction);
    if (batch.resistsRolling) solveRolling(substep, batch, bodies, load);
    solveSliding(batch, bodies, load * batch.friction);
    bodies.write(substep, batch);
}

}  // namespace

void prepareContactsWide(const Substep& substep, std::span<ContactBatch> batches) {
    for (ContactBatch& batch : batches) {
        const Wide4 normal = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->normal); });
        const Wide4 offset = gather([&](std::size_t lane) { return floatsOf(batch.manifolds[lane]->offset); });
        const Geometry geometry{gather(substep.responses, batch.a), gather(substep.responses, batch.b), normal.xyz,
                                offset.xyz};
        store(batch.normal, normal.xyz);
        store(batch.friction, normal.w);
        store(batch.inverseMassA, geometry.a.inverseMass);
        store(batch.inverseMassB, geometry.b.inverseMass);
        if (batch.resistsRolling) store(batch.rollLever, offset.w);
        prepareFriction(substep, batch, geometry, preparePoints(substep, batch, geometry));
        warmStart(substep, batch, geometry);
    }
}

void solveContactsWide(const Substep& substep, std::span<ContactBatch> batches) {
    for (ContactBatch& batch : batches) solveBatch<false>(substep, batch);
}

void relaxContactsWide(const Substep& substep, std::span<ContactBatch> batches) {
    for (ContactBatch& batch : batches) solveBatch<true>(substep, batch);
}

void finishContactsWide(const Substep& substep, std::span<ContactBatch> batches, float stepRate) {
    Manifold unused;
    for (ContactBatch& batch : batches) {
        PerLane<Manifold*> out = batch.manifolds;
        std::fill(out.begin() + batch.count, out.end(), &unused);
        Wide last[Manifold::kMaxPoints]{};
        Wide mean[Manifold::kMaxPoints]{};
        for (std::size_t i = 0; i < batch.pointCount; ++i) {
            last[i] = batch.points[i].row.impulse * Wide(substep.rate);
            mean[i] = batch.points[i].totalImpulse * Wide(stepRate);
        }
        scatter({{last[0], last[1], last[2]}, last[3]}, [&](std::size_t lane) { return out[lane]->forces.data(); });
        scatter({{mean[0], mean[1], mean[2]}, mean[3]}, [&](std::size_t lane) { return out[lane]->meanForces.data(); });
        const Wide3 sliding =
            Wide3(batch.tangents[0]) * batch.slides[0].impulse + Wide3(batch.tangents[1]) * batch.slides[1].impulse;
        scatter({sliding * substep.rate, batch.twistImpulse * Wide(substep.rate)},
                [&](std::size_t lane) { return floatsOf(out[lane]->friction); });
        if (batch.resistsRolling) {
            scatter({Wide3(batch.rollImpulse) * substep.rate, 0},
                    [&](std::size_t lane) { return floatsOf(out[lane]->rolling); });
        }
    }
}

}  // namespace sinew::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sinew {

HWY_EXPORT(prepareContactsWide);
HWY_EXPORT(solveContactsWide);
HWY_EXPORT(relaxContactsWide);
HWY_EXPORT(finishContactsWide);

void prepareContacts(const Substep& substep, std::span<ContactBatch> batches) {
    HWY_DYNAMIC_DISPATCH(prepareContactsWide)(substep, batches);
}

void solveContacts(const Substep& substep, std::span<ContactBatch> batches) {
    HWY_DYNAMIC_DISPATCH(solveContactsWide)(substep, batches);
}

void relaxContacts(const Substep& substep, std::span<ContactBatch> batches) {
    HWY_DYNAMIC_DISPATCH(relaxContactsWide)(substep, batches);
}

void finishContacts(const Substep& substep, std::span<ContactBatch> batches, float stepRate) {
    HWY_DYNAMIC_DISPATCH(finishContactsWide)(substep, batches, stepRate);
}

}  // namespace sinew
#endif
