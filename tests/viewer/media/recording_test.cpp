// A recording, played back by glTF's rules, is the run.
#include "media/recording.hpp"

#include <cstring>
#include <sinew/sinew.hpp>

#include "engine/deformable/deformables.hpp"
#include "engine/io/obj_samples.hpp"
#include "support/format_samples.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;
using namespace sinew::viewer;

namespace {

using Json = nlohmann::json;

class Player {
public:
    explicit Player(const std::string& glb) {
        std::uint32_t size = 0;
        std::memcpy(&size, &glb.at(12), 4);
        document = Json::parse(glb.substr(20, size));
        binary_ = glb.substr(std::min<std::size_t>(28 + size, glb.size()));
    }

    /// Around the vertices of every mesh that shows at this step.
    [[nodiscard]] Aabb boundsAt(int step) const {
        Aabb box = kEmptyBox;
        for (const Json& root : document.at("scenes").at(0).at("nodes"))
            addNode(root, static_cast<float>(step / 60.0), {}, box);
        return box;
    }

    Json document;

private:
    [[nodiscard]] std::vector<float> numbersOf(const Json& accessor) const {
        const Json& view =
            document.at("bufferViews")
                .at(document.at("accessors").at(accessor.get<std::size_t>()).at("bufferView").get<std::size_t>());
        std::vector<float> numbers(view.at("byteLength").get<std::size_t>() / 4);
        std::memcpy(numbers.data(), &binary_.at(view.at("byteOffset")), 4 * numbers.size());
        return numbers;
    }

    /// Between two keys a value is constant, since there is one at each step in which it changes.
    [[nodiscard]] std::vector<float> valueOf(std::size_t node, const char* path, float time,
                                             const std::vector<float>& absent) const {
        const Json& animation = document.at("animations").at(0);
        for (const Json& channel : animation.at("channels")) {
            if (channel.at("target") != Json{{"node", node}, {"path", path}}) continue;
            const Json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
            const std::vector<float> times = numbersOf(sampler.at("input"));
            const std::vector<float> values = numbersOf(sampler.at("output"));
            const std::ptrdiff_t width = std::ssize(values) / std::ssize(times);
            const std::ptrdiff_t key =
                std::max<std::ptrdiff_t>(std::ranges::upper_bound(times, time + 1e-4F) - times.begin() - 1, 0);
            return {values.begin() + key * width, values.begin() + (key + 1) * width};
        }
        return document.at("nodes").at(node).value(path, absent);
    }

    void addNode(std::size_t index, float time, const Pose& parent, Aabb& box) const {
        if (valueOf(index, "scale", time, {1})[0] == 0) return;
        const std::vector<float> t = valueOf(index, "translation", time, {0, 0, 0});
        const std::vector<float> q = valueOf(index, "rotation", time, {0, 0, 0, 1});
        const Pose pose = toWorld(parent, Pose{{t[0], t[1], t[2]}, Quat(q[3], q[0], q[1], q[2])});
        const Json& node = document.at("nodes").at(index);
        for (const Json& child : node.value("children", Json::array())) addNode(child, time, pose, box);
        if (!node.contains("mesh")) return;
        const Json& primitive = document.at("meshes").at(node.at("mesh").get<std::size_t>()).at("primitives").at(0);
        std::vector<float> points = numbersOf(primitive.at("attributes").at("POSITION"));
        const std::vector<float> weights = valueOf(index, "weights", time, {});
        for (std::size_t k = 0; k < weights.size(); ++k) {
            const std::vector<float> target = numbersOf(primitive.at("targets").at(k).at("POSITION"));
            for (std::size_t i = 0; i < points.size(); ++i) points[i] += weights[k] * target[i];
        }
        for (std::size_t i = 0; i < points.size(); i += 3)
            box = merged(box, toWorld(pose, Vec3{points[i], points[i + 1], points[i + 2]}));
    }

