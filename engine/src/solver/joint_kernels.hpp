// Joints, a register of them at a time.
#pragma once

#include <memory>

#include "solver/colouring.hpp"
#include "solver/step_context.hpp"

namespace sinew {

/// The state of a colouring's blocks, laid out for this processor. Threads may share one, on different blocks of a
/// colour.
class JointKernels {
public:
    static std::unique_ptr<JointKernels> make();
    JointKernels() = default;
    JointKernels(const JointKernels&) = delete;
    JointKernels& operator=(const JointKernels&) = delete;
    virtual ~JointKernels() = default;

    virtual void reserve(std::size_t blockCount) = 0;
    /// An edge's kind is its `JointKind`, and no block may mix them.
    virtual void load(const Substep& substep, IndexRange blocks, const Colouring& colouring,
                      const StepContext& context) = 0;
    virtual void warmStart(const Substep& substep, IndexRange blocks) = 0;
    virtual void solve(const Substep& substep, IndexRange blocks) = 0;
    virtual void store(const Substep& substep, IndexRange blocks, const Colouring& colouring,
                       std::span<Joint> joints) const = 0;
};

}  // namespace sinew
