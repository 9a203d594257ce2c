// Small scenes and files for the viewer's tests.
#pragma once

#include <algorithm>
#include <string>

#include "ui/selection_edits.hpp"

namespace sinew::test {

inline constexpr double kEarthGravity = 9.81;
inline constexpr double kFrame = 1.0 / 60;  ///< s

/// A floor and, for each position, a 1 m cube named "a", "b"...
inline viewer::Scenario cubesAt(std::initializer_list<Vec3> positions) {
    Scene scene = viewer::floorScene();
    scene.settings.threads = 1;
    scene.camera = {{0, 3, 9}, {0, 1, 0}};
    char name = 'a';
    for (const Vec3& position : positions)
        scene.bodies.push_back({{.shape = box(Vec3{1}), .position = position}, {name++}});
    return {scene};
}

inline viewer::Scenario twoCubes() { return cubesAt({{0, 0.5, 0}, {3, 0.5, 0}}); }

inline viewer::Scenario fallingCubes() { return cubesAt({{0, 1, 0}, {0.6, 2.5, 0.2}, {-0.3, 4, 0.4}}); }

/// Returns an invalid handle if no body has that name.
inline BodyId named(const viewer::Stage& stage, std::string_view name) {
    const auto found = std::ranges::find(stage.entities(), name, &viewer::Entity::name);
    return found == stage.entities().end() ? BodyId{} : found->id;
}

inline viewer::ItemId itemNamed(const viewer::ui::Document& document, std::string_view name) {
    const auto found =
        std::ranges::find_if(document.bodies, [&](const auto& entry) { return entry.value->name == name; });
    return found == document.bodies.end() ? viewer::ItemId::None : found->id;
}

inline void setGravity(viewer::ui::Session& session, const Vec3& gravity) {
    session.edit("gravity", [&](viewer::ui::Document& document) { document.settings.gravity = gravity; });
}

inline Vec3 centerOf(const viewer::Stage& stage, std::string_view name) {
    return stage.world().state(named(stage, name)).center;
}

inline Vec3 sizeOf(const viewer::Stage& stage, std::string_view name) {
    const Aabb bounds = stage.world().bounds(named(stage, name));
    return bounds.high - bounds.low;
}

/// An OBJ file of a box with one corner at the origin.
inline std::string boxObj(const Vec3& size) {
    std::string text;
    for (int corner = 0; corner < 8; ++corner) {
        text += "v";
        for (int axis = 0; axis < 3; ++axis) text += " " + std::to_string((corner >> axis & 1) * size[axis]);
        text += "\n";
    }
    return text + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
}

/// The text of every current error, one a line.
inline std::string errorsOf(const viewer::ui::Notices& notices) {
    std::string errors;
    for (const viewer::ui::Notice& notice : notices.all()) {
        if (notice.severity == viewer::ui::Severity::Error) errors += notice.text + "\n";
    }
    return errors;
}

}  // namespace sinew::test
