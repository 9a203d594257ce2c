#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {

void applyStyle(float scale) {
    ImGuiStyle style;
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 6};
    style.ItemInnerSpacing = {4, 4};
    style.WindowBorderSize = style.ChildBorderSize = style.PopupBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ScrollbarRounding = style.ChildRounding = 5;
    style.PopupRounding = 7;
    style.ScrollbarSize = 9;
    style.GrabMinSize = 2;
    style.DisabledAlpha = 0.38F;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(kTextColor, {ImGuiCol_Text});
    paint(kDimColor, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(kPanelColor, {ImGuiCol_WindowBg});
    paint(IM_COL32(12, 14, 19, 250), {ImGuiCol_PopupBg});
    paint(kControlColor, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(kHoverColor, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive,
                        ImGuiCol_ScrollbarGrab});
    paint(IM_COL32(255, 166, 77, 90), {ImGuiCol_TextSelectedBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    ImGui::GetStyle() = style;
}

}  // namespace sinew::viewer::ui
