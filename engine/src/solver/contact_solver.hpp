// The contacts between rigid bodies at one level of a solve: colours them, and runs the kernels.
#pragma once

#include "solver/colouring.hpp"
#include "solver/contact_kernels.hpp"
#include "solver/scalar_contact.hpp"
#include "solver/solver_bodies.hpp"

namespace sinew {

class ContactSolver {
public:
    void begin(Level level);
    /// `index` is into the array that `prepare` is given.
    void add(std::uint32_t index, const ContactConstraint& contact, SlotPair slots) {
        if (contact.corotates || contact.hasLockedTranslation) {
            unbatched_.push_back({slots.a, slots.b, index});
        } else {
            colouring_.add({slots.a, slots.b, index, contact.pointCount});
        }
    }

    /// Makes the Jacobians, and warm starts.
    void prepare(const SolverBodies& bodies, std::span<const ContactConstraint> contacts);
    void solve(const SolverBodies& bodies);
    void relax(const SolverBodies& bodies);
    void store(const SolverBodies& bodies, float stepRate) const;

private:
    /// Those that have not overflowed.
    [[nodiscard]] std::span<const IndexRange> colours() const {
        return colouring_.colours().first(colouring_.colours().size() - colouring_.overflow().size());
    }
    [[nodiscard]] IndexRange blocks() const { return {0, colours().empty() ? 0 : colours().back().end()}; }

    Level level_ = 0;
    Colouring colouring_;
    std::unique_ptr<ContactKernels> kernels_ = ContactKernels::make();
    std::vector<Colouring::Edge> unbatched_;  ///< Those that the kernels cannot solve.
    /// Those, and any that overflowed the colours. They may share bodies, so they are solved one by one.
    std::vector<ScalarContact> scalars_;
};

}  // namespace sinew
