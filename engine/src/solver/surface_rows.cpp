// Solving the contacts of a deformable body, by sequential impulses.
#include <bit>
#include <utility>

#include "solver/surface_pair.hpp"

namespace sinew {
namespace {

/// With fewer, most lanes would be spare.
constexpr std::size_t kMinBatchedRows = 48;

}  // namespace

void SurfacePair::placeRows(std::span<SurfaceContact> contacts) {
    rows_.resize(contacts.size());
    weights_.clear();
    // The rows point into it.
    weights_.reserve(
        std::bit_ceil(contacts.size() * (a_.deformable->layout().maxSkinWeights() +
                                         (nodesB_ != nullptr ? b_.deformable->layout().maxSkinWeights() : 0))));
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        SurfaceContact& contact = contacts[i];
        const auto place = [&](const Deformable& side, const FacePoint& on, const glm::vec3& normal) {
            const std::size_t first = weights_.size();
            contact.swelling += side.layout().appendSkinPoint(on, normal, side.nodes(), weights_) -
                                static_cast<float>(side.layout().radius());
            return std::span(weights_).subspan(first);
        };
        rows_[i].roundVertex = kNoIndex;
        rows_[i].a.weights = place(*a_.deformable, contact.onA, contact.normal);
        if (nodesB_ != nullptr) rows_[i].b.weights = place(*b_.deformable, contact.onB, -contact.normal);
        contact.gap -= contact.swelling;
    }
}

void SurfacePair::fillRows(const StepContext& context) {
    wasShared_ = isShared();
    const SurfaceLayout& layout = a_.deformable->layout();
    const bool hasNoSolid =
        layout.embedding() == nullptr && (nodesB_ == nullptr || b_.deformable->embedding() == nullptr);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        const SurfaceContact& contact = contacts_[i];
        const Body& other = context.bodies[contact.body];
        SurfaceRow& row = rows_[i];
        row.normal = {contact.normal};
        row.axis = {contact.axis};
        row.turns = contact.turns;
        row.colour = contact.colour;
        row.reach = contact.thickness + contact.pivotDepth;
        row.gap = contact.gap;
        row.slack = contact.slack;
        row.tolerance = kSurfaceSlack * contact.thickness;
        // The corner of a face only limits its shear. Friction there would resist the face's turning, and could drive
        // it.
        const bool isCorner = nodesB_ == nodesA_ && contact.onA.face == contact.onB.face;
        row.friction = isCorner ? 0 : frictionOf(*a_.body, other);
        // Rows that share nodes would flutter if each took all their mass. A solid's share its cells, and a rope or
        // cloth that bears a heavy body, or another layer, is held from its other side too.
        row.massFraction = !hasNoSolid || massRatio_ > 1 || (nodesB_ != nullptr && !isCorner) ? 0.5F : 1;
        row.restitution = hasNoSolid ? std::max(a_.body->restitution, other.restitution) : 0;
        row.force = contact.force;
        row.lastForce = contact.lastForce;
        row.rebound = contact.rebound;
        row.frictionForce = {contact.frictionForce};
        row.slip = {contact.slip};
        row.impulse = contact.impulse;
        row.impactSpeed = contact.impactSpeed;
        const glm::vec3 offset = contact.normal * (contact.gap + row.reach);
        if (rigid_ != nullptr) {
            row.pivot = glm::vec3(nodesA_->origin - other.position) - rigid_->displacement() + contact.point + offset;
            row.depth = std::max(row.reach - static_cast<float>(layout.radius()), 0.0F);
        }
        row.movement = movementOf(row);
        row.offset = Float4{offset} - row.movement;
        setMasses(row);
        if (contact.rolls) {
            row.roundVertex = static_cast<std::uint32_t>(contact.key.group);
            roll(row);
            measure(row);
        }
        if (b_.deformable != a_.deformable) rollingArm_ = std::max(rollingArm_, rollingArmOf(*a_.body, other));
    }
    // The rows of a rigid body or a solid all act on its one rigid motion, and so must take turns.
    if (hasNoSolid && rigid_ == nullptr && rows_.size() >= kMinBatchedRows) {
        batches_.pack(rows_, {nodesA_, nodesB_});
    } else {
        batches_.clear();
    }
}

