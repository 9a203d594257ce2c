// Structure-of-arrays data for the SIMD kernels: eight values side by side, one to a lane.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <sinew/math.hpp>

namespace sinew {

/// A vector and a number that are loaded as one 128-bit unit.
struct alignas(16) Float4 {
    glm::vec3 xyz{0};
    float w = 0;

    // The compiler is told not to find such vectors by itself.
    using Packed = float __attribute__((vector_size(16)));
    friend Float4 operator+(const Float4& a, const Float4& b) { return unpack(a.packed() + b.packed()); }
    friend Float4 operator-(const Float4& a, const Float4& b) { return unpack(a.packed() - b.packed()); }
    friend Float4 operator*(const Float4& a, float k) { return unpack(a.packed() * k); }

    [[nodiscard]] Packed packed() const {
        Packed values;
        std::memcpy(&values, this, sizeof(values));
        return values;
    }
    static Float4 unpack(Packed values) {
        Float4 result;
        std::memcpy(static_cast<void*>(&result), &values, sizeof(values));
        return result;
    }
};

inline constexpr std::size_t kLanes = 8;

constexpr std::size_t batchesFor(std::size_t count) { return (count + kLanes - 1) / kLanes; }

template <class T>
using PerLane = std::array<T, kLanes>;

struct alignas(32) Lanes {
    PerLane<float> lane;
};

struct Lanes3 {
    Lanes x, y, z;

    [[nodiscard]] glm::vec3 get(std::size_t i) const { return {x.lane[i], y.lane[i], z.lane[i]}; }
    void set(std::size_t i, const glm::vec3& v) {
        x.lane[i] = v.x;
        y.lane[i] = v.y;
        z.lane[i] = v.z;
    }
};

struct LanesQuat {
    Lanes3 xyz;
    Lanes w;

    [[nodiscard]] glm::quat get(std::size_t i) const { return {w.lane[i], xyz.get(i)}; }
    void set(std::size_t i, const glm::quat& q) {
        xyz.set(i, {q.x, q.y, q.z});
        w.lane[i] = q.w;
    }
};

}  // namespace sinew
