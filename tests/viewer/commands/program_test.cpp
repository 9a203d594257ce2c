// The program itself, started through a shell as users start it.
#include <sys/wait.h>

#include <nlohmann/json.hpp>
#include <sinew/math.hpp>

#include "support/catch.hpp"
#include "support/format_samples.hpp"
#include "support/temp_folder.hpp"

namespace sinew::test {
namespace {

using Json = nlohmann::json;

constexpr double kGravity = 9.81;
constexpr const char* kFalling = R"({"bodies": [{"name": "a \"ü\"\n", "shape": {"box": [2, 4, 6]}}]})";
constexpr const char* kResting = R"({"sleep": false, "bodies": [
    {"type": "static", "shape": {"box": [20, 2, 20]}, "position": [0, -1, 0]},
    {"shape": {"box": [1, 1, 1]}, "position": [0, 0.5, 0], "mass": 10}]})";

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] std::vector<Json> states() const {
        std::vector<Json> all;
        std::istringstream lines(out);
        for (std::string line; std::getline(lines, line);) all.push_back(Json::parse(line));
        return all;
    }
};

/// A folder in which commands run, with the program as `sinew`.
class Shell : public TempFolder {
public:
    Outcome call(const std::string& script) const {
        const std::string command =
            "sinew() { '" SINEW_PROGRAM "' \"$@\"; }; cd '" + path().string() + "' && (" + script + "\n) >.out 2>.err";
        const int status = std::system(command.c_str());
        return {WEXITSTATUS(status), read(".out"), read(".err")};
    }

    /// The bodies in the last state that a command prints.
    [[nodiscard]] Json finalBodies(const std::string& script) const {
        const Outcome outcome = call(script);
        INFO(outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.states().back().at("bodies");
    }
};

Vec3 vec(const Json& list) { return {list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>()}; }

TEST_CASE("run prints step 0, every Kth step and the last") {
    const Shell shell;
    shell.write("a b.json", kFalling);
    std::vector<int> steps;
    for (const Json& state : shell.call("sinew run 'a b.json' --steps 025 --every 10").states()) {
        steps.push_back(state.at("step"));
        const double time = steps.back() / 60.0;
        CHECK(state.at("time").get<double>() == Approx(time));
        CHECK(vec(state.at("bodies").at(0).at("velocity")).y == Approx(-kGravity * time).epsilon(1e-4));
    }
    CHECK(steps == std::vector{0, 10, 20, 25});
    CHECK(shell.call("sinew run 'a b.json' --steps 20 --every 10").states().size() == 3);
    CHECK(shell.call("sinew run 'a b.json' --steps 20").states().size() == 1);
}

TEST_CASE("run keeps the place of a body that broke, and lists its pieces after the scene's bodies") {
    const Shell shell;
    shell.write("a.json", R"({"bodies": [
        {"name": "pot", "shape": {"sphere": 0.3}, "position": [0, 1, 0], "mass": 4, "material": "pottery"},
        {"type": "static", "shape": {"box": [20, 2, 20]}, "position": [0, -1, 0]}]})");
    const Json bodies = shell.finalBodies("sinew run a.json --steps 30 --contacts --events --save b.json");
    CHECK(bodies.at(0).at("broken") == true);
    CHECK(vec(bodies.at(0).at("center")).y == Approx(0.3).margin(0.07));
    CHECK_FALSE(bodies.at(1).contains("parent"));
    double mass = 0;
    for (std::size_t i = 2; i < bodies.size(); ++i) {
        CHECK(bodies[i].at("parent") == 0);
        mass += bodies[i].at("mass").get<double>();
    }
    CHECK(mass == Approx(4));
    CHECK(shell.finalBodies("sinew run b.json --steps 1").size() == bodies.size() - 1);
}

TEST_CASE("a save to redirected output is added to it, and puts no mesh anywhere") {
    const Shell shell;
    shell.write("log", "before\n");
    CHECK(shell.call("sinew run clay-figure --steps 0 --save /dev/stdout >>log").status == 0);
    CHECK(shell.read("log").starts_with("before\n{\"step\""));
    CHECK(shell.finalBodies("tail -n +3 log >a.json && sinew run a.json --steps 0").size() == 4);
    CHECK(shell.call("ls").out == "a.json\nlog\n");
}

