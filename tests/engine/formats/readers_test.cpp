// Each format's geometry, units, colours and faults.
#include "formats.hpp"
#include "support/dice.hpp"

namespace sinew::test {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string utf16Of(const std::string& ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) wide.append({c, '\0'});
    return wide;
}

std::string gltfWithUri(const std::string& uri) {
    nlohmann::json document = gltfDocument();
    document["buffers"][0]["uri"] = uri;
    return document.dump();
}

TEST_CASE("one tetrahedron reads the same from every format that states no frame") {
    const std::string stl = seedText("tetrahedron.stl");
    const std::string ply = seedText("tetrahedron.ply");
    MeshFolder folder;
    folder.write("My Data.bin", gltfBuffer());
    for (const auto& [name, bytes] : Files{{"a.stl", stl},
                                           {"b.STL", utf16Of(upperCase(replaced(stl, "\n", "\r\n")))},
                                           {"c.stl", replaced(replaced(stl, " vertex of a facet", ""), "\n", " ")},
                                           {"d.stl", binaryStl()},
                                           {"e.stl", binaryStl("solid facet")},
                                           {"a.ply", ply},
                                           {"b.ply", "\xEF\xBB\xBF" + replaced(ply, "\n", "\r")},
                                           {"c.ply", binaryPly(std::endian::little)},
                                           {"d.ply", binaryPly(std::endian::big)},
                                           {"a.glb", glbOf(gltfDocument())},
                                           {"a.gltf", utf16Of(gltfWithUri("my%20data.bin"))}}) {
        CAPTURE(name);
        const Shape shape = folder.load(name, bytes);
        const MeshReport report = reportOf(shape);
        CHECK((report.closed && report.vertices == 4 && report.volume == Approx(1)));
        CHECK(spans(shape, Vec3{0}, {1, 2, 3}));
        CHECK(folder.warnings.empty());
    }
}

TEST_CASE("a stated unit and up axis come through, and options replace them") {
    MeshFolder folder;
    for (const auto& [name, bytes] :
         Files{{"a.dae", kCollada}, {"a.fbx", kFbx}, {"a.3mf", threeMfOf(seedText("tetrahedron.model"))}}) {
        CAPTURE(name);
        CHECK(spans(folder.load(name, bytes), {0, 0, -0.02}, {0.01, 0.03, 0}));
        CHECK(folder.warnings.empty());
        CHECK(spans(folder.load(name, bytes, {.units = LengthUnit::Metre, .up = UpAxis::Y}), Vec3{0}, {1, 2, 3}));
    }
    CHECK(spans(folder.load("a.stl", binaryStl(), {.scale = 100, .units = LengthUnit::Inch, .up = UpAxis::X}),
                {-5.08, 0, 0}, {0, 2.54, 7.62}));
}

TEST_CASE("a scene's units and up axis apply to the proxy too, and are saved") {
    const TempFolder folder;
    folder.write("a.stl", binaryStl());
    folder.write("b.ply", binaryPly(std::endian::little));
    saveScene(
        loadScene(folder.write(
            "a.json", R"({"bodies": [{"shape": {"mesh": "a.stl", "proxy": "b.ply", "units": "mm", "up": "z"}}]})")),
        folder / "b.json");
    const Shape shape = loadScene(folder / "b.json").bodies.at(0).def.shape;
    CHECK(spans(shape, {0, 0, -0.002}, {0.001, 0.003, 0}));
    CHECK(glm::distance(reportOf(shape).center, Vec3{1, 3, -2} / 4000.0) < 1e-12);
    CHECK_THROWS_WITH(loadScene(folder.write("c.json", R"({"bodies": [{"shape": {"mesh": "a.stl", "units": "ft"}}]})")),
                      ContainsSubstring("units: "));
}

TEST_CASE("nodes place, repeat and mirror a mesh, which still faces outward") {
    nlohmann::json document = gltfDocument();
    document["nodes"] = nlohmann::json::parse(R"([{"children": [1, 2], "translation": [0, 10, 0]},
        {"mesh": 0, "translation": [1, 0, 0]}, {"mesh": 0, "scale": [-2, 1, 1]}])");
    const std::string model =
        replaced(replaced(seedText("tetrahedron.model"), "centimeter", "meter"), R"(<component objectid="1"/>)",
                 R"(<component objectid="1" transform="1 0 0 0 1 0 0 0 1 1 10 0"/>
                    <component xmlns:p="p" p:path="/3D/Objects/a.model" objectid="1" transform="-2 0 0 0 1 0 0 0 1 0 10 0"/>)");
    MeshFolder folder;
    for (const auto& [name, bytes] :
         Files{{"a.glb", glbOf(document)},
               {"a.3mf", threeMfOf(model, {{"3D/Objects/a.model", seedText("tetrahedron.model")}})}}) {
        CAPTURE(name);
        const Shape shape = folder.load(name, bytes, {.up = UpAxis::Y});
        CHECK(spans(shape, {-2, 10, 0}, {2, 12, 3}));
        CHECK(reportOf(shape).volume == Approx(3));
        CHECK(folder.warnings.empty());
    }
}

