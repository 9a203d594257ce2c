#include "geometry/decomposition.hpp"

namespace sinew {

std::vector<Convex> decomposed(const RepairedMesh& mesh, double /*detail*/, const Feedback& feedback) {
    return partsOfProxy(mesh, feedback);
}

std::vector<Convex> partsOfProxy(const RepairedMesh& proxy, const Feedback& /*feedback*/) {
    if (const auto hull = convexHull(proxy.mesh.vertices)) return {hullPart(*hull)};
    const Vec3 half = glm::max(sizeOf(proxy.bounds), kSheetThicknessShare * longestSide(proxy.bounds)) / 2.0;
    return {hullPart(transformed(boxPolytope(half), 1, middleOf(proxy.bounds)))};
}

}  // namespace sinew
