// The persistent contacts of a pair with a soft body: where they are, which to keep, and which candidates to add.
#pragma once

#include "world/contact_set.hpp"

namespace sinew {

/// Sets the manifold's one point, and the contact's arm, from the pair's bodies as they are now.
void refreshSoftContact(const BodySet& bodies, const ContactPair& pair, Manifold& manifold, PersistentContact& contact);
/// The same for all of them.
void refreshSoftPair(const BodySet& bodies, ContactPair& pair);

/// m, a bound on how far deformation has moved the two surfaces since the last `match`.
double deformationSinceSearch(const BodySet& bodies, const ContactPair& pair);

/// Reduces each contact's initial overlap to what is left of it, and shares the depenetration force among them.
void updateDepenetration(const BodySet& bodies, ContactPair& pair);

/// Holds only scratch space, so each thread has one.
class PersistentContactMatcher {
public:
    /// Where a contact is, as the narrow phase would see it.
    struct Existing {
        glm::vec3 arm;  ///< m, from B's centre
        glm::vec3 normal;
        float distance;  ///< m
    };

    /// The pair must have been refreshed. `candidates` come nearest first. An unloaded contact that is farther apart
    /// than `margin` (m) is dropped.
    void match(const BodySet& bodies, std::span<const ContactCandidate> candidates, double margin, double stepTime,
               ContactPair& pair);

private:
    std::vector<Manifold> dropped_;
    std::vector<Existing> existing_;
};

}  // namespace sinew
