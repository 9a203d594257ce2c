#include "window/widgets/paint.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "window/font_atlas.hpp"

namespace sinew::viewer::ui {
namespace {

ImFont* imFontOf(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float fontSize(Font font) { return std::round(px(kFonts[font].size)); }

/// Applies the style's alpha, which `ImGui::BeginDisabled` lowers.
ImU32 styled(ImU32 color) { return ImGui::GetColorU32(color); }

}  // namespace

ImU32 withOpacity(ImU32 color, float opacity) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(color);
    parts.w *= opacity;
    return ImGui::ColorConvertFloat4ToU32(parts);
}

void paintBox(const Rect& rect, ImU32 color, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(toImVec(rect.low), toImVec(rect.high), styled(color), rounding);
}

void paintDot(const glm::vec2& center, float radius, ImU32 color) {
    ImGui::GetWindowDrawList()->AddCircleFilled(toImVec(center), radius, styled(color));
}

void paintLine(std::span<const glm::vec2> points, ImU32 color, float width) {
    // ImGui draws a line through the centres of the pixels that it names.
    for (std::size_t i = 1; i < points.size(); ++i) {
        ImGui::GetWindowDrawList()->AddLine(toImVec(points[i - 1] - 0.5F), toImVec(points[i] - 0.5F), styled(color),
                                            width);
    }
}

glm::vec2 measureText(std::string_view text, Font font, float wrap) {
    if (text.empty()) return {0, fontSize(font)};
    requestGlyphs(text);
    return toGlm(imFontOf(font)->CalcTextSizeA(fontSize(font), FLT_MAX, wrap, text.data(), text.data() + text.size()));
}

void paintText(std::string_view text, const glm::vec2& corner, ImU32 color, Font font, float wrap) {
    if (text.empty()) return;
    requestGlyphs(text);
    ImGui::GetWindowDrawList()->AddText(imFontOf(font), fontSize(font), toImVec(glm::round(corner)), styled(color),
                                        text.data(), text.data() + text.size(), wrap);
}

void paintLabel(std::string_view text, const Rect& rect, float align, ImU32 color, Font font) {
    text = text.substr(0, text.find('\n'));
    std::string shown(text);
    if (measureText(text, font).x > rect.size().x + 1) {
        const char* end = text.data();
        const float availableWidth = rect.size().x - measureText("...", font).x;
        if (availableWidth <= 0) return;
        imFontOf(font)->CalcTextSizeA(fontSize(font), availableWidth, 0, text.data(), text.data() + text.size(), &end);
        shown.replace(static_cast<std::size_t>(end - text.data()), std::string::npos, "...");
    }
    paintText(shown, rect.low + (rect.size() - measureText(shown, font)) * glm::vec2{align, 0.5}, color, font);
}

}  // namespace sinew::viewer::ui
