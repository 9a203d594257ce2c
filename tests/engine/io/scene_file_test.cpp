#include <numbers>
#include <sinew/internal/shapes.hpp>
#include <sinew/sinew.hpp>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

namespace fs = std::filesystem;

fs::path format1(const char* name) { return fs::path(SINEW_SOURCE_DIR) / "tests/engine/io/format1" / name; }

Scene sceneOf(std::string_view text, const Feedback& feedback = {}) {
    const TempFolder folder;
    return loadScene(folder.write("scene.json", text), feedback);
}

template <typename Source>
const Source& source(const SceneBody& body) {
    return std::get<Source>(sourceOf(body.def.shape));
}

void checkBall(const SceneBody& body) {
    const BodyDef& ball = body.def;
    CHECK(body.name == "ball");
    CHECK(body.color == Color{0xE0, 0x7A, 0x3C});
    CHECK(ball.type == BodyType::Rigid);
    CHECK(ball.position == Vec3{-8, 3, 0});
    CHECK(ball.orientation == Quat{0.8, 0, 0.6, 0});
    CHECK(ball.velocity == Vec3{1, 2, 3});
    CHECK(ball.angularVelocity == Vec3{4, 5, 6});
    CHECK(ball.force == Vec3{7, 8, 9});
    CHECK(ball.torque == Vec3{10, 11, 12});
    CHECK(Vec3{ball.friction, ball.restitution, ball.rollingResistance} == Vec3{0.3, 0.4, 0.05});
    CHECK((ball.density == 500 && !ball.mass && ball.damping == 0.1));
    CHECK((ball.filter.category == 2 && ball.filter.mask == ~2U));
}

void checkShapes(const std::vector<SceneBody>& bodies) {
    CHECK(source<BoxSource>(bodies[0]).size == Vec3{60, 2, 40});
    CHECK(source<CylinderSource>(bodies[1]).radius == 1);
    CHECK(source<CylinderSource>(bodies[1]).height == 0.2);
    CHECK(source<SphereSource>(bodies[2]).radius == 0.5);
    CHECK(source<CapsuleSource>(bodies[3]).radius == 0.2);
    CHECK(source<CapsuleSource>(bodies[3]).height == 1);
    CHECK(source<HullSource>(bodies[4]).points.size() == 4);
    const ShapePart& head = source<CompoundSource>(bodies[5]).parts.at(1);
    CHECK(head.position == Vec3{0.5, 0, 0});
    CHECK(glm::angle(head.orientation) == Approx(std::numbers::pi / 2));
    CHECK(fs::equivalent(source<MeshSource>(bodies[6]).options.proxy, format1("wedge.obj")));
    CHECK(boundsOf(bodies[6].def.shape).high.y == Approx(1.5));
    CHECK(source<MeshSource>(bodies[7]).options.detail == 0.25);
}

void checkFlag(const SceneBody& body) {
    const BodyDef& flag = body.def;
    REQUIRE(flag.particles.size() == 3);
    REQUIRE(flag.links.size() == 3);
    CHECK(flag.radius == 0.05);
    CHECK((flag.particles[0].pinned && !flag.particles[1].pinned && flag.particles[0].mass == 1));
    CHECK(flag.particles[1].position == Vec3{15, 4, 0});
    CHECK(flag.particles[1].velocity == Vec3{0, 0, 1});
    CHECK(flag.particles[1].force == Vec3{0, 3, 0});
    CHECK(flag.particles[1].mass == 2);
    CHECK(flag.particles[2].target == Vec3{14, 3, 1});
    CHECK((!flag.links[0].length && flag.links[2].a == 1 && flag.links[2].b == 2 && flag.links[2].length == 1.4));
    CHECK(body.faces == decltype(body.faces){{0, 1, 2}});
}

