// The order in which the wide kernels take a cloth's contacts.
#include "solver/surface_batches.hpp"

#include "support/catch.hpp"

using namespace sinew;

TEST_CASE("contacts that bear a load keep their order while others come and go") {
    Nodes nodes{.positions = std::vector<Vec3>(1)};
    NodeWeight shared{0, 1};
    const SurfaceRow loaded{.force = 1, .a = {{&shared, 1}}};
    const SurfaceRow unloaded{.a = {{&shared, 1}}};
    SurfaceBatches batches;
    std::vector<SurfaceRow> rows(3, loaded);
    batches.pack(rows, {&nodes, nullptr});
    REQUIRE((rows[0].colour == 0 && rows[1].colour == 1 && rows[2].colour == 2));

    rows = {unloaded, unloaded, rows[1], rows[2]};
    batches.pack(rows, {&nodes, nullptr});
    CHECK((rows[2].colour == 1 && rows[3].colour == 2));
    CHECK((rows[0].colour == 0 && rows[1].colour == 3));
}
