#include <thread>

#include "demos/demo.hpp"
#include "driver.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(Driver, "space pauses and plays, the full stop and comma step, and R restarts") {
    play(0.3);
    CHECK(now() == 18);
    CHECK(center("a").y == Approx(3 - kEarthGravity * 0.3 * 0.3 / 2).margin(0.01));
    keys("space");
    play(0.2);
    CHECK(now() == 18);
    keys("period period period comma");
    CHECK(now() == 20);
    keys("r space");
    CHECK(center("a").y == 3);
    play(0.1);
    CHECK(now() == 6);
}

TEST_CASE_METHOD(Driver, "dragging the timeline rewinds, and playing goes on from there") {
    play(0.5);
    const Vec3 later = center("a");
    const Rect& bar = editor.layout.transport;
    mouse(bar.at({0.7, 0.5}), "mousedown 1");
    mouse(bar.at({0.1, 0.5}), "mouseup 1");
    CHECK(session.paused);
    CHECK(now() == 0);
    CHECK(center("a").y == 3);
    keys("space");
    play(0.5);
    CHECK(center("a") == later);
}

TEST_CASE_METHOD(Driver, "the mouse drags a body, which falls when let go") {
    mouse(windowPositionOf({2, 0.5, 0.5}), "mousedown 1");
    mouse(windowPositionOf({2, 3, 0.5}));
    play(1);
    CHECK(center("b").y > 2);
    xdotool("mouseup 1");
    play(1);
    CHECK(center("b").y < 1);
}

TEST_CASE_METHOD(Driver, "a held arrow walks the player, the camera follows, and a rewind replays the keys") {
    const Demo& course = *findDemo("obstacle-course");
    session.open(Playback(course.make(course.parameters)));
    const Vec3 start = center("runner");
    xdotool("keydown Left");
    play(1);
    xdotool("keyup Left");
    play(0.5);
    const Vec3 stop = center("runner");
    CHECK(glm::distance(stop, start - session.camera.axes()[0] * 3.5) < 0.15);
    CHECK(glm::distance(session.camera.target(), stop) < 2);
    const std::uint64_t end = now();
    session.seek(10);
    session.seek(end - 1);
    CHECK(glm::distance(center("runner"), stop) < 1e-5);
}

TEST_CASE_METHOD(Driver, "a click selects, Delete removes and Ctrl+Z brings back") {
    mouse(windowPositionOf({2, 0.5, 0.5}), "click 1");
    CHECK(session.selection() == std::vector{named(session.stage(), "b")});
    CHECK(editor.tab == Tab::Body);
    keys("Delete");
    CHECK(session.stage().entities().size() == 2);
    keys("ctrl+z");
    CHECK(center("b") == Vec3{2, 0.5, 0});
}

TEST_CASE_METHOD(Driver, "the wheel zooms over the viewport, and not over a panel") {
    const double distance = session.camera.distance();
    mouse(editor.layout.panel.at({0.5, 0.5}), "click 4");
    CHECK(session.camera.distance() == distance);
    mouse(editor.layout.view.at({0.5, 0.5}), "click 4");
    CHECK(session.camera.distance() < distance);
}

TEST_CASE_METHOD(Driver, "an overlay's key changes the picture, and changes it back") {
    const Image plain = screenshot();
    CHECK(plain.width == editor.layout.view.size().x);
    keys("a");
    CHECK(session.view.overlays == Overlays{Overlay::Aabbs});
    const bool drawn = screenshot().pixels != plain.pixels;
    CHECK(drawn);
    keys("a");
    const bool gone = screenshot().pixels == plain.pixels;
    CHECK(gone);
}

TEST_CASE_METHOD(Driver, "Tab gives the viewport the whole window") {
    keys("Tab");
    CHECK(editor.layout.view.size() == glm::vec2(application.platform().size()));
    keys("Tab question");
    CHECK(editor.layout.view.low.x > 0);
    CHECK(editor.helpOpen);
}

TEST_CASE_METHOD(Driver, "the file dialog opens a good mesh, and names a bad one without closing the window") {
    folder.write("100%s ##brick.obj", boxObj({4, 1, 2}));
    openFileDialog("ctrl+o", "100%s ##brick.obj");
    CHECK(sizeOf(session.stage(), "100%s ##brick").x == Approx(1).margin(1e-3));
    CHECK(session.view.overlays.empty());  // The letters went to the field, not to the shortcuts.

    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    openFileDialog("ctrl+o", "bad.obj");
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring("bad.obj"));
    CHECK_FALSE(application.platform().closed());
    play(0.1);
    CHECK(now() == 6);
    CHECK(session.stage().entities().size() == 4);
}

