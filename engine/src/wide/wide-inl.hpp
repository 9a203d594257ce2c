// SIMD numbers, vectors and quaternions, with the operators of the scalar types.
//
// Highway compiles this file, and each kernel, once for every instruction set, and picks the best at run time. Every
// set gives the same bits, so nothing here is fused or approximate.
//
// A `Wide` has eight lanes, in as many registers as that takes. A kernel whose lanes never meet may instead define
// SINEW_ONE_REGISTER before its includes, and get as many lanes as one register has: from 1 to 16.
#if defined(SINEW_WIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SINEW_WIDE_INL
#undef SINEW_WIDE_INL
#else
#define SINEW_WIDE_INL
#endif

#include <hwy/highway.h>

#include <numbers>

#include "wide/lanes.hpp"

// A kernel is fastest as one function, but that takes minutes to compile with a sanitizer's checks, or for the
// fallbacks that serve old processors.
#undef SINEW_INLINE
#if HWY_IS_ASAN || HWY_IS_TSAN || (HWY_TARGET & (HWY_SCALAR | HWY_EMU128 | HWY_SSE4))
#define SINEW_INLINE inline
#else
#define SINEW_INLINE HWY_INLINE
#endif

// The two layouts have the same names, which the linker must keep apart.
#ifdef SINEW_ONE_REGISTER
#define SINEW_LAYOUT one_register
#else
#define SINEW_LAYOUT eight_lanes
#endif

HWY_BEFORE_NAMESPACE();
namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT {
namespace hn = hwy::HWY_NAMESPACE;

#ifdef SINEW_ONE_REGISTER
inline constexpr std::size_t kLanes = hn::MaxLanes(hn::CappedTag<float, 16>{});
template <class T>
using PerLane = std::array<T, kLanes>;
using Lanes = LanesOf<kLanes>;
using Lanes3 = Lanes3Of<kLanes>;
using LanesQuat = LanesQuatOf<kLanes>;
#endif

using Tag = hn::CappedTag<float, kLanes>;
using Register = hn::Vec<Tag>;
inline constexpr std::size_t kWidth = hn::MaxLanes(Tag{});
inline constexpr std::size_t kRegisters = kLanes / kWidth;

struct Wide {
    Register part[kRegisters];

    Wide() = default;
    SINEW_INLINE Wide(float value) {
        for (Register& each : part) each = hn::Set(Tag{}, value);
    }
    SINEW_INLINE Wide(const Lanes& lanes) {
        for (std::size_t i = 0; i < kRegisters; ++i) part[i] = hn::Load(Tag{}, &lanes.lane[i * kWidth]);
    }
};

SINEW_INLINE void store(Lanes& lanes, const Wide& value) {
    for (std::size_t i = 0; i < kRegisters; ++i) hn::Store(value.part[i], Tag{}, &lanes.lane[i * kWidth]);
}

#define SINEW_LANEWISE(expression)                                              \
    Wide result;                                                                \
    for (std::size_t i = 0; i < kRegisters; ++i) result.part[i] = (expression); \
    return result

// Instruction sets disagree on the lesser of two zeros, or of a number and NaN. These are x86's rules, which Highway
// keeps in WebAssembly too.
#if (HWY_ARCH_X86 || HWY_ARCH_WASM) && !(HWY_TARGET & (HWY_SCALAR | HWY_EMU128))
SINEW_INLINE Register lesser(Register a, Register b) { return hn::Min(a, b); }
SINEW_INLINE Register greater(Register a, Register b) { return hn::Max(a, b); }
#else
SINEW_INLINE Register lesser(Register a, Register b) { return hn::IfThenElse(hn::Lt(a, b), a, b); }
SINEW_INLINE Register greater(Register a, Register b) { return hn::IfThenElse(hn::Gt(a, b), a, b); }
#endif

SINEW_INLINE Wide operator+(const Wide& a, const Wide& b) { SINEW_LANEWISE(hn::Add(a.part[i], b.part[i])); }
SINEW_INLINE Wide operator-(const Wide& a, const Wide& b) { SINEW_LANEWISE(hn::Sub(a.part[i], b.part[i])); }
SINEW_INLINE Wide operator*(const Wide& a, const Wide& b) { SINEW_LANEWISE(hn::Mul(a.part[i], b.part[i])); }
SINEW_INLINE Wide operator/(const Wide& a, const Wide& b) { SINEW_LANEWISE(hn::Div(a.part[i], b.part[i])); }
SINEW_INLINE Wide operator-(const Wide& a) { SINEW_LANEWISE(hn::Neg(a.part[i])); }
SINEW_INLINE Wide min(const Wide& a, const Wide& b) { SINEW_LANEWISE(lesser(a.part[i], b.part[i])); }
SINEW_INLINE Wide max(const Wide& a, const Wide& b) { SINEW_LANEWISE(greater(a.part[i], b.part[i])); }
SINEW_INLINE Wide abs(const Wide& a) { SINEW_LANEWISE(hn::Abs(a.part[i])); }
SINEW_INLINE Wide sqrt(const Wide& a) { SINEW_LANEWISE(hn::Sqrt(a.part[i])); }
/// `yes` in the lanes where `test` is above zero, and `no` in the others.
SINEW_INLINE Wide ifPositive(const Wide& test, const Wide& yes, const Wide& no) {
    SINEW_LANEWISE(hn::IfThenElse(hn::Gt(test.part[i], hn::Zero(Tag{})), yes.part[i], no.part[i]));
}
#undef SINEW_LANEWISE

/// A bit for each lane that is above zero.
SINEW_INLINE std::uint32_t bitsOfPositive(const Wide& a) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < kRegisters; ++i) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(Tag{}, hn::Gt(a.part[i], hn::Zero(Tag{})), bytes.data());
        bits |= (bytes[0] | std::uint32_t{bytes[1]} << 8U) << (i * kWidth);
    }
    return bits;
}

