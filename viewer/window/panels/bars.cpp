// The toolbar, the playback bar and the heading.
#include <cstdio>
#include <sinew/internal/text.hpp>

#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kMinTrackSeconds = 10;  ///< s: the timeline bar spans at least this

void divider() {
    ImGui::SameLine();
    const Rect gap = reserve({px(13), ImGui::GetFrameHeight() + px(2)});
    paintLine(std::array{gap.at({0.5, 0.15}), gap.at({0.5, 0.85})}, kHoverColor, 1);
    ImGui::SameLine();
}

void drawLogo() {
    const Rect area = reserve({px(88), ImGui::GetFrameHeight() + px(2)});
    const glm::vec2 center = area.at({0, 0.5}) + glm::vec2{px(18), 0};
    const std::array corners{center + glm::vec2{px(-7), px(6)}, center + glm::vec2{px(8), px(4)},
                             center + glm::vec2{px(-1), px(-7)}, center + glm::vec2{px(-7), px(6)}};
    paintLine(corners, kAccentColor, px(1.5));
    for (const glm::vec2& corner : corners) paintDot(corner, px(3), kAccentColor);
    paintLabel("Sinew", area, 1, kTextColor, Font::Title);
    divider();
}

struct ToolInfo {
    Icon icon;
    std::string_view tip;
};

constexpr EnumTable<Tool, ToolInfo> kTools{
    {Tool::Grab, {Icon::Arrow, "Select, drag and throw  (1)"}},
    {Tool::Shoot, {Icon::Target, "Shoot a ball  (2)"}},
    {Tool::Add, {Icon::Plus, "Add a body  (3)"}},
    {Tool::Join, {Icon::Link, "Join two bodies  (4)"}},
    {Tool::Resize, {Icon::Resize, "Resize a body  (5)"}},
    {Tool::Select, {Icon::Marquee, "Select several  (6)"}},
};

/// With a `width`, they show their names alone.
void toolButtons(Editor& editor, bool iconOnly, float width = 0) {
    for (const Tool tool : kEnumValues<Tool>) {
        const auto& [icon, tip] = kTools[tool];
        const ButtonVariant variant = editor.tools.tool() == tool ? ButtonVariant::Selected : ButtonVariant::Flat;
        if (button(nameOf(tool), {width > 0 ? Icon::None : icon, variant, width, 0.5, iconOnly, tip}))
            editor.defer([&editor, tool] { editor.chooseTool(tool); });
        ImGui::SameLine();
    }
}

void fileButtons(Editor& editor, bool iconOnly) {
    const auto styleOf = [&](Icon icon, std::string_view tip) {
        return ButtonStyle{.icon = icon, .variant = ButtonVariant::Flat, .iconOnly = iconOnly, .tip = tip};
    };
    const auto fileButton = [&](Icon icon, std::string_view label, std::string_view chord, std::string_view tip) {
        shortcutButton(editor, label, chord, styleOf(icon, tip));
        ImGui::SameLine();
    };
    fileButton(Icon::Open, "Open", "Ctrl+O", "Open a mesh, a scene or a bundle");
    fileButton(Icon::Save, "Save", "Ctrl+S", "Save the scene as it starts, with its camera and colours");
    fileButton(Icon::Export, "Export", "Ctrl+E", "Export this moment as OBJ or a picture, or the whole timeline");
    if (!editor.browser) return;
    if (button("Copy link", styleOf(Icon::Share, "Copy a link to the scene as it starts, and to this view")))
        editor.defer([&editor] { editor.makeLink(editor.browser->shareLink); });
    ImGui::SameLine();
}

void historyButton(Editor& editor, Icon icon, const std::string& verb, std::string_view edit, std::string_view chord) {
    const std::string tip = verb + " the " + std::string(edit);
    enabledIf(!edit.empty(), [&] {
        shortcutButton(editor, verb, chord,
                       {.icon = icon, .variant = ButtonVariant::Flat, .iconOnly = true, .tip = tip});
    });
    ImGui::SameLine();
}

std::string clockText(double seconds) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.2f s", seconds);
    return digits.data();
}

