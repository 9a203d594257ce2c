// Assimp believes the counts in a file, and can crash on a damaged one. So it runs apart from the program: in a process
// of its own on the desktop, and in a module of its own in a browser.
#pragma once

#include "io/mesh_readers.hpp"

namespace sinew {

/// All that an import may read.
struct AssimpInput {
    AssimpFormat format = AssimpFormat::Gltf;
    std::string model{};
    std::vector<std::string> buffers{};
    std::vector<std::string> uris{};
    std::vector<std::uint32_t> bufferOfUri{};

    static void forEachMember(auto& input, auto& visit) {
        [&](auto&... members) { (visit(members), ...); }(input.format, input.model, input.buffers, input.uris,
                                                         input.bufferOfUri);
    }
};

/// A packed `FlatScene`, or else the message for the user.
struct AssimpReply {
    bool failed = false;
    std::string bytes{};
};

/// Calls `importDirectly` apart from the program, with limits on memory and time. None if it crashed or passed a limit.
/// Throws `Error` if the user cancels. It is no guard against a hostile file.
std::optional<AssimpReply> importIsolated(const AssimpInput& input, const Feedback& feedback);

AssimpReply importDirectly(const AssimpInput& input) noexcept;

/// Within `importDirectly`: raises its limits by what reading this many more bytes may take.
void allowForInput(std::size_t bytes);

// docs/meshes.md states these limits.
inline constexpr std::uint64_t kImportBaseMemory = std::uint64_t{512} << 20U;
inline constexpr std::uint64_t kImportMemoryPerByte = 200;
inline constexpr std::uint64_t kImportBaseSeconds = 4;
inline constexpr std::uint64_t kImportBytesPerSecond = 500'000;

}  // namespace sinew