SINEW_INLINE Wide clamp(const Wide& a, const Wide& low, const Wide& high) { return min(max(a, low), high); }
/// Zero for zero: a row between two bodies that cannot move along it has no mass and does nothing.
SINEW_INLINE Wide reciprocal(const Wide& a) { return ifPositive(a - 1e-30F, Wide(1) / a, 0); }
/// The factor that brings a vector of this squared length within `limit`.
SINEW_INLINE Wide clampFactor(const Wide& limit, const Wide& squared) { return min(limit / sqrt(squared + 1e-36F), 1); }

/// For `slope` ≥ 0. It takes off 0, π / 4 or π / 2, whichever is nearest, and sums the Taylor series of the rest.
SINEW_INLINE Wide atan(const Wide& slope) {
    constexpr float kEighthTurn = std::numbers::pi_v<float> / 4;
    const Wide isSteep = slope - (std::numbers::sqrt2_v<float> + 1);
    const Wide isMiddling = slope - (std::numbers::sqrt2_v<float> - 1);
    const Wide rest = ifPositive(isSteep, -1, ifPositive(isMiddling, slope - 1, slope)) /
                      ifPositive(isSteep, slope, ifPositive(isMiddling, slope + 1, 1));
    const Wide x = -rest * rest;
    const Wide squared = x * x;
    const Wide even = 1.0F / 3 + squared * (1.0F / 7 + squared * (1.0F / 11 + squared * (1.0F / 15)));
    const Wide odd = 1.0F / 5 + squared * (1.0F / 9 + squared * (1.0F / 13 + squared * (1.0F / 17)));
    return ifPositive(isSteep, 2 * kEighthTurn, ifPositive(isMiddling, kEighthTurn, 0)) +
           (rest + rest * x * (even + odd * x));
}

struct Wide3 {
    Wide x, y, z;

    Wide3() = default;
    SINEW_INLINE Wide3(const Wide& ofX, const Wide& ofY, const Wide& ofZ) : x(ofX), y(ofY), z(ofZ) {}
    SINEW_INLINE Wide3(const Lanes3& lanes) : x(lanes.x), y(lanes.y), z(lanes.z) {}
    SINEW_INLINE explicit Wide3(const glm::vec3& v) : x(v.x), y(v.y), z(v.z) {}
};

