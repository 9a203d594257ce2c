// What Assimp lets pass in a glTF file: a cut in its container, and extensions that it ignores.
#include "io/byte_order.hpp"
#include "io/json_value.hpp"
#include "io/mesh_readers.hpp"

namespace sinew {
namespace {

/// Both versions of GLB have the JSON's length at byte 12.
std::string_view gltfJsonOf(std::string_view bytes) {
    constexpr std::size_t kJsonStart = 20;
    if (!bytes.starts_with("glTF")) return bytes;
    if (bytes.size() < kJsonStart) throw Error("the file is cut short");
    const std::uint64_t size = std::max<std::uint64_t>(numberAt<std::uint32_t>(bytes, 8),
                                                       std::uint64_t{kJsonStart} + numberAt<std::uint32_t>(bytes, 12));
    if (size > bytes.size())
        throw Error("the file is cut short: it claims " + std::to_string(size) + " bytes, and has " +
                    std::to_string(bytes.size()));
    return trimmed(bytes.substr(kJsonStart, numberAt<std::uint32_t>(bytes, 12)));
}

/// Whether the mesh and its base colours are right without it, or Assimp reads it.
bool isHarmless(std::string_view extension) {
    constexpr std::array<std::string_view, 5> kPrefixes{"KHR_materials_", "KHR_lights_", "KHR_xmp",
                                                        "KHR_texture_transform", "KHR_draco_mesh_compression"};
    return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

/// The buffers are an array in glTF 2, and an object in glTF 1.
std::vector<std::string> bufferUrisOf(const JsonDocument& document) {
    std::vector<std::string> uris;
    const std::optional<JsonValue> buffers = JsonValue(document).find("buffers");
    if (!buffers) return uris;
    for (const JsonValue& buffer : buffers->children()) {
        const std::optional<JsonValue> uri = buffer.find("uri");
        if (uri && !uri->text().starts_with("data:")) uris.emplace_back(uri->text());
    }
    return uris;
}

}  // namespace

std::vector<std::string> checkGltf(std::string_view bytes, Companions& companions) {
    const std::string_view text = gltfJsonOf(bytes);
    checkCount(text.size(), JsonDocument::kMaxBytes, "bytes of JSON; save it as GLB");
    const JsonDocument document("its JSON", std::string(text));
    for (const std::string_view key : {"extensionsRequired", "extensionsUsed"}) {
        const std::optional<JsonValue> list = JsonValue(document).find(key);
        if (!list) continue;
        for (const JsonValue& item : list->listOf(0, 1000, "names")) {
            const std::string_view name = item.text();
            if (isHarmless(name)) continue;
            const std::string message = "Sinew does not read the extension " + inQuotes(name);
            if (key == "extensionsRequired" && name.find("_texture_") == std::string_view::npos)
                throw Error(message + ", which the file needs; export it without that");
            companions.warn(message);
        }
    }
    return bufferUrisOf(document);
}

}  // namespace sinew