TEST_CASE("--units keeps a mesh's size, --up stands it, and --record never replaces it") {
    const Shell shell;
    shell.write("a.glb", glbOf(gltfDocument()));
    const Json box = shell.finalBodies("sinew run a.glb --steps 0 --units cm --up z --record b.glb").at(1).at("aabb");
    CHECK(glm::distance(vec(box.at(1)) - vec(box.at(0)), Vec3{0.01, 0.03, 0.02}) < 1e-6);
    CHECK(shell.read("b.glb").starts_with("glTF"));
    CHECK_THAT(shell.call("sinew run a.glb --steps 1 --record ./a.glb").err,
               ContainsSubstring("would replace an input"));
    CHECK(shell.read("a.glb") == glbOf(gltfDocument()));
    for (const std::string wrong : {"--record a.obj", "--units ft", "--up w"})
        CHECK(shell.call("sinew run a.glb --steps 1 " + wrong).status == 2);
}

#if SINEW_VIEWER
TEST_CASE("render refuses an unknown extension, and names the program that a clip needs") {
    const Shell shell;
    const Outcome unknown = shell.call("sinew render tower --steps 0 -o a.obj");
    CHECK(unknown.status == 2);
    CHECK_THAT(unknown.err, ContainsSubstring("must end in .png"));
    CHECK_THAT(shell.call("PATH=/nowhere; sinew render tower --steps 0 -o a.mp4").err,
               ContainsSubstring("needs the program ffmpeg"));
    CHECK(shell.call("ls").out.empty());
}
#endif

TEST_CASE("run prints each field of a body, with its name as plain text") {
    const Shell shell;
    shell.write("a.json", kFalling);
    CHECK(shell.finalBodies("sinew run a.json --steps 0").at(0) == Json::parse(R"({"name": "a \"ü\"\n",
        "position": [0, 0, 0], "orientation": [0, 0, 0, 1], "center": [0, 0, 0], "velocity": [0, 0, 0],
        "angular_velocity": [0, 0, 0], "mass": 48000, "asleep": false, "aabb": [[-1, -2, -3], [1, 2, 3]]})"));
}

TEST_CASE("the contacts that run prints carry the weight") {
    const Shell shell;
    shell.write("a.json", kResting);
    const Json state = shell.call("sinew run a.json --steps 60 --contacts").states().at(0);
    double lift = 0;
    for (const Json& contact : state.at("contacts")) {
        CHECK(contact.at("a").get<int>() + contact.at("b").get<int>() == 1);
        lift +=
            (contact.at("b") == 1 ? 1 : -1) * vec(contact.at("normal")).y * contact.at("normal_force").get<double>();
    }
    CHECK(lift == Approx(10 * kGravity).epsilon(0.02));
}

TEST_CASE("run prints each body's mass, and what each joint carries") {
    const Shell shell;
    shell.write("a.json", R"({"bodies": [{"name": "a", "shape": {"box": [1, 1, 1]}, "position": [2, 0, 0], "mass": 10}],
        "joints": [{"type": "fixed", "a": "a", "anchor": [0, 0, 0]},
                   {"type": "ball", "a": "a", "anchor": [2, 0, 0], "break_force": 1}]})");
    const Json state = shell.call("sinew run a.json --steps 120 --joints").states().at(0);
    const Json& joints = state.at("joints");
    CHECK(state.at("bodies").at(0).at("mass") == 10);
    CHECK(vec(joints.at(0).at("force")).y == Approx(10 * kGravity).epsilon(0.01));
    CHECK(vec(joints.at(0).at("torque")).z == Approx(20 * kGravity).epsilon(0.01));
    CHECK(joints.at(0).at("broken") == false);
    CHECK(joints.at(1).at("broken") == true);
}

TEST_CASE("run prints each event once, in the first state after it") {
    const Shell shell;
    shell.write("a.json",
                R"({"gravity": [0, 0, 0], "bodies": [{"type": "static", "shape": {"box": [1, 1, 1]}, "sensor": true},
        {"shape": {"sphere": 0.5}, "position": [-2.05, 0, 0], "velocity": [6, 0, 0]}]})");
    const std::vector<Json> states = shell.call("sinew run a.json --steps 60 --every 20 --events").states();
    CHECK(states.at(0).at("events").empty());
    const Json& entry = states.at(1).at("events").at(0);
    CHECK(entry.at("step") == 11);
    CHECK(entry.at("speed").get<double>() == Approx(6));
    CHECK(vec(entry.at("point")).x == Approx(-0.5).margin(0.001));
    CHECK(states.at(2).at("events") == Json::parse(R"([{"step": 31, "a": 0, "b": 1, "began": false}])"));
    CHECK(states.at(3).at("events").empty());
}

