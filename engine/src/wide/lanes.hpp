// Structure-of-arrays data for the SIMD kernels: values side by side, one to a lane.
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
    friend Float4 min(const Float4& a, const Float4& b) {
        return unpack(a.packed() < b.packed() ? a.packed() : b.packed());
    }
    friend Float4 max(const Float4& a, const Float4& b) {
        return unpack(a.packed() > b.packed() ? a.packed() : b.packed());
    }
    /// Of the vectors alone.
    friend float dot(const Float4& a, const Float4& b) {
        const Packed products = a.packed() * b.packed();
        return products[0] + products[1] + products[2];
    }

    /// With zero for its number.
    [[nodiscard]] Float4 vector() const { return unpack(__builtin_shufflevector(packed(), Packed{}, 0, 1, 2, 7)); }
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

template <std::size_t Count>
struct alignas(Count * sizeof(float)) LanesOf {
    std::array<float, Count> lane;
};

template <std::size_t Count>
struct Lanes3Of {
    LanesOf<Count> x, y, z;

    [[nodiscard]] glm::vec3 get(std::size_t i) const { return {x.lane[i], y.lane[i], z.lane[i]}; }
    void set(std::size_t i, const glm::vec3& v) {
        x.lane[i] = v.x;
        y.lane[i] = v.y;
        z.lane[i] = v.z;
    }
};

template <std::size_t Count>
struct LanesQuatOf {
    Lanes3Of<Count> xyz;
    LanesOf<Count> w;

    [[nodiscard]] glm::quat get(std::size_t i) const { return {w.lane[i], xyz.get(i)}; }
    void set(std::size_t i, const glm::quat& q) {
        xyz.set(i, {q.x, q.y, q.z});
        w.lane[i] = q.w;
    }
};

/// Of the data that is laid out alike on every processor.
inline constexpr std::size_t kLanes = 8;

constexpr std::size_t batchesFor(std::size_t count) { return (count + kLanes - 1) / kLanes; }

template <class T>
using PerLane = std::array<T, kLanes>;
using Lanes = LanesOf<kLanes>;
using Lanes3 = Lanes3Of<kLanes>;
using LanesQuat = LanesQuatOf<kLanes>;

/// Of the data that a kernel takes a register at a time: see slice-inl.hpp.
inline constexpr std::size_t kSlicedLanes = 16;

constexpr std::size_t slicedBatchesFor(std::size_t count) { return (count + kSlicedLanes - 1) / kSlicedLanes; }

template <class T>
using Sliced = std::array<T, kSlicedLanes>;
using SlicedLanes = LanesOf<kSlicedLanes>;
using SlicedLanes3 = Lanes3Of<kSlicedLanes>;
using SlicedQuat = LanesQuatOf<kSlicedLanes>;

}  // namespace sinew
