#include "ui/inspector.hpp"

#include "mouse_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE("the inspector pairs a body with its neighbour, and follows the pair as it moves") {
    MouseFixture editor({twoCubes()});
    editor.session.select({editor.id("a")});
    editor.inspector.update(editor.session);
    REQUIRE(editor.inspector.pair() == BodyPair{editor.id("a"), editor.id("b")});
    CHECK(editor.inspector.trace()->separation == Approx(2));
    CHECK_THAT(editor.inspector.title(), ContainsSubstring("GJK, iteration 1"));

    editor.inspector.pushTogether(editor.session);
    editor.inspector.update(editor.session);
    editor.inspector.movePage(1000);
    const double depth = 1 - editor.center("b").x;
    CHECK(depth > 0.1);
    CHECK(editor.inspector.trace()->separation == Approx(-depth).margin(1e-4));
    CHECK(editor.inspector.title() == "Result");
    editor.inspector.movePage(-1);
    CHECK_THAT(editor.inspector.title(), ContainsSubstring("EPA"));
}

TEST_CASE("the inspector draws the difference of two cubes as a cube, without diagonals") {
    MouseFixture editor({twoCubes()});
    editor.session.select({editor.id("a"), editor.id("b")});
    editor.inspector.update(editor.session);
    editor.inspector.setPage(0);
    const auto isEdge = [](const DebugGeometry::Line& line) {
        return line.color.b > line.color.r && line.color.b > line.color.g;
    };
    double length = 0;
    const DebugGeometry geometry = editor.inspector.differenceGeometry();
    for (const DebugGeometry::Line& line : geometry.lines)
        length += isEdge(line) ? glm::distance(line.from, line.to) : 0;
    CHECK(length == Approx(12 * 2));
}
