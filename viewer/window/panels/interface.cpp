// Lays out the window, and draws the strip of tabs.
#include <algorithm>
#include <sinew/internal/text.hpp>

#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

struct TabInfo {
    const char* name;
    Icon icon;
    void (*draw)(Editor&);
};

constexpr EnumTable<Tab, TabInfo> kTabs{
    {Tab::Demos, {"Demos", Icon::Grid, drawDemos}},
    {Tab::World, {"World", Icon::Globe, drawWorld}},
    {Tab::Tools, {"Tools", Icon::Sliders, drawTools}},
    {Tab::List, {"List", Icon::List, drawList}},
    {Tab::Body, {"Body", Icon::Cube, drawBody}},
    {Tab::Mesh, {"Mesh", Icon::Mesh, drawMesh}},
    {Tab::Overlays, {"Overlays", Icon::Layers, drawOverlays}},
    {Tab::Collide, {"Collide", Icon::Collide, drawInspector}},
    {Tab::Compare, {"Compare", Icon::Split, drawCompare}},
    {Tab::Plots, {"Plots", Icon::Chart, drawPlots}},
};

/// Labels become tooltips when the window is too small for them. In a row, the open tab has room for its own.
void drawTabs(Editor& editor) {
    const bool inRow = editor.layout.compact;
    Rect rest = editor.layout.tabs;
    const float height = std::floor(std::min(px(54), rest.size().y / kTabs.size()));
    const float openWidth = px(62);
    const float width =
        editor.panelOpen ? (rest.size().x - openWidth) / (kTabs.size() - 1) : rest.size().x / kTabs.size();
    for (const Tab tab : kEnumValues<Tab>) {
        const TabInfo& info = kTabs[tab];
        const bool open = editor.panelOpen && editor.tab == tab;
        const Rect cell = inRow ? rest.cutLeft(open ? openWidth : width) : rest.cutTop(height);
        const bool named = inRow ? open : height >= px(42);
        ImGui::SetCursorScreenPos(toImVec(cell.low));
        if (invisibleButton(info.name, cell.size())) {
            editor.defer([&editor, open, tab] {
                if (!open) editor.showTab(tab);
                editor.panelOpen = !open;
            });
        }
        const ImU32 color = open ? kAccentColor : ImGui::IsItemHovered() ? kTextColor : kDimColor;
        if (open) paintBox(cell, kPanelColor, 0);
        paintIcon(info.icon, cell.at({0.5, 0.5}) - glm::vec2{0, named ? px(8) : 0}, px(16), color);
        if (named) {
            paintLabel(info.name, {cell.low + glm::vec2{0, px(24)}, cell.high}, 0.5, color, Font::Small);
        } else {
            tooltip(info.name);
        }
    }
}

Panels panelsOf(const Editor& editor) {
    constexpr float kMinHeightWhileTyping = 560;
    if (editor.hidden) return Panels::Hidden;
    if (!editor.panelOpen) return Panels::BarsOnly;
    const ImGuiIO& io = ImGui::GetIO();
    const bool isCramped = editor.layout.compact && io.WantTextInput && io.DisplaySize.y < px(kMinHeightWhileTyping);
    return isCramped && !editor.fileDialog ? Panels::PanelOnly : Panels::All;
}

}  // namespace

void drawInterface(Editor& editor) {
    const Panels panels = panelsOf(editor);
    editor.layout = arrange(toGlm(ImGui::GetIO().DisplaySize), px(1), panels);
    if (!editor.layout.toolbar.empty()) drawHeading(editor);
    drawNotices(editor);
    const PaneStyle bar{.color = kBarColor, .padding = {12, 9}};
    pane("toolbar", editor.layout.toolbar, bar, [&] { drawToolbar(editor); });
    pane("transport", editor.layout.transport, bar, [&] { drawTransport(editor); });
    pane("tabs", editor.layout.tabs, {.color = kBarColor, .padding = {0, 0}}, [&] { drawTabs(editor); });
    const TabInfo& open = kTabs[editor.tab];
    pane(open.name, editor.layout.panel, {.scrolls = true}, [&] { open.draw(editor); });
    pane("view", editor.layout.view, {.color = 0, .padding = {0, 0}}, [&] { drawViewportOverlays(editor); });
    drawViewControls(editor);
    drawDialogs(editor);
}

void shortcutButton(Editor& editor, std::string_view label, std::string_view chord, ButtonStyle style) {
    std::string tip(style.tip.empty() ? label : style.tip);
    if (editor.hasKey(chord)) tip.append("  (").append(chord).append(")");
    style.tip = tip;
    if (button(label, style)) editor.defer([&editor, chord] { runShortcut(editor, chord); });
}

std::string displayName(std::string_view name) {
    if (name == "aabbs") return "AABBs";
    if (name == "newtons-cradle") return "Newton's cradle";
    std::string words = capitalized(name);
    std::ranges::replace(words, '-', ' ');
    return words;
}

}  // namespace sinew::viewer::ui
