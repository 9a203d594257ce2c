#include "io/assimp_scene.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <glm/gtc/color_space.hpp>
#include <glm/mat3x2.hpp>
#include <glm/mat4x4.hpp>

#include "geometry/checks.hpp"
#include "io/assimp_import.hpp"
#include "io/obj_statements.hpp"

namespace sinew {
namespace {

Vec3 vectorOf(const aiVector3D& v) { return {v.x, v.y, v.z}; }

glm::dmat4 matrixOf(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// From 0 to 1, and 0 for NaN.
float fractionOf(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

Wrap wrapOf(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::Mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::Clamp : Wrap::Repeat;
}

/// Assimp restates glTF's turn about the top left corner as one about the centre. This is that turn again.
glm::mat3x2 uvMatrixOf(const aiUVTransform& transform) {
    const float c = std::cos(transform.mRotation);
    const float s = -std::sin(transform.mRotation);
    const glm::vec2 scale{transform.mScaling.x, transform.mScaling.y};
    return {c * scale.x,
            s * scale.x,
            -s * scale.y,
            c * scale.y,
            transform.mTranslation.x - scale.x * (s + 1 - c) / 2 + s * scale.y,
            transform.mTranslation.y + scale.y * (3 - s - 3 * c) / 2};
}

class Flattener {
public:
    Flattener(const aiScene& scene, AssimpFormat format) : scene_(scene), format_(format) {}

    FlatScene run() && {
        if (scene_.mRootNode == nullptr) throw Error("the file has no scene");
        // For FBX and COLLADA the root is Assimp's own, and at most applies the file's unit and up axis.
        const aiNode& root = *scene_.mRootNode;
        if (format_ == AssimpFormat::Fbx) readFbxFrame();
        if (format_ == AssimpFormat::Collada) readColladaFrame(matrixOf(root.mTransformation));
        place(root, format_ == AssimpFormat::Gltf ? matrixOf(root.mTransformation) : upright_, 0);
        flat_.materials.resize(1);
        for (const auto& [node, transform] : placed_) {
            for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes))
                addMesh(*scene_.mMeshes[index], transform);
        }
        return std::move(flat_);
    }

private:
    /// How one of the scene's materials reads a mesh's texture coordinates.
    struct Mapping {
        std::uint32_t material = 0;
        unsigned channel = 0;
        glm::mat3x2 uvMatrix{1};
    };

    template <class Number>
    [[nodiscard]] Number metadata(const char* key, Number absent) const {
        Number value = absent;
        return scene_.mMetaData != nullptr && scene_.mMetaData->Get(key, value) ? value : absent;
    }

    void readFbxFrame() {
        const double centimetres = metadata("UnitScaleFactor", double{metadata("UnitScaleFactor", 1.0F)});
        flat_.contents.unit = centimetres / 100;
        const int axis = std::clamp(metadata("UpAxis", 1), 0, 2);
        flat_.contents.up = std::array{UpAxis::X, UpAxis::Y, UpAxis::Z}[static_cast<std::size_t>(axis)];
        if (metadata("UpAxisSign", 1) < 0) upright_[axis][axis] = upright_[(axis + 1) % 3][(axis + 1) % 3] = -1;
    }

    void readColladaFrame(const glm::dmat4& root) {
        const double unit = glm::length(root[0]);
        // It has been rounded to single precision, and was most likely a short decimal.
        flat_.contents.unit = numberIn(figure(unit, 7)).value_or(unit);
        flat_.contents.up = root[2].y > unit / 2 ? UpAxis::Z : root[0].y > unit / 2 ? UpAxis::X : UpAxis::Y;
    }

    void place(const aiNode& node, const glm::dmat4& transform, int depth) {
        checkCount(static_cast<std::uint64_t>(depth), kMaxNodeDepth, "levels of nodes");
        byName_.try_emplace(node.mName.C_Str(), transform);
        if (node.mNumMeshes > 0) placed_.emplace_back(&node, transform);
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            if (index >= scene_.mNumMeshes) throw Error("a node has a mesh that is not in the file");
            checkCount(vertices_ += scene_.mMeshes[index]->mNumVertices, kMaxVertices, "vertices");
            checkCount(faces_ += scene_.mMeshes[index]->mNumFaces, kMaxTriangles, "triangles; simplify the model");
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            place(*child, transform * matrixOf(child->mTransformation), depth + 1);
    }

    /// For each vertex of a mesh with bones, the sum of their weighted transforms.
    [[nodiscard]] std::vector<glm::dmat4> skinOf(const aiMesh& mesh) const {
        std::vector<glm::dmat4> sums(mesh.HasBones() ? mesh.mNumVertices : 0, glm::dmat4{0});
        for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
            const auto node = byName_.find(bone->mName.C_Str());
            if (node == byName_.end()) return {};
            const glm::dmat4 transform = node->second * matrixOf(bone->mOffsetMatrix);
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
                sums.at(weight.mVertexId) += transform * double{weight.mWeight};
        }
        return sums;
    }

