// Detects changes to files by polling their size and modification time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <vector>

namespace sinew::viewer::ui {

class FileWatcher {
public:
    /// Starts watching a file. Its current contents count as unchanged.
    void watch(const std::filesystem::path& file);
    /// Returns the files that changed and were then stable between two polls, which excludes half-written ones.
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

}  // namespace sinew::viewer::ui
