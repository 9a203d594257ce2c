#include "world/grips.hpp"

namespace sinew {
namespace {

// Lengths are shares of the thinner body's inner radius.
/// A grip lasts until its two points have slid this far apart, or its bodies have turned by this cosine (10 degrees).
constexpr float kMostDrift = 0.1F;
constexpr float kMostTurn = 0.985F;
constexpr float kMostSunkTurn = 0.9F;  ///< For one that is deeper than that drift.
/// A round body's point of contact moves as it rolls, so there it lasts far less.
constexpr float kMostRoundDrift = 0.004F;
constexpr float kMostRoundTurn = 0.999994F;

/// A point near a grip is left to it. Near is this share of the smaller outer radius, between this least and 1.
constexpr double kTwinReach = 0.1;
constexpr double kLeastTwinReach = 0.2;
/// Unless it is, or soon will be, deeper by this much. Two bent faces are less exact, and allow this slope too.
constexpr float kTwinDepth = 0.004F;
constexpr float kTwinSlope = 0.05F;
/// Their normals must also agree to this cosine.
constexpr float kTwinNormal = 0.8F;

/// Bodies are tangled if they start deeper in each other than this, and stay so until they are not.
constexpr float kClearDepth = 0.1F;
/// So are those that are driven in this deep, and by this share of the smaller outer radius.
constexpr float kTangledDepth = 0.3F;
constexpr double kDrivenDepth = 0.1;
/// Their pieces disagree on the way out, so they take one, and keep only the points that agree with it to this cosine.
constexpr float kTangledNormal = 0.3F;
/// m/s². They are eased apart by a force that would give them this.
constexpr float kPartingAcceleration = 60;

/// Best is the way that a grip came in, and otherwise the one that most parts the centres.
std::optional<glm::vec3> wayOut(const Pair& pair, std::span<const ContactOffer> offers, const Vec3& offset,
                                float size) {
    const Vec3 apart = unitOr(offset, Vec3{0});
    std::optional<glm::vec3> way;
    double best = -kInfinity;
    const auto consider = [&](const glm::vec3& normal, double distance, double merit) {
        if (distance > -kTangledDepth * size || merit <= best) return;
        way = normal;
        best = merit;
    };
    for (std::size_t i = 0; i < pair.grips.size(); ++i) {
        const Manifold& manifold = pair.cache.manifolds[i];
        const float distance = manifold.points[0].w;
        if (pair.grips[i].allowance == 0) consider(manifold.normal.xyz, distance, 1 - distance);
    }
    for (const ContactOffer& offer : offers) consider(offer.normal, offer.distance, glm::dot(offer.normal, apart));
    return way;
}

struct Side {
    const Body& body;
    const SoftBody* soft;
    Mat3 rotation;

    Side(const WorldState& state, std::uint32_t index)
        : body(state.dynamics.bodies[index]),
          soft(body.soft != kNoIndex ? &state.dynamics.softs[body.soft] : nullptr),
          rotation(glm::mat3_cast(body.orientation)) {}

    [[nodiscard]] Vec3 armTo(const Hold& hold, const Vec3& outward) const {
        const Vec3 core = soft != nullptr ? hold.anchor + Vec3(soft->offsetAt(hold.weights)) : hold.anchor;
        return rotation * core + outward * double{hold.radius};
    }
    /// A round soft body is searched in its shape at rest, and so without this much of its deformation.
    [[nodiscard]] glm::vec3 unseen(const Hold& hold) const {
        const bool round = soft != nullptr && soft->skeleton().isRound();
        return round ? glm::vec3(rotation * Vec3(soft->offsetAt(hold.weights))) : glm::vec3{0};
    }
    [[nodiscard]] double hiddenBulge() const { return soft != nullptr ? soft->cells().hiddenBulge() : 0; }
    [[nodiscard]] double innerRadiusOf(const ContactOffer::End& end) const {
        return soft != nullptr ? soft->skeleton().cells.parts[end.piece].innerRadius : body.innerRadius;
    }
    [[nodiscard]] Hold holdAt(const ContactOffer::End& end, const Vec3& outward, bool lasting) const {
        Hold hold{.anchor = end.core, .radius = static_cast<float>(end.radius), .onRim = end.onRim};
        if (soft == nullptr) return hold;
        const Skeleton& skeleton = soft->skeleton();
        if (skeleton.isRound()) {
            hold.weights = weightsAt(end.core + outward * rotation * end.radius, skeleton.particles);
            return hold;
        }
        // A contact must move what collides, so it pushes the particles that its cell's vertices follow. For one
        // step, the nearest vertex will do.
        const Cloud vertices = soft->cells().cloudOf(end.piece);
        const std::span weights = std::span(skeleton.cellWeights)
                                      .subspan(skeleton.cells.firstBatch[end.piece] * kLanes,
                                               skeleton.cells.parts[end.piece].vertices.size());
        hold.weights = lasting ? weightsThrough(end.core, vertices, weights) : weights[nearestTo(vertices, end.core)];
        hold.anchor -= soft->offsetAt(hold.weights);
        return hold;
    }
};

struct Sides {
    Side a, b;
    double stepTime;
    float size = std::min(a.body.innerRadius, b.body.innerRadius);
    double outer = std::min(a.body.collider->outerRadius, b.body.collider->outerRadius);

