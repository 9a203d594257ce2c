#include "ui/step_clock.hpp"

#include "support/catch.hpp"
#include "support/viewer_scenes.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE("the clock gives as many steps a second as the rate, at any frame rate") {
    const int frames = GENERATE(13, 60, 144);
    const double timeScale = GENERATE(0.25, 1.0, 2.0);
    StepClock clock;
    int steps = 0;
    for (int i = 0; i < frames; ++i) steps += clock.advance(1.0 / frames, 60, timeScale);
    CHECK(steps == 60 * timeScale);
}

TEST_CASE("the clock carries the remainder, and caps the steps after a long stall") {
    StepClock clock;
    CHECK(clock.advance(1.25 * kFrame, 60, 1) == 1);
    CHECK(clock.fraction() == Approx(0.25));
    CHECK(clock.advance(30, 60, 1) == Approx(60 * kMaxFrameSeconds));
    CHECK(clock.advance(0, 60, 1) == 0);
}
