// The classic solver's particles, which it derives from the bodies. Storage knows nothing of them.
#pragma once

#include "classic/classic.hpp"
#include "world/body_set.hpp"
#include "world/entity_set.hpp"

namespace sinew {

/// A body's cluster is made anew, from its pose and velocity, whenever its revision has changed.
class ClassicParticles {
public:
    /// Brings every body's cluster up to date.
    std::span<classic::Cluster> update(const EntitySet& entities, const BodySet& bodies, double stepTime);
    /// What that would give for one body.
    [[nodiscard]] classic::Cluster clusterOf(const EntitySet& entities, const BodySet& bodies, std::uint32_t index,
                                             double stepTime) const;
    [[nodiscard]] std::size_t bytes() const;

private:
    std::vector<classic::Cluster> clusters_;
    std::vector<std::uint32_t> revisions_;
};

}  // namespace sinew
