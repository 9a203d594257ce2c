#include "models/models.hpp"

#include "support/catch.hpp"
#include "support/sample_meshes.hpp"

using namespace sinew;

TEST_CASE("each model needs no repair, rests on its surface, and matches its file") {
    for (const auto& [name, source] : models::all()) {
        CAPTURE(name);
        const Shape file = loadMesh(std::filesystem::path(SINEW_SOURCE_DIR) / "models" / (name + ".obj"));
        const MeshReport report = reportOf(file);
        CHECK(report.triangles == source.triangles.size());
        CHECK(glm::distance(report.bounds.high, boxAround(source.vertices).high) < 1e-4);
        CHECK(report.closed == (name != "terrain"));
        CHECK(report.warnings.size() == (report.closed ? 0 : 1));
        CHECK(report.proxy.restingGap < 0.02);
        CHECK(report.proxy.parts <= 32);
    }
}

TEST_CASE("the mug's handle, the gear's bore and the figure's legs leave room") {
    CHECK_FALSE(test::touches(mesh(models::mug()), {0.52, 0.47, 0}, 0.08));
    CHECK_FALSE(test::touches(mesh(models::gear()), Vec3{0}, 0.09));
    CHECK_FALSE(test::touches(mesh(models::figure()), {-0.12, 0.08, 0.12}, 0.07));
}
