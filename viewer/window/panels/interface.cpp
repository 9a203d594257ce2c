#include <cctype>

#include "window/panels/panels.hpp"
#include "window/shortcuts.hpp"

namespace sinew::viewer::ui {
namespace {

struct TabInfo {
    Tab tab;
    const char* name;
    Icon icon;
    void (*draw)(Desk&);
};

constexpr std::array<TabInfo, 9> kTabs{{
    {Tab::Demos, "Demos", Icon::Grid, drawDemos},
    {Tab::World, "World", Icon::Globe, drawWorld},
    {Tab::Tools, "Tools", Icon::Sliders, drawTools},
    {Tab::Body, "Body", Icon::Cube, drawBody},
    {Tab::Mesh, "Mesh", Icon::Mesh, drawMesh},
    {Tab::Overlays, "Overlays", Icon::Layers, drawOverlays},
    {Tab::Collide, "Collide", Icon::Collide, drawInspector},
    {Tab::Compare, "Compare", Icon::Split, drawCompare},
    {Tab::Plots, "Plots", Icon::Chart, drawPlots},
}};

/// The names go when the window is too low for them.
void drawTabs(Desk& desk) {
    const float height = std::floor(std::min(px(54), desk.layout.tabs.size().y / kTabs.size()));
    const bool named = height >= px(42);
    Rect rest = desk.layout.tabs;
    for (const TabInfo& info : kTabs) {
        const Rect cell = rest.cutTop(height);
        const bool open = desk.panelOpen && desk.tab == info.tab;
        ImGui::SetCursorScreenPos(im(cell.low));
        if (hotspot(info.name, cell.size())) {
            desk.later([&desk, open, tab = info.tab] {
                if (!open) desk.showTab(tab);
                desk.panelOpen = !open;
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

}  // namespace

void drawInterface(Desk& desk) {
    const Panels panels = desk.hidden ? Panels::Hidden : desk.panelOpen ? Panels::All : Panels::BarsOnly;
    desk.layout = arrange(vec(ImGui::GetIO().DisplaySize), px(1), panels);
    if (!desk.hidden) drawHeading(desk);
    drawNotices(desk);
    const PaneStyle bar{.color = kBarColor, .padding = {12, 9}};
    pane("toolbar", desk.layout.toolbar, bar, [&] { drawToolbar(desk); });
    pane("transport", desk.layout.transport, bar, [&] { drawTransport(desk); });
    pane("tabs", desk.layout.tabs, {.color = kBarColor, .padding = {0, 0}}, [&] { drawTabs(desk); });
    const TabInfo& open = *std::ranges::find(kTabs, desk.tab, &TabInfo::tab);
    pane(open.name, desk.layout.panel, {.scrolls = true}, [&] { open.draw(desk); });
    pane("view", desk.layout.view, {.color = 0, .padding = {0, 0}}, [&] { drawViews(desk); });
    drawDialogs(desk);
}

void chordButton(Desk& desk, std::string_view label, std::string_view chord, ButtonStyle style) {
    const std::string tip = std::string(style.tip.empty() ? label : style.tip).append("  (").append(chord).append(")");
    style.tip = tip;
    if (button(label, style)) desk.later([&desk, chord] { pressChord(desk, chord); });
}

std::string titleOf(const Actor& actor) {
    if (!actor.name.empty()) return actor.name;
    return actor.ground ? "Ground" : "Body " + std::to_string(actor.id.index);
}

std::string spoken(std::string_view name) {
    if (name == "aabbs") return "AABBs";
    if (name == "newtons-cradle") return "Newton's cradle";
    std::string words(name);
    std::ranges::replace(words, '-', ' ');
    if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

}  // namespace sinew::viewer::ui
