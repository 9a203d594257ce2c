#include "ui/editor_core.hpp"

#include "editor_fixture.hpp"
#include "support/catch.hpp"
#include "support/format_samples.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;
using namespace sinew::viewer::ui;

TEST_CASE_METHOD(EditorFixture, "a mesh dropped with its proxy and materials is one body, which uses the proxy") {
    open({folder.write("brick.mtl", ""), folder.write("brick.proxy.obj", boxObj({40, 20, 20})),
          folder.write("brick.obj", boxObj({40, 10, 20}))});
    CHECK(errorsOf(session.notices).empty());
    CHECK(bodies() == 2);
    CHECK(hasSize("brick", {1, 0.5, 0.5}));
    meshes.reimport({.generateProxy = true});
    jobs.drain();
    CHECK(hasSize("brick", {1, 0.25, 0.5}));
}

TEST_CASE_METHOD(EditorFixture, "a bad file is named, and the scene carries on") {
    openBrick();
    const std::string name = GENERATE("missing.obj", "bad.obj", "bad.json");
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("bad.json", "{\"bodys\": []}");
    open({folder / name});
    CHECK_THAT(errorsOf(session.notices), ContainsSubstring(name));
    CHECK(bodies() == 2);
}

TEST_CASE_METHOD(EditorFixture, "a saved scene has the camera and colours, and is not taken for a change on disk") {
    openCubes();
    session.camera.orbit(1, 0.2);
    const Color color = session.stage().entities().back().color;
    save(folder / "cubes.json");
    const std::uint64_t revision = session.revision();
    pollFiles();
    CHECK(session.revision() == revision);
    const Scene saved = loadScene(folder / "cubes.json");
    CHECK(glm::distance(saved.camera->position, session.camera.eye()) < 1e-9);
    CHECK(saved.bodies.back().color == color);
}

TEST_CASE_METHOD(EditorFixture, "a mesh of any format opens with its buffer and its textures, at its real size") {
    nlohmann::json document = gltfDocument();
    document["buffers"][0]["uri"] = "a.bin";
    openFiles({folder.write("a.gif", "GIF89a"), folder.write("a.bin", gltfBuffer()),
               folder.write("part.gltf", document.dump())},
              {.units = LengthUnit::Centimetre});
    jobs.drain();
    CHECK(errorsOf(session.notices).empty());
    CHECK(hasSize("part", {0.01, 0.02, 0.03}));
    save(folder / "a.sinew");
    std::filesystem::remove(folder / "part.gltf");
    open({folder / "a.sinew"});
    CHECK(session.source().title == "a.sinew");
    CHECK(hasSize("part", {0.01, 0.02, 0.03}));
}

TEST_CASE_METHOD(EditorFixture, "the timeline is exported whole, and the scene is then where it was") {
    openBrick();
    for (int i = 0; i < 30; ++i) session.stepForward();
    session.seek(10);
    CHECK_THROWS_WITH(exporting.emplace(session, folder / "brick.obj", nullptr),
                      ContainsSubstring("would replace an input"));
    std::vector<std::uint64_t> drawn;
    for (const char* name : {"a.glb", "a.gif"}) {
        exporting.emplace(session, folder / name, [&] {
            drawn.push_back(session.playback().now());
            return Image{1, 1, {0, 0, 0}};
        });
        while (exporting) update(0);
        CHECK(session.playback().now() == 10);
    }
    CHECK(errorsOf(session.notices).empty());
    CHECK(folder.read("a.glb").starts_with("glTF"));
    CHECK(folder.read("a.gif").starts_with("GIF8"));
    CHECK((drawn.size() == 31 && std::ranges::is_sorted(drawn)));
}

TEST_CASE_METHOD(EditorFixture, "a camera that follows a body is saved where that body starts") {
    openCubes();
    setGravity(session, {0, 20, 0});
    session.follow(Subject{itemNamed(session.document(), "a")});
    for (int i = 0; i < 60; ++i) session.advance(kFrame);
    session.updateCamera(1);
    save(folder / "saved.json");
    CHECK(glm::distance(loadScene(folder / "saved.json").camera->target, {0, 0.5, 0}) < 1e-6);
}
