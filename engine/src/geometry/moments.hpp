// Mass properties as sums of volume integrals.
#pragma once

#include "geometry/solid.hpp"
#include "geometry/triangles.hpp"

namespace sinew {

/// The integrals of 1, x and x xᵀ over a volume.
class Moments {
public:
    /// An `origin` near the body keeps the sums precise.
    explicit Moments(const Vec3& origin) : origin_(origin) {}

    /// Adds a volume whose second moment about its own centre is `volume * covariance`.
    void add(double volume, const Vec3& center, const Mat3& covariance) {
        const Vec3 arm = center - origin_;
        volume_ += volume;
        first_ += volume * arm;
        second_ += volume * (covariance + glm::outerProduct(arm, arm));
    }

    void add(const MassProperties& part) { add(part.volume, part.center, covarianceOf(part)); }

    /// Adds the signed tetrahedron from the origin to a face. Over a closed surface these sum to the enclosed volume.
    void addFace(const Triangle& face) {
        const Triangle arms{face[0] - origin_, face[1] - origin_, face[2] - origin_};
        const Vec3 sum = arms[0] + arms[1] + arms[2];
        const double volume = volumeUnder(arms, Vec3{0});
        volume_ += volume;
        first_ += volume / 4 * sum;
        second_ += volume / 20 * (outerProductSum(arms) + glm::outerProduct(sum, sum));
    }

    /// Adds a slab whose mid-surface is `face`.
    void addSheet(const Triangle& face, double thickness) {
        const Vec3 center = centroidOf(face);
        const Vec3 across = thickness * glm::normalize(areaVector(face));
        const Mat3 covariance = outerProductSum({face[0] - center, face[1] - center, face[2] - center});
        add(areaOf(face) * thickness, center, (covariance + glm::outerProduct(across, across)) / 12.0);
    }

    [[nodiscard]] MassProperties total() const {
        const Vec3 arm = first_ / volume_;
        const Mat3 second = second_ - volume_ * glm::outerProduct(arm, arm);
        return {.volume = volume_, .center = origin_ + arm, .inertia = Mat3{traceOf(second)} - second};
    }

private:
    static Mat3 outerProductSum(const Triangle& t) {
        return glm::outerProduct(t[0], t[0]) + glm::outerProduct(t[1], t[1]) + glm::outerProduct(t[2], t[2]);
    }

    Vec3 origin_;
    double volume_ = 0;
    Vec3 first_{0};
    Mat3 second_{0};
};

}  // namespace sinew
