// Impacts: restitution, and collisions too sudden for a single Gauss-Seidel pass to share out evenly.
//
// Before each substep, every such contact that would close in it is solved to convergence, from the velocity that it
// will have at the time of impact. Manifolds are taken one at a time, in repeated passes, so an impact propagates along
// a row of touching balls instead of moving them as one.
#pragma once

#include "solver/jacobian_row.hpp"
#include "solver/solver_bodies.hpp"

namespace sinew {

class ImpactSolver {
public:
    void clear() { impacts_.clear(); }
    void add(const ContactConstraint& contact, SlotPair slots) { impacts_.push_back({&contact, slots}); }

    void prepare(const SolverBodies& bodies);
    void solve(SolverBodies& bodies);
    /// Adds the impulses to the manifolds' mean forces.
    void store(float stepRate) const;

private:
    using PerPoint = std::array<float, Manifold::kMaxPoints>;

    struct Impact {
        const ContactConstraint* contact;
        SlotPair slots;
        float restitution = 0;
        float threshold = 0;  ///< m/s. A slower approach is left to the contact solver.
        std::array<JacobianRow, Manifold::kMaxPoints> rows{};
        PerPoint totalImpulses{};  ///< N s, in this step
    };

    static bool solve(SolverBodies& bodies, Impact& impact);

    std::vector<Impact> impacts_;
};

}  // namespace sinew
