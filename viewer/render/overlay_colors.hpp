// The overlays' colours. They are more saturated than the bodies' palette, to stand out against it and the pale floor.
#pragma once

#include "render/debug_geometry.hpp"

namespace sinew::viewer {

inline constexpr Rgba kOverlayBlack{0.10F, 0.11F, 0.16F, 1};
inline constexpr Rgba kOverlayGrey{0.42F, 0.45F, 0.52F, 1};
inline constexpr Rgba kOverlayWhite{1, 1, 1, 1};
inline constexpr Rgba kOverlayRed{0.93F, 0.10F, 0.14F, 1};
inline constexpr Rgba kOverlayOrange{1, 0.45F, 0, 1};
inline constexpr Rgba kOverlayYellow{1, 0.86F, 0.10F, 1};
inline constexpr Rgba kOverlayLime{0.20F, 0.92F, 0.30F, 1};
inline constexpr Rgba kOverlayGreen{0, 0.55F, 0.22F, 1};
inline constexpr Rgba kOverlayCyan{0, 0.78F, 0.95F, 1};
inline constexpr Rgba kOverlayBlue{0.05F, 0.30F, 0.98F, 1};
inline constexpr Rgba kOverlayPurple{0.48F, 0.12F, 0.88F, 1};
inline constexpr Rgba kOverlayMagenta{0.90F, 0.08F, 0.66F, 1};

}  // namespace sinew::viewer
