// For a caller that makes the same bodies in several worlds, and wants one handle to name a body in them all.
#pragma once

#include <functional>
#include <sinew/scene.hpp>

namespace sinew {

/// The bodies that are added through one of these share a generation, which no other body has. So those that are added
/// in the same order to worlds with the same free slots get the same handles. Use a new one for each edit.
class SharedHandles {
public:
    SharedHandles();

    /// As `sinew::start`.
    [[nodiscard]] SceneWorld start(const Scene& scene) const;
    /// Runs `edit`, which may add bodies to `world`, and takes no snapshot of it.
    void apply(World& world, const std::function<void()>& edit) const;

private:
    std::uint32_t generation_;
};

}  // namespace sinew
