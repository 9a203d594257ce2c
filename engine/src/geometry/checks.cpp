#include "geometry/checks.hpp"

namespace sinew {

void checkSize(double size, std::string_view what) {
    if (size >= kMinShapeSize && size <= kMaxShapeCoordinate) return;
    throw Error(std::string(what) + " must be a positive number, from " + numberText(kMinShapeSize) + " to " +
                numberText(kMaxShapeCoordinate) + ", not " + numberText(size));
}

void checkPoint(const Vec3& point, std::string_view what) {
    for (const double value : {point.x, point.y, point.z}) {
        if (isCoordinate(value)) continue;
        throw Error(std::string(what) + " must be finite and within " + numberText(kMaxShapeCoordinate) +
                    " of the origin, not " + numberText(value));
    }
}

}  // namespace sinew