TEST_CASE("run warns once, on standard error alone, when the limit on substeps is met") {
    const Shell shell;
    const std::string bodies = R"("bodies": [{"type": "static", "shape": {"box": [20, 2, 20]}, "position": [0, -1, 0]},
        {"name": "light", "shape": {"box": [1, 1, 1]}, "position": [0, 0.5, 0], "mass": 1},
        {"shape": {"box": [1, 1, 1]}, "position": [0, 1.5, 0], "mass": 1000}]})";
    shell.write("low.json", R"({"max_substep_rate": 240, )" + bodies);
    const Outcome low = shell.call("sinew run low.json --steps 30 --every 10");
    CHECK(low.status == 0);
    CHECK(low.states().size() == 4);
    CHECK(std::ranges::count(low.err, '\n') == 1);
    CHECK_THAT(low.err, ContainsSubstring("low.json: step ") && ContainsSubstring(R"(bodies[1] ("light"))") &&
                            ContainsSubstring("240 Hz") && ContainsSubstring(R"(raise "max_substep_rate")"));

    shell.write("default.json", "{" + bodies);
    CHECK(shell.call("sinew run default.json --steps 30").err.empty());
}

TEST_CASE("run refuses a crowd, by name, before it prints anything") {
    const Shell shell;
    Json bodies(300, Json::parse(R"({"shape": {"sphere": 1}, "position": [0, 2, 0]})"));
    bodies[1]["name"] = "second";
    shell.write("crowd.json", Json{{"bodies", bodies}}.dump());
    const Outcome outcome = shell.call("sinew run crowd.json --steps 5 --every 1");
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err,
               ContainsSubstring(R"(crowd.json: bodies[0], bodies[1] ("second"), bodies[2] and 297 more: too many)"));
    CHECK(shell.finalBodies("sinew run crowd.json --steps 0").size() == 300);
}

TEST_CASE("an OBJ file runs as a skeleton of 1 m, with the proxy that is given") {
    const Shell shell;
    const std::string folder = "'" SINEW_SOURCE_DIR "/tests/engine/io/format1/'";
    const auto size = [&](const std::string& flags) {
        const Json body = shell.finalBodies("sinew run " + folder + "pyramid.obj --steps 0 " + flags).back();
        CHECK(body.at("particles").size() == body.at("particle_masses").size());
        CHECK(!body.at("links").empty());
        return vec(body.at("aabb").at(1)) - vec(body.at("aabb").at(0));
    };
    CHECK(glm::distance(size(""), Vec3{2, 3, 2} / 3.0) < 0.02);
    CHECK(glm::distance(size("--proxy " + folder + "wedge.obj"), Vec3{2, 3, 3} / 3.0) < 0.02);
}

TEST_CASE("a saved run opens from another folder as it ended") {
    const Shell shell;
    const Json before = shell.finalBodies("mkdir out && sinew run '" SINEW_SOURCE_DIR
                                          "/tests/engine/io/format1/every_key.json' --steps 30 --save out/a.json");
    const Json after = shell.finalBodies("cd out && sinew run a.json --steps 0");
    REQUIRE(after.size() == before.size());
    for (std::size_t i = 0; i < before.size(); ++i) {
        CHECK(glm::distance(vec(before[i].at("center")), vec(after[i].at("center"))) < 1e-5);
        CHECK(glm::distance(vec(before[i].at("velocity")), vec(after[i].at("velocity"))) < 1e-4);
        for (std::size_t k = 0; k < before[i].value("particles", Json::array()).size(); ++k) {
            CHECK(glm::distance(vec(before[i].at("particles").at(k)), vec(after[i].at("particles").at(k))) < 1e-5);
        }
    }
}

TEST_CASE("a hinge saved in mid-swing keeps its limits") {
    const Shell shell;
    shell.write("a.json", R"({"bodies": [{"name": "rod", "shape": {"box": [2, 0.1, 0.1]}, "position": [1, 0, 0]}],
        "joints": [{"type": "hinge", "a": "rod", "anchor": [0, 0, 0], "axis": [0, 0, 1], "limits": [-0.6, 0.2]}]})");
    const Json bodies = shell.finalBodies("sinew run a.json --steps 15 --save a.json && sinew run a.json --steps 180");
    const Vec3 center = vec(bodies.at(0).at("center"));
    CHECK(std::atan2(center.y, center.x) == Approx(-0.6).margin(0.01));
}

