// The bodies that the user has added or moved since the last step.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

class PlacedBodies {
public:
    void add(std::uint32_t body) {
        if (body >= isListed_.size()) isListed_.resize(body + 1);
        if (!isListed_[body]) bodies_.push_back(body);
        isListed_[body] = true;
    }
    void clear() {
        for (const std::uint32_t body : bodies_) isListed_[body] = false;
        bodies_.clear();
    }
    [[nodiscard]] bool contains(std::uint32_t body) const { return body < isListed_.size() && isListed_[body]; }
    /// Each once. Some may have been removed since.
    [[nodiscard]] std::span<const std::uint32_t> all() const { return bodies_; }

private:
    std::vector<std::uint32_t> bodies_;
    std::vector<bool> isListed_;
};

}  // namespace sinew
