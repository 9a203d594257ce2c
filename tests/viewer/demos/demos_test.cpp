// Each demo must do what its sentence says.
#include <algorithm>
#include <cmath>

#include "demos/kit.hpp"
#include "stage/stage.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

/// One act of a demo, running.
struct Show {
    explicit Show(std::string_view name, const Parameters& changes = {}, std::size_t act = 0)
        : stage(make(*findDemo(name), changes).at(act)) {}

    static std::vector<Act> make(const Demo& demo, const Parameters& changes) {
        Parameters parameters = changes;  // The first of a name counts.
        parameters.insert(parameters.end(), demo.parameters.begin(), demo.parameters.end());
        return demo.make(parameters);
    }

    Show& run(double seconds, const std::optional<Ray>& pointer = std::nullopt) {
        for (long i = 0; i < std::lround(seconds * 60); ++i) stage.step(pointer);
        return *this;
    }

    /// Of the bodies that can move, in the scene's order.
    [[nodiscard]] std::vector<BodyState> states() const {
        std::vector<BodyState> all;
        for (const Actor& actor : stage.actors()) {
            if (actor.type != BodyType::Static) all.push_back(stage.world().state(actor.id));
        }
        return all;
    }

    [[nodiscard]] BodyId named(std::string_view name) const {
        const auto found = std::ranges::find(stage.actors(), name, &Actor::name);
        REQUIRE(found != stage.actors().end());
        return found->id;
    }

    [[nodiscard]] Vec3 center(std::string_view name) const { return stage.world().state(named(name)).center; }

    /// How far (m) each moving body goes in that time.
    std::vector<double> travel(double seconds) {
        const std::vector<BodyState> before = states();
        std::vector<double> distances;
        for (const BodyState& after : run(seconds).states()) {
            distances.push_back(glm::distance(before[distances.size()].center, after.center));
        }
        return distances;
    }

    Stage stage;
};

Parameters with(std::string name, double value) { return {{std::move(name), value, value, value}}; }

}  // namespace

TEST_CASE("the demos have different names, and a sentence and a camera each") {
    CHECK(demos().size() >= 24);
    CHECK(findDemo("no-such-demo") == nullptr);
    for (const Demo& demo : demos()) {
        CAPTURE(demo.name);
        CHECK(findDemo(demo.name) == &demo);
        CHECK(demo.watch.ends_with('.'));
        const std::vector<Act> acts = demo.make(demo.parameters);
        CHECK(acts.at(0).scene.camera);
        for (const Act& act : acts) CHECK(act.caption.empty() == (acts.size() == 1));
    }
}

TEST_CASE("at either end of its sliders, no demo starts with bodies inside each other") {
    const auto end = GENERATE(&Parameter::low, &Parameter::value, &Parameter::high);
    for (const Demo& demo : demos()) {
        Parameters parameters = demo.parameters;
        for (Parameter& parameter : parameters) parameter.value = parameter.*end;
        CAPTURE(demo.name, parameters.at(0).value);
        Stage stage(demo.make(parameters).at(0));
        stage.world().step();
        double deepest = 0;
        for (const Contact& contact : stage.world().contacts()) deepest = std::max(deepest, contact.depth);
        CHECK(deepest < 0.02);
    }
}

TEST_CASE("hooks carry on when the user has removed every body") {
    for (const Demo& demo : demos()) {
        const Act act = demo.make(demo.parameters).at(0);
        if (!act.hook) continue;
        CAPTURE(demo.name);
        Stage stage(act);
        while (!stage.actors().empty()) stage.remove(stage.actors().back().id);
        CHECK_NOTHROW([&stage] {
            for (int i = 0; i < 320; ++i) stage.step();
        }());
    }
}

TEST_CASE("what is built to stand, stands") {
    const char* name = GENERATE("tower", "pyramid", "arch", "house-of-cards", "heavy-on-light", "overhang");
    CAPTURE(name);
    CHECK(std::ranges::max(Show(name).travel(2.9)) < 0.08);
}

TEST_CASE("what is built beyond its limit, falls") {
    CHECK(std::ranges::max(Show("arch", with("Thickness / radius", 0.08)).travel(4)) > 2);
    CHECK(std::ranges::max(Show("overhang", with("Share of the limit", 1.1)).travel(4)) > 2);
}