TEST_CASE("a failed save leaves the old file whole") {
    const Shell shell;
    shell.write("old.json", "old");
    shell.write("broken.json", "{");
    shell.write("large.json", R"({"bodies": [{"shape": {"sphere": 1}, "name": ")" + std::string(9000, 'n') + "\"}]}");
    CHECK(shell.call("sinew run broken.json --steps 1 --save old.json").status == 1);
    CHECK_THAT(shell.call("ulimit -f 2; sinew run large.json --steps 1 --save old.json | cat >/dev/null").err,
               ContainsSubstring("old.json: cannot be written"));
    CHECK(shell.read("old.json") == "old");
    CHECK(shell.call("ls -A | grep part").out.empty());
}

TEST_CASE("a closed pipe ends a run quietly, but a save is still made") {
    const Shell shell;
    shell.write("a.json", kResting);
    const Outcome endless =
        shell.call("(sinew run a.json --steps 1000000000000 --every 1; echo $? >status) | head -n 1");
    CHECK(endless.states().size() == 1);
    CHECK(endless.err.empty());
    CHECK(shell.read("status") == "0\n");
    CHECK(shell.call("sinew run a.json --steps 1000 --every 1 --save piped.json | head -n 1").err.empty());
    shell.call("sinew run a.json --steps 1000 --save whole.json");
    CHECK_THAT(shell.read("piped.json"), ContainsSubstring("bodies"));
    CHECK(shell.read("piped.json") == shell.read("whole.json"));
}

TEST_CASE("output that cannot be written is a failure") {
    const Shell shell;
    shell.write("a.json", kResting);
    const Outcome outcome = shell.call("ulimit -f 2; sinew run a.json --steps 100 --every 1 >states");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, ContainsSubstring("the output cannot be written"));
}

TEST_CASE("a wrong command line exits with 2 and bad input with 1, before any output") {
    const Shell shell;
    shell.write("a.json", kResting);
    shell.write("bad.json", R"({"rate": 0})");
    const std::vector<std::tuple<std::string, int, std::string>> failures{
        {"run a.json", 2, "--steps is required"},
        {"run --steps 1", 2, "SCENE is required"},
        {"run a.json --steps -5", 2, "--steps: must be a whole number"},
        {"run a.json --steps 1.5", 2, "--steps: must be a whole number"},
        {"run a.json --steps 1 --every 0", 2, "--every"},
        {"run a.json --steps 1 --threads many", 2, "--threads"},
        {"run a.json --steps 1 --colour", 2, "--colour"},
        {"run a.json b.json --steps 1", 2, "b.json"},
        {"a.json run a.json --steps 1", 2, "must come before"},
        {"inspect", 2, "MESH is required"},
        {"run bad.json --steps 1", 1, "bad.json:1: rate"},
        {"run gone.json --steps 1", 1, "gone.json"},
        {"run no-such-demo --steps 1", 1, "no-such-demo"},
        {"run a.json --steps 1 --side 2", 1, "--side"},
        {"run a.json --steps 1 --every 1 --save gone/b.json", 1, "gone/b.json: cannot be written"},
        {"run a.json --steps 1 --save mesh.obj", 1, "not a mesh"},
        {"inspect gone.obj", 1, "gone.obj"},
    };
    for (const auto& [arguments, status, message] : failures) {
        INFO(arguments);
        const Outcome outcome = shell.call("sinew " + arguments);
        CHECK(outcome.status == status);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, ContainsSubstring(message));
    }
}

TEST_CASE("help and the list of demos go to standard output") {
    const Shell shell;
    CHECK_THAT(shell.call("sinew --help && sinew run --help").out, ContainsSubstring("--contacts"));
    CHECK_THAT(shell.call("sinew demos").out, ContainsSubstring("\nwrecking-ball\n"));
}

TEST_CASE("the scenes in the manual run") {
    const Shell shell;
    std::filesystem::create_directory_symlink(SINEW_SOURCE_DIR "/models", shell / "models");
    std::filesystem::copy_file(SINEW_SOURCE_DIR "/docs/commands.md", shell / "commands.md");
    const std::string page = shell.read("commands.md");
    const std::string fence = "```jsonc\n";
    REQUIRE(page.find(fence) != std::string::npos);
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        shell.write("a.json", page.substr(at, page.find("```", at) - at));
        CHECK(shell.finalBodies("sinew run a.json --steps 10").size() > 1);
    }
}

}  // namespace
}  // namespace sinew::test
