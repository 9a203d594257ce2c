#include "render/renderer.hpp"

#include <algorithm>

#include "render/offscreen_context.hpp"
#include "render/overlays.hpp"
#include "render/render_command.hpp"
#include "stage/drawn_mesh.hpp"
#include "support/catch.hpp"
#include "support/projection.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::viewer;

namespace {

constexpr int kSide = 160;  // pixels
constexpr Color kRed{255, 0, 0};

glm::ivec3 pixel(const Image& image, int x, int y) {
    const std::size_t first = std::size_t{3} * static_cast<std::size_t>(y * image.width + x);
    return {image.pixels.at(first), image.pixels.at(first + 1), image.pixels.at(first + 2)};
}

/// The channel that is far above the others, or -1.
int hue(const glm::ivec3& color) {
    for (int i = 0; i < 3; ++i) {
        if (color[i] > 50 + std::max(color[(i + 1) % 3], color[(i + 2) % 3])) return i;
    }
    return -1;
}

int countRed(const Image& image) {
    int count = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        count += hue(pixel(image, i % image.width, i / image.width)) == 0 ? 1 : 0;
    }
    return count;
}

Stage stageOf(const std::vector<SceneBody>& bodies, Scene scene = {}) {
    scene.bodies.insert(scene.bodies.end(), bodies.begin(), bodies.end());
    return Stage({.scene = scene});
}

class Studio {
    OffscreenContext context_;

public:
    Image shoot(Picture picture) {
        picture.camera = camera;
        return renderer.capture(picture, kSide, kSide);
    }

    [[nodiscard]] glm::ivec3 colorAt(const Image& image, const Vec3& point) const {
        const glm::ivec2 place = test::placeOf(point, camera, 1) * double{kSide};
        return pixel(image, place.x, place.y);
    }

    std::string warnings;
    Renderer renderer{{.warn = [this](std::string_view message) { warnings += message; }}};
    Camera camera{{{0, 0, 6}, Vec3{0}}};
};

}  // namespace

TEST_CASE_METHOD(Studio, "each shape covers its own outline, at any size and far from the origin") {
    const double size = GENERATE(0.01, 50.0);
    const Vec3 middle{1e4, 0, -1e4};
    camera = Camera({middle + Vec3{0, 0, 6 * size}, middle});
    const std::vector<std::pair<Shape, glm::dvec2>> outlines{
        {box(Vec3{2, 1, 0.01} * size), {1, 0.5}},
        {sphere(size), {1, 1}},
        {capsule(size / 2, 2 * size), {0.5, 1.5}},
        {cylinder(size / 2, 2 * size), {0.5, 1}},
        {compound({{.shape = sphere(size / 2), .position = {size, 0, 0}}, {.shape = sphere(size / 2)}}), {1.5, 0.5}}};
    for (const auto& [shape, reach] : outlines) {
        const Stage stage = stageOf({{.def = {.shape = shape, .position = middle}, .color = kRed}});
        const Image image = shoot({.stage = &stage});
        for (const Vec3& edge : {Vec3{reach.x, 0, 0}, Vec3{0, reach.y, 0}}) {
            CHECK(hue(colorAt(image, middle + edge * size * 0.85)) == 0);
            CHECK(hue(colorAt(image, middle + edge * size * 1.2)) != 0);
        }
    }
}

TEST_CASE_METHOD(Studio, "a body shades the floor") {
    camera = Camera({{0, 4, 6}, Vec3{0}});
    const Stage bare = stageOf({}, floorScene());
    const Stage covered = stageOf({{.def = {.shape = box({3, 0.1, 3}), .position = {0, 1.5, 0}}}}, floorScene());
    const Vec3 beneath{0.3, 0, -0.3};
    CHECK(colorAt(shoot({.stage = &covered}), beneath).r < 0.8 * colorAt(shoot({.stage = &bare}), beneath).r);
}

TEST_CASE_METHOD(Studio, "10,000 bodies with shapes of their own and 100,000 marks take a handful of draw calls") {
    std::vector<SceneBody> bodies;
    Marks marks;
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 position = glm::ivec3{i % 100, i / 100, 0};
        bodies.push_back({.def = {.shape = box(Vec3{0.5 + 1e-5 * i}), .position = position}});
        for (int k = 0; k < 10; ++k) marks.line(position, position + 0.1 * k, Rgba{1});
    }
    const Stage stage = stageOf(bodies);
    CHECK(shoot({.stage = &stage, .marks = {&marks, 1}}).pixels != shoot({}).pixels);
    shoot({.stage = &stage, .marks = {&marks, 1}});
    CHECK(renderer.drawCalls() <= 8);
}

