#pragma once

#include <hwy/targets.h>

#include "support/catch.hpp"

namespace sinew::test {

/// Calls `check` with the kernels forced onto each instruction set that this processor has. For one that they are not
/// built for, Highway falls back to the baseline.
template <class Check>
void onEachInstructionSet(const Check& check) {
    struct Restore {
        Restore() = default;
        Restore(const Restore&) = delete;
        Restore& operator=(const Restore&) = delete;
        ~Restore() { hwy::SetSupportedTargetsForTest(0); }
    };
    const Restore restore;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        INFO(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
}

}  // namespace sinew::test
