#include "geometry/linear_algebra.hpp"

#include "support/catch.hpp"
#include "support/dice.hpp"

using namespace sinew;

TEST_CASE("Principal axes make an inertia diagonal, at any scale and when moments are equal") {
    test::Dice dice(1);
    for (int trial = 0; trial < 300; ++trial) {
        const double scale = std::pow(10, dice.between(-30, 30));
        Vec3 moments = dice.vector(0.001, 1) * scale;
        if (trial % 3 == 0) moments.y = moments.x;
        const Mat3 axes = glm::mat3_cast(dice.rotation());
        const Mat3 inertia = Mat3{axes[0] * moments.x, axes[1] * moments.y, axes[2] * moments.z} * glm::transpose(axes);
        const Mat3 found = glm::mat3_cast(principalAxes(inertia));
        const Mat3 turned = glm::transpose(found) * inertia * found;
        CHECK(std::abs(turned[0][1]) + std::abs(turned[1][2]) + std::abs(turned[2][0]) < 1e-11 * scale);
    }
    CHECK(principalAxes(Mat3{3, 0, 0, 0, 1, 0, 0, 0, 2}) == kNoRotation);
}
