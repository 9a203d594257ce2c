#include "scene_samples.hpp"
#include "support/catch.hpp"

namespace sinew::test {
namespace {

TEST_CASE("an empty object is an empty scene with the default settings") {
    const Scene scene = sceneOf("{}");
    CHECK(scene.settings.gravity == Vec3{0, -9.81, 0});
    CHECK((scene.settings.rate == 60 && scene.settings.sleep && scene.bodies.empty() && !scene.camera));
}

TEST_CASE("a scene reads the same in each ordinary encoding") {
    const std::u16string wide =
        u"\uFEFF// note\r\n{ /* note */ \"bodies\": [{\"name\": \"ü箱\", \"shape\": {\"sphere\": 1}}]}";
    std::string little;
    std::string big;
    for (const char16_t unit : wide) {
        little.append({static_cast<char>(unit), static_cast<char>(unit >> 8U)});
        big.append({static_cast<char>(unit >> 8U), static_cast<char>(unit)});
    }
    const std::string utf8 = R"({"bodies": [{"name": "ü箱", "shape": {"sphere": 1}}]})";
    for (const std::string& text : {utf8, "\xEF\xBB\xBF" + utf8, "// note\r" + utf8 + "// end", little, big}) {
        CHECK(sceneOf(text).bodies.at(0).name == "ü箱");
    }
}

TEST_CASE("equal shapes are shared, and a mesh is read once for all its scales and spellings") {
    const TempFolder folder;
    folder.write("my parts/a.obj",
                 "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
    int readings = 0;
    const auto count = [&](std::string_view warning) { readings += warning.find("gone.mtl") != warning.npos ? 1 : 0; };
    const Scene scene = loadScene(folder.write("scenes/a.json", R"({"bodies": [
        {"shape": {"capsule": {"radius": 1, "height": 2}}}, {"shape": {"capsule": {"height": 2.0, "radius": 1e0}}},
        {"shape": {"cylinder": {"radius": 1, "height": 2}}},
        {"shape": {"mesh": "../my parts/a.obj", "scale": 2}}, {"shape": {"scale": 2, "mesh": "..\\my parts\\a.obj"}},
        {"shape": {"mesh": "../My Parts/./A.OBJ", "scale": 3}}]})"),
                                  {.warn = count});
    const auto shape = [&](std::size_t body) { return scene.bodies.at(body).def.shape; };
    CHECK(shape(0).data() == shape(1).data());
    CHECK(shape(0).data() != shape(2).data());
    CHECK(shape(3).data() == shape(4).data());
    CHECK(boundsOf(shape(5)).high.x == Approx(3));
    CHECK(readings == 1);
}

TEST_CASE("a key that does nothing where it stands gets one warning") {
    std::vector<std::string> warnings;
    sceneOf(R"({"bodies": [{"shape": {"sphere": 1}, "softness": 1}, {"shape": {"sphere": 1}, "softness": 1}]})",
            {.warn = [&](std::string_view warning) { warnings.emplace_back(warning); }});
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(warnings[0], ContainsSubstring("bodies[0].softness: has no effect unless \"type\" is \"skeleton\""));
}

TEST_CASE("a sheet gets a warning of its thickness once, and only if some body makes it solid") {
    const TempFolder folder;
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n");
    const auto warningsOf = [&](const std::string& bodies) {
        int count = 0;
        const auto hear = [&](std::string_view warning) {
            count += warning.find("sheet with") != warning.npos ? 1 : 0;
        };
        loadScene(folder.write("a.json", R"({"bodies": [)" + bodies + "]}"), {.warn = hear});
        return count;
    };
    const std::string ground = R"({"type": "static", "shape": {"mesh": "a.obj"}})";
    const std::string loose = R"({"shape": {"mesh": "a.obj"}})";
    CHECK(warningsOf(ground) == 0);
    CHECK(warningsOf(ground + "," + loose + "," + loose) == 1);
    CHECK(warningsOf(R"({"type": "static", "shape": {"compound": [)" + loose + "]}}") == 1);
}

TEST_CASE("a bad value is refused with its key and what would be right") {
    const auto body = [](const std::string& keys) { return R"({"bodies": [{"shape": {"sphere": 1}, )" + keys + "}]}"; };
    const auto shape = [](const std::string& entry) { return R"({"bodies": [{"shape": )" + entry + "}]}"; };
    const auto rope = [](const std::string& keys) {
        return R"({"bodies": [{"type": "particles", "particles": [{"position": [0, 0, 0]}], )" + keys + "}]}";
    };
    const auto joint = [](const std::string& keys, const std::string& settings = "") {
        return "{" + settings + R"("bodies": [{"name": "door", "shape": {"sphere": 1}}],)" +
               R"("joints": [{"anchor": [0, 0, 0], )" + keys + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> refusals{
        {" \n", "scene.json: the file is empty"},
        {"[]", "must be an object"},
        {"{\n\"bodies\": [\n{\"shape\" 1}]}", "scene.json:3: not valid JSON: unexpected number literal; expected ':'"},
        {"{\r\"rate\": 60,\r}", "scene.json:3: not valid JSON: remove the comma"},
        {"{\r\n\r\n\"rate\":\r\n0}", "scene.json:3: rate: must be a number from 1 to 1e+06, not 0"},
        {R"({"rate": NaN})", "not valid JSON: NaN is not a number"},
        {"{'rate': 60}", "'rate' is not a number, true, false, or text in double quotes"},
        {R"({"rate": 1e999})", "number overflow"},
        {R"({"rate": 60, "rate": 30})", "rate: this key is given twice"},
        {R"({"bodies":)" + std::string(100000, '['), "deeper than the limit of 64"},
        {R"({"novelty": 1, "format": 99})", "format 99 needs a newer release"},
        {R"({"Gravity": [0, 0, 0]})", "did you mean \"gravity\"?"},
        {R"({"\u001b[2J": 1})", ": ?[2J: unknown key"},
        {R"({"sleep": "no"})", "sleep: must be true or false, not the text \"no\""},
        {R"({"iterations": 2.5})", "iterations: must be a whole number"},
        {R"({"camera": {"position": [1, 1, 1], "target": [1, 1, 1]}})", "camera.target: must differ"},
        {R"({"bodies": [{}]})", "bodies[0]: needs the key \"shape\""},
        {body(R"("frcition": 1)"), "bodies[0].frcition: unknown key; did you mean \"friction\"?"},
        {body(R"("type": "dynamic")"), "Known here: static, kinematic, rigid, skeleton, particles"},
        {body(R"("position": [0, "high", 0])"), "position[1]: must be a number"},
        {body(R"("position": [0, 1e300, 0])"), "position[1]: must be a number from -1e+09 to 1e+09, not 1e+300"},
        {body(R"("position": [0, 1])"), "position: must be [x, y, z], not a list of 2"},
        {body(R"("orientation": [0, 0, 0, 0])"), "orientation: a quaternion cannot be zero"},
        {body(R"("mass": 0)"), "mass: must be a number from"},
        {body(R"("mass": null)"), "not null"},
        {body(R"("mass": 1, "density": 1)"), "not both"},
        {body(R"("restitution": 1.5)"), "restitution: must be a number from 0 to 1"},
        {body(R"("color": "#12345g")"), "color: must be \"#rrggbb\""},
        {body(R"("links": [])"), "links: only a body with \"type\": \"particles\""},
        {body(R"("name": "a"}, {"name": "a")"), "bodies[1].name: bodies[0] is already named \"a\""},
        {shape(R"({"box": [1, -1, 1]})"), "shape.box[1]: must be a number"},
        {shape(R"({"box": [1, 1, 1], "sphere": 1})"), "one kind only"},
        {shape(R"({"box": [1, 1, 1], "scale": 2})"), "shape.scale: only a \"mesh\""},
        {shape(R"({"hull": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]})"), "bodies[0].shape.hull: "},
        {shape(R"({"compound": []})"), "compound: must be a list of 1"},
        {shape(R"({"mesh": "gone.obj"})"), "gone.obj"},
        {rope(R"("links": [[0, 7]])"), "links[0][1]: must be a whole number from 0 to 0, not 7"},
        {rope(R"("links": [[0, 0]])"), "two different particles"},
        {rope(R"("faces": [[0, 0, 1]])"), "faces[0][2]"},
        {rope(R"("mass": 1)"), "mass: a particles body does not take this key"},
        {joint(R"("type": "ball", "a": "dor")"), "joints[0].a: no body is named \"dor\"; did you mean \"door\"?"},
        {joint(R"("type": "ball", "a": "door", "b": "door")"), "joined to itself"},
        {joint(R"("type": "ball", "a": "door", "limits": [0, 1])"), "limits: only distance, hinge and slider"},
        {joint(R"("type": "hinge", "a": "door")"), "needs the key \"axis\""},
        {joint(R"("type": "hinge", "a": "door", "axis": [0, 0, 0])"), "axis cannot be zero"},
        {joint(R"("type": "slider", "a": "door", "axis": [0, 1, 0], "limits": [1, 0])"), "low limit comes first"},
        {joint(R"("type": "ball", "a": "door")", R"("solver": "classic", )"), "the classic solver has no joints"},
    };
    for (const auto& refusal : refusals) {
        CHECK_THROWS_WITH(sceneOf(refusal.first), ContainsSubstring("scene.json") && ContainsSubstring(refusal.second));
    }
}

TEST_CASE("too many bodies are refused before any is made") {
    std::string text = R"({"bodies": [0)";
    for (int i = 0; i < 1'000'000; ++i) text += ",0";
    CHECK_THROWS_WITH(sceneOf(text + "]}"), ContainsSubstring("at most 1000000 items"));
}

TEST_CASE("too many deformation samples are refused at their key") {
    std::string text = R"({"bodies": [{"shape": {"sphere": 1}, "deformation": [0)";
    for (int i = 0; i < 65'535; ++i) text += ",0";
    CHECK_THROWS_WITH(sceneOf(text + "]}]}"), ContainsSubstring("deformation") && ContainsSubstring("at most 65535"));
}

}  // namespace
}  // namespace sinew::test
