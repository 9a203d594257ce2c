// Contacts, a register of manifolds at a time. solver/scalar_contact.hpp has the same method in plain form, and derives
// it.
#pragma once

#include <memory>

#include "solver/colouring.hpp"
#include "solver/step_context.hpp"

namespace sinew {

/// The Jacobians and impulses of a colouring's blocks, laid out for this processor. Threads may share one, on different
/// blocks of a colour.
class ContactKernels {
public:
    static std::unique_ptr<ContactKernels> make();
    ContactKernels() = default;
    ContactKernels(const ContactKernels&) = delete;
    ContactKernels& operator=(const ContactKernels&) = delete;
    virtual ~ContactKernels() = default;

    virtual void reserve(std::size_t blockCount) = 0;
    /// Makes the Jacobians from the manifolds, and warm starts. An edge's kind is its number of points.
    virtual void prepare(const Substep& substep, IndexRange blocks, const Colouring& colouring,
                         std::span<const ContactConstraint> contacts) = 0;
    // The rest are as in `ScalarContact`.
    virtual void solve(const Substep& substep, IndexRange blocks) = 0;
    virtual void relax(const Substep& substep, IndexRange blocks) = 0;
    virtual void store(const Substep& substep, IndexRange blocks, float stepRate) const = 0;
};

}  // namespace sinew
