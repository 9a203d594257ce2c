// The arrows and rings that move and turn the selection.
#pragma once

#include "render/debug_geometry.hpp"
#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {

struct Snap {
    bool on = true;
    double distance = 0.05;  ///< m
    double degrees = 15;

    /// The nearest multiple of `distance`, if snapping is on.
    [[nodiscard]] double length(double metres) const;
    [[nodiscard]] double angle(double radians) const;
};

struct Handle {
    enum class Kind : std::uint8_t {
        Arrow,  ///< Translates along the axis.
        Ring,   ///< Rotates about the axis.
        Plane,  ///< Translates perpendicular to the axis.
    };
    Kind kind = Kind::Arrow;
    int axis = 0;  ///< x, y or z
    friend bool operator==(const Handle&, const Handle&) = default;
};

Rgba handleColor(int axis, bool highlighted);

struct Gizmo {
    Vec3 center{0};
    double size = 1;  ///< m, the length of an arrow

    /// The arrow or ring under a ray with a unit direction.
    [[nodiscard]] std::optional<Handle> handleUnder(const Ray& ray) const;
    /// Projects a ray onto the handle's line or plane through `origin`; none if that is seen edge on.
    [[nodiscard]] static std::optional<Vec3> pointOn(const Handle& handle, const Vec3& origin, const Ray& ray);
    /// The transform for a drag between two such points. Snapping puts the centre on the grid.
    [[nodiscard]] RigidTransform transform(const Handle& handle, const Vec3& from, const Vec3& to,
                                           const Snap& snap) const;
    void draw(DebugGeometry& geometry, const std::optional<Handle>& highlighted) const;
};

}  // namespace sinew::viewer::ui
