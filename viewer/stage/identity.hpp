// What a body or a joint keeps through edits and restarts, when its handle and its place in the scene change.
#pragma once

#include <sinew/scene.hpp>

namespace sinew::viewer {

/// Names a body, or a joint. A scene's own are numbered in its order, bodies and joints apart. A shot or a piece, which
/// belongs to one run only, has none.
enum class ItemId : std::uint32_t { None = 0, FirstAdded = 1U << 30U };

constexpr ItemId ownItem(std::size_t index) { return static_cast<ItemId>(index + 1); }
constexpr std::size_t indexOf(ItemId own) { return static_cast<std::size_t>(own) - 1; }
constexpr bool isAdded(ItemId item) { return item >= ItemId::FirstAdded; }
/// One for an added body or joint, greater than any before it.
ItemId newItem();

struct Identity {
    ItemId item = ItemId::None;
    Color color{};        ///< For as long as it has none of its own.
    bool ground = false;  ///< As in `Entity`.
};

/// For each body and joint of a scene.
struct Identities {
    std::vector<Identity> bodies{};
    std::vector<ItemId> joints{};
    // How many the scene had before any edit.
    std::size_t ownBodies = 0;
    std::size_t ownJoints = 0;
};

/// Those of an unedited scene. Its ground is its widest level slab.
Identities identitiesOf(const Scene& scene);

inline bool canBeGround(const BodyDef& def) { return def.type == BodyType::Static && !def.sensor; }
/// Stone for scenery, and otherwise the palette's.
Color defaultColor(const BodyDef& def, std::size_t index);
/// With `shown` as its colour if it has none, unless that would hide its shape's own materials.
SceneBody withSavedColor(SceneBody body, const Color& shown);

}  // namespace sinew::viewer