TEST_CASE_METHOD(Driver, "a file dropped on the window falls into the scene") {
    // xdotool cannot drag between programs, so this calls what GLFW would.
    GLFWwindow* window = glfwGetCurrentContext();
    const std::string file = folder.write("brick.obj", boxObj({4, 1, 2})).string();
    const char* path = file.c_str();
    glfwSetDropCallback(window, nullptr)(window, 1, &path);
    settle();
    CHECK(center("brick").y > center("a").y);
    CHECK(editor.tab == Tab::Mesh);
}

TEST_CASE_METHOD(Driver, "Ctrl+S saves the document under the name that it was given, and a failure says so") {
    const auto title = [&] { return application.platform().title(); };
    play(0.3);
    openFileDialog("ctrl+s", "mine");
    const Scene saved = loadScene(folder / "mine.json");
    CHECK(saved.bodies[1].def.position == Vec3{0, 3, 0});
    CHECK(glm::distance(saved.camera->position, session.camera.eye()) < 1e-9);
    CHECK(title() == "mine.json - Sinew");

    keys("ctrl+k");
    CHECK(title() == "*mine.json - Sinew");
    keys("ctrl+s");
    CHECK_FALSE(editor.fileDialog);
    CHECK(title() == "mine.json - Sinew");
    CHECK(loadScene(folder / "mine.json").bodies[1].def.position.y ==
          Approx(3 - kEarthGravity * 0.3 * 0.3 / 2).margin(0.01));

    keys("ctrl+shift+s");
    CHECK(editor.fileDialog->name == "mine.json");
    xdotool("type --delay 0 nowhere/saved");
    keys("Return");
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring("nowhere"));
    CHECK(editor.fileDialog);
}

TEST_CASE_METHOD(Driver, "no press of Enter replaces a file, however long and slow") {
    folder.write("old.json", "precious");
    keys("ctrl+s");
    xdotool("type --delay 0 old");
    xdotool("keydown Return");
    for (int i = 0; i < 8; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(60));
        application.frame(0);
    }
    xdotool("keyup Return");
    keys("Return Return");
    CHECK(folder.read("old.json") == "precious");
    REQUIRE(editor.fileDialog);
    editor.confirmReplace();
    CHECK(loadScene(folder / "old.json").bodies.size() == 3);
}

TEST_CASE_METHOD(Driver, "a name and a number are typed into the panel, and Esc leaves a field as it was") {
    keys("space");
    mouse(windowPositionOf({2, 0.5, 0.5}), "click 1");
    const auto type = [&](const glm::vec2& at, const std::string& text, const std::string& end) {
        mouse(editor.layout.panel.low + at, "click 1");
        settle();
        xdotool("type --delay 0 -- '" + text + "'");
        keys(end);
    };
    type({150, 24}, "crate", "Return");
    type({120, 145}, "-1,5", "Return");
    CHECK(center("crate") == Vec3{-1.5, 0.5, 0});
    type({120, 145}, "7", "Escape");
    CHECK(center("crate").x == -1.5);
    CHECK(session.history().nextUndo() == "move");
}

TEST_CASE_METHOD(Driver, "a key that drives a joint does nothing else while the scene plays") {
    session.edit("join", [](Document& document) {
        document.add(DocumentJoint{
            {.type = JointType::Slider, .anchor = {0, 3, 0}, .axis = {1, 0, 0}, .motor = Motor{.maxForce = 1e6}},
            itemNamed(document, "a"),
            ItemId::None,
            {{"A", -2}}});
    });
    xdotool("keydown a");
    play(0.5);
    xdotool("keyup a");
    play(0.5);
    CHECK(center("a").x == Approx(-1).margin(0.05));
    CHECK(session.view.overlays.empty());
}

TEST_CASE_METHOD(Driver, "G inspects a pair in its own viewport, and the arrows step through it") {
    keys("g");
    REQUIRE(editor.inspecting());
    CHECK(editor.viewports().size() == 2);
    CHECK(editor.inspector.trace()->separation == Approx(std::hypot(1, 1.5)));
    keys("Right");
    CHECK(editor.inspector.page() == 1);
}

