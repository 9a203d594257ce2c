#include "world/seam_finder.hpp"

#include <sinew/internal/portable_sort.hpp>

#include "world/swept_body.hpp"

namespace sinew {
namespace {

constexpr std::size_t kSuspectsPerBlock = 256;
/// Triangles within this cosine (37 degrees) of each other are taken for one surface, and not a floor and a buried
/// wall.
constexpr float kSameSlopeCosine = 0.8F;
/// Ends the list of a body of a candidate pair. Other bodies get no list.
constexpr std::uint32_t kLastLink = kNoIndex - 1;

/// The plane of a contact of `body`, for use on `pair`.
CarrierPlane planeOf(const WorldState& state, const Speculation& speculation, const ContactConstraint& contact,
                     std::uint32_t body, BodyPair pair) {
    const std::uint32_t other = contact.a == body ? contact.b : contact.a;
    CarrierPlane carrier =
        carrierPlaneOf(*contact.manifold, sweptOver(state.bodies, other, speculation.time), other == contact.a);
    carrier.fall = speculation.fall;
    carrier.isDynamic = state.bodies[other].isDynamic();
    const auto [a, b] = pair;
    carrier.carriesB = body == b;
    carrier.obstacleIsDynamic = state.bodies[body == b ? a : b].isDynamic();
    return carrier;
}

/// m, from the centre of `body` to one of its contact's points on the other body.
Vec3 pointOnOther(const BodySet& bodies, const ContactConstraint& contact, std::uint32_t body, std::size_t point) {
    const Manifold& manifold = *contact.manifold;
    const Vec3 offset = bodies[contact.b].position - bodies[contact.a].position;
    const Vec3 armB = manifold.points[point].armB;
    if (body == contact.a) return offset + armB;
    // Taken from A's centre, since B may have been elsewhere when the point was found.
    const Vec3 normal = manifold.normal;
    const Vec3 arm = Vec3(manifold.offset) + armB;
    const double distance = glm::dot(normal, arm) + manifold.radiusB - manifold.planeOffsets[point];
    return arm - normal * distance - offset;
}

/// Whether A is a mesh, and the manifold has its triangle's normal.
bool isOnTriangleFace(const Collider& a, const Manifold& manifold) {
    if (!a.isMesh()) return false;
    const auto [i, j, k] = a.mesh.triangles[manifold.subShapes.a];
    const Vec3 normal = triangleNormal(std::array{a.mesh.vertices[i], a.mesh.vertices[j], a.mesh.vertices[k]}, Vec3{0});
    return lengthSquared(glm::cross(normal, Vec3(manifold.localNormal))) <= kSameNormalAngle * kSameNormalAngle;
}

}  // namespace

std::span<const SeamFinder::Seam> SeamFinder::find(const WorldState& state, const Speculation& speculation,
                                                   std::span<const std::size_t> candidates,
                                                   std::span<const ContactConstraint> constraints, ThreadPool& pool) {
    seams_.clear();
    if (candidates.empty()) return {};
    const std::span pairs = state.contacts.pairs();
    firstLink_.resize(state.bodies.size(), kNoIndex);
    for (const std::size_t index : candidates) {
        for (const std::uint32_t body : {pairs[index].a, pairs[index].b}) {
            if (state.bodies[body].isDynamic()) firstLink_[body] = kLastLink;
        }
    }
    linkContacts(state, constraints);

    found_.fill(pool, candidates.size(), kSuspectsPerBlock,
                [&](std::size_t i, std::vector<Suspect>& list, std::size_t) {
                    const ContactPair& pair = pairs[candidates[i]];
                    for (const Manifold& manifold : pair.cache.manifolds) {
                        const Doubt doubt = std::max(doubtOf(state, speculation, pair.a, manifold),
                                                     doubtOf(state, speculation, pair.b, manifold));
                        if (doubt != Doubt::None) list.push_back({candidates[i], &manifold, doubt});
                    }
                });
    suspects_.clear();
    suspectPairs_.clear();
    found_.forEach([&](const Suspect& suspect) {
        suspects_.push_back(suspect);
        if (suspectPairs_.empty() || suspectPairs_.back() != suspect.pair) suspectPairs_.push_back(suspect.pair);
    });
    portable::sort(suspects_, {}, &Suspect::manifold);
    portable::sort(suspectPairs_);
    carriers_.clear();
    for (const std::size_t pair : suspectPairs_) gatherCarriers(state, speculation, pair);

    for (const std::size_t index : candidates) firstLink_[pairs[index].a] = firstLink_[pairs[index].b] = kNoIndex;
    return seams_;
}

void SeamFinder::linkContacts(const WorldState& state, std::span<const ContactConstraint> constraints) {
    links_.clear();
    for (const ContactConstraint& contact : constraints) {
        const bool onA = firstLink_[contact.a] != kNoIndex;
        const bool onB = firstLink_[contact.b] != kNoIndex;
        if (!onA && !onB) continue;
        const auto link = [&](std::uint32_t body, std::uint32_t other, const glm::vec3& normal) {
            links_.push_back({normal, pointOnOther(state.bodies, contact, body, 0),
                              state.bodies[other].angularMotionBound, firstLink_[body], &contact});
            firstLink_[body] = static_cast<std::uint32_t>(links_.size() - 1);
        };
        if (onA) link(contact.a, contact.b, -contact.manifold->normal);
        if (onB) link(contact.b, contact.a, contact.manifold->normal);
    }
}

/// What the body's other contacts show of the manifold.
SeamFinder::Doubt SeamFinder::doubtOf(const WorldState& state, const Speculation& speculation, std::uint32_t body,
                                      const Manifold& manifold) const {
    const std::uint32_t first = firstLink_[body];
    if (first == kNoIndex || links_[first].next == kLastLink) return Doubt::None;
    const Link* own = &links_[first];
    while (own->contact->manifold != &manifold) own = &links_[own->next];

    const auto tolerance = static_cast<float>(speculation.margin(state.bodies[body].innerRadius)) + own->slack;
    Doubt doubt = Doubt::None;
    for (std::uint32_t i = first; i != kLastLink; i = links_[i].next) {
        // A ghost's point is on or behind the carrier's face, whose normal is within 2 degrees of its contact's.
        const Link& other = links_[i];
        const glm::vec3 apart = own->point - other.point;
        const float height = glm::dot(apart, other.normal) - tolerance - other.slack;
        constexpr auto kSineSquared = static_cast<float>(1 - kMergeNormalCosine * kMergeNormalCosine);
        if (height > 0 && height * height > kSineSquared * glm::dot(apart, apart)) continue;
        const glm::vec3 turn = own->normal - other.normal;
        if (glm::dot(turn, turn) <= kSameNormalAngle * kSameNormalAngle) continue;

        const ContactConstraint& contact = *own->contact;
        // Two slopes of one terrain: the mesh's own test for internal edges has seen to them.
        if (other.contact->a == contact.a && glm::dot(own->normal, other.normal) > kSameSlopeCosine &&
            isOnTriangleFace(*state.bodies[contact.a].collider, manifold))
            continue;
        // A flat patch that is nearly parallel to the carrier is no edge. Between loose bodies it is as right as that
        // is.
        const bool level = manifold.count > 2 && glm::dot(own->normal, other.normal) > kMergeNormalCosine;
        if (level && state.bodies[contact.a].isDynamic() && state.bodies[contact.b].isDynamic()) continue;
        const SweptCollider a = sweptOver(state.bodies, contact.a, speculation.time);
        const SweptCollider b = sweptOver(state.bodies, contact.b, speculation.time);
        const CarrierPlane carrier = planeOf(state, speculation, *other.contact, body, {contact.a, contact.b});
        const GhostKind kind = classifyGhost({a, b, manifold.subShapes}, manifold.normal, carrier);
        if (kind == GhostKind::None) continue;
        doubt = Doubt::Part;
        if (level) continue;
        bool behind = true;
        for (std::size_t point = 0; point < manifold.count; ++point) {
            const Vec3 onObstacle = state.bodies[body].position + pointOnOther(state.bodies, contact, body, point);
            behind = behind && signedDistance(carrier.plane, onObstacle) <= tolerance;
        }
        // The sides of the next floor tile and the next wall tile may be one manifold, behind two planes.
        behind = behind || (manifold.totalNormalForce() == 0 && isBehindOthers(state.bodies, body, *own, tolerance));
        if ((behind && kind == GhostKind::Covered) || kind == GhostKind::RampFoot) return Doubt::Whole;
    }
    return doubt;
}

/// Whether each of a contact's points is on or behind the plane of some contact of the body that faces another way.
bool SeamFinder::isBehindOthers(const BodySet& bodies, std::uint32_t body, const Link& own, float tolerance) const {
    for (std::size_t index = 0; index < own.contact->manifold->count; ++index) {
        const glm::vec3 point = pointOnOther(bodies, *own.contact, body, index);
        const auto covers = [&](const Link& other) {
            return glm::dot(other.normal, own.normal) < kMergeNormalCosine &&
                   glm::dot(point - other.point, other.normal) <= tolerance;
        };
        std::uint32_t i = firstLink_[body];
        while (i != kLastLink && !covers(links_[i])) i = links_[i].next;
        if (i == kLastLink) return false;
    }
    return true;
}

/// A ghost carries nothing: the side of the next tile must not hide a wall that stands beyond it.
void SeamFinder::gatherCarriers(const WorldState& state, const Speculation& speculation, std::size_t index) {
    const ContactPair& pair = state.contacts.pairs()[index];
    const std::size_t first = carriers_.size();
    for (const std::uint32_t body : {pair.a, pair.b}) {
        if (firstLink_[body] == kNoIndex) continue;
        for (std::uint32_t i = firstLink_[body]; i != kLastLink; i = links_[i].next) {
            const ContactConstraint& contact = *links_[i].contact;
            const std::ranges::subrange found =
                std::ranges::equal_range(suspects_, contact.manifold, {}, &Suspect::manifold);
            const Doubt doubt = found.empty() ? Doubt::None : found.front().doubt;
            if (doubt == Doubt::Whole) continue;
            const CarrierPlane carrier = planeOf(state, speculation, contact, body, {pair.a, pair.b});
            // A tangent plane is only as good as the contact's normal, which a load or a flat patch vouches for.
            if (doubt == Doubt::None || carrier.isFace || carrier.load > 0 || contact.manifold->count > 2)
                carriers_.push_back(carrier);
        }
    }
    portable::sort(std::span(carriers_).subspan(first), std::greater{}, &CarrierPlane::load);
    if (carriers_.size() > first) seams_.push_back({index, first, carriers_.size() - first});
}

}  // namespace sinew
