#include "render_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

TEST_CASE_METHOD(RenderFixture, "an orthographic view draws a ball at one size, however far before or behind the eye") {
    const double z = GENERATE(-900.0, 0.0, 0.06, 900.0);
    camera = Camera({{0, 0, 0.06}, Vec3{0}});
    camera.orthographic = true;
    const Stage stage = stageOf({{.def = {.shape = sphere(0.01), .position = {0, 0, z}}, .color = kRed}});
    const double radius = kSide * 0.01 / camera.viewHeightAt(Vec3{0});
    CHECK(countRed(capture({.stage = &stage})) == Approx(glm::pi<double>() * radius * radius).epsilon(0.06));
}

TEST_CASE_METHOD(RenderFixture, "an orthographic view tells depths apart at the scale of a small scene") {
    camera = Camera({{0, 0, 0.06}, Vec3{0}});
    camera.orthographic = true;
    const double front = GENERATE(1e-5, -1e-5);
    const Stage stage = stageOf({{.def = {.shape = box(Vec3{0.02}), .position = {0, 0, front}}, .color = kRed},
                                 {.def = {.shape = box(Vec3{0.02})}, .color = Color{0, 255, 0}}});
    CHECK(dominantChannel(colorAt(capture({.stage = &stage}), Vec3{0})) == (front > 0 ? 0 : 1));
}

TEST_CASE_METHOD(RenderFixture, "an orthographic view shades equal balls alike") {
    camera.orthographic = true;
    const Vec3 apart{camera.viewHeightAt(Vec3{0}) / 4, 0, 0};
    const BodyDef ball{.type = BodyType::Static, .shape = sphere(0.8)};
    SceneBody left{.def = ball, .color = kRed};
    SceneBody right = left;
    left.def.position = -apart;
    right.def.position = apart;
    const Stage one = stageOf({left});
    const Stage other = stageOf({right});
    const Image a = capture({.stage = &one});
    const Image b = capture({.stage = &other});
    for (const Vec3& offset : {Vec3{-0.2, 0.3, 0}, Vec3{-0.6, 0.3, 0}, Vec3{0.01, 0.7, 0}})
        CHECK(glm::distance(Vec3(colorAt(a, offset - apart)), Vec3(colorAt(b, offset + apart))) < 4);
}

TEST_CASE_METHOD(RenderFixture, "a level orthographic view shows the ground as a line at its height") {
    const double size = GENERATE(0.01, 1.0, 300.0);
    camera = Camera({Vec3{0, 1, 6} * size, Vec3{0, 1, 0} * size});
    camera.orthographic = true;
    camera.look(GENERATE(View::Front, View::Side));
    const Stage stage = stageOf({}, floorScene());
    const Image image = capture({.stage = &stage, .pixelScale = 2});
    const double pixelSize = camera.viewHeightAt(Vec3{0}) / kSide;
    const auto redAt = [&](double pixels) { return colorAt(image, {0, pixels * pixelSize, 0}).r; };
    CHECK(redAt(2) == redAt(30));
    CHECK(redAt(-1) < redAt(-10) - 40);
    CHECK(redAt(-10) < redAt(2) - 20);
}

TEST_CASE_METHOD(RenderFixture, "an orthographic view does not shift a mark sideways") {
    camera.orthographic = true;
    const Vec3 at{1.9, 1.9, -500};
    DebugGeometry geometry;
    geometry.point(at, {1, 0, 0, 1}, 6);
    CHECK(dominantChannel(colorAt(capture({.debugGeometry = {&geometry, 1}}), at)) == 0);
}
