#include "solver/colouring.hpp"

#include <set>

#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;
using namespace sinew::test;

TEST_CASE("each edge is in one block, and no two edges of a colour share a moving body") {
    Dice dice(1);
    for (const std::uint32_t slots : {3U, 10U, 400U}) {
        constexpr std::uint32_t kEdges = 600;
        Colouring colouring;
        for (std::uint32_t i = 0; i < kEdges; ++i) {
            const std::uint32_t b = 1 + dice.below(slots - 1);
            colouring.add({dice.below(b), b, i, static_cast<std::uint8_t>(dice.below(3))});
        }
        colouring.colour(slots, true);

        std::set<std::uint32_t> seen;
        for (const IndexRange& colour : colouring.colours()) {
            std::set<std::uint32_t> bodies;
            for (std::uint32_t block = colour.first; block < colour.first + colour.count; ++block) {
                for (const Colouring::Edge& edge : colouring.block(block)) {
                    REQUIRE(seen.insert(edge.constraint).second);
                    REQUIRE((edge.a == kStaticSlot || bodies.insert(edge.a).second));
                    REQUIRE(bodies.insert(edge.b).second);
                    REQUIRE(edge.kind == colouring.block(block)[0].kind);
                }
            }
        }
        CHECK(seen.size() == kEdges);
        // Only where some body has more than 64 edges, as 600 on 10 bodies must.
        CHECK(colouring.overflow().empty() == (slots == 400));
    }
}
