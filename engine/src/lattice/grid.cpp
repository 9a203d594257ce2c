#include "lattice/grid.hpp"

namespace sinew {
namespace {

/// Other axes replace the shape's if their bounding box has under this fraction of the volume.
constexpr double kMaxTiltedBoxFraction = 0.7;

/// Along the normal and the longest edge of the largest flat face. They fit a tilted cube or square bar, whose
/// principal axes are arbitrary.
Quat axesOfLargestFace(const Solid& solid) {
    Quat axes = kNoRotation;
    double largestArea = 0;
    for (const Convex& part : solid.parts) {
        const std::vector<Vec3>& vertices = part.polytope.vertices;
        for (const Face& face : part.polytope.faces) {
            const auto corners = cornersOf(part.polytope, face);
            double area = 0;
            Vec3 longest{0};
            for (std::size_t i = 0; i < corners.size(); ++i) {
                const Vec3& from = vertices[corners[i]];
                const Vec3& to = vertices[corners[(i + 1) % corners.size()]];
                area += areaOf({vertices[corners[0]], from, to});
                if (lengthSquared(to - from) > lengthSquared(longest)) longest = to - from;
            }
            if (area <= largestArea) continue;
            largestArea = area;
            const Vec3& y = face.plane.normal;
            const Vec3 z = glm::normalize(glm::cross(longest, y));
            axes = glm::normalize(part.pose.orientation * glm::quat_cast(Mat3{glm::cross(y, z), y, z}));
        }
    }
    return axes;
}

}  // namespace

Aabb boundsInFrame(const Solid& solid, const Pose& frame) {
    Aabb bounds = kEmptyBox;
    for (Convex part : solid.parts) {
        part.pose = toLocal(frame, part.pose);
        bounds = merged(bounds, boundsOf(part));
    }
    return bounds;
}

Pose gridFrameOf(const Solid& solid, const Pose& bodyFrame) {
    const auto boxVolume = [&](const Pose& frame) {
        const Vec3 size = sizeOf(boundsInFrame(solid, frame));
        return size.x * size.y * size.z;
    };
    Pose best{.position = bodyFrame.position};
    double limit = kMaxTiltedBoxFraction * boxVolume(best);
    for (const Quat& axes : {bodyFrame.orientation, axesOfLargestFace(solid)}) {
        const Pose frame{.position = bodyFrame.position, .orientation = axes};
        const double volume = boxVolume(frame);
        if (volume >= limit) continue;
        best = frame;
        limit = 0.99 * volume;
    }
    return best;
}

LatticeGrid gridOver(const Aabb& bounds, int resolution) {
    const double spacing = longestSide(bounds) / resolution;
    // A side of exactly one and a half cells gets two, whatever the rounding error.
    const glm::ivec3 counts = glm::max(glm::ivec3(sizeOf(bounds) / spacing + 0.501), 1);
    return {.bounds = bounds, .counts = counts, .cellSize = sizeOf(bounds) / Vec3(counts), .spacing = spacing};
}

}  // namespace sinew
