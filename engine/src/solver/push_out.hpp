// Parts bodies that are deep in each other, as when they are made that way. It moves them, and gives them no speed.
//
// A spring would turn the overlap into energy. So the contact solver ignores it (solver/rest_depth.hpp), and a few
// Gauss-Seidel passes over displacements take it away instead (Coumans's split impulse).
#pragma once

#include "solver/step_context.hpp"

namespace sinew {

/// Holds only scratch space.
class PushOut {
public:
    /// After the step's solve, for the contacts that `overlaps`.
    void solve(const StepContext& context);

private:
    struct Move {
        Vec3 linear{0};   ///< m
        Vec3 angular{0};  ///< rad
        bool overlaps = false;
    };

    void findContacts(const StepContext& context);
    void pushApart(const StepContext& context, const ContactConstraint& contact);

    std::vector<const ContactConstraint*> contacts_;
    std::vector<Move> moves_;  ///< For each body; zero between solves.
};

}  // namespace sinew
