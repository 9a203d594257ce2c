// Turns a click on a surface into a sensible anchor and axis.
#pragma once

#include "ui/document/joint_design.hpp"
#include "ui/gizmo.hpp"
#include "ui/picking.hpp"

namespace sinew::viewer::ui {

/// The axis is the surface's normal, and the ground stands for the world. With snapping on, the point goes to the
/// middle or the edge of a box's face if it is near, to the centre of a cylinder's end, and else to the body's own
/// grid. With `turns`, a click on the side of a cylinder gives its own axis, through its centre. A part that is `width`
/// (m) across goes to the middle of any face of a box that is narrower than that.
Attachment attachmentAt(const Stage& stage, const Pick& picked, const Snap& snap, bool turns, double width = 0);

}  // namespace sinew::viewer::ui
