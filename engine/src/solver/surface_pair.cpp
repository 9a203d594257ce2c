// Finding a pair's contacts, and carrying their forces from search to search. surface_rows.cpp solves them.
#include "solver/surface_pair.hpp"

#include <utility>

#include "collision/swept_collider.hpp"

namespace sinew {
namespace {

/// rad. A round surface has vertices no farther than this from any of its points.
constexpr double kRoundVertexAngle = 0.25;

bool usesAny(const SurfaceLayout& layout, const FacePoint& point, std::span<const std::uint32_t> vertices) {
    const std::array<std::uint32_t, 3>& corners = layout.mesh().faces[point.face].vertices;
    for (int i = 0; i < 3; ++i) {
        if (point.weights[i] > 0 && std::ranges::find(vertices, corners[i]) != vertices.end()) return true;
    }
    return false;
}

/// Around all that A may reach, from its origin, as seen by something that moves at up to `velocity` and `speed` more.
Aabb reachOf(const SurfaceQuery& query, const Vec3& velocity, double speed) {
    const MovingBox box = query.a->box(query.a->mesh().root());
    const double time = query.time;
    return grown({Vec3(box.low.xyz) + glm::min(Vec3(box.lowVelocity.xyz) - velocity, 0.0) * time,
                  Vec3(box.high.xyz) + glm::max(Vec3(box.highVelocity.xyz) - velocity, 0.0) * time},
                 query.a->radius() + query.margin + speed * time);
}

}  // namespace

void SurfacePair::begin(const SolverDeformable& a, const SolverDeformable& deformable, RigidPartner* rigid) {
    a_ = a;
    b_ = deformable;
    rigid_ = rigid;
    nodesA_ = &a.deformable->nodes();
    nodesB_ = b_.deformable != nullptr ? &b_.deformable->nodes() : nullptr;
    rollingArm_ = 0;
    const auto ratioOver = [](const Deformable* cloth, const Body* load) {
        const bool applies = cloth != nullptr && cloth->embedding() == nullptr && load != nullptr && load->isDynamic();
        return applies ? static_cast<float>(static_cast<double>(cloth->nodes().size()) /
                                            (cloth->mass() * load->inverseMass))
                       : 0;
    };
    const auto solidOf = [](const SolverDeformable& side) {
        return side.deformable != nullptr && side.deformable->embedding() != nullptr ? side.body : nullptr;
    };
    massRatio_ = std::max({1.0F, ratioOver(a.deformable, rigid != nullptr ? &rigid->body() : solidOf(b_)),
                           ratioOver(b_.deformable, solidOf(a))});
    rows_.clear();
    batches_.clear();
    spent_.clear();
    const std::uint32_t other = rigid != nullptr ? rigid->index() : (nodesB_ != nullptr ? b_.index : kNoIndex);
    const auto saved = std::ranges::equal_range(a.deformable->contacts, other, {}, &SurfaceContact::pair);
    contacts_.clear();
    for (const SurfaceContact& contact : saved) {
        if (contact.spent) continue;
        SurfaceContact& kept = contacts_.emplace_back(contact);
        kept.impulse = kept.impactSpeed = 0;
    }
}

float SurfacePair::search(const StepContext& context, float time, float margin, const SpatialVector& rigidVelocity,
                          ParallelFor loops) {
    readRows();
    previous_.assign(contacts_);
    // The search takes each skin to be as thick as at rest, and must not lose a contact where one has swollen.
    float swelling = 0;
    for (const SurfaceContact& contact : contacts_) swelling = std::max(swelling, contact.swelling);
    findings_.contacts.clear();
    findings_.lifetime = time;
    findings_.impactSpeed = 0;
    const SurfaceView a(a_.deformable->layout(), a_.deformable->surface(), Vec3{0});
    SurfaceQuery query{
        .a = &a, .b = &a, .body = b_.index, .time = time, .margin = margin + swelling, .previous = &previous_};
    const auto isParting = [&](std::uint32_t body) {
        return std::ranges::find(a_.deformable->overlaps, body, &Overlap::body) != a_.deformable->overlaps.end();
    };
    if (b_.deformable == a_.deformable) {
        if (a_.deformable->prepareSelfSearch(offsets_)) search_.search(query, loops, findings_);
    } else if (b_.deformable != nullptr) {
        const SurfaceView b(b_.deformable->layout(), b_.deformable->surface(), nodesB_->origin - nodesA_->origin);
        query.b = &b;
        if (!isParting(query.body)) search_.search(query, loops, findings_);
        query.b = &a;
    } else if (rigid_ != nullptr) {
        query.body = rigid_->index();
        if (!isParting(query.body)) searchRigid(context, query, rigidVelocity, loops);
    } else {
        const Aabb reach = reachOf(query, Vec3{0}, 0);
        context.surroundings->findStatics(a_.index, {reach.low + nodesA_->origin, reach.high + nodesA_->origin},
                                          scratch_);
        for (const std::uint32_t body : scratch_) {
            query.body = body;
            if (!isParting(query.body)) searchRigid(context, query, {}, loops);
        }
    }
    impactRate_ = findings_.impactSpeed / (kImpactCourantNumber * query.spacing());
    // A light particle stops a heavy body only over many substeps.
    impactRate_ *= std::sqrt(std::max(massRatio_ * 2 * kDeformableBias, 1.0F));
    dropExempt(context);
    search_.sort(findings_.contacts);
    dropGhosts(a_.deformable->layout(), nodesB_ == nullptr, findings_.contacts);
    addRollingContacts();
    placeRows(findings_.contacts);
    inheritForces();
    std::swap(contacts_, findings_.contacts);
    fillRows(context);
    return findings_.lifetime;
}

void SurfacePair::searchRigid(const StepContext& context, SurfaceQuery query, const SpatialVector& velocity,
                              ParallelFor loops) {
    Body body = context.bodies[query.body];
    if (rigid_ != nullptr) {
        const Pose pose = rigid_->pose();
        body.position = pose.position;
        body.orientation = pose.orientation;
        body.velocity = velocity.linear;
        body.angularVelocity = velocity.angular;
    }
    const Collider& collider = *body.collider;
    const Vec3 offset = body.position - nodesA_->origin;
    const Mat3 rotation = glm::mat3_cast(body.orientation);
    const Vec3 spin = body.surfaceSpin();
    const double turning = glm::length(spin) * collider.angularMotionRadius;
    const std::span surfaces = context.surroundings->surfacesOf(query.body);
    const std::size_t before = findings_.contacts.size();
    const auto searchPart = [&](std::uint32_t part) {
        const SurfaceView b(surfaces[part], rotation, offset, body.velocity, spin);
        query.b = &b;
        query.part = part;
        query.convex = collider.isMesh() ? nullptr : &collider.parts[part];
        search_.search(query, loops, findings_);
    };
    const Mat3 inverse = glm::transpose(rotation);
    if (collider.isMesh()) {
        searchPart(0);
    } else {
        sweptColliderAt(collider, {})
            .forEachSubShapeIn(transformed(reachOf(query, body.velocity, turning), inverse, inverse * -offset),
                               searchPart);
    }
    // A point of a turning body leaves its tangent by r θ² / 2.
    const double bending = turning * glm::length(spin) / 2;
    if (rigid_ != nullptr &&
        (findings_.contacts.size() > before ? bending : bending / 4) * findings_.lifetime * findings_.lifetime >
            query.margin / 2)
        findings_.lifetime = static_cast<float>(std::sqrt(query.margin / 2 / bending));
}

/// Beside each vertex of a round A that is near the foot, a contact follows the foot itself. It so rolls as no
/// polyhedron would.
void SurfacePair::addRollingContacts() {
    std::vector<SurfaceContact>& contacts = findings_.contacts;
    const std::size_t count = contacts.size();
    for (std::size_t i = 0; i < count; ++i) {
        SurfaceContact contact = contacts[i];
        if (!contact.onFlatFace || !a_.deformable->roundSupport(static_cast<std::uint32_t>(contact.key.group),
                                                                contact.normal, kRoundVertexAngle))
            continue;
        contact.rolls = true;
        contact.key.member = ~contact.key.member;
        contacts.push_back(contact);
    }
    if (contacts.size() > count) search_.sort(contacts);
}

/// A particle that a joint holds does not collide with the joint's other body.
void SurfacePair::dropExempt(const StepContext& context) {
    const auto drop = [&](const SolverDeformable& side, bool isA) {
        if (side.deformable == nullptr || side.deformable->anchors.empty() || side.deformable->embedding() != nullptr)
            return;
        std::uint32_t known = kNoIndex;
        std::erase_if(findings_.contacts, [&](const SurfaceContact& contact) {
            const std::uint32_t other = isA ? contact.body : a_.index;
            if (std::exchange(known, other) != other) context.surroundings->findExempt(side.index, other, scratch_);
            return usesAny(side.deformable->layout(), isA ? contact.onA : contact.onB, scratch_);
        });
    };
    drop(a_, true);
    drop(b_, false);
}

/// A contact takes the forces of the old one with its key, or else of one on the same vertex or edge that has slid on.
void SurfacePair::inheritForces() {
    const auto inherit = [](SurfaceContact& heir, SurfaceContact& old) {
        heir.force = old.force;
        heir.colour = old.colour;
        heir.lastForce = old.lastForce;
        heir.rebound = old.rebound;
        heir.slip = old.slip;
        heir.impactSpeed = std::max(heir.impactSpeed, old.impactSpeed);
        heir.slack = std::clamp(std::min(old.gap + old.slack, 0.0F) - heir.gap, 0.0F, heir.slack);
        heir.frictionForce = old.frictionForce - heir.normal * glm::dot(heir.normal, old.frictionForce);
        heir.impulse = std::exchange(old.impulse, 0.0F);
        old.force = 0;
    };
    // The parts of a solid that are joined do not collide, so a fold may bring others together at any depth.
    const bool isFold = b_.deformable == a_.deformable && a_.deformable->embedding() != nullptr;
    for (SurfaceContact& heir : findings_.contacts)
        heir.slack = std::max(isFold ? -heir.gap : std::min(-heir.gap, kSurfaceSlack * heir.thickness), 0.0F);
    for (const bool exact : {true, false}) {
        auto first = contacts_.begin();
        for (SurfaceContact& heir : findings_.contacts) {
            if (heir.force > 0) continue;
            while (first != contacts_.end() && (exact ? first->key < heir.key : first->key.group < heir.key.group))
                ++first;
            const auto last = first + std::min<std::ptrdiff_t>(contacts_.end() - first, exact ? 1 : 4);
            const auto old = std::find_if(first, last, [&](const SurfaceContact& each) {
                return (exact ? each.key == heir.key : each.key.group == heir.key.group && each.force > 0) &&
                       glm::dot(each.normal, heir.normal) > kWarmStartNormalCosine;
            });
            if (old == last) continue;
            old->impulse += heir.impulse;
            inherit(heir, *old);
        }
    }
    for (const SurfaceContact& old : contacts_) {
        if (old.impulse > 0) spent_.emplace_back(old).spent = true;
    }
}

void SurfacePair::store() {
    readRows();
    const std::uint32_t other = rigid_ != nullptr ? rigid_->index() : (nodesB_ != nullptr ? b_.index : kNoIndex);
    for (const std::vector<SurfaceContact>* list : {&contacts_, &spent_}) {
        for (const SurfaceContact& contact : *list) {
            if (contact.impulse > 0 || contact.gap < kTouchingMarginFraction * contact.thickness)
                a_.deformable->contacts.emplace_back(contact).pair = other;
        }
    }
}

}  // namespace sinew
