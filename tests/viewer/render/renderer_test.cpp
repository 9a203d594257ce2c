#include "render/renderer.hpp"

#include <algorithm>
#include <set>

#include "render/overlays.hpp"
#include "render_fixture.hpp"
#include "support/catch.hpp"
#include "support/format_samples.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE_METHOD(RenderFixture, "each shape covers its own outline, at any size and far from the origin") {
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
        const Image image = capture({.stage = &stage});
        for (const Vec3& edge : {Vec3{reach.x, 0, 0}, Vec3{0, reach.y, 0}}) {
            CHECK(dominantChannel(colorAt(image, middle + edge * size * 0.85)) == 0);
            CHECK(dominantChannel(colorAt(image, middle + edge * size * 1.2)) != 0);
        }
    }
}

TEST_CASE_METHOD(RenderFixture, "a sensor tints what is behind it, and hides nothing") {
    const SceneBody ball{.def = {.shape = sphere(1)}, .color = kRed};
    const Stage bare = stageOf({ball});
    const Stage veiled = stageOf(
        {{.def = {.shape = box({3, 3, 0.1}), .position = {0, 0, 2}, .sensor = true}, .color = Color{0, 255, 0}}, ball});
    const glm::ivec3 color = colorAt(capture({.stage = &veiled}), Vec3{0});
    CHECK(dominantChannel(color) == 0);
    CHECK(color.g > colorAt(capture({.stage = &bare}), Vec3{0}).g + 30);
}

TEST_CASE_METHOD(RenderFixture, "a body darkens the floor beneath it") {
    camera = Camera({{0, 4, 6}, Vec3{0}});
    const Stage bare = stageOf({}, floorScene());
    const Stage covered = stageOf({{.def = {.shape = box({3, 0.1, 3}), .position = {0, 1.5, 0}}}}, floorScene());
    const Vec3 beneath{0.3, 0, -0.3};
    CHECK(colorAt(capture({.stage = &covered}), beneath).r < 0.8 * colorAt(capture({.stage = &bare}), beneath).r);
}

TEST_CASE_METHOD(RenderFixture, "10,000 bodies with shapes of their own and 100,000 lines take at most 8 draw calls") {
    std::vector<SceneBody> bodies;
    DebugGeometry geometry;
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 position = glm::ivec3{i % 100, i / 100, 0};
        bodies.push_back({.def = {.shape = box(Vec3{0.5 + 1e-5 * i}), .position = position}});
        for (int k = 0; k < 10; ++k) geometry.line(position, position + 0.1 * k, Rgba{1});
    }
    const Stage stage = stageOf(bodies);
    CHECK(capture({.stage = &stage, .debugGeometry = {&geometry, 1}}).pixels != capture({}).pixels);
    capture({.stage = &stage, .debugGeometry = {&geometry, 1}});
    CHECK(renderer.drawCalls() <= 8);
}

TEST_CASE_METHOD(RenderFixture, "a line that crosses the near plane is clipped, not dropped") {
    DebugGeometry geometry;
    geometry.line({1, 0, 0}, {1, 0, 20}, {1, 0, 0, 1}, 4);
    const Image image = capture({.debugGeometry = {&geometry, 1}});
    CHECK(dominantChannel(colorAt(image, {1, 0, 2})) == 0);
    CHECK(dominantChannel(colorAt(image, {-1, 0, 2})) != 0);
}

TEST_CASE_METHOD(RenderFixture, "only the selected body is outlined") {
    const SceneBody left{.def = {.shape = sphere(0.5), .position = {-1, 0, 0}}, .color = Color{0, 0, 255}};
    const SceneBody right{.def = {.shape = left.def.shape, .position = {1, 0, 0}}, .color = left.color};
    const Stage stage = stageOf({left, right});
    const Image image = capture({.stage = &stage, .selection = {&stage.entities()[0].id, 1}, .pixelScale = 2});
    CHECK(dominantChannel(colorAt(image, {-1, 0.57, 0})) == 0);
    CHECK(dominantChannel(colorAt(image, {1, 0.57, 0})) != 0);
}

TEST_CASE_METHOD(RenderFixture, "textures and MTL colours are drawn, unless the scene gives a colour") {
    const TempFolder folder;
    Image greenOverBlue{1, 8};
    for (int y = 0; y < 8; ++y) {
        const Color color = y < 4 ? Color{0, 255, 0} : Color{0, 0, 255};
        greenOverBlue.pixels.insert(greenOverBlue.pixels.end(), color.begin(), color.end());
    }
    writePicture(greenOverBlue, folder / "flag.png");
    folder.write("broken.png", "\211PNG, cut short");
    folder.write("sign.mtl", "newmtl flag\nmap_Kd flag.png\nnewmtl plain\nKd 0 1 0\nmap_Kd broken.png\n");
    const Shape sign = loadMesh(folder.write("sign.obj",
                                             "mtllib sign.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\n"
                                             "v 1 1 0\nvt 0 0\nvt 0 1\nusemtl flag\nf 1/1 2/1 3/2 4/2\n"
                                             "usemtl plain\nf 2 5 6 3\n"));
    const BodyDef def{.type = BodyType::Static, .shape = sign};
    const Stage own = stageOf({{.def = def}});
    const Image image = capture({.stage = &own});
    CHECK(dominantChannel(colorAt(image, {-0.5, 0.5, 0})) == 1);
    CHECK(dominantChannel(colorAt(image, {-0.5, -0.5, 0})) == 2);
    CHECK(dominantChannel(colorAt(image, {0.5, -0.5, 0})) == 1);
    CHECK_THAT(warnings, ContainsSubstring("broken.png"));
    const Stage repainted = stageOf({{.def = def, .color = kRed}});
    CHECK(dominantChannel(colorAt(capture({.stage = &repainted}), {-0.5, 0.5, 0})) == 0);
}

