// Finds the bores of a mesh: hollows with straight walls all round, as in a cup, a nut or a lid. Other bodies are made
// to fit them closely. Lengths are fractions of the mesh's longest side.
#pragma once

#include "geometry/mesh_part.hpp"

namespace sinew {

/// A ball that spans a bore at one place.
struct Bore {
    Vec3 center{0};
    double radius = 0;
    Vec3 axis{0};  ///< A unit vector.
};

class Bores {
public:
    Bores() = default;
    /// `field` is that of the same mesh.
    Bores(std::span<const PartTriangle> surface, const DistanceField& field);

    [[nodiscard]] bool empty() const { return bores_.empty(); }
    [[nodiscard]] std::size_t size() const { return bores_.size(); }
    /// The narrowest whose wall this hull is part of, or null.
    [[nodiscard]] const Bore* linedBy(const ApproximateHull& hull) const;
    /// A part that lines a bore is best cut into sectors, through the axis.
    [[nodiscard]] std::optional<Plane> radialPlaneOf(const MeshPart& part) const;
    /// Whether the `whole` comes further into some bore than either of its halves, by more than `tolerance`.
    [[nodiscard]] bool isAnyNarrowed(const ApproximateHull& whole, const ApproximateHull& a, const ApproximateHull& b,
                                     double tolerance) const;

private:
    std::vector<Bore> bores_;  ///< The narrowest first.
};

}  // namespace sinew
