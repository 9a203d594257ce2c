// Changes the size of a body. Failures throw `Error`.
#pragma once

#include "ui/document/document.hpp"

namespace sinew::viewer::ui {

/// In the frame of `poseOf(def)`.
Aabb localBoundsOf(const BodyDef& def);

/// The factors along the body's own axes that multiply its size along `axis` by `factor`, and keep its kind of shape: a
/// cylinder stays round, and a ball, a mesh or a compound keeps its proportions.
Vec3 scalingOf(const BodyDef& def, int axis, double factor);

/// Scales a body by such factors, about a point of its own frame. What hangs on it by one joint keeps its place on the
/// surface, and its other joints stay where they are.
void resizeBody(Document& document, ItemId body, const Vec3& factors, const Vec3& fixedPoint);

/// Replaces the shape, about the centre of its bounds. Its height over the body below it grows as it does.
void reshapeBody(Document& document, ItemId body, const Shape& shape, const std::optional<Quat>& orientation);

}  // namespace sinew::viewer::ui
