// Keeps ImGui's fonts, with a glyph for each character that has been shown.
#pragma once

#include <imgui.h>

#include <array>
#include <map>
#include <set>
#include <string_view>

#include "window/system_fonts.hpp"

namespace sinew::viewer::ui {

/// It starts with Latin-1 and common punctuation. Any other character comes from the best system font that has it.
class FontAtlas {
public:
    /// Joins the current ImGui context, which must outlive its use.
    FontAtlas();
    FontAtlas(const FontAtlas&) = delete;
    FontAtlas& operator=(const FontAtlas&) = delete;
    ~FontAtlas() = default;

    void request(char32_t character);
    /// Looks again for the characters that no font had, when they are next shown.
    void retry() { requested_.clear(); }
    /// Whether a requested glyph is waiting for `update`.
    [[nodiscard]] bool isStale() const { return stale_; }
    /// Call between frames. `scale` is that of the interface, and `density` the framebuffer pixels per window unit.
    void update(float scale, float density);

private:
    struct Source {
        FontFace face;
        float lineHeight;             ///< ems
        std::vector<ImWchar> ranges;  ///< Pairs of a first and a last character, and then 0.
    };
    /// The faces of one weight. The first is the main one, and the rest are merged into it.
    struct Family {
        explicit Family(Weight weight) : system(weight) {}

        SystemFonts system;
        std::vector<Source> sources{};
        bool hasLatin = false;  ///< If not, ImGui's own font is the main one.
    };

    /// The source that is to supply a character, which may be new; null if no font has it.
    Source* sourceFor(Family& family, char32_t character);
    void addFont(const Family& family, float pixels);

    std::array<Family, 2> families_{Family(Weight::Regular), Family(Weight::Bold)};
    std::map<std::string, std::string> files_;  ///< Their bytes, by path.
    std::set<FontFace> unreadable_;
    std::set<char32_t> requested_;
    bool stale_ = true;
    float scale_ = 0;
    float density_ = 0;
};

/// Makes the glyphs of this UTF-8 text available from the next frame on. `measureText` and `paintText` call it; so must
/// whatever passes text straight to ImGui.
void requestGlyphs(std::string_view text);

}  // namespace sinew::viewer::ui
