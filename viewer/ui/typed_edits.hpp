// The edits that are typed as numbers. They go by the document's values, not the run's. Failures throw `Error`.
#pragma once

#include "ui/session.hpp"

namespace sinew::viewer::ui {

/// Takes a point or a comma before the decimals.
double parseNumber(std::string_view typed);

/// Degrees about x, y and z. A body is turned about z, then x, and then y.
Vec3 anglesOf(const Quat& orientation);
Quat orientationOf(const Vec3& degrees);
/// Of a `Particles` body, that of its centre of mass.
Vec3 velocityOf(const BodyDef& def);

// Each sets one component. The last selected body gets the position or the rotation, and the rest of the selection goes
// with it, as do the bodies that are joined to them if `withJointed`. The others are set for each selected body.
void setPosition(Session& session, int axis, double metres, bool withJointed);
void setRotation(Session& session, int axis, double degrees, bool withJointed);
void setVelocity(Session& session, int axis, double speed, bool withJointed);
void setSpin(Session& session, int axis, double speed);
void setSize(Session& session, int axis, double metres);

// For the last selected joint.
void setAnchor(Session& session, bool endB, int axis, double metres);
void setAxis(Session& session, const Vec3& direction);

}  // namespace sinew::viewer::ui