/// Moves the contact to the point of a round A that is now nearest B's face.
void SurfacePair::roll(SurfaceRow& row) const {
    const std::optional<Stencil> point =
        a_.deformable->roundSupport(row.roundVertex, row.normal.xyz, glm::pi<double>());
    if (!point) {
        row.roundVertex = kNoIndex;
        return;
    }
    row.offset = row.offset - (point->of(nodesA_->starts.data()) - row.a.of(nodesA_->starts.data())).vector();
    // A vertex has as many weights.
    for (std::size_t i = 0; i < point->nodes.size(); ++i) row.a.weights[i] = {point->nodes[i], point->weights[i]};
    row.movement = movementOf(row);
    setMasses(row);
}

void SurfacePair::setMasses(SurfaceRow& row) const {
    glm::vec2 inverseMass = nodesA_->locate(row.a, row.normal.xyz);
    if (nodesB_ != nullptr) inverseMass += nodesB_->locate(row.b, row.normal.xyz);
    float normal = inverseMass.x;
    float tangent = inverseMass.y;
    if (rigid_ != nullptr) {
        const InverseMass& inverse = rigid_->inverseMass();
        const auto turning = [&](const glm::vec3& direction) {
            const glm::vec3 lever = inverse.overGyration(glm::cross(armOf(row), direction));
            return glm::dot(lever, lever);
        };
        const glm::vec3 across = perpendicular(row.normal.xyz);
        const auto mobility =
            static_cast<float>(rigid_->body().mobilityAlong(row.normal.xyz)) + turning(row.normal.xyz);
        if (normal > 0 || mobility >= kMinMobility) normal += inverse.linear * mobility;
        // One mass serves both tangents, so it is the least that either could have.
        const auto sliding = static_cast<float>(largest(rigid_->body().freeLinear(Vec3{1})));
        tangent += inverse.linear * (sliding + turning(across) + turning(glm::cross(row.normal.xyz, across)));
    }
    row.normalMass = normal > 1e-30F ? row.massFraction / normal : 0;
    row.frictionMass = tangent > 1e-30F ? row.massFraction / tangent : 0;
}

void SurfacePair::readRows() {
    const float skin = a_.deformable->embedding() != nullptr ? static_cast<float>(a_.deformable->layout().radius()) : 0;
    if (!batches_.empty()) batches_.unpack(rows_);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        SurfaceRow& row = rows_[i];
        measure(row);
        SurfaceContact& contact = contacts_[i];
        contact.gap = row.gap;
        contact.normal = row.normal.xyz;
        contact.slack = row.slack;
        contact.colour = row.colour;
        contact.point =
            (row.a.of(nodesA_->starts.data()) + row.a.of(nodesA_->displacements.data())).xyz - row.normal.xyz * skin;
        contact.force = row.force;
        contact.lastForce = row.lastForce;
        contact.rebound = row.rebound;
        contact.frictionForce = row.frictionForce.xyz;
        contact.impulse = row.impulse;
        contact.impactSpeed = row.impactSpeed;
        contact.slip = row.slip.xyz;
    }
}

/// m, of B against A since the step began.
inline Float4 SurfacePair::movementOf(const SurfaceRow& row) const {
    Float4 moved = Float4{} - row.a.of(nodesA_->displacements.data());
    if (nodesB_ != nullptr) moved = moved + row.b.of(nodesB_->displacements.data());
    if (rigid_ != nullptr) moved = moved + Float4{rigid_->displacement() + glm::cross(rigid_->turn(), row.pivot)};
    return moved.vector();
}

