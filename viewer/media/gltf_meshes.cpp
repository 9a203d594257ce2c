#include "media/gltf_meshes.hpp"

#include <glm/gtc/color_space.hpp>

#include "media/image.hpp"
#include "stage/palette.hpp"

namespace sinew::viewer {
namespace {

// As body.frag shades a broken face.
const glm::vec3 kInsideColor{0.86, 0.84, 0.8};
constexpr float kInsideFraction = 0.4F;

/// OpenGL's numbers, in the order of `Wrap`.
constexpr std::array kWrapCodes{10497, 33071, 33648};

glm::vec3 linearOf(const glm::vec3& color) { return glm::clamp(glm::convertSRGBToLinear(color), 0.0F, 1.0F); }

glm::vec3 meanColorOf(const Image& image) {
    Vec3 sum{0};
    for (std::size_t i = 0; i < image.pixels.size(); i += 4)
        sum += Vec3{image.pixels[i], image.pixels[i + 1], image.pixels[i + 2]};
    return sum / (255.0 * image.width * image.height);
}

std::vector<SurfacePatch> patchesOf(const Surface& surface) {
    if (surface.patches.empty()) return {{.indexCount = static_cast<std::uint32_t>(surface.indices.size())}};
    std::vector<SurfacePatch> patches = surface.patches;
    std::erase_if(patches, [](const SurfacePatch& patch) { return patch.indexCount == 0; });
    return patches;
}

}  // namespace

GltfDocument::Index GltfMeshes::add(const Shape& shape, const Tint& tint) {
    const auto [entry, isNew] = geometries_.try_emplace(shape.data());
    if (isNew) {
        entry->second = addGeometry(surfaceOf(shape));
        entry->second.shape = shape;
    }
    return addMesh(surfaceOf(shape), entry->second, tint);
}

GltfDocument::Index GltfMeshes::add(const Surface& surface, const Tint& tint, const MorphBasis& morphs) {
    Geometry geometry = addGeometry(surface);
    for (std::size_t i = 0; i < morphs.size(); ++i) {
        const MorphBasis::Target target = morphs.target(i);
        geometry.targets.push_back(
            {document_.addVertexData(target.positions, 3), document_.addVertexData(target.normals, 3)});
    }
    return addMesh(surface, geometry, tint);
}

GltfMeshes::Geometry GltfMeshes::addGeometry(const Surface& surface) {
    const auto addAttribute = [&](const auto& valueOf) {
        constexpr int kWidth = decltype(valueOf(SurfaceVertex{}))::length();
        std::vector<float> numbers;
        numbers.reserve(kWidth * surface.vertices.size());
        for (const SurfaceVertex& vertex : surface.vertices) {
            const auto value = valueOf(vertex);
            for (int i = 0; i < kWidth; ++i) numbers.push_back(static_cast<float>(value[i]));
        }
        return document_.addVertexData(numbers, kWidth);
    };
    Geometry geometry{
        .positions = addAttribute([&](const SurfaceVertex& vertex) { return surface.origin + Vec3(vertex.position); }),
        .normals = addAttribute([](const SurfaceVertex& vertex) { return unitOr(vertex.normal, {0, 1, 0}); })};
    for (const SurfacePatch& patch : patchesOf(surface)) {
        if (patch.material.hasMaps() && !geometry.uvs)
            geometry.uvs =
                addAttribute([](const SurfaceVertex& vertex) { return glm::vec2{vertex.uv.x, 1 - vertex.uv.y}; });
        if (patch.material.vertexColors && !geometry.colors)
            geometry.colors = addAttribute([](const SurfaceVertex& vertex) { return linearOf(vertex.color); });
        geometry.patches.push_back(
            document_.addIndices(std::span(surface.indices).subspan(patch.firstIndex, patch.indexCount)));
    }
    return geometry;
}

GltfDocument::Index GltfMeshes::addMesh(const Surface& surface, const Geometry& geometry, const Tint& tint) {
    const std::vector<SurfacePatch> patches = patchesOf(surface);
    return document_.addOnce("meshes", [&](JsonWriter& json) {
        json.key("primitives").array([&] {
            for (std::size_t i = 0; i < patches.size(); ++i) {
                json.object([&] {
                    json.key("indices").whole(geometry.patches[i]);
                    writePrimitive(json, patches[i], geometry, tint);
                });
            }
        });
    });
}

void GltfMeshes::writePrimitive(JsonWriter& json, const SurfacePatch& patch, const Geometry& geometry,
                                const Tint& tint) {
    const Material material = tint.hidesMaterials ? Material{} : patch.material;
    json.key("material").whole(addMaterial(material, patch.inside, tint));
    json.key("attributes").object([&] {
        json.key("POSITION").whole(geometry.positions);
        json.key("NORMAL").whole(geometry.normals);
        if (geometry.uvs && mapsFor(material).image && !patch.inside) json.key("TEXCOORD_0").whole(*geometry.uvs);
        if (geometry.colors && material.vertexColors) json.key("COLOR_0").whole(*geometry.colors);
    });
    if (geometry.targets.empty()) return;
    json.key("targets").array(geometry.targets, [&](const std::array<Index, 2>& target) {
        json.object([&] {
            json.key("POSITION").whole(target[0]);
            json.key("NORMAL").whole(target[1]);
        });
    });
}

GltfDocument::Index GltfMeshes::addMaterial(const Material& material, bool inside, const Tint& tint) {
    const Maps& maps = mapsFor(material);
    const bool hasColor = material.color || material.vertexColors || (material.texture && maps.image);
    glm::vec3 color = hasColor ? material.color.value_or(glm::vec3{1})
                               : glm::vec3{tint.color[0], tint.color[1], tint.color[2]} / 255.0F;
    if (inside) color = glm::mix(color * maps.mean, kInsideColor, kInsideFraction);
    const float opacity = material.opacity * (tint.sensor ? kSensorOpacity : 1);
    const bool isTextured = maps.image && !inside;
    const Index texture = isTextured ? addTexture(material, *maps.image) : 0;
    return document_.addOnce("materials", [&](JsonWriter& json) {
        json.key("doubleSided").flag(true);
        if (material.alphaMode == AlphaMode::Mask && !tint.sensor) {
            json.key("alphaMode").text("MASK");
            json.key("alphaCutoff").number(material.alphaCutoff);
        } else if (opacity < 1 || (isTextured && maps.hasAlpha)) {
            json.key("alphaMode").text("BLEND");
        }
        json.key("pbrMetallicRoughness").object([&] {
            const glm::vec3 linear = linearOf(color);
            json.key("baseColorFactor").array(std::array{linear.r, linear.g, linear.b, opacity}, [&](float part) {
                json.number(part);
            });
            if (isTextured) json.key("baseColorTexture").object([&] { json.key("index").whole(texture); });
            json.key("metallicFactor").number(0);
            json.key("roughnessFactor").number(inside ? 1 : 0.5);
        });
    });
}

GltfDocument::Index GltfMeshes::addTexture(const Material& material, Index image) {
    const Index sampler = document_.addOnce("samplers", [&](JsonWriter& json) {
        json.key("wrapS").number(kWrapCodes[static_cast<std::size_t>(material.wrap[0])]);
        json.key("wrapT").number(kWrapCodes[static_cast<std::size_t>(material.wrap[1])]);
    });
    return document_.addOnce("textures", [&](JsonWriter& json) {
        json.key("source").whole(image);
        json.key("sampler").whole(sampler);
    });
}

/// glTF takes PNG and JPEG, and has no opacity map.
const GltfMeshes::Maps& GltfMeshes::mapsFor(const Material& material) {
    const auto [entry, isNew] = maps_.try_emplace({material.texture, material.opacityMap, material.alphaMode});
    if (!isNew || !material.hasMaps()) return entry->second;
    Image image;
    try {
        image = mapsOf(material);
    } catch (const Error& error) {
        if (feedback_.warn) feedback_.warn(std::string(error.what()) + "; recording without this texture");
        return entry->second;
    }
    const std::string kind = material.opacityMap ? "" : material.texture->extension;
    const std::string bytes = kind == ".png" || kind == ".jpg" ? material.texture->bytes : pngOf(image);
    const Index view = document_.addView([&] { document_.append(std::as_bytes(std::span(bytes))); });
    const Index index = document_.add("images", [&](JsonWriter& json) {
        json.key("bufferView").whole(view);
        json.key("mimeType").text(kind == ".jpg" ? "image/jpeg" : "image/png");
    });
    return entry->second = {index, hasAlpha(image), meanColorOf(image)};
}

}  // namespace sinew::viewer
