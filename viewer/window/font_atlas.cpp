#include "window/font_atlas.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <utility>

#include "window/font_file.hpp"
#include "window/imgui_backends.hpp"
#include "window/widgets/theme.hpp"

namespace sinew::viewer::ui {
namespace {

/// Latin-1, dashes and quotes, the ellipsis, the minus sign and the replacement character.
constexpr std::array<ImWchar, 11> kInitialRanges{0x20,   0xFF,   0x2013, 0x201D, 0x2026, 0x2026,
                                                 0x2212, 0x2212, 0xFFFD, 0xFFFD, 0};

std::string bytesOf(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

}  // namespace

FontAtlas::FontAtlas() {
    ImGui::GetIO().UserData = this;
    for (Family& family : families_) {
        Source* main = sourceFor(family, 'a');
        family.hasLatin = main != nullptr;
        if (family.hasLatin) main->ranges.assign(kInitialRanges.begin(), kInitialRanges.end());
    }
}

void FontAtlas::request(char32_t character) {
    if (character <= 0xFF || character > IM_UNICODE_CODEPOINT_MAX || !requested_.insert(character).second) return;
    const auto code = static_cast<ImWchar>(character);
    for (Family& family : families_) {
        Source* source = sourceFor(family, character);
        if (source == nullptr) continue;
        std::vector<ImWchar>& ranges = source->ranges;
        bool isLoaded = false;
        for (std::size_t i = 0; ranges[i] != 0; i += 2) isLoaded |= ranges[i] <= code && code <= ranges[i + 1];
        if (isLoaded) continue;
        // Newer versions load glyphs as they are drawn, and need only be given the face.
        stale_ = stale_ || !SINEW_IMGUI_SCALES_FONTS || ranges.size() == 1;
        ranges.insert(ranges.end() - 1, {code, code});
    }
}

FontAtlas::Source* FontAtlas::sourceFor(Family& family, char32_t character) {
    const std::vector<FontFace> faces = family.system.facesWith(character);
    // A face that is loaded already keeps a name in one style, and saves reading another.
    for (Source& source : family.sources) {
        if (std::ranges::find(faces, source.face) != faces.end()) return &source;
    }
    for (const FontFace& face : faces) {
        if (unreadable_.contains(face)) continue;
        const auto [file, isNew] = files_.try_emplace(face.file);
        if (isNew) file->second = bytesOf(face.file);
        if (const std::optional<float> lineHeight = lineHeightOf(file->second, face.index))
            return &family.sources.emplace_back(Source{face, *lineHeight, {0}});
        unreadable_.insert(face);
        if (isNew) files_.erase(file);
    }
    return nullptr;
}

void FontAtlas::update(float scale, float density) {
    const bool rescaled = scale != scale_ || density != density_;
    scale_ = scale;
    density_ = density;
    ImGuiIO& io = ImGui::GetIO();
#if SINEW_IMGUI_SCALES_FONTS
    if (rescaled) ImGui::GetStyle().FontSizeBase = std::round(kFonts[Font::Body].size * scale);
    if (!std::exchange(stale_, false)) return;
    io.Fonts->ClearFonts();
    for (const FontStyle& font : kFonts)
        addFont(families_[static_cast<std::size_t>(font.weight)], std::round(font.size * scale));
#else
    if (!std::exchange(stale_, false) && !rescaled) return;
    io.FontGlobalScale = 1 / density;
    io.Fonts->Clear();
    for (const FontStyle& font : kFonts)
        addFont(families_[static_cast<std::size_t>(font.weight)], std::round(font.size * scale * density));
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
    io.Fonts->ClearInputData();  // Its copies of the files, one for each size.
#endif
}

void FontAtlas::addFont(const Family& family, float pixels) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    if (!family.hasLatin) atlas.AddFontDefault(&config);
    config.MergeMode = !family.hasLatin;
    config.FontDataOwnedByAtlas = false;
    for (const Source& source : family.sources) {
        std::string& bytes = files_.at(source.face.file);
        config.FontNo = static_cast<decltype(config.FontNo)>(source.face.index);
        // ImGui sizes a face by its line height, and all should have the same em.
        const float size = pixels * source.lineHeight / family.sources.front().lineHeight;
        atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size, &config,
                                   SINEW_IMGUI_SCALES_FONTS ? nullptr : source.ranges.data());
        config.MergeMode = true;
    }
}

void requestGlyphs(std::string_view text) {
    auto& atlas = *static_cast<FontAtlas*>(ImGui::GetIO().UserData);
    while (!text.empty()) {
        unsigned character = static_cast<unsigned char>(text.front());
        const int length =
            character < 0x80 ? 1 : ImTextCharFromUtf8(&character, text.data(), text.data() + text.size());
        atlas.request(character);
        text.remove_prefix(std::clamp<std::size_t>(static_cast<std::size_t>(length), 1, text.size()));
    }
}

}  // namespace sinew::viewer::ui
