// What the scene reader and writer share, beside the keys in world/scene_keys.hpp. docs/commands.md has the format.
#pragma once

#include <cstdint>
#include <filesystem>

namespace sinew {

/// The newest format that this release reads, and the one that it writes.
inline constexpr std::uint32_t kSceneFormatVersion = 1;
/// The scene within a bundle, at its root.
inline constexpr const char* kBundleScene = "scene.json";

/// `path` made absolute, with the symbolic links in its folders resolved, so that ".." means what it does to the
/// system. The file itself may still be a link: its meshes are then sought beside the link, where the user sees it,
/// and then beside the file.
inline std::filesystem::path withResolvedFolder(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path folder =
        std::filesystem::weakly_canonical(std::filesystem::absolute(path, unreadable).parent_path(), unreadable);
    return unreadable ? path : folder / path.filename();
}

}  // namespace sinew
