// glTF, FBX and COLLADA, by Assimp. It believes the counts in a file, and can crash on a damaged one, so it runs in a
// process of its own.
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/Importer.hpp>
#include <charconv>

#include "io/assimp_scene.hpp"
#include "io/child_process.hpp"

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

/// Gives Assimp the mesh file from memory, under `name`, and the files beside it from its store.
class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(std::string name, std::string bytes, Companions& companions) : companions_(companions) {
        allowForInput(bytes.size());
        files_[std::move(name)] = std::move(bytes);
    }

    bool Exists(const char* name) const override { return files_.contains(name) || find(name); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!files_.contains(name)) {
            const std::optional<std::filesystem::path> file = find(name);
            if (!file) return nullptr;
            std::error_code inBundle;
            allowForInput(std::min(std::filesystem::file_size(*file, inBundle), kMaxUnpackedBytes) / 100);
            allowForInput((files_[name] = companions_.read(*file, kMaxMeshFileBytes)).size());
        }
        const std::string& bytes = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view name) const {
        return companions_.store().search(companions_.mesh().parent_path(), nameAsStored(companions_, name));
    }

    Companions& companions_;
    std::map<std::string, std::string> files_;
};

/// Runs in the child, which ends without freeing anything.
std::string packedScene(AssimpFormat format, std::string bytes, Companions& companions) {
    const bool isGlb = bytes.starts_with("glTF");
    const char* name = format == AssimpFormat::Fbx       ? "model.fbx"
                       : format == AssimpFormat::Collada ? "model.dae"
                       : isGlb                           ? "model.glb"
                                                         : "model.gltf";
    Assimp::Importer importer;
    importer.SetIOHandler(new AssimpFiles(name, std::move(bytes), companions));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(name, 0);
    if (scene == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.find("bad_a") != std::string_view::npos) throw std::bad_alloc();
        throw Error(cause.starts_with("No suitable reader") ? "its contents are not of the format that its name says"
                                                            : "cannot be read: " + excerpt(trimmed(cause), 300));
    }
    FlatScene flat = flattened(*scene, format);
    for (const std::filesystem::path& file : companions.filesRead) flat.filesRead.push_back(utf8Of(file));
    Packer packer;
    flat.forEachMember(packer);
    return std::move(packer.bytes);
}

}  // namespace

MeshContents readWithAssimp(AssimpFormat format, std::string bytes, Companions& companions, const Feedback& feedback) {
    if (!bytes.starts_with("glTF") && !bytes.starts_with("Kaydara")) bytes = decodedText(std::move(bytes));
    if (format == AssimpFormat::Gltf) checkGltf(bytes, companions);
    FlatScene flat;
    {
        const std::string packed =
            runInChildProcess([&] { return packedScene(format, std::move(bytes), companions); }, feedback);
        Unpacker unpacker(packed);
        flat.forEachMember(unpacker);
    }
    for (const std::string& file : flat.filesRead) companions.filesRead.push_back(pathFromUtf8(file));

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
