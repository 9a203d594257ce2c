#include "ui/recovery.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

namespace {

/// A viewer that keeps its copies in `state`. To destroy it without `recovery.close` is to crash.
struct Viewer : EditorFixture {
    explicit Viewer(const TempFolder& state) { recovery.start(state / "recovery"); }

    void flush() {
        for (int i = 0; i < 4; ++i) {
            update(0);
            recovery.wait();
        }
    }
    void restore(std::string_view title) {
        const auto offer =
            std::ranges::find_if(recovery.offers(), [&](const auto& each) { return each.source.title == title; });
        REQUIRE(offer != recovery.offers().end());
        loader.recover(recovery, *offer);
        jobs.drain();
    }
};

}  // namespace

TEST_CASE("after a crash every unsaved scene is offered back, with its meshes, until it is saved or discarded") {
    const TempFolder state;
    {
        Viewer first(state);
        first.openBrick();
        first.meshes.drop(2);
        first.openCubes();
        setGravity(first.session, {0, -2, 0});
        first.flush();
        CHECK(Viewer(state).recovery.offers().empty());
    }
    Viewer(state).recovery.close();
    {
        Viewer second(state);
        REQUIRE(second.recovery.offers().size() == 2);
        second.restore("brick.obj");
        CHECK(second.bodies() == 4);
        CHECK(second.session.unsaved());
        second.flush();
    }
    {
        Viewer third(state);
        third.restore("cubes.json");
        CHECK(third.session.document().settings.gravity.y == -2);
        CHECK(third.session.source().file.filename() == "cubes.json");
        third.save(third.folder / "kept.json");
        third.flush();
        REQUIRE(third.recovery.offers().size() == 1);
        third.recovery.discard(third.recovery.offers().front());
    }
    CHECK(std::filesystem::is_empty(state / "recovery"));
}

TEST_CASE("closing the viewer leaves no copy of its own") {
    const TempFolder state;
    Viewer viewer(state);
    setGravity(viewer.session, Vec3{0});
    viewer.flush();
    CHECK_FALSE(std::filesystem::is_empty(state / "recovery"));
    viewer.recovery.close();
    CHECK(std::filesystem::is_empty(state / "recovery"));
}

TEST_CASE("a folder that cannot be written is named once, and editing goes on") {
    const TempFolder state;
    state.write("recovery", "a file is in the way");
    Viewer viewer(state);
    int warnings = 0;
    viewer.session.notices.echo = [&](const Notice& notice) {
        warnings += notice.text.find("recovery") != std::string::npos ? 1 : 0;
    };
    for (const double strength : {1, 2}) {
        setGravity(viewer.session, {0, -strength, 0});
        viewer.flush();
    }
    CHECK(warnings == 1);
}

TEST_CASE_METHOD(EditorFixture, "a file is saved over without asking only if this viewer wrote it last") {
    openCubes();
    CHECK_FALSE(ownsFile());
    save(folder / "mine.json");
    CHECK(session.source().title == "mine.json");
    CHECK(ownsFile());
    std::filesystem::last_write_time(folder / "mine.json",
                                     std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
    CHECK_FALSE(ownsFile());
}
