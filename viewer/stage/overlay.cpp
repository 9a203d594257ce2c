#include "stage/overlay.hpp"

#include <algorithm>
#include <sinew/error.hpp>
#include <sinew/internal/text.hpp>

namespace sinew::viewer {

Overlays parseOverlays(std::string_view text) {
    const auto& names = kEnumNames<Overlay>;
    Overlays overlays;
    for (const std::string_view name : split(text, ",")) {
        if (name.empty()) continue;
        const auto found = std::ranges::find(names, name);
        if (found == names.end())
            throw Error("there is no overlay " + inQuotes(name) + "; the overlays are: " + listed(names));
        overlays.insert(static_cast<Overlay>(found - names.begin()));
    }
    return overlays;
}

}  // namespace sinew::viewer