/// Renews the gap. At an edge, a corner or a round side the normal turns too, or sliding would climb its tangent.
inline void SurfacePair::measure(SurfaceRow& row) const {
    const Float4 movement = movementOf(row);
    Float4 offset = row.offset + movement;
    if (row.turns) {
        offset = offset - row.axis * dot(row.axis, offset);
        if (dot(offset, row.normal) > row.reach / 2) {
            row.normal = offset * (1 / std::sqrt(dot(offset, offset)));
            row.frictionForce = row.frictionForce - row.normal * dot(row.normal, row.frictionForce);
        }
    }
    row.gap = dot(row.normal, offset) - row.reach;
    const Float4 slip = row.slip + movement - std::exchange(row.movement, movement);
    row.slip = slip - row.normal * dot(row.normal, slip);
    row.slack = std::min(std::max(-row.gap, 0.0F), row.slack);
}

/// m/s, of B against A.
inline Float4 SurfacePair::velocityOf(const SurfaceRow& row) const {
    Float4 velocity = Float4{} - nodesA_->velocityAt(row.a);
    if (nodesB_ != nullptr) velocity = velocity + nodesB_->velocityAt(row.b);
    if (rigid_ != nullptr) velocity = velocity + Float4{rigid_->velocity() + glm::cross(rigid_->spin(), armOf(row))};
    return velocity;
}

/// N s on B, and its opposite on A.
inline void SurfacePair::applyImpulse(const SurfaceRow& row, const Float4& impulse) const {
    nodesA_->applyImpulse(row.a, Float4{} - impulse);
    if (nodesB_ != nullptr) nodesB_->applyImpulse(row.b, impulse);
    if (rigid_ != nullptr) rigid_->applyImpulse(impulse.xyz, glm::cross(armOf(row), impulse.xyz));
}

void SurfacePair::warmStartPartner(const Substep& substep) const {
    if (rigid_ == nullptr) return;
    for (const SurfaceRow& row : rows_) {
        const glm::vec3 force = (row.normal * row.force + row.frictionForce).xyz;
        rigid_->warmStart(substep, force, glm::cross(armOf(row), force));
    }
}

void SurfacePair::warmStart(float time, ParallelFor loops) {
    if (rows_.empty()) return;
    if (!batches_.empty()) return batches_.warmStart(time, loops);
    const float repeated = 1 - leakAt(time);
    const float biasRate = biasRateAt(time);
    const bool shares = std::exchange(wasShared_, isShared()) || isShared();
    for (SurfaceRow& row : rows_) {
        if (row.roundVertex != kNoIndex) roll(row);
        measure(row);
        if (shares) setMasses(row);
        row.rebound = 0;
        // The blow of a first touch would be too much a second time.
        if (std::exchange(row.lastForce, row.force) == 0) row.force = 0;
        if (row.force == 0) {
            row.frictionForce = row.slip = {};
            continue;
        }
        // Friction holds as a spring on the slip would, up to its limit. The leak would otherwise let it creep.
        const float most = (1 - repeated) * row.friction * row.force * time / (row.frictionMass * biasRate);
        const float squared = dot(row.slip, row.slip);
        if (squared > most * most) row.slip = row.slip * (most / std::sqrt(squared));
        row.force *= repeated;
        row.frictionForce = row.frictionForce * repeated;
        applyImpulse(row, (row.normal * row.force + row.frictionForce) * time);
    }
}