    Sides(const WorldState& state, const Pair& pair)
        : a(state, pair.a), b(state, pair.b), stepTime(state.dynamics.stepTime) {}

    void follow(Manifold& manifold, Grip& grip) const {
        const Vec3 normal = a.rotation * Vec3(manifold.localNormal);
        const Vec3 offset = b.body.position - a.body.position;
        const Vec3 armA = a.armTo(grip.a, normal);
        const Vec3 armB = b.armTo(grip.b, -normal);
        manifold.normal.xyz = normal;
        manifold.offset.xyz = offset;
        manifold.points[0] = {armB, static_cast<float>(glm::dot(normal, offset + armB - armA))};
        grip.armA = armA;
    }

    [[nodiscard]] bool stillServes(const Manifold& manifold, const Grip& grip, float margin, bool overlapping) const {
        const float distance = manifold.points[0].w;
        if (!grip.lasting || (manifold.forces[0] == 0 && distance > margin)) return false;
        const bool round = grip.a.radius > 0 || grip.b.radius > 0 || grip.a.onRim || grip.b.onRim;
        // A point that has sunk in remembers the way out, which a new search might put on the far side.
        const float depth = round || !overlapping ? 0 : std::max(-distance, 0.0F);
        const float drift = (round ? kMostRoundDrift : kMostDrift) * size + std::min(depth, size);
        const glm::vec3 across =
            manifold.offset.xyz + manifold.points[0].xyz - b.unseen(grip.b) - grip.armA + a.unseen(grip.a);
        if (lengthSquared(glm::cross(across, manifold.normal.xyz)) > drift * drift) return false;
        const double turn = glm::dot(Vec3(manifold.normal.xyz), b.rotation * Vec3(grip.normalInB));
        if (-distance > kMostDrift * size) return depth > 0 && turn > kMostSunkTurn;
        return turn > (round ? kMostRoundTurn : kMostTurn);
    }

    [[nodiscard]] bool areTangled(const Pair& pair, double depth) const {
        if (pair.tangled || pair.grips.empty()) return depth > kClearDepth * size;
        return depth > std::max(kTangledDepth * double{size}, kDrivenDepth * outer);
    }

    [[nodiscard]] GripChooser::Taken placeOf(const Manifold& manifold, const Grip& grip) const {
        const float unseen = glm::dot(manifold.normal.xyz, b.unseen(grip.b) - a.unseen(grip.a));
        return {manifold.points[0].xyz, manifold.normal.xyz, manifold.points[0].w - unseen};
    }

    /// Whether one of the pair's grips does the offer's work.
    [[nodiscard]] bool hasTwin(std::span<const GripChooser::Taken> taken, const ContactOffer& offer) const {
        const glm::vec3 arm = b.rotation * offer.b.core - offer.normal * offer.b.radius;
        const bool bothSoft = a.soft != nullptr && b.soft != nullptr;
        // On a hard face each corner of a thin cell needs a grip, or the cell would twist it under.
        const double thickness =
            bothSoft ? size : std::min({double{size}, a.innerRadiusOf(offer.a), b.innerRadiusOf(offer.b)});
        // The farther a point is from touching, the less its exact place matters.
        const auto reach = static_cast<float>(std::clamp(kTwinReach * outer, kLeastTwinReach * thickness, thickness) +
                                              std::max(offer.distance - 2 * std::max(offer.closing, 0.0), 0.0) / 2);
        const float slope = bothSoft ? kTwinSlope : 0;
        const glm::vec3 tilt = glm::cross(offer.normal, b.body.spin - a.body.spin) * (2 * stepTime);
        const glm::vec3 normal = offer.normal;
        // Offers of one patch come close together, so the newest grip is the likeliest twin.
        return std::any_of(taken.rbegin(), taken.rend(), [&](const GripChooser::Taken& twin) {
            const glm::vec3 between = twin.arm - arm;
            if (glm::dot(between, between) > reach * reach || glm::dot(twin.normal, normal) < kTwinNormal) return false;
            const double deeper = twin.distance - offer.distance + std::max(glm::dot(tilt, between), 0.0F);
            return deeper < kTwinDepth * size + slope * glm::length(between);
        });
    }

