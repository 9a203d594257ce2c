#include "window/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <span>

namespace sinew::viewer::ui {

struct SystemFonts::Sorted {
    std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> set{nullptr, FcFontSetDestroy};
};

SystemFonts::SystemFonts(Weight weight) : sorted_(std::make_unique<Sorted>()) {
    const std::string name = std::string("Inter,sans\\-serif:") + (weight == Weight::Bold ? "semibold" : "regular");
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy);
    if (!pattern) return;
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result = FcResultMatch;
    sorted_->set.reset(FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result));
}

SystemFonts::~SystemFonts() = default;

std::vector<FontFace> SystemFonts::facesWith(char32_t character) const {
    std::vector<FontFace> faces;
    if (!sorted_->set) return faces;
    for (const FcPattern* font : std::span(sorted_->set->fonts, static_cast<std::size_t>(sorted_->set->nfont))) {
        FcCharSet* characters = nullptr;
        FcChar8* file = nullptr;
        int index = 0;
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
        FcPatternGetString(font, FC_FILE, 0, &file);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        // The index's high bits name an instance of a variable font.
        if (file != nullptr && characters != nullptr && FcCharSetHasChar(characters, character) != 0)
            faces.push_back({reinterpret_cast<const char*>(file), index & 0xFFFF});
    }
    return faces;
}

}  // namespace sinew::viewer::ui
