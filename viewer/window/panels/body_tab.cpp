// The Body tab: the selection's name and place in the document, and its readings in the run.
#include <sinew/internal/text.hpp>

#include "ui/csv.hpp"
#include "ui/document/resizing.hpp"
#include "ui/selection_edits.hpp"
#include "ui/typed_edits.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void drawNameAndColor(Editor& editor, ItemId id, const DocumentBody& body) {
    Session& session = editor.session;
    const Color shown = body.color.value_or(body.paletteColor);
    glm::vec3 color = glm::vec3(shown[0], shown[1], shown[2]) / 255.0F;
    if (ImGui::ColorEdit3("##colour", &color.r,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel | ImGuiColorEditFlags_NoOptions |
                              ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip)) {
        const glm::u8vec3 bytes(glm::round(color * 255.0F));
        editor.defer([&session, bytes] {
            changeBodies(session, "colour change",
                         [&](DocumentBody& each) { each.color = Color{bytes.r, bytes.g, bytes.b}; });
        });
    }
    tooltip("Colour");
    ImGui::SameLine(0, px(9));
    if (const std::size_t count = session.selected().bodies().size(); count > 1) {
        return paintLabel(countedWithCommas(count, "body", "bodies"),
                          reserve({availableWidth(), ImGui::GetFrameHeight()}), 0, kTextColor, Font::Title);
    }
    ImGui::SetNextItemWidth(availableWidth());
    if (const auto typed = entryField("name", labelOf(session.document(), id).c_str(), body.name)) {
        editor.defer([&session, id, name = std::string(trimmed(*typed))] {
            session.edit("renaming", [&](Document& document) { document.rename(id, name); });
        });
    }
    tooltip("Its name");
}

void drawActions(Editor& editor, const BodyDef& def) {
    const float width = columnWidth(3);
    enabledIf(isDynamic(def.type), [&] {
        const std::string_view tip =
            def.type == BodyType::Particles ? "Hold the particle that was clicked" : "Hold it where it is";
        shortcutButton(editor, "Pin", "H",
                       {.variant = isSelectionPinned(editor.session) ? ButtonVariant::Selected : ButtonVariant::Raised,
                        .width = width,
                        .tip = tip});
    });
    ImGui::SameLine();
    shortcutButton(editor, "Duplicate", "Ctrl+D", {.width = width});
    ImGui::SameLine();
    shortcutButton(editor, "Delete", "Delete", {.width = width});
}

void drawPlacement(Editor& editor, const BodyDef& def) {
    Session& session = editor.session;
    const bool jointed = editor.tools.manipulator.withJointed;
    const Pose pose = poseOf(def);
    const bool isParticles = def.type == BodyType::Particles;
    heading("At the start");
    numberRow(editor, "Position, m", pose.position,
              [&session, jointed](int axis, double at) { setPosition(session, axis, at, jointed); });
    numberRow(editor, isParticles ? "Turn by, °" : "Rotation, °", anglesOf(pose.orientation),
              [&session, jointed](int axis, double angle) { setRotation(session, axis, angle, jointed); });
    numberRow(editor, "Size, m", sizeOf(localBoundsOf(def)),
              [&session](int axis, double size) { setSize(session, axis, size); });
    if (def.type == BodyType::Static) return;
    numberRow(editor, "Velocity, m/s", velocityOf(def),
              [&session, jointed](int axis, double speed) { setVelocity(session, axis, speed, jointed); });
    if (!isParticles)
        numberRow(editor, "Spin, rad/s", def.angularVelocity,
                  [&session](int axis, double speed) { setSpin(session, axis, speed); });
}

void drawReadings(Editor& editor, const Subject& subject) {
    const Stage& stage = editor.session.stage();
    const BodyId body = subject.bodyOn(stage);
    heading("Now");
    if (body == BodyId{}) return hint("It has broken in this run.");
    const Reading reading = readingOf(stage, subject);
    const auto vector = [&](std::string_view label, Quantity quantity) {
        const glm::dvec4& values = reading[quantity];
        readingRow(label, std::array{values.x, values.y, values.z}, infoOf(quantity).unit);
    };
    const auto channel = [&](std::string_view label, Quantity quantity, int index) {
        readingRow(label, std::array{reading[quantity][index]}, infoOf(quantity).unit);
    };
    const BodyState state = stage.world().state(body);
    vector("Centre", Quantity::Position);
    vector("Bounds", Quantity::Size);
    vector(state.asleep ? "Velocity (asleep)" : "Velocity", Quantity::Velocity);
    channel("Speed", Quantity::Velocity, 3);
    channel("Spin", Quantity::Spin, 3);
    channel("Kinetic energy", Quantity::Energy, 0);
    channel("Potential energy", Quantity::Energy, 1);
    readingRow("Weight", std::array{glm::length(debug::bodyForces(stage.world(), body).weight)}, "N");
    channel("Normal force", Quantity::Forces, 0);
    channel("Friction", Quantity::Forces, 1);
    channel("From joints", Quantity::Forces, 2);
    channel("Net force", Quantity::Forces, 3);
    if (const ParticleCloud cloud = stage.world().particles(body); !cloud.positions.empty()) {
        labelValue("Made of", countedWithCommas(cloud.positions.size(), "particle", "particles") + ", " +
                                  countedWithCommas(cloud.links.size(), "link", "links"));
    }
    drawTraceToggles(editor);
}

}  // namespace

void drawBody(Editor& editor) {
    const Session& session = editor.session;
    if (session.selected().empty()) {
        heading("Body");
        hint(editor.isOnPhone()
                 ? "Tap a body, or while paused the dot of a joint, to see and change it. The Select tool selects more."
                 : "Click a body, or while paused the dot of a joint, to see and change it. Shift+click selects more, "
                   "and the ground as well.");
        return;
    }
    const Subject subject = session.selected().all().back();
    if (subject.isJoint) return drawJoint(editor, subject.item);
    if (subject.item == ItemId::None) {
        paintLabel(displayName(labelOf(session, subject)), reserve({availableWidth(), ImGui::GetFrameHeight()}), 0,
                   kTextColor, Font::Title);
        hint("It belongs to this run only. To edit it, make the run's state the scene.");
        shortcutButton(editor, "Keep this moment", "Ctrl+K", {.width = availableWidth()});
        return drawReadings(editor, subject);
    }
    const DocumentBody& body = session.document().bodies.at(subject.item);
    drawNameAndColor(editor, subject.item, body);
    drawActions(editor, body.def);
    constexpr std::array<std::string_view, 2> kPages{"properties", "readings"};
    radioGroup("page", editor.bodyPage, kPages, 2);
    if (editor.bodyPage == 1) return drawReadings(editor, subject);
    drawPlacement(editor, body.def);
    drawProperties(editor, body.def);
}

}  // namespace sinew::viewer::ui