SINEW_INLINE void store(Lanes3& lanes, const Wide3& v) {
    store(lanes.x, v.x);
    store(lanes.y, v.y);
    store(lanes.z, v.z);
}
SINEW_INLINE Wide3 operator+(const Wide3& a, const Wide3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SINEW_INLINE Wide3 operator-(const Wide3& a, const Wide3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SINEW_INLINE Wide3 operator-(const Wide3& a) { return {-a.x, -a.y, -a.z}; }
SINEW_INLINE Wide3 operator*(const Wide3& a, const Wide& k) { return {a.x * k, a.y * k, a.z * k}; }
SINEW_INLINE Wide3 operator*(const Wide3& a, const Wide3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
SINEW_INLINE Wide dot(const Wide3& a, const Wide3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SINEW_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SINEW_INLINE Wide3 min(const Wide3& a, const Wide3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
SINEW_INLINE Wide3 max(const Wide3& a, const Wide3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
SINEW_INLINE Wide3 ifPositive(const Wide& test, const Wide3& yes, const Wide3& no) {
    return {ifPositive(test, yes.x, no.x), ifPositive(test, yes.y, no.y), ifPositive(test, yes.z, no.z)};
}

/// A `Float4` or a quaternion in each lane.
struct Wide4 {
    Wide3 xyz;
    Wide w;
};

SINEW_INLINE Wide4 load(const LanesQuat& q) { return {q.xyz, q.w}; }
SINEW_INLINE void store(LanesQuat& lanes, const Wide4& q) {
    store(lanes.xyz, q.xyz);
    store(lanes.w, q.w);
}
SINEW_INLINE Wide4 conjugate(const Wide4& q) { return {-q.xyz, q.w}; }
SINEW_INLINE Wide4 compose(const Wide4& p, const Wide4& q) {
    return {q.xyz * p.w + p.xyz * q.w + cross(p.xyz, q.xyz), p.w * q.w - dot(p.xyz, q.xyz)};
}
SINEW_INLINE Wide3 rotate(const Wide4& q, const Wide3& v) {
    const Wide3 twice = cross(q.xyz, v + v);
    return v + twice * q.w + cross(q.xyz, twice);
}

SINEW_INLINE const float* floatsOf(const Float4& packed) { return &packed.xyz.x; }
SINEW_INLINE float* floatsOf(Float4& packed) { return &packed.xyz.x; }
/// A vector that is aligned to 16 bytes, and the float or the padding after it.
SINEW_INLINE const float* floatsOf(const glm::vec3& vector) { return &vector.x; }
SINEW_INLINE float* floatsOf(glm::vec3& vector) { return &vector.x; }

#if HWY_TARGET != HWY_SCALAR
/// Transposes each block of four lanes across the four registers.
SINEW_INLINE void transpose(Register& a, Register& b, Register& c, Register& d) {
    const Register lowAC = hn::InterleaveLower(Tag{}, a, c);
    const Register lowBD = hn::InterleaveLower(Tag{}, b, d);
    const Register highAC = hn::InterleaveUpper(Tag{}, a, c);
    const Register highBD = hn::InterleaveUpper(Tag{}, b, d);
    a = hn::InterleaveLower(Tag{}, lowAC, lowBD);
    b = hn::InterleaveUpper(Tag{}, lowAC, lowBD);
    c = hn::InterleaveLower(Tag{}, highAC, highBD);
    d = hn::InterleaveUpper(Tag{}, highAC, highBD);
}

template <class D, class Address>
SINEW_INLINE hn::Vec<D> loadBlocks(D tag, const Address& address, std::size_t lane) {
    if constexpr (hn::MaxLanes(D{}) == 4) {
        return hn::Load(tag, address(lane));
    } else {
        constexpr hn::Half<D> kHalf;
        return hn::Combine(tag, loadBlocks(kHalf, address, lane + hn::MaxLanes(kHalf)),
                           loadBlocks(kHalf, address, lane));
    }
}

template <class D, class Address>
SINEW_INLINE void storeBlocks(hn::Vec<D> blocks, D tag, const Address& address, std::size_t lane) {
    if constexpr (hn::MaxLanes(D{}) == 4) {
        hn::Store(blocks, tag, address(lane));
    } else {
        constexpr hn::Half<D> kHalf;
        storeBlocks(hn::LowerHalf(kHalf, blocks), kHalf, address, lane);
        storeBlocks(hn::UpperHalf(kHalf, blocks), kHalf, address, lane + hn::MaxLanes(kHalf));
    }
}
#endif

/// Loads the four floats at `address(lane)` for each lane.
template <class Address>
SINEW_INLINE Wide4 gather(const Address& address) {
    Wide4 v;
    for (std::size_t i = 0; i < kRegisters; ++i) {
#if HWY_TARGET == HWY_SCALAR
        v.xyz.x.part[i] = hn::Load(Tag{}, address(i));
        v.xyz.y.part[i] = hn::Load(Tag{}, address(i) + 1);
        v.xyz.z.part[i] = hn::Load(Tag{}, address(i) + 2);
        v.w.part[i] = hn::Load(Tag{}, address(i) + 3);
#else
        v.xyz.x.part[i] = loadBlocks(Tag{}, address, i * kWidth);
        v.xyz.y.part[i] = loadBlocks(Tag{}, address, i * kWidth + 1);
        v.xyz.z.part[i] = loadBlocks(Tag{}, address, i * kWidth + 2);
        v.w.part[i] = loadBlocks(Tag{}, address, i * kWidth + 3);
        transpose(v.xyz.x.part[i], v.xyz.y.part[i], v.xyz.z.part[i], v.w.part[i]);
#endif
    }
    return v;
}

template <class Address>
SINEW_INLINE void scatter(Wide4 v, const Address& address) {
    for (std::size_t i = 0; i < kRegisters; ++i) {
#if HWY_TARGET == HWY_SCALAR
        hn::Store(v.xyz.x.part[i], Tag{}, address(i));
        hn::Store(v.xyz.y.part[i], Tag{}, address(i) + 1);
        hn::Store(v.xyz.z.part[i], Tag{}, address(i) + 2);
        hn::Store(v.w.part[i], Tag{}, address(i) + 3);
#else
        transpose(v.xyz.x.part[i], v.xyz.y.part[i], v.xyz.z.part[i], v.w.part[i]);
        storeBlocks(v.xyz.x.part[i], Tag{}, address, i * kWidth);
        storeBlocks(v.xyz.y.part[i], Tag{}, address, i * kWidth + 1);
        storeBlocks(v.xyz.z.part[i], Tag{}, address, i * kWidth + 2);
        storeBlocks(v.w.part[i], Tag{}, address, i * kWidth + 3);
#endif
    }
}

using Slots = PerLane<std::uint32_t>;

SINEW_INLINE Wide4 gather(const Float4* packed, const Slots& slots) {
    return gather([&](std::size_t lane) { return floatsOf(packed[slots[lane]]); });
}

}  // namespace sinew::HWY_NAMESPACE::inline SINEW_LAYOUT
HWY_AFTER_NAMESPACE();

#endif
