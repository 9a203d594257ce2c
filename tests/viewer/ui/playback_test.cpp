#include "support/catch.hpp"
#include "support/viewer_scenes.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

const Stage& stageOf(const Playback& playback) { return playback.stages().front(); }

void run(Playback& playback, int steps) {
    for (int i = 0; i < steps; ++i) playback.step();
}

/// Where everything is and how it moves, to the bit.
std::vector<double> fingerprint(const Playback& playback) {
    std::vector<double> numbers;
    for (const Actor& actor : stageOf(playback).actors()) {
        const BodyState state = stageOf(playback).world().state(actor.id);
        for (const Vec3& part : {state.center, state.velocity, state.angularVelocity})
            numbers.insert(numbers.end(), {part.x, part.y, part.z});
    }
    return numbers;
}

void addBall(Playback& playback) {
    playback.edit("add", [](Stage& stage) { stage.add({{.shape = sphere(0.3), .position = {0.2, 5, 0.1}}, "ball"}); });
    playback.endGesture();
}

Act tumble() { return cubesAt({{0, 1, 0}, {0.6, 2.5, 0.2}, {-0.3, 4, 0.4}}); }

}  // namespace

TEST_CASE("the clock gives as many steps a second as the rate, however the frames fall") {
    const int frames = GENERATE(13, 60, 144);
    const double timeScale = GENERATE(0.25, 1.0, 2.0);
    StepClock clock;
    int steps = 0;
    for (int i = 0; i < frames; ++i) steps += clock.advance(1.0 / frames, 60, timeScale);
    CHECK(steps == 60 * timeScale);
}

TEST_CASE("the clock carries the remainder, and forgives a long stall") {
    StepClock clock;
    CHECK(clock.advance(1.25 * kFrame, 60, 1) == 1);
    CHECK(clock.fraction() == Approx(0.25));
    CHECK(clock.advance(30, 60, 1) == Approx(60 * kLongestCatchUp));
    CHECK(clock.advance(0, 60, 1) == 0);
}

TEST_CASE("seeking gives every step exactly as it was, across edits and drags") {
    Playback playback({tumble()});
    const BodyId dragged = named(stageOf(playback), "a");
    std::vector<std::vector<double>> history;
    for (int step = 0; step < 150; ++step) {
        if (step == 31) addBall(playback);
        if (step == 77)
            playback.edit("gravity", [](Stage& stage) { stage.world().setGravity({1, -4, 0}); }, Lasting::Always);
        if (step == 101) playback.edit("delete", [](Stage& stage) { stage.remove(named(stage, "c")); });
        history.push_back(fingerprint(playback));
        Input input;
        if (step >= 50 && step < 110)
            input.grab = Grab{step < 90 ? 1U : 2U, {dragged, {0.4, 0.5, 0}}, {step * 0.02, 2, 0}};
        playback.step(input);
    }
    for (const std::uint64_t step : {149, 0, 30, 31, 32, 100, 101, 55, 76, 77, 89, 90, 91, 140, 49}) {
        playback.seek(step);
        INFO("step " << step);
        CHECK(playback.now() == step);
        CHECK(fingerprint(playback) == history[step]);
    }
}

