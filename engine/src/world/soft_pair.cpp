#include "world/soft_pair.hpp"

namespace sinew {
namespace {

/// The direction in which to part two tangled bodies: the normal of a contact that went deep, or else the candidate's
/// normal that most separates their centres.
std::optional<glm::vec3> separatingDirection(const ContactPair& pair, std::span<const ContactCandidate> candidates,
                                             const Vec3& offset, float size) {
    const Vec3 apart = unitOr(offset, Vec3{0});
    std::optional<glm::vec3> direction;
    double best = -kInfinity;
    const auto consider = [&](const glm::vec3& normal, double distance, double score) {
        if (distance > -kTangledDepthFraction * size || score <= best) return;
        direction = normal;
        best = score;
    };
    for (std::size_t i = 0; i < pair.soft.contacts.size(); ++i) {
        const Manifold& manifold = pair.cache.manifolds[i];
        const float distance = manifold.points[0].separation;
        if (pair.soft.contacts[i].initialOverlap == 0) consider(manifold.normal, distance, 1 - distance);
    }
    for (const ContactCandidate& candidate : candidates)
        consider(candidate.normal, candidate.distance, glm::dot(candidate.normal, apart));
    return direction;
}

double pathLengthOf(const BodySet& bodies, const ContactPair& pair) {
    const auto ofBody = [&](const Body& body) { return body.isSoft() ? bodies.softOf(body)->cells().pathLength : 0; };
    return ofBody(bodies[pair.a]) + ofBody(bodies[pair.b]);
}

struct SoftPairSide {
    const Body& body;
    const SoftBody* soft;
    Mat3 rotation;

    SoftPairSide(const BodySet& bodies, std::uint32_t index)
        : body(bodies[index]), soft(bodies.softOf(body)), rotation(glm::mat3_cast(body.orientation)) {}

    [[nodiscard]] Vec3 armTo(const MaterialAnchor& anchor, const Vec3& outward) const {
        const Vec3 core =
            soft != nullptr ? anchor.restPosition + Vec3(soft->offsetAt(anchor.weights)) : anchor.restPosition;
        return rotation * core + outward * double{anchor.radius};
    }
    /// A round soft body is searched in its shape at rest, and so without this much of its deformation.
    [[nodiscard]] glm::vec3 uncovered(const MaterialAnchor& anchor) const {
        const bool round = soft != nullptr && soft->skeleton().isRound();
        return round ? glm::vec3(rotation * Vec3(soft->offsetAt(anchor.weights))) : glm::vec3{0};
    }
    [[nodiscard]] double uncoveredOffset() const { return soft != nullptr ? soft->cells().uncoveredOffset() : 0; }
    [[nodiscard]] double innerRadiusOf(const ContactCandidate::Side& side) const {
        return soft != nullptr ? soft->skeleton().cells.parts[side.subShape].innerRadius : body.innerRadius;
    }
    [[nodiscard]] MaterialAnchor anchorAt(const ContactCandidate::Side& side, const Vec3& outward,
                                          bool persists) const {
        MaterialAnchor anchor{
            .restPosition = side.core, .radius = static_cast<float>(side.radius), .onRim = side.onRim};
        if (soft == nullptr) return anchor;
        const Skeleton& skeleton = soft->skeleton();
        if (skeleton.isRound()) {
            anchor.weights = weightsAt(side.core + outward * rotation * side.radius, skeleton.particles);
            return anchor;
        }
        // A contact must move what collides, so it pushes the particles that its cell's vertices follow. For one
        // step, the nearest vertex will do.
        const VertexBatches vertices = soft->cells().verticesOf(side.subShape);
        const std::span weights = std::span(skeleton.cellWeights)
                                      .subspan(skeleton.cells.firstBatch[side.subShape] * kLanes,
                                               skeleton.cells.parts[side.subShape].vertices.size());
        anchor.weights =
            persists ? weightsThrough(side.core, vertices, weights) : weights[nearestTo(vertices, side.core)];
        anchor.restPosition -= soft->offsetAt(anchor.weights);
        return anchor;
    }
};

struct SoftPairView {
    SoftPairSide a, b;
    float size = std::min(a.body.innerRadius, b.body.innerRadius);
    double outer = std::min(a.body.collider->outerRadius, b.body.collider->outerRadius);

    SoftPairView(const BodySet& bodies, const ContactPair& pair) : a(bodies, pair.a), b(bodies, pair.b) {}

