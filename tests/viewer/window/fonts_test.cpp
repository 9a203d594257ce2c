#include <fstream>
#include <iterator>

#include "gui_fixture.hpp"
#include "window/font_file.hpp"
#include "window/widgets/paint.hpp"

using namespace sinew::test;
using namespace sinew::viewer::ui;

namespace {

/// How many different glyphs of the atlas a text is drawn with. Missing characters all share one.
std::size_t distinctGlyphs(GuiFixture& window, std::string_view text, Font font) {
    std::set<std::pair<float, float>> corners;
    window.draw = [&] {
        const ImDrawList& list = *ImGui::GetWindowDrawList();
        ImGui::PushClipRect({0, 0}, {640, 400}, false);
        const int first = list.VtxBuffer.Size;
        paintText(text, {10, 10}, kTextColor, font);
        for (int i = first; i < list.VtxBuffer.Size; i += 4)
            corners.emplace(list.VtxBuffer[i].uv.x, list.VtxBuffer[i].uv.y);
        ImGui::PopClipRect();
    };
    window.frame();
    window.draw = {};
    return corners.size();
}

}  // namespace

TEST_CASE_METHOD(GuiFixture, "Chinese, Japanese and Russian text has its glyphs from the next frame on") {
    const Font font = GENERATE(Font::Body, Font::Title);
    constexpr std::string_view kText = "?奶牛うしКот";
    distinctGlyphs(*this, kText, font);
    CHECK_FALSE(platform.events.empty());  // So that an idle window draws that frame.
    CHECK(distinctGlyphs(*this, kText, font) == 8);
    CHECK(platform.events.empty());
}

TEST_CASE_METHOD(GuiFixture, "a typed character has its glyph at once") {
    hasField = true;
    settle();
    platform.events.emplace_back(TextEvent{U'奶'});
    platform.events.emplace_back(TextEvent{U'牛'});
    CHECK(distinctGlyphs(*this, "?奶牛", Font::Body) == 3);
}

TEST_CASE_METHOD(GuiFixture, "text that is not UTF-8, or that no font has, is drawn and asks for no more frames") {
    constexpr std::string_view kText = "a\xFF\xF4\x8F\xBF\xBF\xEF\xB7\x90\xE5";
    distinctGlyphs(*this, kText, Font::Body);
    CHECK(distinctGlyphs(*this, kText, Font::Body) >= 2);
    CHECK(platform.events.empty());
}

TEST_CASE("a font that is cut short, or is no OpenType font, is refused") {
    const FontFace face = SystemFonts(Weight::Regular).facesWith('a').at(0);
    std::ifstream file(face.file, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    CHECK(lineHeightOf(bytes, face.index).value() == Approx(1.25).margin(0.25));
    for (const std::size_t size : {0U, 3U, 20U, 2000U}) CHECK_FALSE(lineHeightOf(bytes.substr(0, size), face.index));
    CHECK_FALSE(lineHeightOf("%!PS-AdobeFont-1.0: Nimbus", 0));
}
