// The words and limits of scene files. docs/commands.md describes the format.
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

/// Of bodies, of joints, and of the particles, parts or points of one body.
inline constexpr std::size_t kMaxItems = 1'000'000;

// Far beyond real use. They catch mistakes before these can overflow the solver's single precision.
inline constexpr NumberRange kCoordinate{-1e9, 1e9};  ///< m, and the parts of a direction
inline constexpr NumberRange kSize{1e-6, 1e6};        ///< m
inline constexpr NumberRange kLength{0, 1e6};         ///< m
inline constexpr NumberRange kScale{1e-9, 1e9};
inline constexpr NumberRange kMotion{-1e6, 1e6};    ///< m/s, rad/s and m/s²
inline constexpr NumberRange kMass{1e-12, 1e15};    ///< kg
inline constexpr NumberRange kDensity{1e-9, 1e18};  ///< kg/m³
inline constexpr NumberRange kForce{-1e18, 1e18};   ///< N and N m
inline constexpr NumberRange kCoefficient{0, 1e6};
inline constexpr NumberRange kShare{0, 1};
inline constexpr NumberRange kRate{1, 1e6};  ///< Steps per second.
inline constexpr std::uint32_t kMaxIterations = 10'000;

/// `path` from the root, with the links in its folders resolved, so that ".." means what it does to the system.
/// The file itself may still be a link: what it refers to is sought beside the link, where the user sees it.
inline std::filesystem::path resolved(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path folder =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, unreadable).parent_path(), unreadable);
    return unreadable ? path : folder / path.filename();
}

}  // namespace sinew::format
