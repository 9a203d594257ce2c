// Refuses crowds: n bodies at one place make n²/2 contacts, which soon outgrow any memory.
//
// A body is buried if it lies deep inside more than `kMaxDeepOverlaps` others. A crowd is a body that lies deep inside
// more than that many buried ones. So a large body may hold any number of small ones, which costs only a contact each,
// and n bodies that are placed with no crowd have at most n x `kMaxDeepOverlaps` deep overlaps.
#include <sinew/internal/crowds.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/text.hpp>
#include <unordered_map>

#include "collision/mid_phase.hpp"
#include "collision/separation.hpp"
#include "world/simulation.hpp"

namespace sinew {
namespace {

/// docs/commands.md states both.
constexpr std::size_t kMaxDeepOverlaps = 200;
/// An overlap is deep beyond this fraction of the thinner part's inner radius.
constexpr double kDeepOverlapFraction = 0.5;

class CrowdSearch {
public:
    explicit CrowdSearch(const WorldState& state) : state_(state) {
        // A query reads each leaf that still waits to enter its tree, so many placed bodies would take quadratic time.
        // Flushing the world's own trees would change the order of its pairs, even if the step is then refused.
        const std::size_t placed = state.placed.all().size();
        if (placed * placed > 64 * std::size_t{state.bodies.size()}) {
            flushed_ = {state.broadPhase.dynamicTree(), state.broadPhase.staticTree()};
            for (AabbTree& tree : *flushed_) tree.flush();
        }
    }

    bool isCrowded(std::uint32_t body) {
        return exceedsLimit(body, untested_,
                            [&](std::uint32_t other) { return isBuried(other) && areDeep(body, other); });
    }

    [[nodiscard]] std::vector<std::uint32_t> deepNeighbours(std::uint32_t body) const {
        std::vector<std::uint32_t> found;
        forEachNeighbour(body, [&](std::uint32_t other) {
            if (areDeep(body, other)) found.push_back(other);
            return true;
        });
        return found;
    }

private:
    /// An empty slot, or a static mesh, has no inside.
    [[nodiscard]] bool isSolid(std::uint32_t body) const {
        return state_.bodies[body].collider != nullptr && !state_.bodies[body].collider->isMesh();
    }

    /// Calls `visit(other)`, until it returns false, for those that it may collide with and whose fat AABBs reach it.
    template <class Visit>
    void forEachNeighbour(std::uint32_t body, const Visit& visit) const {
        if (!isSolid(body)) return;
        const SweptCollider collider = state_.bodies.colliderOf(body);
        const Aabb box = transformed(collider.box(), collider.rotation, collider.position);
        // A cast of no length is a query that can be cut short: nothing lies within a negative distance.
        double reach = 0;
        const auto consider = [&](std::uint32_t other) {
            if (reach == 0 && state_.mayCollide(body, other) && isSolid(other) && !visit(other)) reach = -1;
        };
        (flushed_ ? flushed_->front() : state_.broadPhase.dynamicTree()).cast(box, Vec3{0}, reach, consider);
        if (state_.bodies[body].isDynamic())
            (flushed_ ? flushed_->back() : state_.broadPhase.staticTree()).cast(box, Vec3{0}, reach, consider);
    }

    /// Whether more than `kMaxDeepOverlaps` neighbours pass `test`. They wait in `untested` until there are enough to
    /// exceed the limit, so an ordinary body has none tested.
    template <class Test>
    bool exceedsLimit(std::uint32_t body, std::vector<std::uint32_t>& untested, const Test& test) const {
        untested.clear();
        std::size_t passed = 0;
        forEachNeighbour(body, [&](std::uint32_t other) {
            untested.push_back(other);
            for (; !untested.empty() && passed + untested.size() > kMaxDeepOverlaps; untested.pop_back())
                passed += test(untested.back()) ? 1 : 0;
            return passed <= kMaxDeepOverlaps;
        });
        return passed > kMaxDeepOverlaps;
    }

    bool isBuried(std::uint32_t body) {
        const auto [known, isNew] = buried_.try_emplace(body);
        if (isNew)
            known->second =
                exceedsLimit(body, innerUntested_, [&](std::uint32_t other) { return areDeep(body, other); });
        return known->second;
    }

    [[nodiscard]] bool areDeep(std::uint32_t a, std::uint32_t b) const {
        const SweptCollider ofA = state_.bodies.colliderOf(a);
        const SweptCollider ofB = state_.bodies.colliderOf(b);
        bool deep = false;
        forEachNearSubShapes(ofA, ofB, 0, [&](std::uint32_t partA, std::uint32_t partB) {
            if (deep) return;
            const PlacedPair parts(ofA, ofB, {partA, partB});
            const double depth = kDeepOverlapFraction * std::min(parts.a.size, parts.b.size);
            // The parts overlap by at least as much as their inscribed balls, which is far quicker to find.
            const double apart = glm::distance(ofA.position + ofA.rotation * ofA.centerOf(partA),
                                               ofB.position + ofB.rotation * ofB.centerOf(partB));
            SimplexCache cache;
            deep =
                apart < parts.a.size + parts.b.size - depth || separation(parts.a, parts.b, 0, cache).distance < -depth;
        });
        return deep;
    }

    const WorldState& state_;
    std::optional<std::array<AabbTree, 2>> flushed_;  ///< Copies of the dynamic and the static tree.
    std::unordered_map<std::uint32_t, bool> buried_;
    std::vector<std::uint32_t> untested_, innerUntested_;  ///< Scratch for `isCrowded` and `isBuried`.
};

[[noreturn]] void throwCrowd(const WorldState& state, std::uint32_t body, std::span<const std::uint32_t> others) {
    std::vector<BodyId> crowd{state.idOf(body)};
    for (const std::uint32_t other : others) crowd.push_back(state.idOf(other));
    portable::sortUnique(crowd);
    const Vec3& place = state.bodies[body].position;
    throw CrowdError(std::move(crowd), "too many at one place: the body at [" + figure(place.x, 6) + ", " +
                                           figure(place.y, 6) + ", " + figure(place.z, 6) + "] lies deep inside " +
                                           std::to_string(others.size()) + " others, and the limit is " +
                                           std::to_string(kMaxDeepOverlaps) +
                                           "; move them apart, or give them filters that do not collide");
}

std::string indicesOf(std::span<const BodyId> bodies) {
    return firstFew(bodies.size(), [&](std::size_t i) { return std::to_string(bodies[i].index); });
}

}  // namespace

CrowdError::CrowdError(std::vector<BodyId> bodies, const std::string& reason)
    : Error("bodies " + indicesOf(bodies) + ": " + reason),
      details_(std::make_shared<const Details>(Details{std::move(bodies), reason})) {}

void requireNoCrowd(const World& world) {
    const WorldState& state = world.internals().state;
    if (state.placed.all().empty() || state.bodies.size() <= kMaxDeepOverlaps) return;
    CrowdSearch search(state);
    for (const std::uint32_t body : state.placed.all()) {
        if (search.isCrowded(body)) throwCrowd(state, body, search.deepNeighbours(body));
    }
}

}  // namespace sinew
