#include "demos/open_scene.hpp"

#include "support/catch.hpp"
#include "support/stages.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE("SCENE may be an OBJ file, a scene file or a demo") {
    const TempFolder folder;
    std::string told;
    const Feedback feedback{.warn = [&told](std::string_view message) { told += message; }};
    Stage dropped(openScene(folder.write("SPIKE.OBJ", tetrahedronObj(4, 4, 4)).string(), {}, feedback).at(0));
    CHECK_THAT(told, ContainsSubstring("0.25"));
    run(dropped, 180);
    CHECK(dropped.foregroundBounds().low.y == Approx(0).margin(0.01));

    const auto file = folder.write("ball.json", R"({"bodies": [{"name": "ball", "shape": {"sphere": 1}}]})");
    CHECK(openScene(file.string()).at(0).scene.bodies.at(0).name == "ball");
    CHECK(openScene("stiff-and-soft").size() == 2);
    CHECK_THROWS_WITH(openScene("towr"), ContainsSubstring("towr") && ContainsSubstring("tower"));
    CHECK_THROWS_WITH(openScene("missing.obj"), ContainsSubstring("missing.obj"));
    CHECK_THROWS_WITH(openScene("tower", {.proxy = "a.obj"}), ContainsSubstring("a mesh file"));
}
