#include "collision/box_pair.hpp"

namespace sinew {
namespace {

// Shares of the smaller box's size.
/// The face serves if the patch comes this near to the face's own bound on the distance.
constexpr double kSlack = 0.01;
/// Out of a deeper overlap, an edge may be the shorter way.
constexpr double kShallow = 0.1;
/// A face of B must be this much better to replace one of A, so that rounding does not swap them.
constexpr double kPreference = 1e-6;

/// Coordinates across the face, and then the height over it.
struct Polygon {
    std::array<Vec3, 9> corners;
    std::size_t count;
};

/// Keeps what has `Side` x its coordinate `Axis` within `limit`. Each corner is written whether or not it is kept,
/// since no processor can guess which are.
template <int Axis, int Side>
void clip(const Polygon& in, double limit, Polygon& out) {
    std::size_t count = 0;
    for (std::size_t i = 0, previous = in.count - 1; i < in.count && count + 1 < out.corners.size(); previous = i++) {
        const Vec3& from = in.corners[previous];
        const Vec3& to = in.corners[i];
        const double fromSide = Side * from[Axis] - limit;
        const double toSide = Side * to[Axis] - limit;
        out.corners[count] = from + (to - from) * (fromSide / (fromSide - toSide));
        count += (fromSide > 0) != (toSide > 0) ? 1 : 0;
        out.corners[count] = to;
        count += toSide <= 0 ? 1 : 0;
    }
    out.count = count;
}

int largestAxis(const Vec3& v) { return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2); }

/// One box in the frame of the other.
struct Seen {
    Mat3 axes;
    Vec3 center;
    Vec3 halfSize;

    /// How far it is beyond each pair of faces of a box with this half size.
    [[nodiscard]] Vec3 gapsFrom(const Vec3& base) const {
        return glm::abs(center) - base - glm::abs(axes[0]) * halfSize.x - glm::abs(axes[1]) * halfSize.y -
               glm::abs(axes[2]) * halfSize.z;
    }
};

}  // namespace

std::optional<Separation> separateByFaces(const PlacedConvex& a, const PlacedConvex& b, double reach, BoxPatch& patch) {
    const double size = std::min(a.size, b.size);
    const Mat3 axes = glm::transpose(a.rotation) * b.rotation;
    const Seen fromA{axes, (b.position - a.position) * a.rotation, b.halfSize};
    const Seen fromB{glm::transpose(axes), -fromA.center * axes, a.halfSize};
    const Vec3 gapsA = fromA.gapsFrom(a.halfSize);
    const Vec3 gapsB = fromB.gapsFrom(b.halfSize);
    const bool onA = largest(gapsA) + kPreference * size >= largest(gapsB);
    const PlacedConvex& base = onA ? a : b;
    const Seen& other = onA ? fromA : fromB;
    const int axis = largestAxis(onA ? gapsA : gapsB);
    const double gap = (onA ? gapsA : gapsB)[axis];
    const double side = std::copysign(1.0, other.center[axis]);
    Separation nearest{.normal = base.rotation[axis] * (onA ? side : -side), .distance = gap};
    if (gap > reach) return nearest;
    if (gap < -kShallow * size) return std::nullopt;

    // Of the other box, the face that most looks back.
    const int x = (axis + 1) % 3;
    const int y = (axis + 2) % 3;
    const auto onFace = [&](const Vec3& v) { return Vec3{v[x], v[y], side * v[axis]}; };
    const int facing = largestAxis(glm::abs(Vec3{other.axes[0][axis], other.axes[1][axis], other.axes[2][axis]}));
    const auto halfEdge = [&](int along) { return onFace(other.axes[along % 3]) * other.halfSize[along % 3]; };
    const Vec3 middle = onFace(other.center) - halfEdge(facing) * std::copysign(1.0, side * other.axes[facing][axis]) -
                        Vec3{0, 0, base.halfSize[axis]};
    const Vec3 u = halfEdge(facing + 1);
    const Vec3 v = halfEdge(facing + 2);
    Polygon face;
    face.corners[0] = middle + u + v;
    face.corners[1] = middle - u + v;
    face.corners[2] = middle - u - v;
    face.corners[3] = middle + u - v;
    face.count = 4;
    Polygon spare;
    clip<0, 1>(face, base.halfSize[x], spare);
    clip<0, -1>(spare, base.halfSize[x], face);
    clip<1, 1>(face, base.halfSize[y], spare);
    clip<1, -1>(spare, base.halfSize[y], face);

    const Vec3 out = base.rotation[axis] * side;
    const Vec3 origin = base.position + out * base.halfSize[axis];
    const Mat3 toCoreB{base.rotation[x], base.rotation[y], onA ? out : Vec3{0}};
    patch.count = std::min(face.count, patch.points.size());
    if (patch.count == 0) return std::nullopt;
    std::size_t least = 0;
    for (std::size_t i = 0; i < patch.count; ++i) {
        patch.points[i] = {origin + toCoreB * face.corners[i], face.corners[i].z};
        least = face.corners[i].z < face.corners[least].z ? i : least;
    }
    nearest = {nearest.normal, patch.points[least].distance, patch.points[least].coreB};
    return nearest.distance <= gap + kSlack * size ? std::optional(nearest) : std::nullopt;
}

}  // namespace sinew
