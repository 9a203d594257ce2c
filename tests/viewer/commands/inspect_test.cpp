#include "commands/inspect.hpp"

#include <nlohmann/json.hpp>
#include <sinew/internal/mesh_report.hpp>

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"
#include "support/temp_folder.hpp"

using namespace sinew;
using namespace sinew::test;

namespace {

std::string objOf(Mesh mesh) {
    const NamedMesh named{.mesh = std::move(mesh)};
    return objText({&named, 1});
}

std::string inspected(const commands::InspectOptions& options) {
    std::ostringstream out;
    std::ostringstream messages;
    commands::inspect(options, out, messages);
    return out.str();
}

}  // namespace

TEST_CASE("inspect reports a box in the file's own units") {
    const TempFolder folder;
    const auto file = folder.write("box.obj", "mtllib \"odd\xFF.mtl\n" + objOf(boxMesh({1, 2, 3}, {5e5, 0, 5e6})));
    const auto report = nlohmann::json::parse(inspected({.mesh = file, .json = true}));
    CHECK(report["vertices"] == 8);
    CHECK(report["area"].get<double>() == Approx(22));
    CHECK(report["center"][2].get<double>() == Approx(5e6).epsilon(1e-12));
    CHECK(report["inertia"][2][2].get<double>() == Approx(6.0 * (1 + 4) / 12));
    CHECK(report["proxy"]["parts"] == 1);
    CHECK(report["skeleton"]["particles"] >= 8);
    CHECK(report["skeleton"]["center_error"].get<double>() < 0.01);
    CHECK_THAT(report["warnings"][0].get<std::string>(), ContainsSubstring("oddÿ.mtl"));
    CHECK_THAT(inspected({.mesh = file}), ContainsSubstring("(499999.5, -1, 4999998.5) to (500000.5, 1, 5000001.5)"));
}

TEST_CASE("a proxy written beside its mesh is used from then on, and never replaces the mesh") {
    const TempFolder folder;
    const auto file = folder.write("ring.obj", objOf(torusMesh(0.5, 0.2)));
    const auto proxyOf = [&](const std::filesystem::path& written) {
        return nlohmann::json::parse(inspected({.mesh = file, .writeProxy = written, .json = true}))["proxy"];
    };
    const auto generated = proxyOf(folder / "ring.proxy.obj");
    const auto given = proxyOf({});
    CHECK(generated["given"] == false);
    CHECK(given["given"] == true);
    CHECK(given["parts"] == generated["parts"]);
    CHECK(proxyOf(folder / "ring.proxy.obj") == generated);
    CHECK_THROWS_WITH(proxyOf(file), ContainsSubstring("would replace the mesh"));
}