void checkJoints(const std::vector<SceneJoint>& joints) {
    REQUIRE(joints.size() == 5);
    for (std::size_t i = 0; i < joints.size(); ++i) CHECK(joints[i].def.type == static_cast<JointType>(i));
    CHECK((joints[0].a == 3 && !joints[0].b && !joints[0].def.collide && joints[0].def.cone == 0.5));
    CHECK(joints[0].def.anchor == Vec3{-4, 3.7, 0});
    CHECK(joints[0].def.axis == Vec3{0, -1, 0});
    CHECK((joints[1].a == 4 && joints[1].b == 3U && joints[1].def.collide && joints[1].def.length == 2));
    CHECK(joints[1].def.anchorB == Vec3{-4, 3, 0});
    CHECK((joints[2].def.limits.value().low == -0.6 && joints[2].def.limits.value().high == 0.2));
    CHECK((joints[2].def.motor.value().speed == 1.5 && joints[2].def.motor.value().maxTorque == 20));
    CHECK(joints[3].def.frames.value().b.position == Vec3{4.5, 1, 0});
}

void checkEveryKey(const Scene& scene) {
    CHECK(scene.settings.gravity == Vec3{0, -9.8, 0.1});
    CHECK((scene.settings.rate == 120 && !scene.settings.sleep && scene.settings.solver == Solver::Default));
    CHECK(scene.camera.value().position == Vec3{0, 8, 20});
    CHECK(scene.camera.value().target == Vec3{0, 1, 0});
    REQUIRE(scene.bodies.size() == 9);
    CHECK(scene.bodies[0].def.type == BodyType::Static);
    CHECK(scene.bodies[1].def.type == BodyType::Kinematic);
    CHECK(scene.bodies[3].def.mass == 3);
    const BodyDef& jelly = scene.bodies[7].def;
    CHECK((jelly.type == BodyType::Skeleton && jelly.softness == 0.7 && jelly.deformation.size() == 5));
    CHECK(jelly.deformation.at(0).point == Vec3{0, 3, 0});
    CHECK(jelly.deformation.at(0).offset == Vec3{0, -0.1, 0});
    CHECK(jelly.deformation.at(0).velocity == Vec3{0.1, 0, 0});
    checkBall(scene.bodies[2]);
    checkShapes(scene.bodies);
    checkFlag(scene.bodies[8]);
    checkJoints(scene.joints);
}

TEST_CASE("every key of format 1 is read, and survives a save to another folder") {
    const Scene scene = loadScene(format1("every_key.json"));
    checkEveryKey(scene);
    const TempFolder folder;
    saveScene(scene, folder / "saved.json");
    checkEveryKey(loadScene(folder / "saved.json"));
}

TEST_CASE("the classic solver's settings are read and saved") {
    const TempFolder folder;
    saveScene(loadScene(format1("classic.json")), folder / "saved.json");
    const Settings settings = loadScene(folder / "saved.json").settings;
    CHECK(
        (settings.solver == Solver::Classic && settings.integrator == Integrator::Verlet && settings.iterations == 4));
}

TEST_CASE("the format 1 files start") {
    CHECK(start(loadScene(format1("every_key.json"))).joints.size() == 5);
    CHECK(start(loadScene(format1("classic.json"))).bodies.size() == 2);
}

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
        {joint(R"("type": "ball", "a": "door", "limits": [0, 1])"), "limits: only hinge and slider"},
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

TEST_CASE("the greatest damping and length that a world takes open from a file") {
    const TempFolder folder;
    const BodyDef rope{.type = BodyType::Particles,
                       .damping = 1e9,
                       .particles = {Particle{}, Particle{.position = {1e9, 0, 0}}},
                       .links = {Link{0, 1, 1e9}}};
    saveScene({.bodies = {SceneBody{rope}}}, folder / "a.json");
    CHECK(start(loadScene(folder / "a.json")).bodies.size() == 1);
}

