// How wrong a rigid scene is, judged from its bodies' poses alone, and so alike for every engine.
#pragma once

#include "engine.hpp"

namespace sinew::bench {

std::vector<Pose> posesOf(const Engine& engine, const Scene& scene);

/// m, the deepest point of each pair of bodies that touch and have no joint.
std::vector<double> overlapsOf(const Scene& scene, const std::vector<Pose>& poses);
/// m, the farthest that a body is from where it was built.
double driftOf(const Scene& scene, const std::vector<Pose>& poses);
/// m, the widest gap between the two anchors of a ball joint.
double jointGapOf(const Scene& scene, const std::vector<Pose>& poses);

}  // namespace sinew::bench
