#include "io/assimp_import.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <assimp/Importer.hpp>

#include "io/assimp_scene.hpp"
#include "io/packer.hpp"

namespace sinew {
namespace {

/// Gives Assimp its input from memory, with the model under `name`.
class AssimpFiles final : public Assimp::IOSystem {
public:
    AssimpFiles(const char* name, const AssimpInput& input) {
        for (std::size_t i = 0; i < input.uris.size(); ++i) files_[input.uris[i]] = input.buffers[input.bufferOfUri[i]];
        files_[name] = input.model;
    }

    bool Exists(const char* name) const override { return files_.contains(name); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) return nullptr;
        const std::string_view bytes = files_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    std::map<std::string_view, std::string_view> files_;
};

std::string packedScene(const AssimpInput& input) {
    allowForInput(input.model.size());
    for (const std::string& buffer : input.buffers) allowForInput(buffer.size());
    const char* name = input.format == AssimpFormat::Fbx       ? "model.fbx"
                       : input.format == AssimpFormat::Collada ? "model.dae"
                       : input.model.starts_with("glTF")       ? "model.glb"
                                                               : "model.gltf";
    Assimp::Importer importer;
    importer.SetIOHandler(new AssimpFiles(name, input));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, false);
    const aiScene* scene = importer.ReadFile(name, 0);
    if (scene == nullptr) {
        const std::string_view cause = importer.GetErrorString();
        if (cause.find("bad_a") != std::string_view::npos) throw std::bad_alloc();
        throw Error(cause.starts_with("No suitable reader") ? "its contents are not of the format that its name says"
                                                            : "cannot be read: " + excerpt(trimmed(cause), 300));
    }
    FlatScene flat = flattened(*scene, input.format);
    Packer packer;
    flat.forEachMember(packer);
    return std::move(packer.bytes);
}

}  // namespace

AssimpReply importDirectly(const AssimpInput& input) noexcept try {
    return {false, packedScene(input)};
} catch (const Error& error) {
    return {true, error.what()};
} catch (...) {
    return {true, "the file is damaged, or needs far more memory than one of its size should"};
}

}  // namespace sinew
