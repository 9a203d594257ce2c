#include "commands/render.hpp"

#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::commands;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE("render writes one picture, or numbered frames that end on the last step") {
    const test::TempFolder folder;
    const auto scene = folder.write("fall.json", R"({"bodies": [{"shape": {"sphere": 1}, "color": "#ff0000"}]})");
    RenderOptions options{.scene = scene.string(),
                          .steps = 50,
                          .size = {64, 48},
                          .camera = SceneCamera{{0, 0, 6}, Vec3{0}},
                          .output = folder / "fall.png"};
    render(options);
    const Image last = readImage(folder / "fall.png");
    CHECK(last.width == 64);
    CHECK(last.height == 48);

    options.every = 20;
    render(options);
    CHECK(countRed(readImage(folder / "fall-0000.png")) > 300);
    CHECK(countRed(last) == 0);  // It has fallen 3.4 m, out of the picture.
    CHECK(readImage(folder / "fall-0003.png").pixels == last.pixels);
    CHECK_FALSE(std::filesystem::exists(folder / "fall-0004.png"));

    options.output = folder / "nowhere" / "fall.png";
    CHECK_THROWS_WITH(render(options), ContainsSubstring("nowhere"));
}

TEST_CASE("render names the file whose body a world refuses") {
    const test::TempFolder folder;
    const auto scene = folder.write("speck.json", R"({"bodies": [{"shape": {"sphere": 1e-9}}]})");
    CHECK_THROWS_WITH(render({.scene = scene.string(), .output = folder / "speck.png"}),
                      ContainsSubstring("speck.json:1: bodies[0]: mass"));
}

TEST_CASE("render's flags are parsed, or refused with the cause") {
    CHECK(parseImageSize("640x360").height == 360);
    for (const char* size : {"", "640", "0x5", "-1x5", "8193x10", "99999999999x1", "6x4x2", "6.5x4"}) {
        CHECK_THROWS_WITH(parseImageSize(size), ContainsSubstring("8192"));
    }
    CHECK(parseOverlays("tree, aabbs") == Overlays{Overlay::Aabbs, Overlay::Tree});
    CHECK_THROWS_WITH(parseOverlays("tree,boxes"), ContainsSubstring("boxes") && ContainsSubstring("aabbs"));
    CHECK(parseCamera("-1,2.5,3e1, 0,1,0").position == Vec3{-1, 2.5, 30});
    for (const char* camera : {"1,2,3", "1,2,3,1,2,3", "nan,0,0,0,0,1", "1,2,3,4,5,x"}) {
        CHECK_THROWS_WITH(parseCamera(camera), ContainsSubstring("camera"));
    }
}

TEST_CASE("render warns once when the limit on substeps is met") {
    const test::TempFolder folder;
    const auto scene = folder.write("load.json", R"({"max_substep_rate": 240, "bodies": [
        {"type": "static", "shape": {"box": [20, 2, 20]}, "position": [0, -1, 0]},
        {"shape": {"box": [1, 1, 1]}, "position": [0, 0.5, 0], "mass": 1},
        {"shape": {"box": [1, 1, 1]}, "position": [0, 1.5, 0], "mass": 1000}]})");
    std::vector<std::string> warnings;
    render({.scene = scene.string(), .steps = 30, .size = {16, 16}, .output = folder / "load.png"},
           {.warn = [&](std::string_view message) { warnings.emplace_back(message); }});
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("bodies[1]") && ContainsSubstring("max_substep_rate"));
}

TEST_CASE("render writes what the name says") {
    const test::TempFolder folder;
    const auto scene = folder.write("fall.json", R"({"bodies": [{"shape": {"sphere": 1}, "color": "#ff0000"}]})");
    for (const auto& [name, signature] : {std::pair{"a.JPG", "JFIF"}, {"a.gif", "GIF8"}, {"-a b;.mp4", "ftyp"}}) {
        render({.scene = scene.string(), .steps = 10, .size = {65, 47}, .output = folder / name});
        CHECK(folder.read(name).find(signature) < 8);
    }
    CHECK(countRed(readImage(folder / "a.JPG")) > 100);
    CHECK(countRed(readImage(folder / "a.gif")) > 100);
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 4);
}

TEST_CASE("no picture replaces a texture, under any name") {
    const test::TempFolder folder;
    writePicture({1, 1, {0, 0, 0}}, folder / "skin-0002.png");
    std::filesystem::create_symlink("skin-0002.png", folder / "link.png");
    folder.write("a.mtl", "newmtl m\nmap_Kd skin-0002.png\n");
    const std::string mesh =
        folder.write("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").string();
    CHECK_THROWS_WITH(render({.scene = mesh, .output = folder / "link.png"}),
                      ContainsSubstring("would replace an input"));
    CHECK_THROWS_WITH(render({.scene = mesh, .steps = 3, .every = 2, .output = folder / "skin.png"}),
                      ContainsSubstring("would replace an input"));
    CHECK(readImage(folder / "skin-0002.png").width == 1);
}

TEST_CASE("render draws the marks behind a wall only with --see-through") {
    const test::TempFolder folder;
    const auto scene = folder.write("wall.json", R"({"bodies": [
        {"type": "static", "shape": {"box": [20, 2, 20]}, "position": [0, -1, 0]},
        {"type": "static", "shape": {"box": [4, 4, 0.02]}, "position": [0, 2, 0.8]},
        {"shape": {"box": [1, 1, 1]}, "position": [0, 0.5, 0]}]})");
    const auto picture = [&](const Overlays& overlays, bool seeThrough) {
        render({.scene = scene.string(),
                .steps = 10,
                .size = {160, 120},
                .overlays = overlays,
                .camera = SceneCamera{{0, 1, 4}, {0, 0.5, 0}},
                .seeThrough = seeThrough,
                .output = folder / "wall.png"});
        return readImage(folder / "wall.png").pixels;
    };
    CHECK(picture({Overlay::Contacts}, false) == picture({}, false));
    CHECK(picture({Overlay::Contacts}, true) != picture({}, true));
}
