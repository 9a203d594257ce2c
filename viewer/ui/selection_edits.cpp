#include "ui/selection_edits.hpp"

#include <sinew/internal/vectors.hpp>

#include "ui/document/body_properties.hpp"
#include "ui/document/fragment.hpp"
#include "ui/document/stage_sync.hpp"

namespace sinew::viewer::ui {
namespace {

ItemSet pinsOf(const Document& document, ItemId body) {
    ItemSet pins;
    for (const auto& [id, joint] : document.joints) {
        if (joint->def.type == JointType::Fixed && joint->a == body && joint->b == ItemId::None) pins.insert(id);
    }
    return pins;
}

/// The particle that a pin on this body would hold; none for the whole body.
std::optional<std::size_t> particleToPin(const Session& session, ItemId body) {
    const Selection& selection = session.selected();
    const bool isClicked = selection.all().back() == Subject{body} && selection.particle;
    return isClicked && *selection.particle < session.document().bodies.at(body).def.particles.size()
               ? selection.particle
               : std::nullopt;
}

void addPaste(Session& session, const std::string& name, const Document& fragment, const Vec3& offset) {
    ItemSet copies;
    session.endGesture();
    session.edit(name, [&](Document& document) { copies = paste(document, fragment, {.translation = offset}); });
    session.endGesture();
    session.selectItems(copies);
}

}  // namespace

ItemSet editableBodies(const Session& session) {
    ItemSet bodies = session.selected().bodies();
    if (bodies.empty() && !session.selection().empty())
        throw Error(
            "A shot or a piece belongs to this run only. Keep this moment to edit it, or restart to be rid of it.");
    return bodies;
}

void changeBodies(Session& session, const std::string& name, const std::function<void(DocumentBody&)>& change) {
    const ItemSet bodies = editableBodies(session);
    if (bodies.empty()) return;
    session.edit(name, [&](Document& document) {
        for (const ItemId body : bodies) document.bodies.change(body, change);
    });
}

void changeJoints(Session& session, const std::string& name,
                  const std::function<void(const Document&, DocumentJoint&)>& change) {
    const ItemSet joints = session.selected().joints();
    if (joints.empty()) return;
    session.edit(name, [&](Document& document) {
        for (const ItemId id : joints)
            document.joints.change(id, [&](DocumentJoint& joint) { change(document, joint); });
    });
}

ItemSet movingWith(const Document& document, ItemSet bodies, bool withJointed) {
    std::erase_if(bodies, [&](ItemId body) { return document.bodies.at(body).isGround(); });
    return withJointed ? assemblyOf(document, bodies) : bodies;
}

void removeSelection(Session& session) {
    const ItemSet joints = session.selected().joints();
    const ItemSet bodies = joints.empty() ? editableBodies(session) : session.selected().bodies();
    if (bodies.empty() && joints.empty()) return;
    session.endGesture();
    session.edit("deletion", [&](Document& document) { document.remove(bodies, joints); });
}

std::optional<Document> copySelection(const Session& session) {
    const ItemSet bodies = editableBodies(session);
    if (bodies.empty()) return std::nullopt;
    Document seen = session.document();
    takePoses(seen, session.stage(), bodies);
    return fragmentOf(seen, bodies);
}

void pasteNear(Session& session, const Document& fragment, const Vec3& near) {
    addPaste(session, "paste", fragment, placeBeside(session.document(), fragment, near));
}

void duplicateSelection(Session& session) {
    const std::optional<Document> fragment = copySelection(session);
    if (!fragment) return;
    const Aabb box = boundsOf(*fragment, allBodiesOf(*fragment));
    if (fragment->joints.size() == 0) return addPaste(session, "duplicate", *fragment, {0, sizeOf(box).y, 0});
    Document seen = session.document();
    takePoses(seen, session.stage(), allBodiesOf(*fragment));
    addPaste(session, "duplicate", *fragment, placeBeside(seen, *fragment, middleOf(box)));
}

void makeSelectionCloth(Session& session) {
    const ItemSet bodies = editableBodies(session);
    session.editInPlace("change to cloth", bodies, [&](Document& document) {
        for (const ItemId body : bodies) remakeBody(document, body, makeCloth);
    });
}

bool isSelectionPinned(const Session& session) {
    if (session.selected().empty()) return false;
    const Subject& last = session.selected().all().back();
    if (last.isJoint || last.item == ItemId::None) return false;
    if (const std::optional<std::size_t> particle = particleToPin(session, last.item))
        return session.document().bodies.at(last.item).def.particles[*particle].pinned;
    return !pinsOf(session.document(), last.item).empty();
}

void togglePin(Session& session) {
    const ItemSet bodies = editableBodies(session);
    if (bodies.empty()) return;
    const bool pin = !isSelectionPinned(session);
    session.editInPlace(pin ? "pin" : "unpin", bodies, [&](Document& document) {
        for (const ItemId body : bodies) {
            const BodyDef def = document.bodies.at(body).def;
            const ItemSet pins = pinsOf(document, body);
            if (const std::optional<std::size_t> particle = particleToPin(session, body)) {
                document.bodies.change(body, [&](DocumentBody& held) { held.def.particles[*particle].pinned = pin; });
            } else if (!pin) {
                document.remove({}, pins);
            } else if (pins.empty() && isDynamic(def.type)) {
                document.add(DocumentJoint{
                    {.type = JointType::Fixed, .anchor = middleOf(boundsOf(def)), .collide = true}, body});
            }
        }
    });
}

}  // namespace sinew::viewer::ui
