#include "stage/cloth_surface.hpp"

#include <sinew/internal/vectors.hpp>

#include "support/catch.hpp"

using namespace sinew;
using namespace sinew::viewer;

TEST_CASE("a cloth is drawn its radius thick on each side, with a hem around its border") {
    const std::vector<Vec3> square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const BodyDef cloth{.particles = std::vector<Particle>(4), .faces = {{0, 1, 2}, {0, 2, 3}}};
    const Surface surface = ClothSurface(cloth).thickAt(square, 0.1);
    // On each side: two faces, and two triangles along each of four edges.
    CHECK(surface.indices.size() == std::size_t{2} * 3 * (2 + 2 * 4));
    CHECK(surface.patches.at(0).indexCount == surface.indices.size());
    Aabb drawn = kEmptyBox;
    for (const SurfaceVertex& vertex : surface.vertices) drawn = merged(drawn, surface.origin + Vec3(vertex.position));
    CHECK(drawn.low.z == Approx(-0.1));
    CHECK(drawn.high.z == Approx(0.1));
    CHECK(drawn.low.x == Approx(-0.1 / std::sqrt(2)));
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return surface.vertices[surface.indices[i + k]].position; };
        REQUIRE(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).z > 0);
    }
}
