// The words of scene files. docs/commands.md describes the format.
#pragma once

#include <array>
#include <filesystem>

#include "io/json_value.hpp"

namespace sinew::format {

/// The newest format that this release reads, and the one that it writes.
inline constexpr std::uint32_t kVersion = 1;

// Each in the order of its enum.
inline constexpr std::array<std::string_view, 2> kSolvers{"default", "classic"};
inline constexpr std::array<std::string_view, 3> kIntegrators{"projected", "verlet", "naive"};
inline constexpr std::array<std::string_view, 5> kBodyTypes{"static", "kinematic", "rigid", "skeleton", "particles"};
inline constexpr std::array<std::string_view, 5> kJointTypes{"ball", "distance", "hinge", "slider", "fixed"};

/// Of bodies, of joints, and of the particles of one body. A world has no such limit.
inline constexpr std::size_t kMaxItems = 1'000'000;

/// `path` from the root, with the links in its folders resolved, so that ".." means what it does to the system.
/// The file itself may still be a link: what it refers to is sought beside the link, where the user sees it.
inline std::filesystem::path resolved(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path folder =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, unreadable).parent_path(), unreadable);
    return unreadable ? path : folder / path.filename();
}

}  // namespace sinew::format
