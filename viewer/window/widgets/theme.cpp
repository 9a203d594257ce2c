#include "window/widgets/theme.hpp"

#include <array>
#include <fstream>

namespace sinew::viewer::ui {

std::string fontFile(Weight weight) {
    constexpr std::array<std::array<const char*, 2>, 10> kFamilies{{
        {SINEW_REGULAR_FONT, SINEW_BOLD_FONT},
        {"/usr/share/fonts/opentype/inter/Inter-Regular.otf", "/usr/share/fonts/opentype/inter/Inter-SemiBold.otf"},
        {"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf", "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf"},
        {"/usr/share/fonts/noto/NotoSans-Regular.ttf", "/usr/share/fonts/noto/NotoSans-Bold.ttf"},
        {"/usr/share/fonts/google-noto/NotoSans-Regular.ttf", "/usr/share/fonts/google-noto/NotoSans-Bold.ttf"},
        {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
        {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
        {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
        {"/System/Library/Fonts/Supplemental/Arial.ttf", "/System/Library/Fonts/Supplemental/Arial Bold.ttf"},
        {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/seguisb.ttf"},
    }};
    for (const auto& [regular, bold] : kFamilies) {
        if (std::ifstream(regular)) return weight == Weight::Bold && std::ifstream(bold) ? bold : regular;
    }
    return {};
}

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