    void refresh(Manifold& manifold, PersistentContact& contact) const {
        const Vec3 normal = a.rotation * Vec3(manifold.localNormal);
        const Vec3 offset = b.body.position - a.body.position;
        const Vec3 armA = a.armTo(contact.a, normal);
        const Vec3 armB = b.armTo(contact.b, -normal);
        manifold.normal = normal;
        manifold.offset = offset;
        manifold.points[0] = {armB, static_cast<float>(glm::dot(normal, offset + armB - armA))};
        contact.armA = armA;
    }

    [[nodiscard]] bool canPersist(const Manifold& manifold, const PersistentContact& contact, float margin,
                                  bool overlapping) const {
        const float distance = manifold.points[0].separation;
        if (!contact.persists || (manifold.normalForces[0] == 0 && distance > margin)) return false;
        const bool round = contact.a.radius > 0 || contact.b.radius > 0 || contact.a.onRim || contact.b.onRim;
        // A point that has sunk in remembers the way out, which a new search might put on the far side.
        const float depth = round || !overlapping ? 0 : std::max(-distance, 0.0F);
        const float drift = (round ? kMaxRoundContactDrift : kMaxContactDrift) * size + std::min(depth, size);
        const glm::vec3 across =
            manifold.offset + manifold.points[0].armB - b.uncovered(contact.b) - contact.armA + a.uncovered(contact.a);
        if (lengthSquared(glm::cross(across, manifold.normal)) > drift * drift) return false;
        const double turn = glm::dot(Vec3(manifold.normal), b.rotation * Vec3(contact.normalInB));
        if (-distance > kMaxContactDrift * size) return depth > 0 && turn > kMinDeepContactTurnCosine;
        return turn > (round ? kMinRoundContactTurnCosine : kMinContactTurnCosine);
    }

    [[nodiscard]] bool areTangled(const ContactPair& pair, double depth) const {
        if (pair.soft.tangled || pair.soft.contacts.empty()) return depth > kUntangledDepthFraction * size;
        return depth > std::max(kTangledDepthFraction * double{size}, kTangledOuterFraction * outer);
    }

    [[nodiscard]] PersistentContactMatcher::Existing placeOf(const Manifold& manifold,
                                                             const PersistentContact& contact) const {
        const float uncovered = glm::dot(manifold.normal, b.uncovered(contact.b) - a.uncovered(contact.a));
        return {manifold.points[0].armB, manifold.normal, manifold.points[0].separation - uncovered};
    }

    /// Whether one of the pair's contacts already constrains the candidate's point.
    [[nodiscard]] bool isDuplicate(std::span<const PersistentContactMatcher::Existing> existing,
                                   const ContactCandidate& candidate, double stepTime) const {
        const glm::vec3 arm = b.rotation * candidate.b.core - candidate.normal * candidate.b.radius;
        const bool bothSoft = a.soft != nullptr && b.soft != nullptr;
        // On a hard face each corner of a thin cell needs a contact, or the cell would twist it under.
        const double thickness =
            bothSoft ? size : std::min({double{size}, a.innerRadiusOf(candidate.a), b.innerRadiusOf(candidate.b)});
        // The farther a point is from touching, the less its exact place matters.
        const auto reach = static_cast<float>(
            std::clamp(kDuplicateDistanceFraction * outer, kMinDuplicateDistanceFraction * thickness, thickness) +
            std::max(candidate.distance - 2 * std::max(candidate.approach, 0.0), 0.0) / 2);
        const float slope = bothSoft ? kDuplicateSlope : 0;
        const glm::vec3 tilt =
            glm::cross(candidate.normal, b.body.angularVelocity - a.body.angularVelocity) * (2 * stepTime);
        const glm::vec3 normal = candidate.normal;
        // Candidates of one patch come close together, so the newest contact is the likeliest duplicate.
        return std::any_of(existing.rbegin(), existing.rend(), [&](const PersistentContactMatcher::Existing& other) {
            const glm::vec3 between = other.arm - arm;
            if (glm::dot(between, between) > reach * reach || glm::dot(other.normal, normal) < kDuplicateNormalCosine)
                return false;
            const double deeper = other.distance - candidate.distance + std::max(glm::dot(tilt, between), 0.0F);
            return deeper < kDuplicateDepthFraction * size + slope * glm::length(between);
        });
    }

