// Where a scene's or a mesh's files come from.
#pragma once

#include <optional>

#include "io/text_file.hpp"
#include "io/zip.hpp"

namespace sinew {

/// The disk, or else one bundle, whose entries have paths as if it were a folder. Nothing outside that is ever read.
class FileStore {
public:
    FileStore() = default;
    /// Throws `Error`, naming the bundle.
    FileStore(std::filesystem::path bundle, std::string bytes);

    [[nodiscard]] bool isBundle() const { return archive_ != nullptr; }
    [[nodiscard]] bool has(const std::filesystem::path& file) const;
    /// As `readFile`.
    [[nodiscard]] std::string read(const std::filesystem::path& file, std::uintmax_t maxBytes) const;
    /// `folder / name`, spelt as it is stored.
    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               const std::filesystem::path& name) const;
    /// Files are often moved from the machine that wrote their paths, so this also searches by file name alone.
    [[nodiscard]] std::optional<std::filesystem::path> search(const std::filesystem::path& folder,
                                                              std::string_view name) const;

private:
    /// None if the file is outside the bundle.
    [[nodiscard]] std::optional<std::string> entryOf(const std::filesystem::path& file) const;

    std::filesystem::path bundle_;
    std::shared_ptr<const ZipReader> archive_;
};

}  // namespace sinew
