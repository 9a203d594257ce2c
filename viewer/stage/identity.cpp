#include "stage/identity.hpp"

#include <algorithm>
#include <atomic>
#include <sinew/internal/shapes.hpp>

#include "stage/palette.hpp"

namespace sinew::viewer {
namespace {

/// The area (m²) of a level, static box that is much wider than it is thick; 0 for any other body.
double slabArea(const SceneBody& body) {
    const BodyDef& def = body.def;
    if (!canBeGround(def) || def.shape.data() == nullptr) return 0;
    const auto* slab = std::get_if<BoxSource>(&sourceOf(def.shape));
    const bool level = (glm::normalize(def.orientation) * Vec3{0, 1, 0}).y > 1 - 1e-9;
    if (slab == nullptr || !level || std::min(slab->size.x, slab->size.z) < 3 * slab->size.y) return 0;
    return slab->size.x * slab->size.z;
}

bool hasMaterials(const Shape& shape) {
    if (shape.data() == nullptr) return false;
    const ShapeSource& source = sourceOf(shape);
    if (const auto* piece = std::get_if<PieceSource>(&source)) return hasMaterials(piece->whole);
    if (!std::holds_alternative<MeshSource>(source) && !std::holds_alternative<CompoundSource>(source)) {
        return false;
    }
    return std::ranges::any_of(surfaceOf(shape).patches, [](const SurfacePatch& patch) {
        return patch.material.hasColor() || patch.material.hasMaps() || patch.material.opacity < 1;
    });
}

}  // namespace

ItemId newItem() {
    static std::atomic<std::uint32_t> next{static_cast<std::uint32_t>(ItemId::FirstAdded)};
    return static_cast<ItemId>(next++);
}

Identities identitiesOf(const Scene& scene) {
    Identities made{.ownBodies = scene.bodies.size(), .ownJoints = scene.joints.size()};
    std::size_t colors = 0;
    for (const SceneBody& body : scene.bodies) {
        made.bodies.push_back({ownItem(made.bodies.size()), defaultColor(body.def, colors)});
        if (!body.color && body.def.type != BodyType::Static) ++colors;
    }
    while (made.joints.size() < scene.joints.size()) made.joints.push_back(ownItem(made.joints.size()));
    const auto widest = std::ranges::max_element(scene.bodies, {}, slabArea);
    if (widest != scene.bodies.end() && slabArea(*widest) > 0) {
        Identity& ground = made.bodies[static_cast<std::size_t>(widest - scene.bodies.begin())];
        ground = {ground.item, kFloor, true};
    }
    return made;
}

Color defaultColor(const BodyDef& def, std::size_t index) {
    return def.type == BodyType::Static ? kStone : paletteColor(index);
}

SceneBody withSavedColor(SceneBody body, const Color& shown) {
    if (!body.color && !hasMaterials(body.def.shape) && !hasMaterials(body.def.drawnAs)) body.color = shown;
    return body;
}

}  // namespace sinew::viewer
