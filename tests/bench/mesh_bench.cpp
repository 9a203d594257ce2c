// Times a dense mesh from its file to a body's parts. Fails if ten times the triangles cost over 13 times as much.
#include <iostream>
#include <sinew/internal/mesh_report.hpp>

#include "bench/table.hpp"
#include "support/sample_meshes.hpp"
#include "support/temp_folder.hpp"
#include "support/timing.hpp"

namespace {

using namespace sinew;
using namespace sinew::bench;

double secondsFor(const auto& work) { return test::millisecondsFor(work) / 1000; }

/// A ring with bumps at two scales, as a scan would have.
std::string scanText(std::uint32_t triangles) {
    constexpr int kAround = 200;
    NamedMesh scan{.mesh = test::torusMesh(1, 0.3, triangles / (2 * kAround), kAround)};
    for (Vec3& vertex : scan.mesh.vertices) {
        const Vec3 phase{vertex.y, vertex.z, vertex.x};
        vertex = glm::round((vertex + 0.06 * glm::sin(5.0 * phase) + 0.002 * glm::sin(90.0 * phase)) * 1e6) / 1e6;
    }
    return objText({&scan, 1});
}

double measure(std::uint32_t triangles) {
    const test::TempFolder folder;
    const std::filesystem::path file = folder.write("scan.obj", scanText(triangles));
    Shape shape;
    const double reading = secondsFor([&] { shape = loadMesh(file); });
    const double splitting = secondsFor([&] { prepareShape(shape, {}); });
    const double shading = secondsFor([&] { surfaceOf(shape); });
    const double total = reading + splitting + shading;
    printRow(std::cout, {std::to_string(triangles), fixed(reading), fixed(splitting), fixed(shading), fixed(total),
                         std::to_string(shape.data()->solid().parts.size())});
    return total;
}

}  // namespace

int main() {
    printHeading(std::cout, {"Triangles", "Reading, s", "Proxy, s", "Normals, s", "Total, s", "Parts"});
    measure(70'000);
    const double small = measure(100'000);
    const double ratio = measure(1'000'000) / small;
    return ratio <= 13 ? 0 : 1;
}
