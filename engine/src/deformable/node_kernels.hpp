// The integration of nodes, by the symplectic Euler method.
#pragma once

#include <span>

#include "deformable/nodes.hpp"

namespace sinew {

/// What acts on all the nodes of a body in one substep.
struct NodeUpdate {
    float time = 0;               ///< s
    glm::vec3 velocityChange{0};  ///< m/s
    glm::vec3 spinChange{0};      ///< rad/s
    float dragFactor = 1;         ///< Of all velocity, what is kept.
    float spinFactor = 1;         ///< Of a solid's spin, what is kept.
    float deformationFactor = 1;  ///< Of the velocity that is not rigid, what is kept.
    float retardation = 0;        ///< s: the elements take each node to be this far ahead in its deformation
};

/// The straight paths that collision detection expects of the nodes: a displacement is `offset + velocity t`.
struct NodePaths {
    std::vector<Float4> offsets;
    std::vector<Float4> velocities;
};

/// `near` is any fit that is close, against which the sums are taken.
RigidFit fitRigidMotion(const Nodes& nodes, const RigidFit& near);
/// m/s: the root mean square, by mass, of the motion that is not rigid.
float deformationSpeed(const Nodes& nodes, const RigidFit& fit);
void accelerateNodes(Nodes& nodes, const RigidFit& fit, const NodeUpdate& update);
/// m, the farthest that a node would be from its path at `pathTime`, after moving for `time`. Both are in s.
float deviationAfter(const Nodes& nodes, const NodePaths& paths, float time, float pathTime);
/// The same for some points of the material. `deviations` is scratch space.
float deviationAfter(const Nodes& nodes, const NodePaths& paths, std::span<const Stencil> points, float time,
                     float pathTime, std::vector<Float4>& deviations);
/// Gives the nodes the velocity of their rigid share, and empties that.
void applyRigidShare(Nodes& nodes);
void moveNodes(Nodes& nodes, float time);

}  // namespace sinew
