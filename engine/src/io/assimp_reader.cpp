// glTF, FBX and COLLADA: gathers what Assimp needs, and finds the textures for what it returns.
#include <charconv>

#include "io/assimp_import.hpp"
#include "io/assimp_scene.hpp"
#include "io/packer.hpp"

namespace sinew {
namespace {

/// glTF and COLLADA name files by URIs, in which "%20" is a space.
std::string percentDecoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t byte = 0;
        const std::string_view digits = uri.substr(i + 1, 2);
        const char* end = std::to_address(digits.end());
        const bool isEscape = uri[i] == '%' && digits.size() == 2 &&
                              std::from_chars(std::to_address(digits.begin()), end, byte, 16).ptr == end;
        name += isEscape ? static_cast<char>(byte) : uri[i];
        if (isEscape) i += 2;
    }
    return name;
}

/// `name`, or its decoding if only that is found.
std::string nameAsStored(const Companions& companions, std::string_view name) {
    return companions.store().search(companions.mesh().parent_path(), name) ? std::string(name) : percentDecoded(name);
}

/// A buffer that is missing is left for Assimp to report, if it needs it.
void addBuffers(AssimpInput& input, const std::vector<std::string>& uris, Companions& companions) {
    std::map<std::filesystem::path, std::uint32_t> indices;
    for (const std::string& uri : uris) {
        const std::optional<std::filesystem::path> file =
            companions.store().search(companions.mesh().parent_path(), nameAsStored(companions, uri));
        if (!file) continue;
        const auto [entry, isNew] =
            indices.emplace(file->lexically_normal(), static_cast<std::uint32_t>(input.buffers.size()));
        if (isNew) input.buffers.push_back(companions.read(*file, kMaxMeshFileBytes));
        input.uris.push_back(uri);
        input.bufferOfUri.push_back(entry->second);
    }
}

FlatScene flatSceneOf(AssimpFormat format, std::string bytes, Companions& companions, const Feedback& feedback) {
    const bool isBinary = bytes.starts_with("glTF") || bytes.starts_with("Kaydara");
    AssimpInput input{format, isBinary ? std::move(bytes) : decodedText(std::move(bytes))};
    if (format == AssimpFormat::Gltf) addBuffers(input, checkGltf(input.model, companions), companions);
    const std::optional<AssimpReply> reply = importIsolated(input, feedback);
    if (!reply)
        throw Error(
            "the file is damaged: reading it crashed, or took far more time or memory than one of its size should");
    if (reply->failed) throw Error(reply->bytes);
    FlatScene flat;
    Unpacker unpacker(reply->bytes);
    flat.forEachMember(unpacker);
    return flat;
}

}  // namespace

MeshContents readWithAssimp(AssimpFormat format, std::string bytes, Companions& companions, const Feedback& feedback) {
    FlatScene flat = flatSceneOf(format, std::move(bytes), companions, feedback);
    std::vector<std::shared_ptr<const Texture>> textures;
    for (const std::string& name : flat.textureNames) {
        std::string& embedded = flat.embeddedTextures.at(textures.size());
        textures.push_back(embedded.empty()
                               ? companions.texture(companions.mesh().parent_path(), nameAsStored(companions, name))
                               : companions.textureFrom(name, std::move(embedded)));
    }
    const auto textureAt = [&](std::uint32_t index) { return index < textures.size() ? textures[index] : nullptr; };
    std::vector<MeshMaterial>& materials = flat.contents.attributes.materials;
    materials.clear();
    for (const FlatMaterial& each : flat.materials) {
        materials.push_back({{each.color, textureAt(each.texture), each.vertexColors, each.opacity,
                              textureAt(each.opacityMap), each.wrap, each.alphaMode, each.alphaCutoff}});
    }
    return std::move(flat.contents);
}

}  // namespace sinew
