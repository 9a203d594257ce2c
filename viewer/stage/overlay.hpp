// The kinds of debug overlay and their names. render/overlays.hpp draws them.
#pragma once

#include <cstdint>
#include <set>
#include <sinew/internal/enum_table.hpp>
#include <string_view>

namespace sinew::viewer {

enum class Overlay : std::uint8_t {
    Aabbs,
    Contacts,
    Normals,
    Pairs,
    Tree,
    Particles,
    Links,
    Proxies,
    Centers,
    Velocities,
    Joints,
    Islands,
    Strain,
    Loads,
};

using Overlays = std::set<Overlay>;

struct OverlayInfo {
    std::string_view name;  ///< As on the command line.
    std::string_view description;
};

constexpr OverlayInfo infoOf(Overlay overlay) {
    switch (overlay) {
        case Overlay::Aabbs:
            return {"aabbs", "The box along the axes around each body"};
        case Overlay::Contacts:
            return {"contacts", "Where bodies touch; larger for more force"};
        case Overlay::Normals:
            return {"normals", "The direction in which each contact pushes"};
        case Overlay::Pairs:
            return {"pairs", "Bodies that the broad phase finds near each other"};
        case Overlay::Tree:
            return {"tree", "The broad phase's tree of boxes"};
        case Overlay::Particles:
            return {"particles", "The particles of skeletons, ropes and cloth; larger for more mass"};
        case Overlay::Links:
            return {"links", "The links between particles, coloured by strain"};
        case Overlay::Proxies:
            return {"proxies", "The shapes that collide"};
        case Overlay::Centers:
            return {"centers", "Each centre of mass, with the body's axes"};
        case Overlay::Velocities:
            return {"velocities", "Velocity and spin"};
        case Overlay::Joints:
            return {"joints", "Joint anchors, axes and limits"};
        case Overlay::Islands:
            return {"islands", "Bodies that are solved, and fall asleep, together"};
        case Overlay::Strain:
            return {"strain", "A heat map of the links' stretch and compression, up to 20%"};
        case Overlay::Loads:
            return {"loads", "What each joint carries, against its strength if it can break"};
    }
    return {};
}

constexpr std::string_view nameOf(Overlay overlay) { return infoOf(overlay).name; }

/// Names with commas between them. Throws `Error` for an unknown one.
Overlays parseOverlays(std::string_view text);

}  // namespace sinew::viewer
