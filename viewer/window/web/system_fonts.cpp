// A page cannot read the system's fonts, so the site has its own. The large one is fetched when a character needs it.
#include "window/system_fonts.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <fstream>
#include <map>

#include "window/web/page.hpp"

namespace sinew::viewer::ui {
namespace {

/// None until the page has fetched the file.
const stbtt_fontinfo* fetchedFont(const std::string& file) {
    struct Loaded {
        std::vector<unsigned char> bytes;
        stbtt_fontinfo info;
    };
    static std::map<std::string, Loaded> fonts;
    if (!fonts.contains(file)) {
        if (!page().call<bool>("requestFont", file)) return nullptr;
        std::ifstream stream(file, std::ios::binary);
        Loaded& font = fonts[file] = {{std::istreambuf_iterator<char>(stream), {}}, {}};
        stbtt_InitFont(&font.info, font.bytes.data(), stbtt_GetFontOffsetForIndex(font.bytes.data(), 0));
    }
    return &fonts[file].info;
}

}  // namespace

struct SystemFonts::Sorted {
    std::array<std::string, 2> files;
};

SystemFonts::SystemFonts(Weight weight)
    : sorted_(
          new Sorted{{weight == Weight::Bold ? "/fonts/bold.otf" : "/fonts/regular.otf", "/fonts/east-asian.ttc"}}) {}

SystemFonts::~SystemFonts() = default;

std::vector<FontFace> SystemFonts::facesWith(char32_t character) const {
    for (const std::string& file : sorted_->files) {
        const stbtt_fontinfo* font = fetchedFont(file);
        if (font != nullptr && stbtt_FindGlyphIndex(font, static_cast<int>(character)) != 0) return {{file}};
    }
    return {};
}

}  // namespace sinew::viewer::ui
