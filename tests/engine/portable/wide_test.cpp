// The operations on lanes that instruction sets do differently by themselves, on the set that this is compiled for.
#include "deformable/nodes-inl.hpp"
#include "support/catch.hpp"

using namespace sinew;
using sinew::HWY_NAMESPACE::Wide;

namespace {

float firstLaneOf(const Wide& value) {
    Lanes lanes;
    store(lanes, value);
    return lanes.lane[0];
}

}  // namespace

TEST_CASE("the lesser or greater of two that have no order is the second") {
    CHECK(firstLaneOf(min(Wide(NAN), Wide(1))) == 1);
    CHECK(std::isnan(firstLaneOf(max(Wide(1), Wide(NAN)))));
    CHECK_FALSE(std::signbit(firstLaneOf(min(Wide(-0.0F), Wide(0)))));
    CHECK(std::signbit(firstLaneOf(max(Wide(0), Wide(-0.0F)))));
}

TEST_CASE("lanes are summed by halves") {
    // In any other order the large ones would swallow a small one.
    CHECK(sumOf(Wide(Lanes{{1e30F, 1e20F, 1, 1, -1e30F, -1e20F, 1, 1}})) == 4);
    CHECK(sumOf(Wide(Lanes{{1e30F, 1, -1e30F, 1, 0, 0, 0, 0}})) == 2);
}

TEST_CASE("the wide inverse tangent is right to single precision") {
    double worst = 0;
    for (int i = -20'000; i <= 20'000; ++i) {
        const float slope = std::exp2(static_cast<float>(i) / 800);
        worst = std::max(worst, std::abs(firstLaneOf(atan(Wide(slope))) / std::atan(double{slope}) - 1));
    }
    CHECK(worst < 2 * std::numeric_limits<float>::epsilon());
    CHECK(firstLaneOf(atan(Wide(0))) == 0);
}
