// Choosing files to read and write.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sinew::viewer::ui {

/// The state and logic of a file dialog, without its widgets.
class FileChooser {
public:
    enum class Mode : std::uint8_t { Read, Write };

    struct Entry {
        std::filesystem::path path;
        std::string name;
        bool folder = false;
        std::uintmax_t bytes = 0;
    };

    /// `extensions` are in lower case, with their dots. A name to write gets the first if it has none of them.
    FileChooser(Mode mode, std::vector<std::string> extensions, const std::filesystem::path& folder);

    /// Resolves a name or a path, in UTF-8, to a file. A folder is entered instead. A file that would be
    /// overwritten is never returned, however often it is chosen: it becomes `toReplace`.
    std::optional<std::filesystem::path> choose(std::string_view typed);
    void enter(const std::filesystem::path& folder);

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] const std::vector<std::string>& extensions() const { return extensions_; }
    [[nodiscard]] bool accepts(const std::filesystem::path& file) const;
    /// Folders first, each kind by name.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// The file that the last call would have overwritten; empty if none. Only a control of its own may confirm that.
    [[nodiscard]] const std::filesystem::path& toReplace() const { return toReplace_; }
    /// Why the last call failed; empty if it succeeded.
    [[nodiscard]] const std::string& error() const { return error_; }

private:
    Mode mode_;
    std::vector<std::string> extensions_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string error_;
    std::filesystem::path toReplace_;
};

/// The first of STEM-001.EXT, STEM-002.EXT... that `folder` does not hold.
std::filesystem::path unusedName(const std::filesystem::path& folder, const std::string& stem,
                                 const std::string& extension);

}  // namespace sinew::viewer::ui
