// Drives a joint's motors and springs by the keys that are held.
#pragma once

#include <set>
#include <sinew/scene.hpp>

namespace sinew::viewer {

/// By their names in `KeyBinding`.
using HeldKeys = std::set<std::string>;

struct KeyControl {
    JointDef released{};  ///< Has the speeds and rests for when no key is held.
    std::vector<KeyBinding> keys{};

    /// Sets those of `present`, which describes the running joint. Returns whether any has changed.
    bool apply(const HeldKeys& held, JointDef& present) const;
};

}  // namespace sinew::viewer
