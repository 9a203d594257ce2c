// Two boxes that meet on a face, as most do, need only the separating axis test (SAT) over their six face normals.
#pragma once

#include "collision/contact_patch.hpp"

namespace sinew {

/// The corners of the area in which the boxes face each other.
struct BoxPatch {
    std::array<PatchPoint, 8> points;
    std::size_t count = 0;
};

/// Two boxes, which must outlive it, and the face that best separates them.
class BoxPair {
public:
    BoxPair(const PlacedConvex& a, const PlacedConvex& b);

    /// From A to B.
    [[nodiscard]] Vec3 normal() const { return reference_->rotation[axis_] * (referenceIsA_ ? side_ : -side_); }
    /// m along that normal. They are at least this far apart.
    [[nodiscard]] double gap() const { return gap_; }
    /// Nothing if they are nearest somewhere else, as at crossed edges.
    std::optional<Separation> clip(BoxPatch& patch) const;

private:
    /// One box in the frame of the other.
    struct LocalBox {
        Mat3 axes;
        Vec3 center;
        Vec3 halfSize;

        /// How far it is beyond each pair of faces of a box with this half size.
        [[nodiscard]] Vec3 gapsFrom(const Vec3& reference) const;
    };

    const PlacedConvex* reference_;  ///< The box whose face separates them best.
    LocalBox incident_;
    bool referenceIsA_;
    int axis_;
    double side_;  ///< 1 or -1 along that axis
    double gap_;
    double size_;  ///< m, of the smaller box
};

}  // namespace sinew