TEST_CASE("colours come through from each format") {
    MeshFolder folder;
    const auto vertexColorOf = [&](const std::string& name, const std::string& bytes) {
        const Shape shape = folder.load(name, bytes);
        CHECK(materialOf(shape).vertexColors);
        return surfaceOf(shape).vertices.at(0).color;
    };
    CHECK(isNear(vertexColorOf("a.ply", seedText("tetrahedron.ply")), {1, 0.2, 0}));
    CHECK(isNear(vertexColorOf("viscam.stl", binaryStl("", 0x8000 + 31)), {0, 0, 1}));
    CHECK(isNear(vertexColorOf("magics.stl", binaryStl("COLOR=\1\1\1\1", 31)), {1, 0, 0}));
    CHECK(
        isNear(materialOf(folder.load("a.3mf", threeMfOf(seedText("tetrahedron.model")))).color.value(), {1, 0.2, 0}));
    for (const auto& [name, bytes] :
         Files{{"a.glb", glbOf(gltfDocument())}, {"a.dae", kCollada}, {"a.fbx", kFbx}, {"a.stl", binaryStl()}})
        CHECK_FALSE(materialOf(folder.load(name, bytes)).hasColor());
}

TEST_CASE("a glTF material has its linear colour, its embedded texture, its wrapping and its transform") {
    nlohmann::json document = gltfDocument();
    document["meshes"][0]["primitives"][0]["material"] = 0;
    document.update(nlohmann::json::parse(R"({"extensionsUsed": ["KHR_texture_transform"],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "pbrMetallicRoughness": {"baseColorFactor": [1, 0.2140, 0, 0.5],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.1, 0.2], "scale": [2, 3], "rotation": 0.5}}}}}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071, "wrapT": 33648}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}]})"));
    MeshFolder folder;
    const Shape shape = folder.load("a.glb", glbOf(document));
    const Material& material = materialOf(shape);
    CHECK(isNear(material.color.value(), {1, 0.5, 0}));
    REQUIRE(material.texture);
    CHECK(material.texture->bytes == kWhiteTga);
    CHECK((material.opacity == 0.5F && material.alphaMode == AlphaMode::Mask && material.alphaCutoff == 0.25F));
    CHECK((material.wrap == std::array{Wrap::Clamp, Wrap::Mirror}));
    const Surface& surface = surfaceOf(shape);
    for (const SurfaceVertex& vertex : surface.vertices) {
        const Vec3 scaled = (surface.origin + Vec3(vertex.position)) * Vec3{2, 3, 0};
        CHECK(vertex.uv.x == Approx(0.1 + std::cos(0.5) * scaled.x + std::sin(0.5) * scaled.y).margin(1e-5));
        CHECK(1 - vertex.uv.y == Approx(0.2 - std::sin(0.5) * scaled.x + std::cos(0.5) * scaled.y).margin(1e-5));
    }
}

TEST_CASE("a PLY file's strips, and its texture, are read") {
    MeshFolder folder;
    folder.write("skin.tga", kWhiteTga);
    const Shape shape =
        folder.load("a.ply",
                    "ply\nformat ascii 1.0\ncomment TextureFile skin.tga\nelement vertex 4\nproperty float x\n"
                    "property float y\nproperty float z\nproperty float s\nproperty float t\nelement tristrips 1\n"
                    "property list int int vertex_indices\nend_header\n0 0 0 0 0\n1 0 0 1 0\n0 2 0 0 1\n0 0 3 0 0\n"
                    "9 0 2 1 3 0 -1 0 3 2\n");
    CHECK(folder.warnings.empty());
    CHECK(reportOf(shape).volume == Approx(1));
    CHECK(materialOf(shape).texture);
}

