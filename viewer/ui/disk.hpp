// Watching files, and choosing them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sinew::viewer::ui {

class FileWatch {
public:
    /// Takes the file as it is now for unchanged.
    void watch(const std::filesystem::path& file);
    /// The files that have changed and then stayed the same since the call before, so are not half written.
    std::vector<std::filesystem::path> poll();

private:
    struct Stamp {
        std::filesystem::file_time_type written{};
        std::uintmax_t size = 0;
        friend bool operator==(const Stamp&, const Stamp&) = default;
    };
    struct Watched {
        std::optional<Stamp> reported;
        std::optional<Stamp> seen;
    };

    static std::optional<Stamp> stampOf(const std::filesystem::path& file);

    std::map<std::filesystem::path, Watched> files_;
};

/// What a file browser shows and decides.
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

    /// Takes a name or a path, in UTF-8, and returns the file that it means. It enters a folder instead, and gives a
    /// file that would be overwritten only when asked for it a second time.
    std::optional<std::filesystem::path> choose(std::string_view typed);
    void enter(const std::filesystem::path& folder);

    [[nodiscard]] Mode mode() const { return mode_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// Folders first, each kind by name.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// Why the last call did not do as asked; empty if it did.
    [[nodiscard]] const std::string& objection() const { return objection_; }

private:
    [[nodiscard]] bool accepts(const std::filesystem::path& file) const;

    Mode mode_;
    std::vector<std::string> extensions_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string objection_;
    std::filesystem::path warnedOf_;
};

/// The first of STEM-001.EXT, STEM-002.EXT... that `folder` does not hold.
std::filesystem::path unusedName(const std::filesystem::path& folder, const std::string& stem,
                                 const std::string& extension);
/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

}  // namespace sinew::viewer::ui
