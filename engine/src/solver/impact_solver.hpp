// Impacts: restitution, and collisions too sudden for a single Gauss-Seidel pass to share out evenly.
//
// Before each substep, every such contact that would close in it is solved to convergence, from the velocity that it
// will have at the time of impact. Impacts are taken one at a time, in repeated passes, so one propagates along a row
// of touching balls instead of moving them as one. All that a body strikes in one plane is one impact, whether that is
// a slab or several tiles.
#pragma once

#include "solver/jacobian_row.hpp"
#include "solver/solver_bodies.hpp"

namespace sinew {

class ImpactSolver {
public:
    void begin(Level level);
    void add(const ContactConstraint& contact, SlotPair slots) { contacts_.push_back({&contact, slots}); }

    void prepare(const SolverBodies& bodies);
    void solve(SolverBodies& bodies);
    /// Adds the impulses to the manifolds' mean forces.
    void store(float stepRate) const;

private:
    struct Point {
        JacobianRow row;
        float change = 0;        ///< m/s that the present impact must add to its speed; 0 if it does not hit
        float impulse = 0;       ///< N s, in that impact
        float totalImpulse = 0;  ///< N s, in this step
    };
    struct Contact {
        const ContactConstraint* constraint;
        SlotPair slots;
        std::uint32_t striker = 0;  ///< The slot of the faster dynamic body.
        float restitution = 0;
        float threshold = 0;  ///< m/s. A slower approach is left to the contact solver.
        std::array<Point, Manifold::kMaxPoints> points{};

        [[nodiscard]] const Manifold& manifold() const { return *constraint->manifold; }
        std::span<Point> used() { return std::span(points).first(manifold().count); }
        [[nodiscard]] glm::vec3 towardStriker() const {
            return striker == slots.b ? manifold().normal : -manifold().normal;
        }
    };

    void findImpacts();
    bool solve(SolverBodies& bodies, std::span<Contact> impact);
    [[nodiscard]] std::optional<float> findHits(const SolverBodies& bodies, std::span<Contact> impact) const;
    void findImpulses(std::span<Contact> impact);
    void apply(SolverBodies& bodies, std::span<Contact> impact, float delay) const;

    Level level_ = 0;
    std::vector<Contact> contacts_;
    std::vector<IndexRange> impacts_;     ///< Of the contacts.
    std::vector<SpatialVector> changes_;  ///< Of each slot's velocity, while impulses are being found; else zero.
};

}  // namespace sinew