void drawScrubber(Editor& editor, float width) {
    const Playback& playback = editor.session.playback();
    const Timeline& timeline = playback.timeline();
    const double span =
        std::max(static_cast<double>(timeline.last() - timeline.first()), kMinTrackSeconds * playback.rate());
    invisibleButton("timeline", {width, ImGui::GetFrameHeight() + px(2)});
    const Rect track{lastRect().at({0, 0.5}) + glm::vec2{px(8), px(-3)},
                     lastRect().at({1, 0.5}) + glm::vec2{px(-8), px(3)}};
    const auto at = [&](std::uint64_t step) {
        return track.at({static_cast<double>(step - timeline.first()) / span, 0.5});
    };
    paintBox(track, kControlColor);
    paintBox({track.low, {at(timeline.last()).x, track.high.y}}, withOpacity(kAccentColor, 0.3F));
    paintBox({track.low, {at(playback.now()).x, track.high.y}}, kAccentColor);
    for (const std::uint64_t step : timeline.edits()) paintDot(at(step) - glm::vec2{0, px(9)}, px(1.6F), kInfoColor);
    paintDot(at(playback.now()), px(ImGui::IsItemHovered() ? 8 : 7), kTextColor);
    tooltip("Drag to go back in time, and play to go on from there. Blue dots are your edits.");
    if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
    const double along = std::clamp((ImGui::GetIO().MousePos.x - track.low.x) / track.size().x, 0.0F, 1.0F);
    editor.defer([&editor, step = timeline.first() + std::llround(along * span)] { editor.session.seek(step); });
}

std::string statusOf(const Session& session) {
    if (session.paused) return "Paused";
    if (!session.running()) return "All asleep";
    if (session.speedFraction() < 0.85)
        return "Lagging: " + std::to_string(5 * std::lround(session.speedFraction() * 20)) + "%";
    return countedWithCommas(session.stage().entities().size(), "body", "bodies");
}

std::string subtitleOf(const Editor& editor) {
    const auto withKeys = [&](const std::string& text, const char* keys) {
        return editor.isOnPhone() ? text : text + ' ' + keys;
    };
    switch (editor.tools.tool()) {
        case Tool::Shoot:
            return withKeys("Click to shoot.", "Esc goes back to grabbing.");
        case Tool::Add:
            return withKeys("Click where the body should go.", "Esc goes back to grabbing.");
        case Tool::Join:
            return editor.tools.firstEnd()
                       ? withKeys("Now click what to join it to: a body, the ground or the air.", "Esc cancels.")
                       : "Click the first body, where it should be joined.";
        case Tool::Resize:
            return "Click a body, and drag the handle on one of its faces.";
        case Tool::Select:
            return "Drag a rectangle round bodies, or click them one by one.";
        case Tool::Grab:
            break;
    }
    if (editor.session.source().demo != nullptr) return editor.session.source().demo->description;
    if (editor.session.paused) return "Drag a body to slide it, or select it and use its arrows and rings.";
    return withKeys("Drag a body to throw it, or drop a mesh file here.", "Press ? for more.");
}

}  // namespace

void drawToolbar(Editor& editor) {
    const bool compact = editor.layout.compact;
    const float room = availableWidth() - (editor.browser ? px(32) : 0);
    const bool narrow = room < px(editor.browser ? 1170 : 1100);
    const bool packed = room < px(540);
    const float gap = compact ? std::max(std::floor((availableWidth() - px(10 * 30)) / 12), 0.0F) : px(packed ? 0 : 2);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, px(8)});
    if (room > px(660)) drawLogo();
    fileButtons(editor, narrow);
    if (!compact) {
        if (!packed) divider();
        toolButtons(editor, room < px(950));
        if (!packed) divider();
    }
    historyButton(editor, Icon::Undo, "Undo", editor.session.history().nextUndo(), "Ctrl+Z");
    historyButton(editor, Icon::Redo, "Redo", editor.session.history().nextRedo(), "Ctrl+Y");
    reserve({std::max(availableWidth() - px(124) - 4 * gap, 0.0F), 0});
    const auto viewButton = [&](Icon icon, std::string_view label, std::string_view chord) {
        ImGui::SameLine();
        shortcutButton(editor, label, chord, {.icon = icon, .variant = ButtonVariant::Flat, .iconOnly = true});
    };
    viewButton(Icon::Frame, "Frame the selection, or everything", "F");
    viewButton(Icon::Camera, "Take a screenshot", "F12");
    viewButton(Icon::Split, "Hide the panels", "Tab");
    viewButton(Icon::Help, "List the keys", "?");
    if (compact) toolButtons(editor, false, columnWidth(kTools.size()));
    ImGui::PopStyleVar();
}