    void add(const ContactOffer& offer, double margin, Pair& pair) const {
        const bool lasting = !offer.foreseen && (offer.distance <= margin || a.soft == nullptr || b.soft == nullptr);
        Manifold& manifold =
            pair.cache.manifolds.emplace_back(Manifold{.localNormal = offer.normal * a.rotation, .count = 1});
        follow(manifold, pair.grips.emplace_back(Grip{.a = a.holdAt(offer.a, offer.normal, lasting),
                                                      .b = b.holdAt(offer.b, -offer.normal, lasting),
                                                      .normalInB = offer.normal * b.rotation,
                                                      .lasting = lasting}));
        if (pair.tangled) pair.grips.back().allowance = std::max(-manifold.points[0].w, 0.0F);
    }
};

}  // namespace

void followGrips(const WorldState& state, const Pair& pair, std::span<Manifold> manifolds, std::span<Grip> grips) {
    const Sides sides(state, pair);
    for (std::size_t i = 0; i < grips.size(); ++i) sides.follow(manifolds[i], grips[i]);
}

void tightenGrips(const WorldState& state, Pair& pair) {
    float sunk = 0;
    for (std::size_t i = 0; i < pair.grips.size(); ++i) {
        float& allowance = pair.grips[i].allowance;
        allowance = std::clamp(-pair.cache.manifolds[i].points[0].w, 0.0F, allowance);
        if (allowance > 0) ++sunk;
    }
    if (sunk == 0) return;
    const std::vector<Body>& bodies = state.dynamics.bodies;
    const float force = kPartingAcceleration / (bodies[pair.a].inverseMass + bodies[pair.b].inverseMass);
    for (Grip& grip : pair.grips) grip.partingForce = force / sunk;
}

void GripChooser::renew(const WorldState& state, std::span<const ContactOffer> offers, double margin, Pair& pair) {
    const Sides sides(state, pair);
    std::vector<Manifold>& manifolds = pair.cache.manifolds;
    const double hidden = sides.a.hiddenBulge() + sides.b.hiddenBulge();
    const double depth = offers.empty() ? 0 : -offers.front().distance - hidden;
    pair.tangled = sides.areTangled(pair, depth);
    const Vec3 offset = sides.b.body.position - sides.a.body.position;
    const std::optional<glm::vec3> way = pair.tangled ? wayOut(pair, offers, offset, sides.size) : std::nullopt;
    const auto leadsOut = [&](const glm::vec3& normal) { return !way || glm::dot(normal, *way) > kTangledNormal; };
    dropped_.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < manifolds.size(); ++i) {
        if (!leadsOut(manifolds[i].normal.xyz)) continue;
        if (sides.stillServes(manifolds[i], pair.grips[i], static_cast<float>(margin), depth > 0)) {
            manifolds[kept] = manifolds[i];
            pair.grips[kept++] = pair.grips[i];
        } else if (manifolds[i].forces[0] > 0) {
            dropped_.push_back(manifolds[i]);
        }
    }
    manifolds.resize(kept);
    pair.grips.resize(kept);

    taken_.clear();
    for (std::size_t i = 0; i < kept; ++i) taken_.push_back(sides.placeOf(manifolds[i], pair.grips[i]));
    for (const ContactOffer& offer : offers) {
        if (!leadsOut(offer.normal) || sides.hasTwin(taken_, offer)) continue;
        sides.add(offer, margin, pair);
        taken_.push_back(sides.placeOf(manifolds.back(), pair.grips.back()));
    }
    for (const Manifold& old : dropped_) inheritForces(old, manifolds, sides.size);
}

}  // namespace sinew
