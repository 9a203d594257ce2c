// Bodies that touch or are joined, and so are solved together.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sinew {

/// A stretch of an array.
struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    template <class T>
    [[nodiscard]] std::span<const T> of(const std::vector<T>& items) const {
        return std::span(items).subspan(first, count);
    }
};

struct Island {
    Range bodies{};
    std::uint32_t touches = 0;
    std::uint32_t joints = 0;
    std::uint32_t constraints = 0;  ///< Those two, by what they cost.
    std::uint32_t substeps = 0;
    std::uint32_t group = 0;
    float mass = 0;       ///< kg
    bool flexes = false;  ///< Something soft in it is touched.
    bool driven = false;  ///< By a motor, a drag or a kinematic body, so it may not sleep.
};

}  // namespace sinew
