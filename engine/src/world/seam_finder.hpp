// Finds the pairs that have ghost contacts at seams (collision/ghost_contacts.hpp), and the planes to search them with.
// That takes all of a body's contacts, so it follows the update of every pair.
#pragma once

#include "collision/ghost_contacts.hpp"
#include "solver/step_context.hpp"
#include "world/state.hpp"

namespace sinew {

/// Holds only scratch space. Its results do not depend on the number of threads.
class SeamFinder {
public:
    /// A pair to search again.
    struct Seam {
        std::size_t pair;
        std::size_t firstCarrier;
        std::size_t carrierCount;
    };

    /// `searched` indexes the rigid pairs whose manifolds are new, in any order; reused ones were judged when they were
    /// new. `constraints` are all the contacts of their bodies. The seams are in order of pair.
    std::span<const Seam> find(const WorldState& state, const Speculation& speculation,
                               std::span<const std::size_t> searched, std::span<const ContactConstraint> constraints,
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
    struct Suspect {
        std::size_t pair;
        const Manifold* manifold;
    };

    void linkContacts(const WorldState& state, std::span<const ContactConstraint> constraints);
    [[nodiscard]] bool isSuspect(const WorldState& state, const Speculation& speculation, std::uint32_t body,
                                 const Manifold& manifold) const;
    void gatherCarriers(const WorldState& state, const Speculation& speculation, std::size_t pair);

    std::vector<std::uint32_t> firstLink_;  ///< For each body. Between calls all are `kNoIndex`.
    std::vector<Link> links_;
    BlockLists<Suspect> found_;
    std::vector<const Manifold*> suspects_;  ///< Sorted.
    std::vector<std::size_t> suspectPairs_;
    std::vector<CarrierPlane> carriers_;
    std::vector<Seam> seams_;
};

}  // namespace sinew