    void add(const ContactCandidate& candidate, double margin, ContactPair& pair) const {
        const bool persists =
            !candidate.atTimeOfImpact && (candidate.distance <= margin || a.soft == nullptr || b.soft == nullptr);
        Manifold& manifold =
            pair.cache.manifolds.emplace_back(Manifold{.localNormal = candidate.normal * a.rotation, .count = 1});
        refresh(manifold, pair.soft.contacts.emplace_back(
                              PersistentContact{.a = a.anchorAt(candidate.a, candidate.normal, persists),
                                                .b = b.anchorAt(candidate.b, -candidate.normal, persists),
                                                .normalInB = candidate.normal * b.rotation,
                                                .persists = persists}));
        if (pair.soft.tangled)
            pair.soft.contacts.back().initialOverlap = std::max(-manifold.points[0].separation, 0.0F);
    }
};

}  // namespace

void refreshSoftContact(const BodySet& bodies, const ContactPair& pair, Manifold& manifold,
                        PersistentContact& contact) {
    SoftPairView(bodies, pair).refresh(manifold, contact);
}

void refreshSoftPair(const BodySet& bodies, ContactPair& pair) {
    if (pair.soft.contacts.empty()) return;
    const SoftPairView sides(bodies, pair);
    for (std::size_t i = 0; i < pair.soft.contacts.size(); ++i)
        sides.refresh(pair.cache.manifolds[i], pair.soft.contacts[i]);
}

double deformationSinceSearch(const BodySet& bodies, const ContactPair& pair) {
    return pathLengthOf(bodies, pair) - pair.soft.pathLength;
}

void updateDepenetration(const BodySet& bodies, ContactPair& pair) {
    float overlapping = 0;
    for (std::size_t i = 0; i < pair.soft.contacts.size(); ++i) {
        float& overlap = pair.soft.contacts[i].initialOverlap;
        overlap = std::clamp(-pair.cache.manifolds[i].points[0].separation, 0.0F, overlap);
        if (overlap > 0) ++overlapping;
    }
    if (overlapping == 0) return;
    const float force = kDepenetrationAcceleration / (bodies[pair.a].inverseMass + bodies[pair.b].inverseMass);
    for (PersistentContact& contact : pair.soft.contacts) contact.depenetrationForce = force / overlapping;
}

void PersistentContactMatcher::match(const BodySet& bodies, std::span<const ContactCandidate> candidates, double margin,
                                     double stepTime, ContactPair& pair) {
    const SoftPairView sides(bodies, pair);
    pair.soft.pathLength = pathLengthOf(bodies, pair);
    std::vector<Manifold>& manifolds = pair.cache.manifolds;
    const double hidden = sides.a.uncoveredOffset() + sides.b.uncoveredOffset();
    const double depth = candidates.empty() ? 0 : -candidates.front().distance - hidden;
    pair.soft.tangled = sides.areTangled(pair, depth);
    const Vec3 offset = sides.b.body.position - sides.a.body.position;
    const std::optional<glm::vec3> direction =
        pair.soft.tangled ? separatingDirection(pair, candidates, offset, sides.size) : std::nullopt;
    const auto leadsOut = [&](const glm::vec3& normal) {
        return !direction || glm::dot(normal, *direction) > kTangledNormalCosine;
    };
    dropped_.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < manifolds.size(); ++i) {
        if (!leadsOut(manifolds[i].normal)) continue;
        if (sides.canPersist(manifolds[i], pair.soft.contacts[i], static_cast<float>(margin), depth > 0)) {
            manifolds[kept] = manifolds[i];
            pair.soft.contacts[kept++] = pair.soft.contacts[i];
        } else if (manifolds[i].normalForces[0] > 0) {
            dropped_.push_back(manifolds[i]);
        }
    }
    manifolds.resize(kept);
    pair.soft.contacts.resize(kept);

    existing_.clear();
    for (std::size_t i = 0; i < kept; ++i) existing_.push_back(sides.placeOf(manifolds[i], pair.soft.contacts[i]));
    for (const ContactCandidate& candidate : candidates) {
        if (!leadsOut(candidate.normal) || sides.isDuplicate(existing_, candidate, stepTime)) continue;
        sides.add(candidate, margin, pair);
        existing_.push_back(sides.placeOf(manifolds.back(), pair.soft.contacts.back()));
    }
    for (const Manifold& old : dropped_) transferWarmStart(old, manifolds, sides.size);
}

}  // namespace sinew