TEST_CASE("playing on from the middle of a drag lets go, and forgets the old future") {
    Playback playback({cubesAt({{0, 0.5, 0}})});
    for (int i = 0; i < 120; ++i) playback.step({.grab = Grab{1, {named(stageOf(playback), "a")}, {0, 3, 0}}});
    playback.seek(100);
    REQUIRE(centerOf(stageOf(playback), "a").y > 2.5);
    playback.step();
    CHECK(playback.timeline().last() == 101);
    run(playback, 120);
    CHECK(centerOf(stageOf(playback), "a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("a timeline short of memory thins its moments and keeps its length") {
    Playback unbounded({tumble()});
    run(unbounded, 400);
    const std::size_t budget = 8 * unbounded.timeline().momentBefore(400).bytes();
    Playback playback({tumble()}, {.bytes = budget, .shortest = 300});
    for (int i = 0; i < 400; ++i) {
        playback.step();
        REQUIRE(playback.timeline().bytes() <= budget);
    }
    CHECK(playback.timeline().first() <= 100);
    playback.seek(130);
    unbounded.seek(130);
    CHECK(fingerprint(playback) == fingerprint(unbounded));
}

TEST_CASE("a timeline forgets what is older than its limit, and seeking stops at its ends") {
    Playback playback({tumble()}, {.longest = 50, .spacing = 10});
    run(playback, 200);
    playback.seek(0);
    CHECK(playback.now() == 150);
    playback.seek(1000);
    CHECK(playback.now() == 200);
}

TEST_CASE("at any rate, the timeline reaches back ten seconds") {
    Act act = cubesAt({{0, 0.5, 0}});
    act.scene.settings.rate = 500;
    Playback playback({act});
    run(playback, 5100);
    CHECK(playback.timeline().last() - playback.timeline().first() >= 5000);
}

TEST_CASE("undo returns to the moment before an edit, and redo to the moment of the undo") {
    Playback playback({tumble()});
    run(playback, 20);
    const std::vector<double> before = fingerprint(playback);
    addBall(playback);
    run(playback, 30);
    const std::vector<double> after = fingerprint(playback);
    playback.undo();
    CHECK(fingerprint(playback) == before);
    CHECK(playback.timeline().last() == 20);
    CHECK(playback.nextUndo().empty());
    playback.redo();
    CHECK(fingerprint(playback) == after);
    CHECK(playback.nextUndo() == "add");
}

TEST_CASE("one gesture is one undo") {
    Playback playback({tumble()});
    const auto pull = [&](double strength) {
        playback.edit("gravity", [=](Stage& stage) { stage.world().setGravity({0, -strength, 0}); });
    };
    pull(1);
    pull(2);
    playback.endGesture();
    pull(3);
    pull(4);
    playback.undo();
    CHECK(stageOf(playback).world().settings().gravity.y == -2);
    playback.undo();
    CHECK(stageOf(playback).world().settings().gravity.y == -kEarthGravity);
}

TEST_CASE("an edit in a future that was left cannot be undone") {
    Playback playback({tumble()});
    run(playback, 40);
    addBall(playback);
    playback.seek(10);
    playback.step();
    CHECK(playback.nextUndo().empty());
}

TEST_CASE("a failed edit changes nothing") {
    Playback playback({tumble()});
    run(playback, 10);
    const std::vector<double> before = fingerprint(playback);
    const auto halfBad = [](Stage& stage) {
        stage.remove(named(stage, "a"));
        stage.add({{.shape = sphere(1), .density = -1}});
    };
    CHECK_THROWS_AS(playback.edit("bad", halfBad, GENERATE(Lasting::ThisRun, Lasting::Always)), Error);
    CHECK(fingerprint(playback) == before);
    CHECK(playback.nextUndo().empty());
    playback.restart();
    CHECK(stageOf(playback).actors().size() == 4);
}

TEST_CASE("a restart keeps what was built at the start and what was set for good, and can be undone") {
    Playback playback({tumble()});
    playback.edit("delete", [](Stage& stage) { stage.remove(named(stage, "c")); });
    run(playback, 30);
    playback.edit("soften", [](Stage& stage) { soften(stage, named(stage, "a"), 0.5); }, Lasting::Always);
    addBall(playback);
    playback.restart();
    const Stage& stage = stageOf(playback);
    CHECK(playback.now() == 0);
    CHECK(stage.actors().size() == 3);
    CHECK(centerOf(stage, "a").y == Approx(1));
    CHECK(stage.describe(named(stage, "a")).def.softness == 0.5);
    playback.undo();
    CHECK(playback.now() == 30);
    CHECK(stage.find(named(stage, "ball")) != nullptr);
}

TEST_CASE("time stops when everything is asleep, and an edit starts it again") {
    Session session;
    session.show(Playback({cubesAt({{0, 0.5, 0}})}));
    for (int i = 0; i < 600; ++i) session.advance(kFrame);
    CHECK_FALSE(session.running());
    CHECK(session.playback().now() < 300);
    session.setGravity({0, 2, 0});
    for (int i = 0; i < 60; ++i) session.advance(kFrame);
    CHECK(centerOf(session.stage(), "a").y == Approx(1.5).margin(0.05));
}

TEST_CASE("a step that fails pauses, and leaves the stages in step") {
    Act failing = tumble();
    failing.hook = [](const Cue& cue) {
        if (cue.step == 3) throw Error("broken hook");
    };
    Session session;
    session.show(Playback({tumble(), failing}));
    CHECK_THROWS_AS(session.advance(6 * kFrame), Error);
    CHECK(session.paused);
    CHECK(session.playback().stages()[0].steps() == 3);
    CHECK(session.playback().stages()[1].steps() == 3);
}

TEST_CASE("the readings of a free fall keep its energy and give its momentum") {
    Playback playback({cubesAt({{0, 20, 0}})});
    run(playback, 60);
    const debug::Totals& totals = playback.timeline().record(59).readings.front().totals;
    CHECK(totals.kineticEnergy + totals.potentialEnergy == Approx(1000 * kEarthGravity * 20).epsilon(0.005));
    CHECK(totals.momentum.y == Approx(-1000 * kEarthGravity).epsilon(0.001));
}
