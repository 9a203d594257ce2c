#include "render/overlays.hpp"
#include "render_fixture.hpp"
#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

namespace {

constexpr Color kWhite{255, 255, 255};

class OcclusionFixture : public RenderFixture {
public:
    /// How many pixels an overlay changes.
    int pixelsOf(const Stage& stage, Overlay overlay, bool seeThrough = false) {
        const DebugGeometry geometry = overlayGeometry(stage, {overlay}, {.only = {&stage.entities().back().id, 1}});
        const Image plain = capture({.stage = &stage, .seeThrough = seeThrough});
        const Image marked = capture({.stage = &stage, .seeThrough = seeThrough, .debugGeometry = {&geometry, 1}});
        int count = 0;
        for (int i = 0; i < kSide * kSide; ++i)
            count += pixel(plain, i % kSide, i / kSide) != pixel(marked, i % kSide, i / kSide) ? 1 : 0;
        return count;
    }
};

/// A cube or a ball of this size, which has come to rest on the floor, after the `others`.
Stage resting(bool round, double size, std::vector<SceneBody> others = {}) {
    others.push_back({.def = {.shape = round ? sphere(size / 2) : box(Vec3{size}), .position = {0, size / 2, 0}}});
    Stage stage = stageOf(others, floorScene());
    for (int i = 0; i < 20; ++i) stage.step();
    return stage;
}

/// Most of the disc of a contact that carries the mean force, which is 9 pixels wide.
constexpr int kDiscPixels = 55;

}  // namespace

TEST_CASE_METHOD(OcclusionFixture, "a mark inside a body shows only in a see-through view, or as a handle") {
    camera.orthographic = GENERATE(false, true);
    const Stage stage = stageOf({{.def = {.shape = box(Vec3{2})}, .color = kWhite}});
    DebugGeometry geometry;
    geometry.point(Vec3{0}, {0, 0, 1, 1}, 12);
    geometry.line({-0.5, 0.5, 0}, {0.5, 0.5, 0}, {0, 0, 1, 1}, 4);
    geometry.triangle({-0.5, -0.8, 0}, {0.5, -0.8, 0}, {0, -0.3, 0}, {0, 0, 1, 1});
    CHECK(capture({.stage = &stage, .debugGeometry = {&geometry, 1}}).pixels == capture({.stage = &stage}).pixels);
    const Image seenThrough = capture({.stage = &stage, .seeThrough = true, .debugGeometry = {&geometry, 1}});
    geometry.occludedOpacity = 1;
    const Image onTop = capture({.stage = &stage, .debugGeometry = {&geometry, 1}});
    for (const double y : {0.0, 0.5, -0.6}) {
        CHECK(colorAt(seenThrough, {0, y, 0}).r == 0);
        CHECK(colorAt(onTop, {0, y, 0}).r == 0);
    }
}

TEST_CASE_METHOD(OcclusionFixture, "a resting contact shows as a whole disc, at any scale and from any elevation") {
    const bool round = GENERATE(false, true);
    const double size = GENERATE(0.02, 1.0, 50.0);
    const Stage stage = resting(round, size);
    for (const bool orthographic : {false, true}) {
        for (const double elevation : {0.0, 20.0, 60.0, 90.0}) {
            // From straight above, a cube's top hides its base in perspective.
            if (elevation == 90 && !round && !orthographic) continue;
            CAPTURE(round, size, orthographic, elevation);
            camera = Camera({Vec3{0, 0.5, 3} * size, Vec3{0, 0.5, 0} * size});
            camera.orthographic = orthographic;
            camera.orbit(0.4, glm::radians(elevation));
            CHECK(pixelsOf(stage, Overlay::Contacts) > kDiscPixels * (round ? 1 : 3));
        }
    }
}

TEST_CASE_METHOD(OcclusionFixture, "no overlay shows through a thin wall just in front of a body") {
    const bool round = GENERATE(false, true);
    const double size = GENERATE(0.02, 50.0);
    const BodyDef wall{
        .type = BodyType::Static, .shape = box(Vec3{9, 9, 0.01} * size), .position = Vec3{0, 4.5, 0.54} * size};
    const Stage stage = resting(round, size, {{.def = wall}});
    camera = Camera({Vec3{0, 1.2, 2.4} * size, Vec3{0, 0.4, 0} * size});
    for (const bool orthographic : {false, true}) {
        camera.orthographic = orthographic;
        for (const Overlay overlay : {Overlay::Contacts, Overlay::Normals, Overlay::Aabbs, Overlay::Proxies}) {
            CAPTURE(round, size, orthographic, nameOf(overlay));
            CHECK(pixelsOf(stage, overlay) == 0);
            CHECK(pixelsOf(stage, overlay, true) > 0);
        }
    }
}

TEST_CASE_METHOD(OcclusionFixture, "the particles and links of a rope or a cloth are drawn on its surface") {
    camera = Camera({GENERATE(Vec3{0, 0, 6}, Vec3{3, 1, -5}), Vec3{0}});
    camera.orthographic = GENERATE(false, true);
    BodyDef def{.type = BodyType::Particles,
                .particles = {{.position = {-0.8, -0.5, 0}}, {.position = {0.8, -0.5, 0}}, {.position = {0, 1, 0}}},
                .links = {{0, 1}},
                .radius = 0.3};
    if (GENERATE(false, true)) def.faces = {{0, 1, 2}};
    const Stage stage = stageOf({{.def = def, .color = kWhite}});
    for (const Overlay overlay : {Overlay::Particles, Overlay::Links, Overlay::Strain})
        CHECK(pixelsOf(stage, overlay) > 0.6 * pixelsOf(stage, overlay, true));
}

TEST_CASE_METHOD(OcclusionFixture, "a body's axes reach outside it") {
    const Stage stage = stageOf({{.def = {.shape = box({2, 1, 1})}}});
    CHECK(pixelsOf(stage, Overlay::Centers) > 20);
}

TEST_CASE_METHOD(OcclusionFixture, "a view of only some bodies is that of a stage without the others") {
    camera = Camera({{0, 4, 6}, Vec3{0}});
    const SceneBody kept{.def = {.shape = sphere(0.5), .position = {-1, 0.5, 0}}, .color = kRed};
    Stage alone = stageOf({kept}, floorScene());
    Stage all = stageOf({kept, {.def = {.shape = box(Vec3{1}), .position = {1, 1, 0}}}}, floorScene());
    const BodyId shown = all.entities()[1].id;
    const BodyId other = all.entities()[2].id;
    all.join({.a = other, .anchor = {1, 2.5, 0}});
    all.join({.a = shown, .b = other, .anchor = {0, 2, 0}});
    for (Stage* stage : {&alone, &all}) stage->join({.a = stage->entities()[1].id, .anchor = {-1, 2, 0}});
    CHECK(capture({.stage = &all, .only = {&shown, 1}}).pixels == capture({.stage = &alone}).pixels);
}