TEST_CASE_METHOD(RenderFixture, "a colour multiplies its texture, and alpha shows what is behind") {
    const TempFolder folder;
    folder.write("white.tga", kWhiteTga);
    folder.write("half.tga", tgaOf({{255, 0, 0, 255}, {0, 0, 0, 0}}));
    folder.write("mask.tga", tgaOf({{255, 255, 255, 255}, {0, 0, 0, 255}}));
    const SceneBody wall{
        {.type = BodyType::Static, .shape = box({9, 9, 0.1}), .position = {0, 0, -3}}, "", Color{0, 0, 255}};
    const auto halvesOf = [&](const std::string& statements) {
        folder.write("a.mtl", "newmtl m\n" + statements);
        const Shape sign = loadMesh(folder.write(
            "a.obj",
            "mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nf 1/1 2/2 3/2 4/1\n"));
        const Stage stage = stageOf({{{.type = BodyType::Static, .shape = sign}}, wall});
        const Image image = capture({.stage = &stage});
        return std::pair(colorAt(image, {-0.5, 0, 0}), colorAt(image, {0.75, 0, 0}));
    };
    CHECK(dominantChannel(halvesOf("Kd 1 0 0\nmap_Kd white.tga").first) == 0);
    for (const char* statements : {"map_Kd -clamp on half.tga", "Kd 1 0 0\nmap_d -clamp on mask.tga"}) {
        const auto [left, right] = halvesOf(statements);
        CHECK((dominantChannel(left) == 0 && dominantChannel(right) == 2 && right.r < 60));
    }
    const glm::ivec3 blended = halvesOf("Kd 1 0 0\nd 0.5").first;
    CHECK((blended.r > 70 && blended.b > 70));
}

TEST_CASE_METHOD(RenderFixture, "a jelly is drawn as the CPU deforms it") {
    const Shape beam = box({3, 0.3, 0.3});
    Stage stage = stageOf({{.def = {.type = BodyType::Skeleton, .shape = beam, .softness = 1}, .color = kRed}});
    const BodyId jelly = stage.entities()[0].id;
    for (const double x : {-1.5, 1.5}) stage.join({.a = jelly, .anchor = {x, 0, 0}});
    for (int i = 0; i < 120; ++i) stage.step();
    const Mesh deformed = stage.world().triangles(jelly);
    REQUIRE(std::ranges::min(deformed.vertices, {}, [](const Vec3& vertex) { return vertex.y; }).y < -0.25);

    const Image image = capture({.stage = &stage});
    const Stage copy = stageOf({{.def = {.type = BodyType::Static, .shape = mesh(deformed)}, .color = kRed}});
    const Image expected = capture({.stage = &copy});
    int differing = 0;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x)
            differing += dominantChannel(pixel(image, x, y)) != dominantChannel(pixel(expected, x, y)) ? 1 : 0;
    }
    CHECK(differing < countRed(expected) / 20);
}

TEST_CASE_METHOD(RenderFixture, "particles are drawn as balls, as a rope, or as cloth from either side") {
    const double side = GENERATE(6.0, -6.0);
    camera = Camera({{0, 0, side}, Vec3{0}});
    SceneBody body{.def = {.type = BodyType::Particles,
                           .particles = {{.position = {-1, -1, 0}}, {.position = {1, -1, 0}}, {.position = {0, 1, 0}}},
                           .radius = 0.15},
                   .color = kRed};
    const auto redAt = [&](const Vec3& point) {
        const Stage stage = stageOf({body});
        return dominantChannel(colorAt(capture({.stage = &stage}), point)) == 0;
    };
    CHECK(redAt({0, 1, 0}));
    CHECK_FALSE(redAt({0, -1, 0}));
    body.def.links = {{0, 1}};
    CHECK(redAt({0, -1, 0}));
    CHECK_FALSE(redAt(Vec3{0}));
    body.def.faces = {{0, 1, 2}};
    CHECK(redAt(Vec3{0}));
}

TEST_CASE_METHOD(RenderFixture, "a body that hangs from a distant anchor is drawn with an arm") {
    Stage stage = stageOf({{.def = {.shape = sphere(1), .position = {0, -1.5, 0}}}});
    const Vec3 between{0, 0.5, 0};
    const int sky = colorAt(capture({.stage = &stage}), between).b;
    stage.join({.a = stage.entities()[0].id, .anchor = {0, 1.5, 0}});
    CHECK(colorAt(capture({.stage = &stage}), between).b < sky - 60);
}

TEST_CASE_METHOD(RenderFixture, "rendering is repeatable, and each overlay gives a different image") {
    Stage stage = stageOf({{.def = {.type = BodyType::Skeleton, .shape = box(Vec3{1}), .position = {0, 0.5, 0}}},
                           {.def = {.shape = sphere(0.3), .position = {-1.2, 1.2, 0}}}},
                          floorScene());
    stage.join({.a = stage.entities()[2].id, .anchor = {0, 2, 0}});
    for (int i = 0; i < 10; ++i) stage.step();
    camera = initialCamera(stage, 1);
    std::set<std::vector<std::uint8_t>> seen{capture({.stage = &stage}).pixels};
    for (const Overlay overlay : kEnumValues<Overlay>) {
        CAPTURE(nameOf(overlay));
        const DebugGeometry geometry = overlayGeometry(stage, {overlay});
        CHECK(seen.insert(capture({.stage = &stage, .debugGeometry = {&geometry, 1}}).pixels).second);
    }
    CHECK(seen.contains(capture({.stage = &stage}).pixels));
}
