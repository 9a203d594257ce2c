// The demos of each file in this folder. demo.cpp puts them in groups.
#pragma once

#include "demos/demo.hpp"

namespace sinew::viewer {

std::vector<Demo> stackingDemos();
std::vector<Demo> collisionDemos();
std::vector<Demo> skeletonDemos();
std::vector<Demo> particleDemos();
std::vector<Demo> deformableDemos();
std::vector<Demo> breakingDemos();
std::vector<Demo> jointDemos();
std::vector<Demo> mechanismDemos();
Demo carDemo();
Demo obstacleCourseDemo();
std::vector<Demo> stressDemos();

}  // namespace sinew::viewer
