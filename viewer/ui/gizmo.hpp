// The arrows and rings that move and turn the selection.
#pragma once

#include "render/marks.hpp"
#include "ui/edits.hpp"

namespace sinew::viewer::ui {

struct Snap {
    bool on = true;
    double distance = 0.05;  ///< m
    double degrees = 15;

    /// The nearest multiple of `distance`, if snapping is on.
    [[nodiscard]] double place(double metres) const;
    [[nodiscard]] double angle(double radians) const;
};

struct Handle {
    enum class Kind : std::uint8_t {
        Arrow,  ///< Moves along the axis.
        Ring,   ///< Turns about it.
        Plane,  ///< Moves across it.
    };
    Kind kind = Kind::Arrow;
    int axis = 0;  ///< x, y or z
    friend bool operator==(const Handle&, const Handle&) = default;
};

struct Gizmo {
    Vec3 center{0};
    double size = 1;  ///< m, the length of an arrow

    /// The arrow or ring under a ray with a unit direction.
    [[nodiscard]] std::optional<Handle> handleUnder(const Ray& ray) const;
    /// The point of a handle's line or plane, laid through `origin`, that a ray indicates; none if it is seen end on.
    [[nodiscard]] static std::optional<Vec3> pointOn(const Handle& handle, const Vec3& origin, const Ray& ray);
    /// What dragging a handle between two such points asks for. Snapping puts the centre on the grid.
    [[nodiscard]] Motion motion(const Handle& handle, const Vec3& from, const Vec3& to, const Snap& snap) const;
    void draw(Marks& marks, const std::optional<Handle>& lit) const;
};

/// Where a ray meets a plane; none if it does not, or only grazes it.
std::optional<Vec3> meetPlane(const Ray& ray, const Vec3& point, const Vec3& normal);
/// From the line of a ray with a unit direction.
double distanceFrom(const Ray& ray, const Vec3& point);

}  // namespace sinew::viewer::ui