    std::string binary_;
};

/// Records a scene, and checks that each tenth step plays back where it was drawn.
Json checkedRecording(const Bodies& bodies, int steps) {
    Scene scene{.settings = {.threads = 1}, .bodies = {{fixedBox({0.5, 0.2, 0.5}, -kY * 0.1)}}};
    for (const BodyDef& def : bodies) scene.bodies.push_back({def});
    Stage stage({.scene = scene});
    Recording recording;
    std::vector<Aabb> drawn;
    for (int step = 0; step <= steps; ++step) {
        if (step > 0) stage.step();
        recording.add(stage);
        Aabb& box = drawn.emplace_back(kEmptyBox);
        for (const BodyId body : stage.world().bodies()) {
            for (const Vec3& vertex : stage.world().triangles(body).vertices) box = merged(box, vertex);
        }
    }
    const TempFolder folder;
    recording.write(folder / "a.glb");
    const Player player(folder.read("a.glb"));
    for (int step = 0; step <= steps; step += 10) {
        CAPTURE(step);
        const Aabb played = player.boundsAt(step);
        const Aabb& expected = drawn[static_cast<std::size_t>(step)];
        CHECK(largest(glm::max(glm::abs(played.low - expected.low), glm::abs(played.high - expected.high))) < 0.004);
    }
    return player.document;
}

}  // namespace

TEST_CASE("a recording shows a body until it shatters, and its pieces from then on") {
    const Json document =
        checkedRecording({{.shape = box(Vec3{0.6}), .position = kY, .angularVelocity = kZ * 9.0, .breakSpeed = 1}}, 60);
    CHECK(document.at("scenes").at(0).at("nodes").size() > 8);
}

TEST_CASE("a recording of a wobbling jelly needs far fewer morph targets than steps") {
    const Json document = checkedRecording({jelly(box({1.2, 0.2, 0.3}), 2, kY * 0.3)}, 200);
    CHECK(document.at("meshes").size() == 2);
}

TEST_CASE("a recording follows a cloth through a tear, a rope, and loose particles") {
    BodyDef net = hammock(9, 1, kY);
    net.tearForce = 20;
    checkedRecording({net, {.shape = box(Vec3{0.2}), .position = kY * 1.2, .velocity = -kY * 5.0, .mass = 5}}, 40);
    checkedRecording({rope(12, {0.1, 0.05, 0})}, 60);
    checkedRecording(
        {{.type = BodyType::Particles, .particles = {{.velocity = kX + kY * 9.0}, {.position = kZ}}, .radius = 0.01}},
        30);
}

TEST_CASE("a recording reads back as a mesh with its colours, its texture and its alpha") {
    const TempFolder folder;
    folder.write("a.tga", tgaOf({{0, 255, 0, 255}, {0, 0, 0, 0}}));
    folder.write("a.mtl", "newmtl m\nKd 1 0.5 0\nmap_Kd -clamp on a.tga\n");
    const Shape shape = loadMesh(folder.write(
        "a.obj", "mtllib a.mtl\nvt 0.25 0.125\nusemtl m\n" + replaced(kCube, "f 4 1 5 8", "f 4/1 1/1 5/1 8/1")));
    Recording recording;
    recording.add(Stage({.scene = {.bodies = {{{.shape = shape}}}}}));
    recording.write(folder / "a.glb");
    const Shape again = loadMesh(folder / "a.glb");
    const Surface& surface = surfaceOf(again);
    const Material& material = surface.patches.at(0).material;
    CHECK(glm::distance(material.color.value(), glm::vec3{1, 0.5, 0}) < 0.002);
    REQUIRE(material.texture);
    CHECK((material.texture->extension == ".png" && material.alphaMode == AlphaMode::Blend &&
           material.wrap[0] == Wrap::Clamp));
    CHECK(surface.vertices.at(surface.indices.back()).uv == glm::vec2{0.25, 0.125});
}
