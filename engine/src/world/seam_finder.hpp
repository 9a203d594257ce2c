// Finds the pairs that have ghost contacts at seams (collision/ghost_contacts.hpp), and the planes to search them with.
// That takes all of a body's contacts, so it follows the update of every pair.
#pragma once

#include "collision/ghost_contacts.hpp"
#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// Whether a manifold of a rigid pair should be checked in this step, which it then counts as having been. A check
/// of every one would cost a sixth of a step in a heap, so it is made only as a contact comes within `gap` (m), or
/// turns.
inline bool needsSeamCheck(Manifold& manifold, const Body& a, const Body& b, float gap, std::uint64_t step) {
    // Steps. A real step becomes a seam when a lift stops level with it, and nothing about the contact then changes.
    constexpr std::uint64_t kRecheckInterval = 16;
    // rad. Bodies in a heap turn all the time.
    constexpr float kLooseTurn = 0.035F;
    const bool loose = a.isDynamic() && b.isDynamic();
    const float maxTurn = loose ? kLooseTurn : static_cast<float>(kSameNormalAngle);
    // What bears load in a heap is real, and would let the heap slump if it were dropped.
    if (loose && manifold.totalNormalForce() > 0) return false;
    const bool due = step % kRecheckInterval == 0 && manifold.totalNormalForce() > 0;
    if (manifold.uncheckedTurn <= maxTurn && !due) return false;
    // Of two bodies that tumble against each other, neither is part of a floor.
    const double still = kTouchingMarginFraction * kSpeculativeFraction * std::min(a.innerRadius, b.innerRadius);
    if (loose && std::min(a.angularMotionBound, b.angularMotionBound) > still &&
        lengthSquared(a.angularVelocity - b.angularVelocity) >
            std::min(lengthSquared(a.angularVelocity), lengthSquared(b.angularVelocity)) / 4) {
        return false;
    }
    const float reach = gap + a.angularMotionBound + b.angularMotionBound;
    if (manifold.minSeparation() > reach) return false;
    manifold.uncheckedTurn = 0;
    return true;
}

/// Holds only scratch space. Its results do not depend on the number of threads.
class SeamFinder {
public:
    /// A pair to search again.
    struct Seam {
        std::size_t pair;
        std::size_t firstCarrier;
        std::size_t carrierCount;
    };

    /// `candidates` indexes the pairs that `needsSeamCheck`, in any order. `constraints` are all the contacts of their
    /// bodies. The seams are in order of pair.
    std::span<const Seam> find(const WorldState& state, const Speculation& speculation,
                               std::span<const std::size_t> candidates, std::span<const ContactConstraint> constraints,
                               ThreadPool& pool);
    [[nodiscard]] std::span<const CarrierPlane> carriersOf(const Seam& seam) const {
        return std::span(carriers_).subspan(seam.firstCarrier, seam.carrierCount);
    }

private:
    /// One body's view of one of its contacts, in a list for that body. Cheap tests need nothing else.
    struct Link {
        glm::vec3 normal;  ///< Out of the other body.
        glm::vec3 point;   ///< m, on the other body, from this one's centre
        float slack;       ///< m by which that may be off, if it was found later in the step
        std::uint32_t next;
        const ContactConstraint* contact;
    };
    /// How much of a manifold may be a ghost. It can merge the patches of several sub-shapes.
    enum class Doubt : std::uint8_t { None, Part, Whole };
    struct Suspect {
        std::size_t pair;
        const Manifold* manifold;
        Doubt doubt;
    };

    void linkContacts(const WorldState& state, std::span<const ContactConstraint> constraints);
    [[nodiscard]] Doubt doubtOf(const WorldState& state, const Speculation& speculation, std::uint32_t body,
                                const Manifold& manifold) const;
    [[nodiscard]] bool isBehindOthers(const BodySet& bodies, std::uint32_t body, const Link& own,
                                      float tolerance) const;
    void gatherCarriers(const WorldState& state, const Speculation& speculation, std::size_t index);

    std::vector<std::uint32_t> firstLink_;  ///< For each body. Between calls all are `kNoIndex`.
    std::vector<Link> links_;
    BlockLists<Suspect> found_;
    std::vector<Suspect> suspects_;  ///< Sorted by manifold.
    std::vector<std::size_t> suspectPairs_;
    std::vector<CarrierPlane> carriers_;
    std::vector<Seam> seams_;
};

}  // namespace sinew
