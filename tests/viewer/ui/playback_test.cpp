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

DocumentPtr documentFor(const Scenario& scenario) { return std::make_shared<const Document>(documentOf({scenario})); }

void edit(Playback& playback, const std::function<void(Document&)>& change) {
    const auto edited = std::make_shared<Document>(*playback.document());
    change(*edited);
    playback.edit(edited);
}

void addBall(Playback& playback) {
    edit(playback, [](Document& document) {
        document.add(DocumentBody{{.shape = sphere(0.3), .position = {0.2, 5, 0.1}}, "ball"});
    });
}

}  // namespace

TEST_CASE("resuming from the middle of a recorded drag releases the body, and discards the later steps") {
    Playback playback(std::vector{cubesAt({{0, 0.5, 0}})});
    for (int i = 0; i < 120; ++i) playback.step({.grab = Grab{1, {named(stageOf(playback), "a")}, {0, 3, 0}}});
    playback.seek(100);
    REQUIRE(centerOf(stageOf(playback), "a").y > 2.5);
    playback.step();
    CHECK(playback.timeline().last() == 101);
    runSteps(playback, 120);
    CHECK(centerOf(stageOf(playback), "a").y == Approx(0.5).margin(0.01));
}

TEST_CASE("a timeline short of memory thins out its keyframes and keeps its length") {
    Playback unbounded(std::vector{fallingCubes()});
    runSteps(unbounded, 400);
    const std::size_t budget = 8 * unbounded.timeline().keyframeBefore(400).bytes();
    Playback playback(documentFor(fallingCubes()), {}, TimelineLimits{.bytes = budget, .minSteps = 300});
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
    Playback playback(documentFor(fallingCubes()), {}, TimelineLimits{.maxSteps = 50, .keyframeInterval = 10});
    runSteps(playback, 200);
    playback.seek(0);
    CHECK(playback.now() == 150);
    playback.seek(1000);
    CHECK(playback.now() == 200);
}

TEST_CASE("at any rate, the timeline reaches back ten seconds") {
    Scenario scenario = cubesAt({{0, 0.5, 0}});
    scenario.scene.settings.rate = 500;
    Playback playback(std::vector{scenario});
    runSteps(playback, 5100);
    CHECK(playback.timeline().last() - playback.timeline().first() >= 5000);
}

TEST_CASE("the statistics of a free fall show constant energy and a momentum of m g t") {
    Playback playback(std::vector{cubesAt({{0, 20, 0}})});
    runSteps(playback, 60);
    const debug::Totals& totals = playback.timeline().record(59).stats.front().totals;
    CHECK(totals.kineticEnergy + totals.potentialEnergy == Approx(1000 * kEarthGravity * 20).epsilon(0.005));
    CHECK(totals.momentum.y == Approx(-1000 * kEarthGravity).epsilon(0.001));
}

TEST_CASE("seeking goes back and forth across a break, and a drag of one of its pieces") {
    Scenario scenario = cubesAt({{0, 2, 0}});
    scenario.scene.bodies.back().def.breakSpeed = 3;
    Playback playback(std::vector{scenario});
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

TEST_CASE("the timeline has every step exactly as it was, across edits, shots and drags") {
    Playback playback(std::vector{fallingCubes()});
    const BodyId dragged = named(stageOf(playback), "a");
    std::vector<std::vector<double>> history;
    for (int step = 0; step < 150; ++step) {
        if (step == 31) addBall(playback);
        if (step == 77) edit(playback, [](Document& document) { document.settings.gravity = {1, -4, 0}; });
        if (step == 101) edit(playback, [](Document& document) { document.remove({itemNamed(document, "c")}); });
        history.push_back(fingerprint(playback));
        StepInput input;
        if (step >= 50 && step < 110)
            input.grab = Grab{step < 90 ? 1U : 2U, {dragged, {0.4, 0.5, 0}}, {step * 0.02, 2, 0}};
        if (step == 64) input.shots.push_back({{.shape = sphere(0.2), .position = {-3, 1, 0}, .velocity = {9, 0, 0}}});
        playback.step(input);
    }
    for (const std::uint64_t step : {149, 0, 30, 31, 32, 100, 101, 55, 65, 76, 77, 89, 90, 91, 140, 49}) {
        INFO("step " << step);
        playback.seekAsRecorded(step);
        CHECK(playback.now() == step);
        CHECK(fingerprint(playback) == history[step]);
        playback.seek(step);
        CHECK(named(stageOf(playback), "ball") != BodyId{});
        CHECK(named(stageOf(playback), "c") == BodyId{});
        if (step > 100) CHECK(fingerprint(playback) == history[step]);
    }
}

TEST_CASE("a failed edit changes nothing") {
    Playback playback(std::vector{fallingCubes()});
    runSteps(playback, 10);
    const std::vector<double> before = fingerprint(playback);
    const auto halfBad = [](Document& document) {
        document.remove({itemNamed(document, "a")});
        document.add(DocumentBody{{.shape = sphere(1), .density = -1}});
    };
    CHECK_THROWS_AS(edit(playback, halfBad), Error);
    CHECK(fingerprint(playback) == before);
    playback.restart();
    CHECK(stageOf(playback).entities().size() == 4);
}

TEST_CASE("a run from the start is that of the saved scene, bit for bit, however the document was made") {
    Playback playback(std::vector{fallingCubes()});
    runSteps(playback, 20);
    addBall(playback);
    edit(playback, [](Document& document) { document.remove({itemNamed(document, "a")}); });
    playback.seek(0);
    runSteps(playback, 90);
    Playback saved(std::vector{Scenario{sceneOf(*playback.document())}});
    runSteps(saved, 90);
    CHECK(fingerprint(playback) == fingerprint(saved));
}

TEST_CASE("an added body has one handle in every stage") {
    Playback playback(documentFor(fallingCubes()), {Side{}, Side{}});
    runSteps(playback, 5);
    addBall(playback);
    CHECK(named(playback.stages().back(), "ball") == named(stageOf(playback), "ball"));
}

TEST_CASE("a script keeps hold of its bodies when others are removed, and its time when a moment is kept") {
    Scenario scenario = cubesAt({{0, 0.5, 0}, {3, 0.5, 0}});
    scenario.hook = [](const StepContext& context) {
        if (context.step == 20) context.world.setVelocity(context.bodies[2], {0, 6, 0});
    };
    Session session;
    session.open(Playback(std::vector{scenario}));
    session.selectItems({itemNamed(session.document(), "a")});
    removeSelection(session);
    for (int i = 0; i < 15; ++i) session.stepForward();
    session.keepMoment();
    for (int i = 0; i < 6; ++i) session.stepForward();
    CHECK(session.stage().world().state(named(session.stage(), "b")).velocity.y ==
          Approx(6 - kEarthGravity / 60).margin(0.01));
}
