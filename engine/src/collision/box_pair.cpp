#include "collision/box_pair.hpp"

namespace sinew {
namespace {

// Fractions of the smaller box's size.
/// The face is the contact if its nearest clipped point is within this of the gap along its axis.
constexpr double kFaceTolerance = 0.01;
/// Out of a deeper overlap, an edge may be the shorter way.
constexpr double kMaxFaceOverlap = 0.1;
/// A face of B must be this much better to replace one of A, so that rounding does not swap them.
constexpr double kFaceBias = 1e-6;

/// Coordinates across the face, and then the height over it.
struct ClippedFace {
    std::array<Vec3, 9> corners;
    std::size_t count;
};

/// Sutherland-Hodgman: keeps what has `Side` x its coordinate `Axis` within `limit`. Each corner is written whether or
/// not it is kept, which avoids a branch that cannot be predicted.
template <int Axis, int Side>
void clipAgainstSide(ClippedFace*& polygon, double limit, ClippedFace*& spare) {
    const ClippedFace& in = *polygon;
    ClippedFace& out = *spare;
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
    std::swap(polygon, spare);
}

int largestAxis(const Vec3& v) { return v.x >= v.y && v.x >= v.z ? 0 : (v.y >= v.z ? 1 : 2); }

}  // namespace

Vec3 BoxPair::LocalBox::gapsFrom(const Vec3& reference) const {
    return magnitudes(center) - reference - magnitudes(axes[0]) * halfSize.x - magnitudes(axes[1]) * halfSize.y -
           magnitudes(axes[2]) * halfSize.z;
}

BoxPair::BoxPair(const PlacedConvex& a, const PlacedConvex& b)
    : incident_{glm::transpose(a.rotation) * b.rotation, (b.position - a.position) * a.rotation, b.halfSize},
      size_(std::min(a.size, b.size)) {
    const LocalBox fromB{glm::transpose(incident_.axes), -incident_.center * incident_.axes, a.halfSize};
    const Vec3 gapsA = incident_.gapsFrom(a.halfSize);
    const Vec3 gapsB = fromB.gapsFrom(b.halfSize);
    referenceIsA_ = largest(gapsA) + kFaceBias * size_ >= largest(gapsB);
    reference_ = referenceIsA_ ? &a : &b;
    if (!referenceIsA_) incident_ = fromB;
    axis_ = largestAxis(referenceIsA_ ? gapsA : gapsB);
    gap_ = largest(referenceIsA_ ? gapsA : gapsB);
    side_ = std::copysign(1.0, incident_.center[axis_]);
}

std::optional<Separation> BoxPair::clip(BoxPatch& patch) const {
    if (gap_ < -kMaxFaceOverlap * size_) return std::nullopt;
    const PlacedConvex& reference = *reference_;

    // The incident face: the one whose normal is most opposed to the reference face's.
    const int x = (axis_ + 1) % 3;
    const int y = (axis_ + 2) % 3;
    const auto onFace = [&](const Vec3& v) { return Vec3{v[x], v[y], side_ * v[axis_]}; };
    const int facing =
        largestAxis(magnitudes(Vec3{incident_.axes[0][axis_], incident_.axes[1][axis_], incident_.axes[2][axis_]}));
    const auto halfEdge = [&](int along) { return onFace(incident_.axes[along % 3]) * incident_.halfSize[along % 3]; };
    const Vec3 middle = onFace(incident_.center) -
                        halfEdge(facing) * std::copysign(1.0, side_ * incident_.axes[facing][axis_]) -
                        Vec3{0, 0, reference.halfSize[axis_]};
    const Vec3 u = halfEdge(facing + 1);
    const Vec3 v = halfEdge(facing + 2);
    std::array<ClippedFace, 2> polygons;
    ClippedFace* face = polygons.data();
    ClippedFace* spare = &polygons[1];
    face->corners[0] = middle + u + v;
    face->corners[1] = middle - u + v;
    face->corners[2] = middle - u - v;
    face->corners[3] = middle + u - v;
    face->count = 4;
    const Vec3 extent = magnitudes(u) + magnitudes(v);
    if (extent.x + middle.x > reference.halfSize[x]) clipAgainstSide<0, 1>(face, reference.halfSize[x], spare);
    if (extent.x - middle.x > reference.halfSize[x]) clipAgainstSide<0, -1>(face, reference.halfSize[x], spare);
    if (extent.y + middle.y > reference.halfSize[y]) clipAgainstSide<1, 1>(face, reference.halfSize[y], spare);
    if (extent.y - middle.y > reference.halfSize[y]) clipAgainstSide<1, -1>(face, reference.halfSize[y], spare);

    const Vec3 out = reference.rotation[axis_] * side_;
    const Vec3 origin = reference.position + out * reference.halfSize[axis_];
    const Mat3 toCoreB{reference.rotation[x], reference.rotation[y], referenceIsA_ ? out : Vec3{0}};
    patch.count = std::min(face->count, patch.points.size());
    if (patch.count == 0) return std::nullopt;
    std::size_t deepest = 0;
    for (std::size_t i = 0; i < patch.count; ++i) {
        patch.points[i] = {origin + toCoreB * face->corners[i], face->corners[i].z};
        deepest = face->corners[i].z < face->corners[deepest].z ? i : deepest;
    }
    const Separation nearest{normal(), patch.points[deepest].distance, patch.points[deepest].coreB};
    return nearest.distance <= gap_ + kFaceTolerance * size_ ? std::optional(nearest) : std::nullopt;
}

}  // namespace sinew
