// What the user builds, as a plain value, apart from any run of it. Failures throw `Error`.
#pragma once

#include <set>

#include "demos/demo.hpp"
#include "ui/document/items.hpp"

namespace sinew::viewer::ui {

using ItemSet = std::set<ItemId>;

struct DocumentBody {
    BodyDef def{};
    std::string name{};
    std::optional<Color> color{};
    Color paletteColor{};          ///< Shown while it has no colour.
    bool isFloor = false;          ///< It is the ground whenever it can be.
    ItemId origin = ItemId::None;  ///< As in `Entity`.
    Shape imported{};              ///< Its shape before any resizing, which tells what import of a mesh it is from.

    [[nodiscard]] bool isGround() const { return isFloor && canBeGround(def); }
    [[nodiscard]] Identity identity(ItemId item) const { return {item, paletteColor, isFloor}; }
};

/// `a` and `b` replace the handles in `def`.
struct DocumentJoint {
    JointDef def{};
    ItemId a = ItemId::None;
    ItemId b = ItemId::None;  ///< None: the world.
    std::vector<KeyBinding> keys{};
};

/// How one of the runs that are shown side by side differs from the document.
struct Side {
    std::string caption{};
    std::function<void(Settings&)> adaptSettings{};
    std::function<void(ItemId, SceneBody&)> adaptBody{};
};

/// What edits do not change: a demo's script, and the numbers that it was made from. A run can follow the edits of a
/// document for as long as they share their script.
struct Script {
    Scenario scenario{};  ///< Of its scene, only the settings as they came.
    std::size_t ownBodies = 0;
    std::size_t ownJoints = 0;
    std::vector<Side> sides{Side{}};
    Parameters parameters{};
};

struct Document {
    Settings settings{};
    std::optional<SceneCamera> camera{};
    Items<DocumentBody> bodies{};
    Items<DocumentJoint> joints{};
    std::shared_ptr<const Script> script = std::make_shared<const Script>();

    /// Appends a number to its name if that is in use.
    ItemId add(DocumentBody body);
    ItemId add(DocumentJoint joint);
    /// Also removes the joints of those bodies.
    void remove(const ItemSet& someBodies, const ItemSet& someJoints = {});
    /// Throws if another body has that name.
    void rename(ItemId body, const std::string& name);
};

using DocumentPtr = std::shared_ptr<const Document>;

/// The first scenario is the document. The others may differ from it in their solver, and in their bodies' softness and
/// colours.
Document documentOf(const std::vector<Scenario>& scenarios, const Parameters& parameters = {});
/// `fresh`, a demo made from other parameters, with the world settings of `edited` and all that was added to that.
/// It leaves out the pieces of the demo's own bodies, and the joints whose anchors are no longer on such a body.
Document withAdditions(Document fresh, const Document& edited);

/// The body as it is on one side.
SceneBody sceneBodyOf(ItemId item, const DocumentBody& body, const Side& side);
Scenario scenarioOf(const Document& document, const Side& side);
/// To save, with its colours.
Scene sceneOf(const Document& document);

/// Its name, or "Ground" or "Body N" if it has none.
std::string labelOf(const Document& document, ItemId body);
/// Such as "Hinge: wheel to slab".
std::string labelOf(const Document& document, const DocumentJoint& joint);

}  // namespace sinew::viewer::ui
