#include "geometry/triangulation.hpp"

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

namespace sinew::test {
namespace {

Outline star(int points) {
    Outline outline;
    for (int i = 0; i < 2 * points; ++i) {
        outline.push_back((1 + i % 2 * 0.2) *
                          glm::dvec2{std::cos(i * std::numbers::pi / points), std::sin(i * std::numbers::pi / points)});
    }
    return outline;
}

TEST_CASE("a polygon's triangles cover it exactly, wherever it starts and however it is turned") {
    const Outline outline = GENERATE(
        Outline{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, Outline{{0, 0}, {4, 1}, {0, 2}, {3, 1}},
        Outline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}},
        Outline{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, star(150), star(3000));
    const std::size_t count = outline.size();
    double area = 0;
    for (std::size_t i = 0; i < count; ++i)
        area += (outline[i].x * outline[(i + 1) % count].y - outline[i].y * outline[(i + 1) % count].x) / 2;
    for (std::size_t start = 0; start < 12; ++start) {
        const Quat turn = rotationBy(Vec3{0.3, 0.6, 0.9} * static_cast<double>(start));
        Mesh face;
        for (std::size_t i = 0; i < count; ++i)
            face.vertices.push_back(turn * Vec3{outline[(i + start) % count], 0} + 20.0);
        triangulate(face.vertices, face.triangles);
        double covered = 0;
        Vec3 facing{0};
        for (const TriangleIndices& corners : face.triangles) {
            covered += areaOf(triangleOf(face, corners));
            facing += areaVector(triangleOf(face, corners));
        }
        CHECK(face.triangles.size() == count - 2);
        CHECK(covered == Approx(area));
        CHECK(glm::dot(facing, turn * Vec3{0, 0, 1}) == Approx(area));
    }
}

}  // namespace
}  // namespace sinew::test
