// Carries a document's edits into a running stage, and a stage's state back into a document. Failures throw `Error`.
#pragma once

#include "stage/stage.hpp"
#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

/// Makes a stage that runs `from` run `to`. A body whose properties alone differ goes on as it was moving. One that is
/// new, or whose place, shape or joints differ, starts again as `to` has it, and so does all that is joined to it.
void syncStage(Stage& stage, const Side& side, const Document& from, const Document& to);

/// Puts the assembly of `bodies` where it is on the stage. Throws if it has come apart there.
void takePoses(Document& document, const Stage& stage, const ItemSet& bodies);

/// A document that starts as the stage is now, with its pieces and shots.
Document withStateOf(const Document& document, const Stage& stage);

}  // namespace sinew::viewer::ui
