// A look inside a running world. No part of the public API: it may change in any release.
#pragma once

#include <sinew/world.hpp>
#include <string_view>

namespace sinew::debug {

struct Segment {
    Vec3 from{0};
    Vec3 to{0};
};

struct TreeNode {
    Aabb box{};
    int level = 0;  ///< 0 at the root.
    bool leaf = false;
};

/// Two bodies whose boxes overlap in the broad phase, and the line between their centres.
struct BroadPair {
    BodyId a{};
    BodyId b{};
    Segment line{};
    bool touching = false;
};

/// Bodies that are solved, and fall asleep, together.
struct Island {
    std::vector<BodyId> bodies{};
    Aabb box{};
    int substeps = 0;
    bool asleep = false;
};

struct StageTime {
    std::string_view name{};
    double seconds = 0;
};

struct Totals {
    double kineticEnergy = 0;    ///< J
    double potentialEnergy = 0;  ///< J, of gravity from the origin, and of deformation
    Vec3 momentum{0};            ///< kg m/s
    Vec3 angularMomentum{0};     ///< kg m²/s, about the origin
    double deepestOverlap = 0;   ///< m
    std::size_t awakeBodies = 0;
    std::size_t contactPoints = 0;
};

/// The forces (N) on a body that come from no other body. They are zero unless it is dynamic.
struct BodyForces {
    Vec3 weight{0};
    Vec3 applied{0};  ///< Its constant force, and its damping.
};

/// The broad phase's tree of moving bodies.
std::vector<TreeNode> treeNodes(const World& world);
std::vector<BroadPair> broadPairs(const World& world);
std::vector<Island> islands(const World& world);
/// Appends the edges of what collides, as it is now, in world space.
void appendProxyEdges(const World& world, BodyId body, std::vector<Segment>& out);
/// How long each stage of the last step took. The stages are the same in every step.
std::vector<StageTime> stageTimes(const World& world);
Totals totals(const World& world);
/// One body's energy and momentum. The springs of its joints are not counted.
Totals totals(const World& world, BodyId body);
BodyForces bodyForces(const World& world, BodyId body);
/// In a time that grows only with their number.
std::vector<JointId> jointsOn(const World& world, BodyId body);

}  // namespace sinew::debug
