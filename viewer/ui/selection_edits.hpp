// The edits that act on the selection. Failures throw `Error`.
#pragma once

#include "ui/document/assembly.hpp"
#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// The selected bodies of the document. Throws if all that is selected belongs to the run alone.
ItemSet editableBodies(const Session& session);

// Each changes every selected body, or joint.
void changeBodies(Session& session, const std::string& name, const std::function<void(DocumentBody&)>& change);
void changeJoints(Session& session, const std::string& name,
                  const std::function<void(const Document&, DocumentJoint&)>& change);

/// `bodies` but for the ground and, if `withJointed`, all that are joined to them.
ItemSet movingWith(const Document& document, ItemSet bodies, bool withJointed);

void removeSelection(Session& session);
/// As they are seen. None if no body is selected.
std::optional<Document> copySelection(const Session& session);
/// Sets a copy beside `near`, and selects it.
void pasteNear(Session& session, const Document& fragment, const Vec3& near);
/// Loose bodies are copied on top of the originals, and jointed ones beside them.
void duplicateSelection(Session& session);
void makeSelectionCloth(Session& session);

/// A pin holds a whole body where it is, or the particle of a `Particles` body that was clicked. This goes by the last
/// body that was selected.
bool isSelectionPinned(const Session& session);
void togglePin(Session& session);

}  // namespace sinew::viewer::ui
