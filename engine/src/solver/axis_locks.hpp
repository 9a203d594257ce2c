// The world's axes along which a body may not move, or about which it may not turn.
//
// A lock is no constraint to solve: it is a zero in the body's inverse mass matrix, so it holds exactly.
#pragma once

#include <cstdint>
#include <sinew/math.hpp>

namespace sinew {

/// In each, bits 0, 1 and 2 stand for x, y and z.
struct AxisLocks {
    std::uint8_t translation : 3 = 0;
    std::uint8_t rotation : 3 = 0;

    [[nodiscard]] bool any() const { return translation != 0 || rotation != 0; }
};

/// `vector`, with zero on the `locked` axes.
template <class T>
glm::vec<3, T> withoutAxes(const glm::vec<3, T>& vector, unsigned locked) {
    if (locked == 0) return {vector.x, vector.y, vector.z};
    return {(locked & 1U) != 0 ? T{0} : vector.x, (locked & 2U) != 0 ? T{0} : vector.y,
            (locked & 4U) != 0 ? T{0} : vector.z};
}

}  // namespace sinew