TEST_CASE_METHOD(Driver, "every tab opens from its button, with a mesh selected, and a second click folds it") {
    editor.openFiles({folder.write("brick.obj", boxObj({4, 1, 2}))});
    settle();
    play(0.2);
    keys("ctrl+a t c");
    constexpr int kTabCount = static_cast<int>(Tab::Plots) + 1;
    for (int tab = 0; tab < kTabCount; ++tab) {
        mouse(editor.layout.tabs.at({0.5, (tab + 0.4) / kTabCount}), "click 1");
        CHECK(editor.tab == static_cast<Tab>(tab));
    }
    xdotool("click 1");
    CHECK(editor.layout.panel.empty());
    CHECK(errorsOf(session.notices).empty());
}

TEST_CASE("the command line's meshes are in the restart state and count as saved, even if one fails") {
    Driver driver([](const TempFolder& in) {
        return WindowOptions{
            .files = {in / "missing.obj", in.write("one.obj", boxObj(Vec3{2})), in.write("two.obj", boxObj(Vec3{3}))}};
    });
    CHECK_THAT(errorsOf(driver.session.notices), ContainsSubstring("missing.obj"));
    CHECK_FALSE(driver.session.unsaved());
    driver.play(0.1);
    driver.keys("r");
    CHECK(driver.center("two").y > driver.center("one").y + 1);
}

TEST_CASE("with no files it opens on a demo, and Ctrl+Q ends the run") {
    Driver driver([](const TempFolder&) { return WindowOptions{}; });
    CHECK(driver.editor.session.source().title == defaultDemo().name);
    REQUIRE(std::system("xdotool key ctrl+q") == 0);
    driver.application.run();
    CHECK(driver.application.platform().closed());
}

TEST_CASE_METHOD(Driver, "with unsaved edits, Ctrl+Q warns and the window carries on, until a second one") {
    keys("ctrl+a Delete");
    std::vector<std::string> warnings;
    session.notices.echo = [&](const Notice& notice) {
        warnings.push_back(notice.text);
        REQUIRE(std::system("xdotool key x ctrl+q") == 0);
    };
    REQUIRE(std::system("xdotool key ctrl+q") == 0);
    application.run();
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("not saved"));
    CHECK(session.view.seeThrough);  // The X came after the warning.
}

TEST_CASE("with no display, the program fails and points to run and render") {
    const TempFolder folder;
    const std::string command = "env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR '" SINEW_PROGRAM "' 2> '" +
                                (folder / "said").string() + "'";
    CHECK(std::system(command.c_str()) != 0);
    CHECK_THAT(folder.read("said"),
               ContainsSubstring("no display") && ContainsSubstring("sinew run") && ContainsSubstring("sinew render"));
}

TEST_CASE_METHOD(Driver, "a scene that is loading waits for the dialog that saves the open one") {
    editor.openFileDialog(FileAction::SaveScene);
    editor.loader.openFloor();
    for (int i = 0; i < 10; ++i) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        application.frame(0);
    }
    editor.submit("saved");
    CHECK(loadScene(folder / "saved.json").bodies.size() == 3);
}

TEST_CASE("work that is restored while the viewer starts stays unsaved, and keeps its copy") {
    const TempFolder state;
    {
        EditorCore crashed;
        crashed.recovery.start(state.path());
        setGravity(crashed.session, Vec3{0});
        crashed.update(0);
    }
    Application application({.files = {state.write("brick.obj", boxObj(Vec3{1}))}, .recoveryFolder = state.path()},
                            {640, 400});
    Editor& editor = application.editor();
    const Recovery::Offer offer = editor.recovery.offers().at(0);
    editor.loader.recover(editor.recovery, offer);
    while (editor.jobs.progress()) application.frame(0);
    application.frame(0);
    CHECK(editor.session.unsaved());
    CHECK(std::filesystem::exists(offer.copy->bundle()));
}

TEST_CASE_METHOD(Driver, "an export replays a body that has since been deleted, while the inspector is open") {
    play(0.1);
    keys("g");
    session.selectItems({itemNamed(session.document(), "b")});
    removeSelection(session);
    session.selectItems({itemNamed(session.document(), "a")});
    editor.exportTo(folder / "a.gif");
    while (editor.exporting) application.frame(0);
    CHECK(folder.read("a.gif").starts_with("GIF8"));
    CHECK(session.stage().entities().size() == 2);
}