TEST_CASE("the least and greatest sizes that a shape takes open from a file") {
    const TempFolder folder;
    const auto scenery = [](const Shape& shape) { return SceneBody{{.type = BodyType::Static, .shape = shape}}; };
    const Shape shard = hull({{0, 0, 0}, {1e12, 0, 0}, {0, 1e12, 0}, {0, 0, 1e12}});
    saveScene({.bodies = {scenery(box({1e12, 1, 1e-12})), scenery(capsule(1e-12, 1e12)), scenery(sphere(1e-12)),
                          scenery(shard), scenery(loadMesh(format1("pyramid.obj"), {.scale = 1e-11}))}},
              folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    CHECK(source<BoxSource>(scene.bodies.at(0)).size == Vec3{1e12, 1, 1e-12});
    CHECK(start(scene).bodies.size() == 5);
}

TEST_CASE("saving keeps every bit of a number and every character of a name") {
    const TempFolder folder;
    const Vec3 position{0.1 + 0.2, -1e-300, 1e8 / 3};
    const std::string name = "\"a\"\\\n\t箱";
    saveScene({.bodies = {{.def = {.shape = sphere(1), .position = position}, .name = name}}}, folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    CHECK(scene.bodies.at(0).def.position == position);
    CHECK(scene.bodies.at(0).name == name);
}

TEST_CASE("saving names the bodies that joints hold, and leaves out drag joints") {
    const TempFolder folder;
    const BodyDef ball{.shape = sphere(1)};
    saveScene({.bodies = {{ball}, {ball, "body0"}, {ball}},
               .joints = {{.a = 0, .b = 1}, {.def = {.type = JointType::Drag}, .a = 2}}},
              folder / "a.json");
    const Scene scene = loadScene(folder / "a.json");
    REQUIRE(scene.joints.size() == 1);
    CHECK((scene.joints[0].a == 0 && scene.joints[0].b == 1U && scene.bodies[2].name.empty()));
}

TEST_CASE("meshes with no file go with the scene") {
    const TempFolder folder;
    fs::create_directory(folder / "here");
    fs::copy_file(format1("pyramid.obj"), folder / "deleted.obj");
    const Shape orphan = loadMesh(folder / "deleted.obj", {.scale = 2});
    fs::remove(folder / "deleted.obj");
    const Shape made =
        mesh({{{0, 0, 0}, {1, 0, 0}, {0, 4, 0}, {0, 0, 1}}, {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}}});
    saveScene({.bodies = {{{.shape = made}}, {{.shape = made}}, {{.shape = orphan}}}}, folder / "here/a.json");

    fs::rename(folder / "here", folder / "there");
    const Scene scene = loadScene(folder / "there/a.json");
    CHECK(std::distance(fs::directory_iterator(folder / "there"), {}) == 3);
    CHECK(boundsOf(scene.bodies.at(1).def.shape).high.y == Approx(4));
    CHECK(boundsOf(scene.bodies.at(2).def.shape).high.y == Approx(6));
}

TEST_CASE("a scene that could not be opened again is not saved") {
    const TempFolder folder;
    const fs::path file = folder.write("a.json", "old");
    const BodyDef ball{.shape = sphere(1)};
    const BodyDef lost{.shape = sphere(1), .position = Vec3{std::numeric_limits<double>::quiet_NaN()}};
    const BodyDef flown{.shape = sphere(1), .position = {2e9, 0, 0}};
    BodyDef nested = ball;
    for (int depth = 0; depth < 30; ++depth) nested.shape = compound({{nested.shape}});
    const BodyDef dot{.type = BodyType::Particles, .particles = {Particle{}}};
    const auto held = [&](const JointDef& joint, const Settings& settings = {}) {
        return Scene{.settings = settings, .bodies = {{ball}}, .joints = {{joint}}};
    };
    const std::vector<std::pair<Scene, std::string>> refusals{
        {{.bodies = {{lost}}}, "position must be"},
        {{.bodies = {{flown}}}, "position must be"},
        {{.bodies = {{ball, "twin"}, {ball, "twin"}}}, "two bodies are named"},
        {{.bodies = {SceneBody{}}}, "shape is missing"},
        {{.bodies = {{nested}}}, "nested deeper"},
        {{.bodies = {{.def = dot, .faces = {{0, 0, 1}}}}}, "bodies[0].faces[0][2]: must be"},
        {{.joints = {{.a = 3}}}, "a joint holds body 3"},
        {{.settings = {.rate = 0}}, "rate: must be"},
        {{.camera = SceneCamera{}}, "camera.target: must differ"},
        {held({.cone = 4}), "joints[0].cone: must be"},
        {held({.type = JointType::Hinge, .axis = Vec3{0}}), "joints[0].axis: an axis cannot be zero"},
        {held({}, {.solver = Solver::Classic}), "joints: the classic solver has no joints"},
    };
    for (const auto& refusal : refusals) {
        CHECK_THROWS_WITH(saveScene(refusal.first, file),
                          ContainsSubstring("a.json: cannot be saved: " + refusal.second));
    }
    CHECK(folder.read("a.json") == "old");
}

}  // namespace
}  // namespace sinew::test
