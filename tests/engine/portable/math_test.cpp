// The portable functions, against the C library's in extended precision.
#include <numbers>
#include <sinew/internal/portable_math.hpp>

#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

using Extended = long double;
static_assert(std::numeric_limits<Extended>::digits >= 64);

/// In units in the last place.
double errorOf(double value, Extended exact) {
    const double size = std::abs(static_cast<double>(exact));
    const auto error = static_cast<double>(std::abs(value - exact) / (std::nextafter(size, kInfinity) - size));
    return std::isnan(error) ? kInfinity : error;
}

/// The greatest of many results of `error(dice)`.
template <class Measure>
double worstOf(const Measure& error) {
    Dice dice(1);
    double worst = 0;
    for (int i = 0; i < 100'000; ++i) worst = std::max(worst, error(dice));
    return worst;
}

/// As likely to be of one size as of another, between 2 to these powers.
double ofAnySize(Dice& dice, double low, double high) { return std::exp2(dice.between(low, high)); }

double ofAnySign(Dice& dice, double low, double high) {
    const double size = ofAnySize(dice, low, high);
    return dice.oneIn(2) ? size : -size;
}

}  // namespace

TEST_CASE("sines, cosines and tangents are right to the last places, even beside their zeros") {
    const auto draw = [](Dice& dice) {
        return dice.oneIn(4) ? dice.below(100'000) * (std::numbers::pi / 2) : ofAnySign(dice, -30, 19.9);
    };
    CHECK(worstOf([&](Dice& dice) {
              const double x = draw(dice);
              return std::max(errorOf(portable::sin(x), std::sin(Extended{x})),
                              errorOf(portable::cos(x), std::cos(Extended{x})));
          }) <= 3);
    CHECK(worstOf([&](Dice& dice) {
              const double x = draw(dice);
              return errorOf(portable::tan(x), std::tan(Extended{x}));
          }) <= 5);
}

TEST_CASE("a huge angle is off by less than its own last place") {
    CHECK(worstOf([](Dice& dice) {
              const double x = ofAnySign(dice, 20, 1000);
              return static_cast<double>(std::abs(portable::sin(x) - std::sin(Extended{x}))) / std::abs(x);
          }) < 0x1p-53);
}

TEST_CASE("inverse tangents and cosines are right to the last places, in every quadrant") {
    CHECK(worstOf([](Dice& dice) {
              const double range = dice.oneIn(2) ? 3 : 300;
              const double y = ofAnySign(dice, -range, range);
              const double x = ofAnySign(dice, -range, range);
              return errorOf(portable::atan2(y, x), std::atan2(Extended{y}, Extended{x}));
          }) <= 3);
    CHECK(worstOf([](Dice& dice) {
              const double gap = ofAnySign(dice, -52, 0);
              const double x = dice.oneIn(2) ? std::copysign(1.0, gap) - gap : dice.between(-1, 1);
              return errorOf(portable::acos(x), std::acos(Extended{x}));
          }) <= 3);
    for (const double y : {0.0, -0.0, 1.0, -1.0}) {
        for (const double x : {0.0, -0.0, 1.0, -1.0}) {
            CHECK(portable::atan2(y, x) == std::atan2(y, x));
            CHECK(std::signbit(portable::atan2(y, x)) == std::signbit(y));
        }
    }
}

TEST_CASE("exponentials, logarithms and roots are right to the last places, over the whole range") {
    CHECK(worstOf([](Dice& dice) {
              const double x = dice.oneIn(2) ? dice.between(-750, 709) : ofAnySign(dice, -60, 3);
              return errorOf(portable::exp(x), std::exp(Extended{x}));
          }) <= 3);
    CHECK(worstOf([](Dice& dice) {
              const double x = dice.oneIn(2) ? ofAnySize(dice, -1070, 1023) : 1 + ofAnySign(dice, -52, -0.1);
              return errorOf(portable::log(x), std::log(Extended{x}));
          }) <= 3);
    CHECK(worstOf([](Dice& dice) {
              const double x = ofAnySign(dice, -1070, 1023);
              return errorOf(portable::cbrt(x), std::cbrt(Extended{x}));
          }) <= 1);
    // Each product rounds once, and the logarithm's rounding is magnified by its size.
    CHECK(worstOf([](Dice& dice) {
              const double base = ofAnySize(dice, -40, 40);
              const double exponent = dice.between(-8, 8);
              return errorOf(portable::pow(base, exponent), std::pow(Extended{base}, Extended{exponent})) /
                     (1 + std::abs(exponent) + std::abs(std::log(base)));
          }) <= 3);
}

TEST_CASE("whole powers and their roots are exact") {
    int wrong = 0;
    for (int i = -65'535; i < 65'536; ++i) {
        const double cube = 1.0 * i * i * i;
        wrong += portable::pow(i, 3) == cube && portable::cbrt(cube) == i ? 0 : 1;
    }
    CHECK(wrong == 0);
    CHECK(portable::pow(10, 22) == 1e22);
    CHECK(portable::pow(10, -5) == 1e-5);
}

TEST_CASE("the ends of each range give the limits, and what is outside gives NaN") {
    CHECK(portable::exp(-kInfinity) == 0);
    CHECK(portable::exp(710) == kInfinity);
    CHECK(portable::log(0) == -kInfinity);
    CHECK(portable::log(kInfinity) == kInfinity);
    CHECK(portable::pow(0, 1.4) == 0);
    CHECK(portable::pow(0, 0) == 1);
    CHECK(portable::acos(1) == 0);
    CHECK(portable::acos(-1) == std::numbers::pi);
    for (const double result :
         {portable::sin(kInfinity), portable::cos(NAN), portable::atan2(NAN, 1), portable::exp(NAN),
          portable::acos(1.5), portable::log(-1), portable::pow(-2, 0.5), portable::cbrt(NAN)})
        CHECK(std::isnan(result));
}

TEST_CASE("a third of a turn about the diagonal takes x to y") {
    const Quat turn = portable::angleAxis(2 * std::numbers::pi / 3, glm::normalize(Vec3{1}));
    CHECK(glm::distance(turn * Vec3{1, 0, 0}, Vec3{0, 1, 0}) < 1e-15);
}