TEST_CASE_METHOD(Studio, "a mark shows through a body, and fully when the body is see-through") {
    const Stage stage = stageOf({{.def = {.shape = box(Vec3{2})}, .color = Color{255, 255, 255}}});
    Marks marks;
    marks.point(Vec3{0}, {0, 0, 1, 1}, 12);
    const glm::ivec3 hidden = colorAt(shoot({.stage = &stage, .marks = {&marks, 1}}), Vec3{0});
    CHECK(hue(hidden) == 2);
    CHECK(hidden.r > 30);
    CHECK(colorAt(shoot({.stage = &stage, .seeThrough = true, .marks = {&marks, 1}}), Vec3{0}) ==
          glm::ivec3{0, 0, 255});
}

TEST_CASE_METHOD(Studio, "a line that passes the eye is drawn up to it") {
    Marks marks;
    marks.line({1, 0, 0}, {1, 0, 20}, {1, 0, 0, 1}, 4);
    const Image image = shoot({.marks = {&marks, 1}});
    CHECK(hue(colorAt(image, {1, 0, 2})) == 0);
    CHECK(hue(colorAt(image, {-1, 0, 2})) != 0);
}

TEST_CASE_METHOD(Studio, "only the selected body is outlined") {
    const SceneBody left{.def = {.shape = sphere(0.5), .position = {-1, 0, 0}}, .color = Color{0, 0, 255}};
    const SceneBody right{.def = {.shape = left.def.shape, .position = {1, 0, 0}}, .color = left.color};
    const Stage stage = stageOf({left, right});
    const Image image = shoot({.stage = &stage, .selection = {&stage.actors()[0].id, 1}, .pixelScale = 2});
    CHECK(hue(colorAt(image, {-1, 0.57, 0})) == 0);
    CHECK(hue(colorAt(image, {1, 0.57, 0})) != 0);
}

TEST_CASE_METHOD(Studio, "textures and MTL colours are drawn, unless the scene gives a colour") {
    const test::TempFolder folder;
    Image greenOverBlue{1, 8};
    for (int y = 0; y < 8; ++y) {
        const Color color = y < 4 ? Color{0, 255, 0} : Color{0, 0, 255};
        greenOverBlue.pixels.insert(greenOverBlue.pixels.end(), color.begin(), color.end());
    }
    writePng(greenOverBlue, folder / "flag.png");
    folder.write("broken.png", "not a picture");
    folder.write("sign.mtl", "newmtl flag\nmap_Kd flag.png\nnewmtl plain\nKd 0 1 0\nmap_Kd broken.png\n");
    const Shape sign = loadMesh(folder.write("sign.obj",
                                             "mtllib sign.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\n"
                                             "v 1 1 0\nvt 0 0\nvt 0 1\nusemtl flag\nf 1/1 2/1 3/2 4/2\n"
                                             "usemtl plain\nf 2 5 6 3\n"));
    const BodyDef def{.type = BodyType::Static, .shape = sign};
    const Stage own = stageOf({{.def = def}});
    const Image image = shoot({.stage = &own});
    CHECK(hue(colorAt(image, {-0.5, 0.5, 0})) == 1);
    CHECK(hue(colorAt(image, {-0.5, -0.5, 0})) == 2);
    CHECK(hue(colorAt(image, {0.5, -0.5, 0})) == 1);
    CHECK_THAT(warnings, ContainsSubstring("broken.png"));
    const Stage repainted = stageOf({{.def = def, .color = kRed}});
    CHECK(hue(colorAt(shoot({.stage = &repainted}), {-0.5, 0.5, 0})) == 0);
}

TEST_CASE_METHOD(Studio, "a jelly is drawn as the CPU deforms it") {
    const Shape beam = box({3, 0.3, 0.3});
    Stage stage = stageOf({{.def = {.type = BodyType::Skeleton, .shape = beam, .softness = 1}, .color = kRed}});
    const BodyId jelly = stage.actors()[0].id;
    for (const double x : {-1.5, 1.5}) stage.join({.a = jelly, .anchor = {x, 0, 0}});
    for (int i = 0; i < 120; ++i) stage.step();
    const Mesh deformed = drawnMesh(stage, jelly);
    REQUIRE(std::ranges::min(deformed.vertices, {}, [](const Vec3& vertex) { return vertex.y; }).y < -0.25);

    const Image image = shoot({.stage = &stage});
    const Stage copy = stageOf({{.def = {.type = BodyType::Static, .shape = mesh(deformed)}, .color = kRed}});
    const Image expected = shoot({.stage = &copy});
    int differing = 0;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) differing += hue(pixel(image, x, y)) != hue(pixel(expected, x, y)) ? 1 : 0;
    }
    CHECK(differing < countRed(expected) / 20);
}

