#include "ui/scene_link.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

struct LinkFixture : EditorFixture {
    SceneLink made() {
        SceneLink link;
        makeLink([&](const SceneLink& whole) { link = whole; });
        jobs.drain();
        return link;
    }
    void follow(const SceneLink& link) {
        loader.openLink(link);
        jobs.drain();
    }
};

}  // namespace

TEST_CASE_METHOD(LinkFixture, "a link brings an edited scene and its view, on a screen of any shape") {
    const double aspect = GENERATE(0.6, 2.0);
    openCubes();
    openBrick();
    session.setAspect(aspect);
    session.camera = Camera({{3, 4, -5}, {1, 0.5, 0}});
    session.camera.orthographic = true;
    session.view = {.overlays = {Overlay::Tree, Overlay::Loads}, .seeThrough = true};

    LinkFixture other;
    other.follow(made());
    other.session.setAspect(aspect);
    CHECK(glm::distance(other.session.camera.eye(), Vec3{3, 4, -5}) < 2e-3);
    CHECK(glm::distance(other.session.camera.target(), Vec3{1, 0.5, 0}) < 2e-3);
    CHECK(other.session.camera.orthographic);
    CHECK(other.session.view.overlays == session.view.overlays);
    CHECK(other.session.view.seeThrough);
    session.restart();
    for (int i = 0; i < 100; ++i) {
        session.stepForward();
        other.session.stepForward();
    }
    CHECK(centerOf(other.session.stage(), "brick") == centerOf(session.stage(), "brick"));
}

TEST_CASE_METHOD(LinkFixture, "a demo is linked by its name and its sliders, until it is edited") {
    follow({{{"demo", "wrecking-ball"}, {"courses", "3.2"}, {"unknown", "x"}}});
    const SceneLink link = made();
    CHECK(link.fields.at("demo") == "wrecking-ball");
    CHECK(link.fields.at("courses") == "3");
    CHECK(link.bundle.empty());
    openBrick();
    CHECK_FALSE(made().fields.contains("demo"));
    CHECK_FALSE(made().bundle.empty());
}

TEST_CASE("every slider of every demo has a field of its own") {
    for (const Demo& demo : demos()) {
        std::set<std::string> names{"demo", "scene", "camera", "orthographic", "overlays", "see-through"};
        for (const Parameter& parameter : demo.parameters) {
            CAPTURE(demo.name, parameter.name);
            CHECK(names.insert(fieldNameOf(parameter)).second);
        }
    }
}

TEST_CASE_METHOD(LinkFixture, "a wrong demo or slider is refused, and the scene stays") {
    openCubes();
    CHECK_THROWS_WITH(follow({{{"demo", "towr"}}}), ContainsSubstring("\"tower\""));
    CHECK_THROWS_WITH(follow({{{"demo", "wrecking-ball"}, {"courses", "1e9"}}}), ContainsSubstring("must be a number"));
    CHECK(session.source().title == "cubes.json");
}

TEST_CASE_METHOD(LinkFixture, "of files that come together, one scene and the meshes that it does not use are opened") {
    openFiles({folder.write("README.txt", "words"), folder.write("brick.obj", boxObj({4, 1, 2})),
               std::filesystem::relative(folder.write("slab.obj", boxObj({4, 1, 4}))),
               folder.write("a.json", R"({"bodies": [{"shape": {"mesh": "slab.obj"}}]})"),
               folder.write("b.json", "{}")});
    jobs.drain();
    CHECK(session.source().title == "a.json");
    CHECK(bodies() == 2);
    CHECK_THAT(session.notices.all().front().text, ContainsSubstring("README.txt and b.json"));
}

TEST_CASE_METHOD(LinkFixture, "a wrong view is explained, and the scene opens without it") {
    const auto [name, value, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"camera", "0,0,0,0,0,0", "two different"},
        {"camera", "1,2,3,4,5,1e300", "must be a number"},
        {"overlays", "boxes", "no overlay"},
        {"see-through", "yes", "must be a number"},
    }));
    follow({{{"demo", "tower"}, {name, value}}});
    CHECK_THAT(session.notices.all().at(0).text, ContainsSubstring(cause));
    CHECK(session.source().title == "tower");
}

TEST_CASE("a link's scene must be a bundle, so it can name no file outside itself") {
    CHECK_THROWS_AS(sceneOf(SceneLink{.bundle = R"({"bodies": []})"}, {}), Error);
}