TEST_CASE("the jenga tower loses its six loose blocks and nothing else") {
    const std::vector<double> travel = Show("jenga").travel(11);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 1; }) == 6);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 0.1; }) == 6);
}

TEST_CASE("every domino falls") {
    for (const BodyState& domino : Show("dominoes", with("Dominoes", 30)).run(10).states()) {
        CHECK(domino.center.y < 0.3);
    }
}

TEST_CASE("as many balls leave the cradle as arrived") {
    const int lifted = GENERATE(1, 2);
    const std::vector<BodyState> balls = Show("newtons-cradle", with("Balls lifted", lifted)).run(0.9).states();
    for (int i = 0; i < 5; ++i) CHECK((balls[static_cast<std::size_t>(i)].velocity.x > 1) == (i >= 5 - lifted));
}

TEST_CASE("a block slides when its friction is below the slope's tangent") {
    const std::vector<double> travel = Show("friction-ramp", with("Slope (degrees)", 19)).travel(1.5);  // 0.344
    for (std::size_t i = 0; i < travel.size(); ++i) CHECK((travel[i] > 0.05) == (i < 3));
}

TEST_CASE("the ball and the cylinder go 5/7 and 2/3 as far as the ice") {
    const std::vector<double> travel = Show("rolling-race").travel(2);
    CHECK(travel[1] / travel[0] == Approx(5.0 / 7).epsilon(0.02));
    CHECK(travel[2] / travel[0] == Approx(2.0 / 3).epsilon(0.02));
    CHECK(travel[3] < travel[2]);
}

TEST_CASE("no bullet gets past the back wall") {
    Show show("bullets");
    for (int shot = 0; shot < 24; ++shot) {
        for (const BodyState& body : show.run(0.2).states()) {
            REQUIRE((body.center.x < 4 || std::abs(body.center.z) > 2 || body.center.y > 2));
        }
    }
}

TEST_CASE("only the middle handle flips") {
    Show show("tumbling-handle");
    const std::array axes{kY, kX, kZ};
    std::array least{1.0, 1.0, 1.0};
    for (int i = 0; i < 40; ++i) {
        const std::vector<BodyState> handles = show.run(0.1).states();
        for (std::size_t k = 0; k < 3; ++k) {
            least[k] = std::min(least[k], glm::dot(handles[k].pose.orientation * axes[k], axes[k]));
        }
    }
    CHECK(least[0] > 0.99);
    CHECK(least[1] < -0.9);
    CHECK(least[2] > 0.99);
}

TEST_CASE("the arm reaches the pointer, or points at it when it is too far") {
    Show show("arm");
    const auto handFor = [&show](const Vec3& goal) {
        show.run(3, Ray{.origin = goal + kZ * 5.0, .direction = -kZ});
        return show.stage.world().particles(show.named("arm")).positions.back();
    };
    CHECK(glm::distance(handFor({-1.5, 2, 0}), Vec3{-1.5, 2, 0}) < 0.05);
    CHECK(glm::distance(handFor({4, 3.4, 0}), Vec3{2.4, 2.2, 0}) < 0.1);
}

TEST_CASE("projection and Verlet swing alike, and the naive pendulum does not") {
    const auto centerOf = [](std::size_t act) { return Show("integrators", {}, act).run(1.2).center("pendulum"); };
    CHECK(glm::distance(centerOf(0), centerOf(1)) < 0.01);
    CHECK(glm::distance(centerOf(0), centerOf(2)) > 0.3);
}

TEST_CASE("the wrecking ball starts swinging and brings the tower down") {
    const std::vector<double> travel = Show("wrecking-ball").travel(5);
    CHECK(std::ranges::count_if(travel, [](double distance) { return distance > 1; }) > 100);
}

TEST_CASE("the piston's stroke is twice the crank's throw") {
    Show show("machine");
    std::vector<double> places(180);
    for (double& place : places) place = show.run(1.0 / 60).center("piston").x;
    CHECK(std::ranges::max(places) - std::ranges::min(places) == Approx(1.2).epsilon(0.02));
}
