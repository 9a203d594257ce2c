// Helpers for the tests of stages and of what opens them.
#pragma once

#include <string>

#include "stage/stage.hpp"

namespace sinew::test {

/// A tetrahedron with these edges along the axes, 100 units from its origin.
inline std::string tetrahedronObj(int x, int y, int z) {
    return "v 100 100 100\nv " + std::to_string(100 + x) + " 100 100\nv 100 " + std::to_string(100 + y) +
           " 100\nv 100 100 " + std::to_string(100 + z) + "\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
}

inline Aabb vertexBounds(const Mesh& mesh) {
    Aabb bounds{mesh.vertices.front(), mesh.vertices.front()};
    for (const Vec3& vertex : mesh.vertices) bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
    return bounds;
}

inline void run(viewer::Stage& stage, int steps) {
    for (int i = 0; i < steps; ++i) stage.step();
}

}  // namespace sinew::test