    void addMesh(const aiMesh& mesh, const glm::dmat4& placement) {
        // Instances make a small file into a large mesh.
        allowForInput(mesh.mNumVertices + 2 * std::size_t{mesh.mNumFaces});
        MeshContents& contents = flat_.contents;
        MeshAttributes& all = contents.attributes;
        const Mapping mapping = mappingOf(mesh);
        const bool hasUvs = mesh.HasTextureCoords(mapping.channel);
        const bool hasColors = flat_.materials[mapping.material].vertexColors;
        const auto firstVertex = static_cast<std::uint32_t>(contents.mesh.vertices.size());
        const auto firstIn = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
        const CornerAttributes first{firstIn(all.colors), firstIn(all.uvs), firstIn(all.normals)};
        const std::vector<glm::dmat4> skin = skinOf(mesh);
        for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
            const glm::dmat4 transform = !skin.empty() && skin[i][3][3] > 0 ? skin[i] / skin[i][3][3] : placement;
            contents.mesh.vertices.emplace_back(transform * glm::dvec4(vectorOf(mesh.mVertices[i]), 1));
            if (mesh.HasNormals()) {
                const Vec3 normal = vectorOf(mesh.mNormals[i]) * glm::inverse(Mat3(transform));
                all.normals.emplace_back(std::isfinite(lengthSquared(normal)) ? unitOr(normal, Vec3{0}) : Vec3{0});
            }
            if (hasColors) all.colors.push_back(colorOf(mesh.mColors[0][i]));
            if (!hasUvs) continue;
            const aiVector3D& given = mesh.mTextureCoords[mapping.channel][i];
            const glm::vec2 uv = mapping.uvMatrix * glm::vec3{given.x, given.y, 1};
            all.uvs.push_back(isCoordinate(glm::length(uv)) ? uv : glm::vec2{0});
        }

