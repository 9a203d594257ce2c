// The options, opacity and faults of MTL files, and how OBJ's colours and smoothing groups combine.
#include "formats.hpp"

namespace sinew::test {
namespace {

/// A triangle whose corners all have the texture coordinates (1, 1), of this material.
Shape triangleOf(MeshFolder& folder, const std::string& statements) {
    folder.write("a.tga", kWhiteTga);
    folder.write("a.mtl", "newmtl m\n" + statements);
    return folder.load("a.obj", "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nf 1/1 2/1 3/1\n");
}

TEST_CASE("a texture's options take as many numbers as are there") {
    MeshFolder folder;
    for (const auto& [options, uv] :
         std::vector<std::pair<std::string, glm::vec2>>{{"-s 2 3", {2, 3}},
                                                        {"-s 2", {2, 1}},
                                                        {"-o 0.5 0.25", {1.5, 1.25}},
                                                        {"-o 0,5", {1.5, 1}},
                                                        {"-bm 2 -S 2 3 1 -blendu off -mm 0 1 -o -1 1", {1, 4}}}) {
        CAPTURE(options);
        const Shape shape = triangleOf(folder, "map_Kd " + options + " a.tga");
        CHECK(materialOf(shape).texture);
        CHECK(surfaceOf(shape).vertices.at(0).uv == uv);
    }
    CHECK(materialOf(triangleOf(folder, "map_Kd -clamp on a.tga")).wrap[1] == Wrap::Clamp);
}

TEST_CASE("a colour stays beside a texture, unless it is an exporter's placeholder") {
    MeshFolder folder;
    CHECK(materialOf(triangleOf(folder, "Kd 1 0 0\nmap_Kd a.tga")).color == glm::vec3{1, 0, 0});
    CHECK(materialOf(triangleOf(folder, "Kd 0.5\nmap_Kd a.tga")).color == glm::vec3{0.5});
    CHECK_FALSE(materialOf(triangleOf(folder, "Kd 0.5882 0.5882 0.5882\nmap_Kd a.tga")).color);
    CHECK(materialOf(triangleOf(folder, "Kd 0.8 0.8 0.8")).color == glm::vec3{0.8F});
}

TEST_CASE("d, Tr and map_d give the opacity") {
    MeshFolder folder;
    CHECK(materialOf(triangleOf(folder, "d 0.25")).opacity == 0.25F);
    CHECK(materialOf(triangleOf(folder, "Tr 0.25")).opacity == 0.75F);
    CHECK(materialOf(triangleOf(folder, "d -halo 0.5\nTr 0")).opacity == 0.5F);
    CHECK(materialOf(triangleOf(folder, "map_d a.tga")).opacityMap);
}

TEST_CASE("a statement that cannot be read is skipped with a warning") {
    MeshFolder folder;
    for (const std::string statement : {"Kd xyz 1 0 0", "Kd spectral a.rfl", "Kd 1 0", "Kd 1 O 0", "d half", "Tr 1"}) {
        CHECK(materialOf(triangleOf(folder, statement)) == Material{});
        CHECK_THAT(folder.warnings, ContainsSubstring("the material \"m\": skipped \"" + statement + '"'));
    }
    folder.write("notes.txt", "no picture, and nobody else's business");
    CHECK_FALSE(materialOf(triangleOf(folder, "map_Kd notes.txt")).texture);
    CHECK_THAT(folder.warnings, ContainsSubstring("\"notes.txt\" is not a PNG"));
    folder.load("b.obj", "mtllib gone.mtl a.mtl\n" + kCube);
    CHECK_THAT(folder.warnings, ContainsSubstring("library \"gone.mtl\" is missing"));
}

TEST_CASE("a name is found in another case in any script") {
    MeshFolder folder;
    folder.write("ÄΩ.tga", kWhiteTga);
    CHECK(materialOf(triangleOf(folder, "map_Kd äω.TGA")).texture);
}

TEST_CASE("one object's vertex colours leave another's material alone") {
    MeshFolder folder;
    folder.write("a.mtl", "newmtl m\nKd 0 0 1\n");
    const Shape both = folder.load("a.obj",
                                   "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nv 0 0 1 1 0 0\nv 1 0 1 "
                                   "1 0 0\nv 0 1 1 1 0 0\nf 4 5 6\n");
    CHECK(materialOf(both, 0) == Material{.color = glm::vec3{0, 0, 1}});
    CHECK(materialOf(both, 1) == Material{.vertexColors = true});
}

TEST_CASE("smoothing groups decide the creases, whatever their angles") {
    MeshFolder folder;
    // Two faces that share an edge. Each corner there is one vertex if it is smooth, and two if not.
    const auto verticesOf = [&](const std::string& height, const std::string& first, const std::string& second) {
        const std::string corners = "v 0 0 0\nv 0 0 1\nv 1 0 0\nv -1 " + height + " 0\n";
        return surfaceOf(folder.load("a.obj", corners + first + "\nf 1 2 3\n" + second + "\nf 2 1 4\n"))
            .vertices.size();
    };
    CHECK(verticesOf("0.1", "", "") == 4);
    CHECK(verticesOf("0.1", "s off", "") == 6);
    CHECK(verticesOf("0.1", "s 1", "s 2") == 6);
    CHECK(verticesOf("5", "", "") == 6);
    CHECK(verticesOf("5", "s 1", "") == 4);
}

}  // namespace
}  // namespace sinew::test
