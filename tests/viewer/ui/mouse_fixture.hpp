// Drives the mouse tools without a window.
#pragma once

#include "support/projection.hpp"
#include "support/viewer_scenes.hpp"
#include "ui/editor_core.hpp"

namespace sinew::test {

/// An editor whose mouse is aimed at points in world space.
struct MouseFixture : viewer::ui::EditorCore {
    explicit MouseFixture(const std::vector<viewer::Scenario>& scenarios,
                          const viewer::ui::Comparison& comparison = {}) {
        session.open(viewer::ui::Playback(scenarios));
        session.compare(comparison);
    }

    [[nodiscard]] viewer::ui::Pointer at(const Vec3& point) const {
        return {0, screenPositionOf(point, session.camera, session.aspect())};
    }
    [[nodiscard]] Vec3 center(std::string_view name) const { return centerOf(session.stage(), name); }
    [[nodiscard]] BodyId id(std::string_view name) const { return named(session.stage(), name); }
    [[nodiscard]] viewer::ItemId item(std::string_view name) const { return itemNamed(session.document(), name); }
    /// As the document has it.
    [[nodiscard]] const BodyDef& def(std::string_view name) const {
        return session.document().bodies.at(item(name)).def;
    }

    void click(const Vec3& point, viewer::ui::MouseAction purpose = viewer::ui::MouseAction::Use) {
        tools.press(at(point), purpose);
        tools.release();
    }
    void drag(const Vec3& from, const Vec3& to) {
        tools.press(at(from), viewer::ui::MouseAction::Use);
        tools.moveTo(at(glm::mix(from, to, 0.5)));
        tools.moveTo(at(to));
        tools.release();
    }
    /// Plays, with these keys held.
    void run(int frames, const viewer::HeldKeys& keys = {}) {
        session.paused = false;
        for (int i = 0; i < frames; ++i) {
            session.holdKeys(keys);
            session.advance(kFrame);
        }
    }
};

}  // namespace sinew::test