TEST_CASE_METHOD(Studio, "particles are drawn as balls, as a rope, or as cloth from either side") {
    const double side = GENERATE(6.0, -6.0);
    camera = Camera({{0, 0, side}, Vec3{0}});
    SceneBody body{.def = {.type = BodyType::Particles,
                           .particles = {{.position = {-1, -1, 0}}, {.position = {1, -1, 0}}, {.position = {0, 1, 0}}},
                           .radius = 0.15},
                   .color = kRed};
    const auto redAt = [&](const Vec3& point) {
        const Stage stage = stageOf({body});
        return hue(colorAt(shoot({.stage = &stage}), point)) == 0;
    };
    CHECK(redAt({0, 1, 0}));
    CHECK_FALSE(redAt({0, -1, 0}));
    body.def.links = {{0, 1}};
    CHECK(redAt({0, -1, 0}));
    CHECK_FALSE(redAt(Vec3{0}));
    body.faces = {{0, 1, 2}};
    CHECK(redAt(Vec3{0}));
}

TEST_CASE_METHOD(Studio, "a body that hangs from a distant anchor is drawn with an arm") {
    Stage stage = stageOf({{.def = {.shape = sphere(1), .position = {0, -1.5, 0}}}});
    const Vec3 between{0, 0.5, 0};
    const int sky = colorAt(shoot({.stage = &stage}), between).b;
    stage.join({.a = stage.actors()[0].id, .anchor = {0, 1.5, 0}});
    CHECK(colorAt(shoot({.stage = &stage}), between).b < sky - 60);
}

TEST_CASE_METHOD(Studio, "pictures repeat, and each overlay draws something of its own") {
    Stage stage = stageOf({{.def = {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0, 0.5, 0}}},
                           {.def = {.shape = sphere(0.3), .position = {-1.2, 1.2, 0}}}},
                          floorScene());
    stage.join({.a = stage.actors()[2].id, .anchor = {0, 2, 0}});
    for (int i = 0; i < 10; ++i) stage.step();
    camera = openingCamera(stage, 1);
    std::set<std::vector<std::uint8_t>> seen{shoot({.stage = &stage}).pixels};
    for (const OverlayInfo& info : kOverlays) {
        CAPTURE(info.name);
        const Marks marks = overlayMarks(stage, {info.overlay});
        CHECK(seen.insert(shoot({.stage = &stage, .marks = {&marks, 1}}).pixels).second);
    }
    CHECK(seen.contains(shoot({.stage = &stage}).pixels));
}

TEST_CASE("render writes one picture, or numbered frames that end on the last step") {
    const test::TempFolder folder;
    const auto scene = folder.write("fall.json", R"({"bodies": [{"shape": {"sphere": 1}, "color": "#ff0000"}]})");
    RenderRequest request{.scene = scene.string(),
                          .steps = 50,
                          .size = {64, 48},
                          .camera = SceneCamera{{0, 0, 6}, Vec3{0}},
                          .output = folder / "fall.png"};
    render(request);
    const Image last = readImage(folder / "fall.png");
    CHECK(last.width == 64);
    CHECK(last.height == 48);

    request.every = 20;
    render(request);
    CHECK(countRed(readImage(folder / "fall-0000.png")) > 300);
    CHECK(countRed(last) == 0);  // It has fallen 3.4 m, out of the picture.
    CHECK(readImage(folder / "fall-0003.png").pixels == last.pixels);
    CHECK_FALSE(std::filesystem::exists(folder / "fall-0004.png"));

    request.output = folder / "nowhere" / "fall.png";
    CHECK_THROWS_WITH(render(request), ContainsSubstring("nowhere"));
}

TEST_CASE("render names the file whose body a world refuses") {
    const test::TempFolder folder;
    const auto scene = folder.write("speck.json", R"({"bodies": [{"shape": {"sphere": 1e-9}}]})");
    CHECK_THROWS_WITH(render({.scene = scene.string(), .output = folder / "speck.png"}),
                      ContainsSubstring("speck.json: bodies[0]: mass"));
}

TEST_CASE("render's flags are parsed, or refused with the cause") {
    CHECK(parsePictureSize("640x360").height == 360);
    for (const char* size : {"", "640", "0x5", "-1x5", "8193x10", "99999999999x1", "6x4x2", "6.5x4"}) {
        CHECK_THROWS_WITH(parsePictureSize(size), ContainsSubstring("8192"));
    }
    CHECK(parseOverlays("tree, aabbs") == Overlays{Overlay::Aabbs, Overlay::Tree});
    CHECK_THROWS_WITH(parseOverlays("tree,boxes"), ContainsSubstring("boxes") && ContainsSubstring("aabbs"));
    CHECK(parseCamera("-1,2.5,3e1, 0,1,0").position == Vec3{-1, 2.5, 30});
    for (const char* camera : {"1,2,3", "1,2,3,1,2,3", "nan,0,0,0,0,1", "1,2,3,4,5,x"}) {
        CHECK_THROWS_WITH(parseCamera(camera), ContainsSubstring("camera"));
    }
}