void drawTransport(Editor& editor) {
    Session& session = editor.session;
    const bool wide = availableWidth() > px(850);
    const auto control = [&](Icon icon, std::string_view label, std::string_view chord, ButtonVariant variant) {
        shortcutButton(editor, label, chord,
                       {.icon = icon,
                        .variant = variant,
                        .width = px(variant == ButtonVariant::Flat ? 30 : 42),
                        .iconOnly = true});
        ImGui::SameLine(0, px(3));
    };
    control(Icon::Restart, "Restart", "R", ButtonVariant::Flat);
    control(Icon::Back, "Step back", ",", ButtonVariant::Flat);
    control(session.paused ? Icon::Play : Icon::Pause, session.paused ? "Play" : "Pause", "Space",
            ButtonVariant::Primary);
    control(Icon::Forward, "Step forward", ".", ButtonVariant::Flat);
    const float height = lastRect().size().y;
    const double seconds = static_cast<double>(session.playback().now()) / session.playback().rate();
    paintLabel(clockText(seconds), reserve({px(62), height}), 1, kTextColor);
    ImGui::SameLine();
    // World has the same button.
    if (editor.layout.compact) return drawScrubber(editor, availableWidth());
    const float keepWidth = px(wide ? 150 : 30);
    drawScrubber(editor, availableWidth() - keepWidth - px(wide ? 210 : 6));
    ImGui::SameLine();
    enabledIf(session.playback().now() > 0, [&] {
        shortcutButton(editor, "Keep this moment", "Ctrl+K",
                       {.icon = Icon::Flag,
                        .variant = ButtonVariant::Flat,
                        .width = keepWidth,
                        .iconOnly = !wide,
                        .tip = "Keep this moment: make the run's state the scene, which restarts and saves from here"});
    });
    if (!wide) return;
    ImGui::SameLine();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + px(1));
    ImGui::SetNextItemWidth(px(92));
    unlabelledSlider("speed", session.timeScale, {kMinTimeScale, kMaxTimeScale, "%.2f ×", true});
    if (ImGui::IsItemActive() && std::abs(session.timeScale - 1) < 0.15) session.timeScale = 1;
    tooltip("Time scale  (- and +)");
    ImGui::SameLine();
    paintLabel(statusOf(session), reserve({availableWidth(), height}), 1, kDimColor);
}

void drawHeading(Editor& editor) {
    const SceneSource& source = editor.session.source();
    const std::string title =
        (source.demo != nullptr && source.file.empty() ? displayName(source.title) : source.title) +
        (editor.session.unsaved() ? " *" : "");
    const std::string subtitle = subtitleOf(editor);
    Rect& view = editor.layout.view;
    const bool stacked = editor.layout.compact;
    const float titleWidth = stacked ? 0 : std::min(measureText(title, Font::Title).x + px(16), view.size().x - px(28));
    const float wrap = view.size().x - titleWidth - px(28);
    // A fixed height, so that the viewport does not resize when the text changes.
    editor.layout.heading = view.cutTop(px(stacked ? 64 : 44));
    pane("heading", editor.layout.heading, {.color = kPanelColor, .padding = {14, 0}}, [&] {
        Rect line = reserve({availableWidth(), editor.layout.heading.size().y});
        paintLabel(title, stacked ? line.cutTop(px(28)) : line.cutLeft(titleWidth), 0, kTextColor, Font::Title);
        const Font font =
            measureText(subtitle, Font::Body, wrap).y > line.size().y - px(6) || stacked ? Font::Small : Font::Body;
        const float height = measureText(subtitle, font, wrap).y;
        if (wrap > 0 && height <= line.size().y) {
            paintText(subtitle, line.at({0, 0.5}) - glm::vec2{0, height / 2}, kDimColor, font, wrap);
        } else {
            paintLabel(subtitle, line, 0, kDimColor, Font::Small);
            tooltip(subtitle);
        }
    });
}

}  // namespace sinew::viewer::ui
