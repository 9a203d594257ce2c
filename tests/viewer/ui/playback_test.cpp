#include "support/catch.hpp"
#include "support/viewer_scenes.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

const Stage& stageOf(const Playback& playback) { return playback.stages().front(); }

void runSteps(Playback& playback, int steps) {
    for (int i = 0; i < steps; ++i) playback.step();
}

/// Every body's position and velocities, for exact comparison.
std::vector<double> fingerprint(const Playback& playback) {
    std::vector<double> numbers;
    for (const Entity& entity : stageOf(playback).entities()) {
        const BodyState state = stageOf(playback).world().state(entity.id);
        for (const Vec3& part : {state.center, state.velocity, state.angularVelocity})
            numbers.insert(numbers.end(), {part.x, part.y, part.z});
    }
    return numbers;
}

void addBall(Playback& playback) {
    playback.edit("add", [](Stage& stage) { stage.add({{.shape = sphere(0.3), .position = {0.2, 5, 0.1}}, "ball"}); });
    playback.endGesture();
}

}  // namespace

TEST_CASE("seeking gives every step exactly as it was, across edits and drags") {
    Playback playback({fallingCubes()});
    const BodyId dragged = named(stageOf(playback), "a");
    std::vector<std::vector<double>> history;
    for (int step = 0; step < 150; ++step) {
        if (step == 31) addBall(playback);
        if (step == 77)
            playback.edit("gravity", [](Stage& stage) { stage.world().setGravity({1, -4, 0}); }, EditScope::Persistent);
        if (step == 101) playback.edit("delete", [](Stage& stage) { stage.remove(named(stage, "c")); });
        history.push_back(fingerprint(playback));
        StepInput input;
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

TEST_CASE("resuming from the middle of a recorded drag releases the body, and discards the later steps") {
    Playback playback({cubesAt({{0, 0.5, 0}})});
    for (int i = 0; i < 120; ++i) playback.step({.grab = Grab{1, {named(stageOf(playback), "a")}, {0, 3, 0}}});
    playback.seek(100);
    REQUIRE(centerOf(stageOf(playback), "a").y > 2.5);
    playback.step();
    CHECK(playback.timeline().last() == 101);
    runSteps(playback, 120);
    CHECK(centerOf(stageOf(playback), "a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("a timeline short of memory thins out its keyframes and keeps its length") {
    Playback unbounded({fallingCubes()});
    runSteps(unbounded, 400);
    const std::size_t budget = 8 * unbounded.timeline().keyframeBefore(400).bytes();
    Playback playback({fallingCubes()}, {.bytes = budget, .minSteps = 300});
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
    Playback playback({fallingCubes()}, {.maxSteps = 50, .keyframeInterval = 10});
    runSteps(playback, 200);
    playback.seek(0);
    CHECK(playback.now() == 150);
    playback.seek(1000);
    CHECK(playback.now() == 200);
}

TEST_CASE("at any rate, the timeline reaches back ten seconds") {
    Scenario scenario = cubesAt({{0, 0.5, 0}});
    scenario.scene.settings.rate = 500;
    Playback playback({scenario});
    runSteps(playback, 5100);
    CHECK(playback.timeline().last() - playback.timeline().first() >= 5000);
}

TEST_CASE("undo returns to the moment before an edit, and redo to the moment of the undo") {
    Playback playback({fallingCubes()});
    runSteps(playback, 20);
    const std::vector<double> before = fingerprint(playback);
    addBall(playback);
    runSteps(playback, 30);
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
    Playback playback({fallingCubes()});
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

TEST_CASE("rewinding and stepping discards the undo entries of later edits") {
    Playback playback({fallingCubes()});
    runSteps(playback, 40);
    addBall(playback);
    playback.seek(10);
    playback.step();
    CHECK(playback.nextUndo().empty());
}

TEST_CASE("a failed edit changes nothing") {
    Playback playback({fallingCubes()});
    runSteps(playback, 10);
    const std::vector<double> before = fingerprint(playback);
    const auto halfBad = [](Stage& stage) {
        stage.remove(named(stage, "a"));
        stage.add({{.shape = sphere(1), .density = -1}});
    };
    CHECK_THROWS_AS(playback.edit("bad", halfBad, GENERATE(EditScope::CurrentRun, EditScope::Persistent)), Error);
    CHECK(fingerprint(playback) == before);
    CHECK(playback.nextUndo().empty());
    playback.restart();
    CHECK(stageOf(playback).entities().size() == 4);
}

TEST_CASE("a restart keeps edits made before the first step and persistent ones, and can be undone") {
    Playback playback({fallingCubes()});
    playback.edit("delete", [](Stage& stage) { stage.remove(named(stage, "c")); });
    runSteps(playback, 30);
    playback.edit("soften", [](Stage& stage) { setSoftness(stage, named(stage, "a"), 0.5); }, EditScope::Persistent);
    addBall(playback);
    playback.restart();
    const Stage& stage = stageOf(playback);
    CHECK(playback.now() == 0);
    CHECK(stage.entities().size() == 3);
    CHECK(centerOf(stage, "a").y == Approx(1));
    CHECK(stage.describe(named(stage, "a")).def.softness == 0.5);
    playback.undo();
    CHECK(playback.now() == 30);
    CHECK(stage.find(named(stage, "ball")) != nullptr);
}

TEST_CASE("the statistics of a free fall show constant energy and a momentum of m g t") {
    Playback playback({cubesAt({{0, 20, 0}})});
    runSteps(playback, 60);
    const debug::Totals& totals = playback.timeline().record(59).stats.front().totals;
    CHECK(totals.kineticEnergy + totals.potentialEnergy == Approx(1000 * kEarthGravity * 20).epsilon(0.005));
    CHECK(totals.momentum.y == Approx(-1000 * kEarthGravity).epsilon(0.001));
}

TEST_CASE("a body has one handle in every stage and after a restart, and an undone body's handle is not reused") {
    Playback playback({fallingCubes(), fallingCubes()});
    const Stage& other = playback.stages().back();
    CHECK(named(other, "a") == named(stageOf(playback), "a"));
    runSteps(playback, 5);
    addBall(playback);
    const BodyId undone = named(stageOf(playback), "ball");
    CHECK(other.find(undone) != nullptr);

    playback.undo();
    playback.edit("add", [](Stage& stage) { stage.add({{.shape = sphere(0.1)}, "bead"}); }, EditScope::Persistent);
    const BodyId bead = named(stageOf(playback), "bead");
    CHECK(bead.index == undone.index);
    CHECK(stageOf(playback).find(undone) == nullptr);
    playback.restart();
    CHECK(stageOf(playback).find(bead) != nullptr);
    CHECK(other.find(bead) != nullptr);
}

TEST_CASE("seeking goes back and forth across a break, and a drag of one of its pieces") {
    Scenario scenario = cubesAt({{0, 2, 0}});
    scenario.scene.bodies.back().def.breakSpeed = 3;
    Playback playback({scenario});
    std::vector<std::vector<double>> history;
    StepInput input;
    for (int step = 0; step < 80; ++step) {
        if (step == 40) input.grab = Grab{1, {stageOf(playback).entities().back().id}, {0, 2, 0}};
        history.push_back(fingerprint(playback));
        playback.step(input);
    }
    REQUIRE(history[40].size() > history[0].size());
    for (const std::uint64_t step : {79, 5, 35, 30, 47, 0, 62}) {
        playback.seek(step);
        INFO("step " << step);
        CHECK(fingerprint(playback) == history[step]);
    }
}
