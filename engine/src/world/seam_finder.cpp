#include "world/seam_finder.hpp"

#include "world/swept_body.hpp"

namespace sinew {
namespace {

constexpr std::size_t kSuspectsPerBlock = 256;
/// Ends the list of a body that has a new manifold. Other bodies get no list.
constexpr std::uint32_t kLastLink = kNoIndex - 1;

/// The plane of a contact of `body`, for use on `pair`.
CarrierPlane planeOf(const WorldState& state, const Speculation& speculation, const ContactConstraint& contact,
                     std::uint32_t body, bool isB) {
    const std::uint32_t other = contact.a == body ? contact.b : contact.a;
    CarrierPlane carrier =
        carrierPlaneOf(*contact.manifold, sweptOver(state.bodies, other, speculation.time), other == contact.a);
    carrier.fall = speculation.fall;
    carrier.isDynamic = state.bodies[other].isDynamic();
    carrier.carriesB = isB;
    return carrier;
}

}  // namespace

std::span<const SeamFinder::Seam> SeamFinder::find(const WorldState& state, const Speculation& speculation,
                                                   std::span<const std::size_t> searched,
                                                   std::span<const ContactConstraint> constraints, ThreadPool& pool) {
    seams_.clear();
    if (searched.empty()) return {};
    const std::span pairs = state.contacts.pairs();
    firstLink_.resize(state.bodies.size(), kNoIndex);
    for (const std::size_t index : searched) {
        for (const std::uint32_t body : {pairs[index].a, pairs[index].b}) {
            if (state.bodies[body].isDynamic()) firstLink_[body] = kLastLink;
        }
    }
    linkContacts(state, constraints);

    found_.fill(pool, searched.size(), kSuspectsPerBlock, [&](std::size_t i, std::vector<Suspect>& list, std::size_t) {
        const ContactPair& pair = pairs[searched[i]];
        for (const Manifold& manifold : pair.cache.manifolds) {
            if (isSuspect(state, speculation, pair.a, manifold) || isSuspect(state, speculation, pair.b, manifold))
                list.push_back({searched[i], &manifold});
        }
    });
    suspects_.clear();
    suspectPairs_.clear();
    found_.forEach([&](const Suspect& suspect) {
        suspects_.push_back(suspect.manifold);
        if (suspectPairs_.empty() || suspectPairs_.back() != suspect.pair) suspectPairs_.push_back(suspect.pair);
    });
    std::ranges::sort(suspects_);
    std::ranges::sort(suspectPairs_);
    carriers_.clear();
    for (const std::size_t pair : suspectPairs_) gatherCarriers(state, speculation, pair);

    for (const std::size_t index : searched) firstLink_[pairs[index].a] = firstLink_[pairs[index].b] = kNoIndex;
    return seams_;
}

void SeamFinder::linkContacts(const WorldState& state, std::span<const ContactConstraint> constraints) {
    links_.clear();
    for (const ContactConstraint& contact : constraints) {
        const bool onA = firstLink_[contact.a] != kNoIndex;
        const bool onB = firstLink_[contact.b] != kNoIndex;
        if (!(onA || onB) || contact.soft != nullptr) continue;
        const Manifold& manifold = *contact.manifold;
        const Body& a = state.bodies[contact.a];
        const Body& b = state.bodies[contact.b];
        const Vec3 offset = b.position - a.position;
        const glm::vec3& armB = manifold.points[0].armB;
        const auto link = [&](std::uint32_t body, const glm::vec3& normal, const Vec3& point, const Body& other) {
            links_.push_back({normal, point, other.angularMotionBound, firstLink_[body], &contact});
            firstLink_[body] = static_cast<std::uint32_t>(links_.size() - 1);
        };
        if (onA) link(contact.a, -manifold.normal, offset + Vec3(armB), b);
        if (onB) {
            // Taken from A's centre, since B may have been elsewhere when the point was found.
            const Vec3 normal = manifold.normal;
            const Vec3 arm = Vec3(manifold.offset) + Vec3(armB);
            const double distance = glm::dot(normal, arm) + manifold.radiusB - manifold.planeOffsets[0];
            link(contact.b, manifold.normal, arm - normal * distance - offset, a);
        }
    }
}

/// Whether another of the body's contacts shows that the manifold may be a ghost.
bool SeamFinder::isSuspect(const WorldState& state, const Speculation& speculation, std::uint32_t body,
                           const Manifold& manifold) const {
    const std::uint32_t first = firstLink_[body];
    if (first == kNoIndex || links_[first].next == kLastLink) return false;
    const Link* own = &links_[first];
    while (own->contact->manifold != &manifold) own = &links_[own->next];

    const auto tolerance = static_cast<float>(speculation.margin(state.bodies[body].innerRadius)) + own->slack;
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
        const SweptCollider a = sweptOver(state.bodies, contact.a, speculation.time);
        const SweptCollider b = sweptOver(state.bodies, contact.b, speculation.time);
        const CarrierPlane carrier = planeOf(state, speculation, *other.contact, body, body == contact.b);
        if (mayBeGhost({a, b, manifold.subShapes}, manifold.normal, carrier)) return true;
    }
    return false;
}

/// A suspect carries nothing: the side of the next tile must not hide a wall that stands beyond it.
void SeamFinder::gatherCarriers(const WorldState& state, const Speculation& speculation, std::size_t index) {
    const ContactPair& pair = state.contacts.pairs()[index];
    const std::size_t first = carriers_.size();
    for (const std::uint32_t body : {pair.a, pair.b}) {
        if (firstLink_[body] == kNoIndex) continue;
        for (std::uint32_t i = firstLink_[body]; i != kLastLink; i = links_[i].next) {
            const ContactConstraint& contact = *links_[i].contact;
            if (!std::ranges::binary_search(suspects_, contact.manifold))
                carriers_.push_back(planeOf(state, speculation, contact, body, body == pair.b));
        }
    }
    if (carriers_.size() > first) seams_.push_back({index, first, carriers_.size() - first});
}

}  // namespace sinew
