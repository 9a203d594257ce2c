// A soft pair's contacts: which of them to keep, which to add from the points that a search offers, and where they are.
#pragma once

#include "world/state.hpp"

namespace sinew {

/// Sets the one point of each manifold, and its grip's arm, from the pair's bodies as they are now.
void followGrips(const WorldState& state, const Pair& pair, std::span<Manifold> manifolds, std::span<Grip> grips);

/// Takes up the overlap that grips which were found deep have lost, and shares the parting force among the rest.
void tightenGrips(const WorldState& state, Pair& pair);

/// Holds only scratch space, so each thread has one.
class GripChooser {
public:
    /// Where a grip is, as the narrow phase would see it.
    struct Taken {
        glm::vec3 arm;  ///< m, from B's centre
        glm::vec3 normal;
        float distance;  ///< m
    };

    /// The pair's grips must have been followed. `offers` come nearest first. An unloaded grip that is farther apart
    /// than `margin` (m) is let go.
    void renew(const WorldState& state, std::span<const ContactOffer> offers, double margin, Pair& pair);

private:
    std::vector<Manifold> dropped_;
    std::vector<Taken> taken_;
};

}  // namespace sinew
