#pragma once

#include <ostream>

#include "options.hpp"

namespace sinew::bench {

/// Time per step and errors of each chosen scene on each engine. False if a scene did not end as it should on Sinew.
bool reportSpeed(const Options& options, std::ostream& out);
/// Small scenes whose answers mechanics gives, on each engine.
void reportAccuracy(const Options& options, std::ostream& out);
/// How time and memory grow with the number of bodies, the cost of sleeping ones, and allocations in steady steps.
void reportScaling(const Options& options, std::ostream& out);
/// What a break costs beside a step of `hull_pile`, and what it costs that bodies could break. False if over a target.
bool reportBreaking(const Options& options, std::ostream& out);
/// Time per step of each of `options.builds`, and its ratio to the first's. False if one is over `maxRatio`.
bool reportBuilds(const Options& options, std::ostream& out);

}  // namespace sinew::bench
