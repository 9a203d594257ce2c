#include "render/gpu_mesh_cache.hpp"

#include <cmath>
#include <numbers>

#include "media/image.hpp"

namespace sinew::viewer {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// Levels of detail: the segments around the axis, and the largest radius / viewport height at which each looks round.
constexpr std::array kSegments{8U, 16U, 32U, 64U};
constexpr std::array kMaxScreenFractions{0.006, 0.022, 0.09};

/// Long enough for a mesh to survive an undo, or its absence from one of several views.
constexpr int kMaxUnusedViews = 300;

std::size_t levelOfDetail(double screenFraction) {
    std::size_t level = 0;
    while (level < kMaxScreenFractions.size() && screenFraction > kMaxScreenFractions[level]) ++level;
    return level;
}

/// A point of a profile curve, as (distance from the axis, height), and its normal.
struct ProfilePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

/// The surface of revolution of a profile, given from the bottom up, about the y axis.
Surface lathe(const std::vector<ProfilePoint>& profile, std::uint32_t segments) {
    Surface surface;
    for (std::uint32_t row = 0; row < profile.size(); ++row) {
        for (std::uint32_t i = 0; i < segments; ++i) {
            const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(segments);
            const auto rotated = [angle](const glm::vec2& v) {
                return glm::vec3{v.x * std::cos(angle), v.y, -v.x * std::sin(angle)};
            };
            surface.vertices.push_back({rotated(profile[row].position), rotated(profile[row].normal)});
            if (row == 0 || profile[row].position == profile[row - 1].position) continue;
            const std::uint32_t here = row * segments + i;
            const std::uint32_t next = row * segments + (i + 1) % segments;
            surface.indices.insert(surface.indices.end(),
                                   {here - segments, next - segments, next, here - segments, next, here});
        }
    }
    return surface;
}

std::vector<ProfilePoint> capsuleProfile(std::uint32_t segments) {
    std::vector<ProfilePoint> profile;
    for (const float cap : {-1.0F, 1.0F}) {
        for (std::uint32_t i = 0; i <= segments / 4; ++i) {
            const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(segments) + (cap - 1) * kPi / 4;
            const glm::vec2 normal{std::cos(angle), std::sin(angle)};
            profile.push_back({normal + glm::vec2{0, cap}, normal});
        }
    }
    return profile;
}

std::vector<ProfilePoint> cylinderProfile() {
    return {{{0, -1}, {0, -1}}, {{1, -1}, {0, -1}}, {{1, -1}, {1, 0}},
            {{1, 1}, {1, 0}},   {{1, 1}, {0, 1}},   {{0, 1}, {0, 1}}};
}

/// The pieces of a shape share its textures, and keep them loaded.
const Shape& texturedShapeOf(const Shape& shape) {
    const auto* piece = std::get_if<PieceSource>(&sourceOf(shape));
    return piece != nullptr ? piece->whole : shape;
}

/// Its alpha is premultiplied, so that the colour of clear texels does not bleed into their neighbours.
gl::Texture loadTexture(Image image, const Material& material) {
    const GLint limit = gl::integer(GL_MAX_TEXTURE_SIZE);
    if (image.width > limit || image.height > limit)
        throw Error("the graphics driver takes textures of up to " + std::to_string(limit) + " pixels a side");
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        if (i % 4 != 3)
            image.pixels[i] = static_cast<std::uint8_t>((image.pixels[i] * image.pixels[i | 3U] + 127) / 255);
    }
    gl::Texture texture;
    gl::bind(gl::Unit::ColorMap, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    constexpr std::array kWrapModes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWrapModes[static_cast<std::size_t>(material.wrap[0])]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWrapModes[static_cast<std::size_t>(material.wrap[1])]);
    return texture;
}

}  // namespace

GpuMeshCache::GpuMeshCache(Feedback feedback)
    : feedback_(std::move(feedback)), box_(surfaceOf(sinew::box(Vec3{2})), true) {
    for (const std::uint32_t segments : kSegments) {
        capsules_.emplace_back(lathe(capsuleProfile(segments), segments), true);
        cylinders_.emplace_back(lathe(cylinderProfile(), segments), true);
    }
}

const GpuMesh& GpuMeshCache::capsule(double screenFraction) const { return capsules_[levelOfDetail(screenFraction)]; }

const GpuMesh& GpuMeshCache::cylinder(double screenFraction) const { return cylinders_[levelOfDetail(screenFraction)]; }

GpuMeshCache::Entry& GpuMeshCache::entryFor(const Shape& shape) {
    if (&texturedShapeOf(shape) != &shape) entryFor(texturedShapeOf(shape));
    Entry& entry = entries_[shape.data()];
    if (entry.shape.data() == nullptr) entry.shape = shape;
    entry.unusedViews = 0;
    return entry;
}

FindTexture GpuMeshCache::texturesOf(const Shape& shape) {
    return [this, &entry = entryFor(texturedShapeOf(shape))](const Material& material) {
        const Material maps{.texture = material.texture,
                            .opacityMap = material.opacityMap,
                            .wrap = material.wrap,
                            .alphaMode = material.alphaMode};
        const auto found = std::ranges::find(entry.textures, maps, &LoadedMaps::material);
        const bool isNew = found == entry.textures.end();
        LoadedMaps& loaded = isNew ? entry.textures.emplace_back(LoadedMaps{maps}) : *found;
        try {
            if (isNew) {
                Image image = mapsOf(maps);
                loaded.hasAlpha = hasAlpha(image);
                loaded.texture = loadTexture(std::move(image), maps);
            }
        } catch (const Error& error) {
            if (feedback_.warn) feedback_.warn(std::string(error.what()) + "; drawing without this texture");
        }
        return loaded.texture ? GpuTexture{*loaded.texture, loaded.hasAlpha} : GpuTexture{};
    };
}

const GpuMesh& GpuMeshCache::rigid(const Shape& shape) {
    Entry& entry = entryFor(shape);
    if (!entry.rigid) entry.rigid = GpuMesh(surfaceOf(shape), false, {}, texturesOf(shape));
    return *entry.rigid;
}

const GpuMesh& GpuMeshCache::skinned(const World& world, const Entity& entity) {
    Entry& entry = entryFor(entity.shape);
    const std::pair key{world.settings().solver, entity.resolution};
    if (!entry.skinned.contains(key)) {
        const SkinnedSurface& skin = skinnedSurface(world, entity.id);
        entry.skinned.try_emplace(key, skin.surface, false, skin.weights, texturesOf(entity.shape));
    }
    return entry.skinned.at(key);
}

GpuMesh GpuMeshCache::cloth(const Entity& entity, std::span<const Vec3> particles) {
    return {entity.cloth->thickAt(particles, entity.radius),
            false,
            {},
            entity.drawnAs.data() != nullptr ? texturesOf(entity.drawnAs) : FindTexture()};
}

void GpuMeshCache::evictUnused() {
    for (auto& [key, entry] : entries_) ++entry.unusedViews;
    std::erase_if(entries_, [](const auto& item) { return item.second.unusedViews > kMaxUnusedViews; });
}

}  // namespace sinew::viewer