TEST_CASE("an extension that is not read is named") {
    MeshFolder folder;
    nlohmann::json document = gltfDocument();
    document["extensionsUsed"] = {"EXT_meshopt_compression"};
    folder.load("a.glb", glbOf(document));
    CHECK_THAT(folder.warnings, ContainsSubstring("EXT_meshopt_compression"));
    document["extensionsRequired"] = document["extensionsUsed"];
    CHECK_THROWS_WITH(folder.load("a.glb", glbOf(document)), ContainsSubstring("EXT_meshopt_compression"));
}

TEST_CASE("a damaged file is refused with its name and its fault, whatever it counts") {
    const std::string stl = seedText("tetrahedron.stl");
    const std::string ply = seedText("tetrahedron.ply");
    const std::string model = seedText("tetrahedron.model");
    const std::string glb = glbOf(gltfDocument());
    std::string doubling;
    for (int i = 2; i < 60; ++i) {
        const std::string part = "<component objectid=\"" + std::to_string(i) + "\"/>";
        doubling.append("<object id=\"")
            .append(std::to_string(i + 1))
            .append("\"><components>")
            .append(part)
            .append(part)
            .append("</components></object>");
    }
    nlohmann::json vast = gltfDocument();
    vast["accessors"][0]["count"] = 2'000'000'000;
    const std::vector<std::array<std::string, 3>> faults{
        {"a.stl", binaryStl().substr(0, 200), "cut short"},
        {"a.stl", binaryStl().replace(80, 4, "\xFF\xFF\xFF\x7F"), "claims 2147483647 triangles"},
        {"a.stl", stl.substr(0, stl.rfind("endloop")), "cut short"},
        {"a.stl", replaced(stl, "0 2 0", "0 2x 0"), "line 5: a vertex needs 3 finite numbers, and has \"2x\""},
        {"a.ply", replaced(ply, "vertex 4", "vertex 2000000000"), "no room for the 2000000000"},
        {"a.ply", replaced(ply, "3 1 2 3", "3 1 2 9"), "uses vertex 9"},
        {"a.ply", replaced(ply, "3 1 2 3", "50000000 1 2 3"), "cut short"},
        {"a.ply", replaced(ply, "0 2 0", "0 nan 0"), "line 18: vertex 2 of 4"},
        {"a.ply", replaced(ply, "face 4", "face 0"), "4 vertices and no faces"},
        {"a.ply", replaced(ply, "float y", "flaot y"), "line 6: \"flaot\""},
        {"a.3mf", model, "no zip archive"},
        {"a.3mf", threeMfOf(model.substr(0, 400)), "3dmodel.model"},
        {"a.3mf", threeMfOf(replaced(model, "component objectid=\"1\"", "component objectid=\"2\"")),
         "contains itself"},
        {"a.3mf",
         threeMfOf(replaced(replaced(model, "item objectid=\"2\"", "item objectid=\"60\""), "</resources>",
                            doubling + "</resources>")),
         "over the limit"},
        {"a.glb", glb.substr(0, glb.size() - 9), "cut short"},
        {"a.glb", glbOf(vast), ""},
        {"a.gltf", gltfWithUri("gone.bin"), "gone.bin"},
        {"a.dae", replaced(kCollada, "count=\"12\"", "count=\"2000000000\""), ""},
        {"a.dae", replaced(kCollada, "<instance_geometry", "<instance_node url=\"#n\"/><instance_geometry"), ""},
        {"a.fbx", stl, ""},
        {"a.fbx", "", "empty"}};
    MeshFolder folder;
    for (const auto& fault : faults) {
        CAPTURE(&fault - faults.data());
        CHECK_THROWS_WITH(folder.load(fault[0], fault[1]),
                          ContainsSubstring(fault[0] + ": ") && ContainsSubstring(fault[2]));
    }
}

TEST_CASE("a file with random bytes changed is read or refused, and nothing worse") {
    Dice dice(1);
    MeshFolder folder;
    int refused = 0;
    for (const auto& [name, bytes] : Files{{"a.stl", binaryStl()},
                                           {"a.ply", binaryPly(std::endian::big)},
                                           {"a.glb", glbOf(gltfDocument())},
                                           {"a.dae", kCollada},
                                           {"a.fbx", kFbx}}) {
        for (int round = 0; round < 12; ++round) {
            std::string damaged = bytes;
            for (int i = 0; i < 3; ++i) damaged[dice.below(damaged.size())] = "09-\xFF"[dice.below(4)];
            try {
                surfaceOf(folder.load(name, damaged));
            } catch (const Error& error) {
                CHECK_THAT(error.what(), ContainsSubstring(name));
                ++refused;
            }
        }
    }
    CHECK(refused > 10);
}

}  // namespace
}  // namespace sinew::test
