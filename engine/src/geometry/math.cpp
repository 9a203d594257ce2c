#include <sinew/math.hpp>

namespace sinew {

/// `kNoRotation`, for a program whose GLM has no constexpr.
extern constinit const Quat kIdentityRotation = kNoRotation;

}  // namespace sinew
