// Each function reduces its argument to a short interval (Cody and Waite, 1980), and sums a Taylor series there until
// the next term is below the last place.
#include <array>
#include <cstdint>
#include <limits>
#include <numbers>
#include <sinew/internal/portable_math.hpp>

namespace sinew::portable {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double kHuge = std::numeric_limits<double>::infinity();

/// π / 2 and log 2 as sums. All but the last terms are short, so that their products with a whole number are exact.
constexpr std::array kHalfPi{0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr std::array kLogTwo{0x1.62e42fefa4p-1, -0x1.8432a1b0e2634p-43};
/// rad. Up to this there are fewer than 2²⁰ quarter turns, as those products need.
constexpr double kMaxReducedAngle = 1e6;

/// atan(i / 8)
constexpr std::array kArcTangents{0.0,
                                  0.12435499454676144,
                                  0.24497866312686414,
                                  0.35877067027057225,
                                  0.4636476090008061,
                                  0.5585993153435624,
                                  0.6435011087932844,
                                  0.7188299996216245,
                                  0.7853981633974483};

/// 1 / n! for n = `first`, `first` + `stride`...
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int n = 1;
    for (double& term : terms) {
        while (n < first) factorial *= ++n;
        term = 1 / factorial;
        first += stride;
    }
    return terms;
}

/// 1/3, 1/5, 1/7...
template <std::size_t Count>
constexpr std::array<double, Count> inverseOddNumbers() {
    std::array<double, Count> terms{};
    for (std::size_t i = 0; i < Count; ++i) terms[i] = 1 / static_cast<double>(2 * i + 3);
    return terms;
}

/// Σ terms[i] xⁱ. The even and odd terms are summed apart, which halves the chain of dependent operations.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    static_assert(Count % 2 == 0);
    const double squared = x * x;
    double even = terms[Count - 2];
    double odd = terms[Count - 1];
    for (std::size_t i = Count - 2; i > 0; i -= 2) {
        even = even * squared + terms[i - 2];
        odd = odd * squared + terms[i - 1];
    }
    return even + odd * x;
}

/// The nearest whole number, for |`x`| < 2³¹.
std::int32_t nearestWhole(double x) { return static_cast<std::int32_t>(x + std::copysign(0.5, x)); }

/// An angle as quarter turns and a rest, which is within π / 4 of zero.
struct ReducedAngle {
    std::uint32_t quarters = 0;
    double rest = 0;

    explicit ReducedAngle(double angle) : rest(angle) {
        if (std::abs(rest) > kMaxReducedAngle) rest = std::remainder(rest, 2 * kPi);
        if (!(std::abs(rest) > kPi / 4)) return;
        const std::int32_t count = nearestWhole(rest * (2 / kPi));
        quarters = static_cast<std::uint32_t>(count);
        for (const double part : kHalfPi) rest -= count * part;
    }

    [[nodiscard]] double sine() const { return sineAfter(quarters); }
    [[nodiscard]] double cosine() const { return sineAfter(quarters + 1); }

private:
    [[nodiscard]] double sineAfter(std::uint32_t turns) const {
        static constexpr auto kSine = inverseFactorials<8>(3, 2);
        static constexpr auto kCosine = inverseFactorials<8>(2, 2);
        const double x = -rest * rest;
        const double value = turns % 2 == 0 ? rest + rest * x * polynomial(kSine, x) : 1 + x * polynomial(kCosine, x);
        return turns % 4 < 2 ? value : -value;
    }
};

/// For a `slope` from 0 to 1: atan s = atan c + atan((s - c) / (1 + s c)), with c the eighth at or below s.
double arcTangent(double slope) {
    static constexpr auto kSeries = inverseOddNumbers<8>();
    const auto eighths = static_cast<std::uint32_t>(8 * slope);
    const double known = eighths / 8.0;
    const double rest = (slope - known) / (1 + slope * known);
    const double x = -rest * rest;
    return kArcTangents[eighths] + (rest + rest * x * polynomial(kSeries, x));
}

}  // namespace

double sin(double angle) { return ReducedAngle(angle).sine(); }

double cos(double angle) { return ReducedAngle(angle).cosine(); }

double tan(double angle) {
    const ReducedAngle reduced(angle);
    return reduced.sine() / reduced.cosine();
}

double atan2(double y, double x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (!std::isfinite(rise) || !std::isfinite(run)) return kNotANumber;
    double angle = 0;
    if (rise > run) {
        angle = kPi / 2 - std::copysign(arcTangent(run / rise), x);
    } else {
        if (rise > 0) angle = arcTangent(rise / run);
        if (std::signbit(x)) angle = kPi - angle;
    }
    return std::copysign(angle, y);
}

double acos(double cosine) { return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine); }

double exp(double x) {
    static constexpr auto kSeries = inverseFactorials<12>(2, 1);
    if (std::isnan(x)) return x;
    if (std::abs(x) > 1000) return x > 0 ? kHuge : 0;
    const std::int32_t doublings = nearestWhole(x * std::numbers::log2e);
    for (const double part : kLogTwo) x -= doublings * part;
    return std::ldexp(1 + (x + x * x * polynomial(kSeries, x)), doublings);
}

/// With m = 1 + f and s = f / (2 + f), log m = 2 atanh s = f - s (f - 2 s² / 3 - 2 s⁴ / 5...).
double log(double x) {
    static constexpr auto kSeries = inverseOddNumbers<10>();
    if (x == 0) return -kHuge;
    if (!(x > 0)) return kNotANumber;
    if (x == kHuge) return x;
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    const double f = mantissa - 1;
    const double s = f / (2 + f);
    const double ofMantissa = f - s * (f - 2 * s * s * polynomial(kSeries, s * s));
    return doublings * kLogTwo[0] + (ofMantissa + doublings * kLogTwo[1]);
}

double pow(double base, double exponent) {
    if (!std::isfinite(exponent)) return kNotANumber;
    if (exponent < 0) return 1 / pow(base, -exponent);
    double whole = std::floor(exponent);
    double power = whole == exponent ? 1 : exp((exponent - whole) * log(base));
    // By repeated squaring.
    for (; whole > 0; base *= base) {
        const double half = std::floor(whole / 2);
        if (whole != 2 * half) power *= base;
        whole = half;
    }
    return power;
}

/// A guess y of 17 bits has an exact cube. With r = x / y³ - 1, the root is y (1 + r / 3 - r² / 9 + 5 r³ / 81...).
double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    int doublings = 0;
    std::frexp(x, &doublings);
    const int ofRoot = (doublings + 3000) / 3 - 1000;            // Rounded down, for either sign.
    const double scaled = std::ldexp(std::abs(x), -3 * ofRoot);  // From 1/2 to 4.
    double guess = 0.75 + 0.22 * scaled;
    for (int pass = 0; pass < 3; ++pass) guess = (2 * guess + scaled / (guess * guess)) / 3;  // Newton's method
    guess = nearestWhole(guess * 0x1p16) * 0x1p-16;
    const double cube = guess * guess * guess;
    const double r = (scaled - cube) / cube;
    return std::copysign(std::ldexp(guess + guess * r * (1.0 / 3 + r * (-1.0 / 9 + r * (5.0 / 81))), ofRoot), x);
}

Quat angleAxis(double angle, const Vec3& axis) {
    const ReducedAngle half(angle / 2);
    return {half.cosine(), axis * half.sine()};
}

}  // namespace sinew::portable
