// Impacts: restitution, and blows too sudden for a single pass of the solver to share out evenly.
//
// Before each substep, every such contact that would close in it rebounds from the speed that it will have at that
// moment, and its bodies are placed as if they had turned back then. Contacts are taken pair by pair, again and again,
// so an impact passes along a row of touching balls instead of moving them as one.
#pragma once

#include "solver/point_row.hpp"

namespace sinew {

class Impacts {
public:
    void clear() { contacts_.clear(); }
    /// `slowest` (m/s) is the least speed that rebounds.
    void add(const Substep& substep, SlotPair slots, Manifold& manifold, float restitution, float slowest);
    void rebound(const Substep& substep, std::span<BodyBatch> bodies);
    /// Adds the impulses to the manifolds' mean forces.
    void report(float stepRate) const;

private:
    using PerPoint = std::array<float, Manifold::kMaxPoints>;

    struct Strike {
        SlotPair slots;
        Manifold* manifold;
        float restitution;
        float slowest;
        std::array<PointRow, Manifold::kMaxPoints> rows{};
        PerPoint totals{};  ///< N s
    };

    static bool rebound(const Substep& substep, std::span<BodyBatch> bodies, Strike& contact);

    std::vector<Strike> contacts_;
};

}  // namespace sinew
