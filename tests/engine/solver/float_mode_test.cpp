// A step does not depend on the floating-point mode of the thread that calls it.
#include <cfenv>
#include <functional>

#include "support/lab.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

using namespace sinew;
using namespace sinew::test;

namespace {

using FloatMode = std::function<void()>;

std::vector<FloatMode> unusualFloatModes() {
    std::vector<FloatMode> modes;
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO})
        modes.emplace_back([rounding] { std::fesetround(rounding); });
#ifdef __SSE2__
    // Flush to zero and denormals are zero, as a program linked with -ffast-math has them.
    modes.emplace_back([] { _mm_setcsr(_mm_getcsr() | 0x8040U); });
#endif
#ifdef __GLIBC__
    modes.emplace_back([] { feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW); });
#endif
    return modes;
}

/// Small islands for threads to deal out. `enter` is called before step `from`, and holds to the last.
std::vector<Vec3> tumbleInMode(int threads, const FloatMode& enter, int from) {
    Lab lab{Settings{.threads = threads}};
    lab.add(ground());
    Dice dice(3);
    std::vector<BodyId> bodies;
    for (std::uint32_t i = 0; i < 400; ++i) {
        const std::uint32_t row = i / 20;
        bodies.push_back(lab.add({.shape = i % 2 == 0 ? box(Vec3{0.8}) : capsule(0.3, 0.4),
                                  .position = Vec3{i % 20, 0.3, row} * 2.0,
                                  .orientation = dice.rotation(),
                                  .velocity = dice.vector(-1, 1)}));
    }
    // It moves along x by a denormal in each step, which flushing would lose.
    bodies.push_back(lab.add({.type = BodyType::Kinematic,
                              .shape = sphere(1),
                              .position = {0, 50, 0},
                              .velocity = {std::numeric_limits<double>::min(), 0, 1}}));
    for (int step = 0; step < 12; ++step) {
        if (step == from) enter();
        lab.step();
    }
    std::fesetenv(FE_DFL_ENV);
    std::vector<Vec3> motion;
    for (const BodyId body : bodies) motion.insert(motion.end(), {lab.center(body), lab.spin(body)});
    return motion;
}

}  // namespace

TEST_CASE("steps give the same bits in any floating-point mode, on any number of threads", "[threads]") {
    const std::vector<Vec3> expected = tumbleInMode(1, [] {}, 0);
    const std::vector<FloatMode> modes = unusualFloatModes();
    for (std::size_t mode = 0; mode < modes.size(); ++mode) {
        // Before the workers have started, and after.
        for (const auto& [threads, from] : {std::pair{1, 0}, {4, 0}, {4, 3}}) {
            INFO("mode " << mode << " on " << threads << " threads from step " << from);
            CHECK((tumbleInMode(threads, modes[mode], from) == expected));
        }
    }
}

TEST_CASE("a step leaves its caller's floating-point mode and flags as they were") {
    Lab lab;
    lab.add({.shape = sphere(1)});
    std::fesetround(FE_UPWARD);
    std::feclearexcept(FE_ALL_EXCEPT);
    lab.step();
    const int rounding = std::fegetround();
    const int raised = std::fetestexcept(FE_ALL_EXCEPT);
    std::fesetenv(FE_DFL_ENV);
    CHECK(rounding == FE_UPWARD);
    CHECK(raised == 0);
}

TEST_CASE("a shape's preparation does not depend on the mode of the thread that first needs it") {
    const auto particlesAfterUseIn = [](int rounding) {
        const BodyDef jelly{.type = BodyType::Skeleton, .shape = capsule(0.3, 0.7), .softness = 1};
        std::fesetround(rounding);
        Lab().add(jelly);
        std::fesetround(FE_TONEAREST);
        Lab lab;
        return lab.points(lab.add(jelly));
    };
    CHECK((particlesAfterUseIn(FE_UPWARD) == particlesAfterUseIn(FE_TONEAREST)));
}
