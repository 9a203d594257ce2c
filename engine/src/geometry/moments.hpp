// Summing the mass of simple pieces.
#pragma once

#include "geometry/solid.hpp"
#include "geometry/triangles.hpp"

namespace sinew {

/// The integrals of 1, x and x xᵀ over a volume.
class Moments {
public:
    /// An `origin` near the pieces keeps the sums precise.
    explicit Moments(const Vec3& origin) : origin_(origin) {}

    /// A piece whose own second moment about its centre is `volume * spread`.
    void add(double volume, const Vec3& center, const Mat3& spread) {
        const Vec3 arm = center - origin_;
        volume_ += volume;
        first_ += volume * arm;
        second_ += volume * (spread + glm::outerProduct(arm, arm));
    }

    void add(const MassProperties& piece) {
        add(piece.volume, piece.center, (Mat3{trace(piece.inertia) / 2} - piece.inertia) / piece.volume);
    }

    /// The tetrahedron from the origin to a face. Over a closed surface these add up to what it encloses.
    void addFace(const Triangle& face) {
        const Triangle arms{face[0] - origin_, face[1] - origin_, face[2] - origin_};
        const Vec3 sum = arms[0] + arms[1] + arms[2];
        const double volume = volumeUnder(arms, Vec3{0});
        volume_ += volume;
        first_ += volume / 4 * sum;
        second_ += volume / 20 * (squares(arms) + glm::outerProduct(sum, sum));
    }

    /// A slab with `face` through its middle.
    void addSheet(const Triangle& face, double thickness) {
        const Vec3 center = centroidOf(face);
        const Vec3 across = thickness * glm::normalize(areaVector(face));
        const Mat3 spread = squares({face[0] - center, face[1] - center, face[2] - center});
        add(areaOf(face) * thickness, center, (spread + glm::outerProduct(across, across)) / 12.0);
    }

    [[nodiscard]] MassProperties total() const {
        const Vec3 arm = first_ / volume_;
        const Mat3 second = second_ - volume_ * glm::outerProduct(arm, arm);
        return {.volume = volume_, .center = origin_ + arm, .inertia = Mat3{trace(second)} - second};
    }

private:
    static double trace(const Mat3& m) { return m[0][0] + m[1][1] + m[2][2]; }
    static Mat3 squares(const Triangle& t) {
        return glm::outerProduct(t[0], t[0]) + glm::outerProduct(t[1], t[1]) + glm::outerProduct(t[2], t[2]);
    }

    Vec3 origin_;
    double volume_ = 0;
    Vec3 first_{0};
    Mat3 second_{0};
};

}  // namespace sinew