bool SurfacePair::solve(float time, Sweep sweep, ParallelFor loops) {
    if (rows_.empty()) return false;
    if (!batches_.empty()) return batches_.solve(time, loops);
    bool disturbed = false;
    const float rate = 1 / time;
    const float biasRate = biasRateAt(time);
    // A rope or cloth that runs through a rigid body cannot be pushed out, and the force would grow with the substep
    // rate without end. So past half its thickness it is pushed only as hard as would part them in a base substep.
    float maxPush = std::numeric_limits<float>::infinity();
    if (rigid_ != nullptr && a_.deformable->embedding() == nullptr) {
        const float inverseMass = rigid_->inverseMass().linear;
        maxPush = (static_cast<float>(a_.deformable->mass()) + (inverseMass > 0 ? 1 / inverseMass : 0)) *
                  kDepenetrationSpeed * static_cast<float>(kBaseSubstepRate);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        SurfaceRow& row = rows_[sweep == Sweep::Forward ? i : rows_.size() - 1 - i];
        const float gap = row.gap + row.slack;
        const Float4 velocity = velocityOf(row);
        const float parting = dot(velocity, row.normal);
        // A gap may close to its cushion in this substep, and then slowly. An overlap is opened as slowly.
        const float near = std::min(gap, kSurfaceCushion * row.tolerance);
        float least = std::min((near - gap) * rate - near * biasRate, kDepenetrationSpeed);
        if (row.force > maxPush && -gap > row.tolerance / kSurfaceSlack / 2) least = 0;
        if (row.force == 0) {
            if (parting >= least) continue;
            if (row.impulse == 0) row.impactSpeed = std::max(row.impactSpeed, -parting);
            if (-parting > kMinSurfaceBounceSpeed && row.restitution > 0) row.rebound = -parting * row.restitution;
        }
        if (row.rebound > 0) least = std::max(least, row.rebound);
        const float force = std::max(row.force + (least - parting) * row.normalMass * rate, 0.0F);
        Float4 friction =
            row.frictionForce - (velocity - row.normal * parting + row.slip * biasRate) * (row.frictionMass * rate);
        const float limit = row.friction * force;
        const float squared = dot(friction, friction);
        if (squared > limit * limit) friction = friction * (limit / std::sqrt(squared));
        applyImpulse(row, (row.normal * (force - row.force) + (friction - row.frictionForce)) * time);
        disturbed = disturbed || std::abs(force - row.force) * time * time > row.tolerance * row.normalMass;
        row.force = force;
        row.frictionForce = friction;
    }
    return disturbed;
}

/// One pass does not carry a force through a light node, so a contact there gives as a spring of m / (2 h²) would.
float SurfacePair::loadRate() const {
    const float rate = 2 * std::sqrt(mostLoad_);
    return massRatio_ > 1 ? rate : std::min(rate, kMaxHeapRate);
}

glm::vec3 SurfacePair::finishSubstep(float time) {
    mostLoad_ = batches_.empty() ? 0 : batches_.finish(time);
    if (!batches_.empty()) return glm::vec3{0};
    float load = 0;
    for (SurfaceRow& row : rows_) {
        row.impulse += row.force * time;
        load += row.force;
        // A force that lasts only one substep is a node's own landing.
        if (const float lasting = std::min(row.force, row.lastForce);
            lasting > mostLoad_ * row.normalMass * row.tolerance)
            mostLoad_ = lasting / (row.normalMass * row.tolerance);
    }
    if (rollingArm_ == 0 || load == 0) return glm::vec3{0};

    // Only what is a solid rolls. The impulse is at most what would stop the rolling, about any axis.
    glm::vec3 spin{0};
    float inverseInertia = 0;
    const auto add = [&](const Deformable* side, float sign) {
        if (side == nullptr || side->embedding() == nullptr) return;
        const glm::mat3& inverse = side->fit().inverseInertia;
        spin += side->fit().spin * sign;
        inverseInertia += (inverse[0][0] + inverse[1][1] + inverse[2][2]) / static_cast<float>(side->mass());
    };
    add(a_.deformable, -1);
    add(b_.deformable, 1);
    if (rigid_ != nullptr) {
        spin += rigid_->spin();
        inverseInertia += rigid_->inverseMass().inverseInertiaTrace();
    }
    if (inverseInertia == 0 || spin == glm::vec3{0}) return glm::vec3{0};
    return spin * std::min(1 / inverseInertia, rollingArm_ * load * time / glm::length(spin));
}

}  // namespace sinew
