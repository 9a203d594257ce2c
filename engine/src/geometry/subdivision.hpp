#pragma once

#include <sinew/internal/shapes.hpp>

namespace sinew {

/// The same surface, with no edge longer than `maxEdgeLength` (m).
Surface subdivided(const Surface& whole, double maxEdgeLength);

}  // namespace sinew
