// The kinds of debug geometry, by name. render/overlays.hpp draws them.
#pragma once

#include <array>
#include <cstdint>
#include <set>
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
};

using Overlays = std::set<Overlay>;

struct OverlayInfo {
    Overlay overlay;
    std::string_view name;  ///< As on the command line.
    std::string_view meaning;
};

inline constexpr std::array<OverlayInfo, 12> kOverlays{{
    {Overlay::Aabbs, "aabbs", "The box along the axes around each body"},
    {Overlay::Contacts, "contacts", "Where bodies touch; larger for more force"},
    {Overlay::Normals, "normals", "The direction in which each contact pushes"},
    {Overlay::Pairs, "pairs", "Bodies that the broad phase finds near each other"},
    {Overlay::Tree, "tree", "The broad phase's tree of boxes"},
    {Overlay::Particles, "particles", "The particles of skeletons, ropes and cloth; larger for more mass"},
    {Overlay::Links, "links", "The links between particles, coloured by strain"},
    {Overlay::Proxies, "proxies", "The shapes that collide"},
    {Overlay::Centers, "centers", "Each centre of mass, with the body's axes"},
    {Overlay::Velocities, "velocities", "Velocity and spin"},
    {Overlay::Joints, "joints", "Joint anchors, axes and limits"},
    {Overlay::Islands, "islands", "Bodies that are solved, and fall asleep, together"},
}};

/// Throws `Error`, listing the names, for one that is not among them.
Overlay overlayNamed(std::string_view name);

}  // namespace sinew::viewer