        std::vector<std::uint32_t> vertices;
        std::vector<CornerAttributes> corners;
        const bool isMirrored = glm::determinant(Mat3(placement)) < 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            vertices.clear();
            corners.clear();
            for (unsigned k = 0; k < face.mNumIndices; ++k) {
                const unsigned i = face.mIndices[isMirrored ? face.mNumIndices - 1 - k : k];
                if (i >= mesh.mNumVertices) throw Error("a face uses a vertex that its mesh does not have");
                vertices.push_back(firstVertex + i);
                corners.push_back({hasColors ? first.color + i : kNoIndex, hasUvs ? first.uv + i : kNoIndex,
                                   mesh.HasNormals() ? first.normal + i : kNoIndex});
            }
            addFace(contents, vertices, corners, mapping.material);
        }
    }

    /// glTF's colours are linear. The other formats do not say, and are taken as sRGB.
    [[nodiscard]] glm::vec3 colorOf(const aiColor4D& color) const {
        const glm::vec3 channels{fractionOf(color.r), fractionOf(color.g), fractionOf(color.b)};
        return format_ == AssimpFormat::Gltf ? glm::convertLinearToSRGB(channels) : channels;
    }

    Mapping mappingOf(const aiMesh& mesh) {
        const auto [entry, isNew] = mappings_.try_emplace({mesh.mMaterialIndex, mesh.HasVertexColors(0)});
        Mapping& mapping = entry->second;
        if (!isNew) return mapping;
        checkCount(flat_.materials.size(), kMaxMaterials, "materials");
        mapping.material = static_cast<std::uint32_t>(flat_.materials.size());
        FlatMaterial& material = flat_.materials.emplace_back();
        if (isFromFile(mesh.mMaterialIndex)) readMaterial(*scene_.mMaterials[mesh.mMaterialIndex], material, mapping);
        // Only glTF multiplies them. In the other formats a texture replaces the vertices' colours, and those the
        // material's.
        const bool multiplies = format_ == AssimpFormat::Gltf;
        material.vertexColors = mesh.HasVertexColors(0) && (multiplies || material.texture == kNoIndex);
        if (!multiplies && material.vertexColors) material.color.reset();
        return mapping;
    }

    /// Assimp adds a material of its own for meshes that have none.
    [[nodiscard]] bool isFromFile(unsigned index) const {
        if (index >= scene_.mNumMaterials) return false;
        if (format_ == AssimpFormat::Gltf && index + 1 == scene_.mNumMaterials) return false;
        aiString name;
        scene_.mMaterials[index]->Get(AI_MATKEY_NAME, name);
        return name != aiString(AI_DEFAULT_MATERIAL_NAME);
    }

    void readMaterial(const aiMaterial& source, FlatMaterial& material, Mapping& mapping) {
        aiColor4D color{1, 1, 1, 1};
        if (source.Get(AI_MATKEY_COLOR_DIFFUSE, color) == AI_SUCCESS) material.color = colorOf(color);
        aiString name;
        std::array<aiTextureMapMode, 3> modes{};
        if (source.GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &mapping.channel, nullptr, nullptr,
                              modes.data()) == AI_SUCCESS) {
            material.texture = textureNamed(name);
            material.wrap = {wrapOf(modes[0]), wrapOf(modes[1])};
            aiUVTransform transform;
            if (source.Get(AI_MATKEY_UVTRANSFORM_DIFFUSE(0), transform) == AI_SUCCESS)
                mapping.uvMatrix = uvMatrixOf(transform);
        }
        if (format_ == AssimpFormat::Gltf) {
            source.Get(AI_MATKEY_GLTF_ALPHAMODE, name);
            source.Get(AI_MATKEY_GLTF_ALPHACUTOFF, material.alphaCutoff);
            const std::string_view mode = name.C_Str();
            material.alphaMode = mode == "BLEND"  ? AlphaMode::Blend
                                 : mode == "MASK" ? AlphaMode::Mask
                                                  : AlphaMode::Opaque;
            material.alphaCutoff = fractionOf(material.alphaCutoff);
            if (material.alphaMode != AlphaMode::Opaque) material.opacity = fractionOf(color.a);
            return;
        }
        if (material.texture != kNoIndex) material.color.reset();
        if (source.GetTexture(aiTextureType_OPACITY, 0, &name) == AI_SUCCESS) material.opacityMap = textureNamed(name);
        // Exporters disagree on which end is clear, and none means a model to be invisible.
        source.Get(AI_MATKEY_OPACITY, material.opacity);
        material.opacity = material.opacity > 0 ? fractionOf(material.opacity) : 1;
    }

    std::uint32_t textureNamed(const aiString& name) {
        const auto [entry, isNew] =
            textures_.try_emplace(name.C_Str(), static_cast<std::uint32_t>(flat_.textureNames.size()));
        if (!isNew) return entry->second;
        flat_.textureNames.emplace_back(name.C_Str());
        std::string& bytes = flat_.embeddedTextures.emplace_back();
        // A height of 0 marks the bytes of an image file.
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
        if (embedded != nullptr && embedded->mHeight == 0 && embedded->pcData != nullptr)
            bytes.assign(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        return entry->second;
    }

    const aiScene& scene_;
    AssimpFormat format_;
    FlatScene flat_;
    glm::dmat4 upright_{1};  ///< Turns over a file whose up axis is negative.
    std::vector<std::pair<const aiNode*, glm::dmat4>> placed_;
    std::map<std::string_view, glm::dmat4> byName_;
    std::map<std::pair<unsigned, bool>, Mapping> mappings_;  ///< By material, and whether there are vertex colours.
    std::map<std::string, std::uint32_t> textures_;
    // Of all instances.
    std::uint64_t vertices_ = 0;
    std::uint64_t faces_ = 0;
};

}  // namespace

FlatScene flattened(const aiScene& scene, AssimpFormat format) { return Flattener(scene, format).run(); }

}  // namespace sinew
