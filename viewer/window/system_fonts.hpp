// Finds the system's fonts: through fontconfig on the desktop, and among the site's files in a browser.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sinew::viewer::ui {

enum class Weight : std::uint8_t { Regular, Bold };

struct FontFace {
    std::string file;
    int index = 0;  ///< Within a collection.

    friend auto operator<=>(const FontFace&, const FontFace&) = default;
};

class SystemFonts {
public:
    explicit SystemFonts(Weight weight);
    SystemFonts(const SystemFonts&) = delete;
    SystemFonts& operator=(const SystemFonts&) = delete;
    ~SystemFonts();

    /// The faces that have this character, best first.
    [[nodiscard]] std::vector<FontFace> facesWith(char32_t character) const;

private:
    struct Sorted;
    std::unique_ptr<Sorted> sorted_;
};

}  // namespace sinew::viewer::ui
