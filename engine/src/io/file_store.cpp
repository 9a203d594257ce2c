#include "io/file_store.hpp"

#include <sinew/error.hpp>

namespace sinew {

namespace fs = std::filesystem;

FileStore::FileStore(fs::path bundle, std::string bytes) : bundle_(std::move(bundle)) {
    try {
        archive_ = std::make_shared<const ZipReader>(std::move(bytes));
    } catch (const Error& error) {
        throw Error(utf8Of(bundle_) + ": " + error.what());
    }
}

std::optional<std::string> FileStore::entryOf(const fs::path& file) const {
    const fs::path name = file.lexically_normal().lexically_relative(bundle_.lexically_normal());
    if (name.empty() || *name.begin() == "..") return std::nullopt;
    return utf8Of(name);
}

bool FileStore::has(const fs::path& file) const {
    std::error_code unreadable;
    return isBundle() ? archive_->has(entryOf(file).value_or("..")) : fs::is_regular_file(file, unreadable);
}

std::string FileStore::read(const fs::path& file, std::uintmax_t maxBytes) const {
    if (!isBundle()) return readFile(file, maxBytes);
    const std::optional<std::string> name = entryOf(file);
    if (!name) throw Error(utf8Of(file) + ": a bundle cannot refer to a file outside itself");
    try {
        return archive_->read(*name, maxBytes);
    } catch (const Error& error) {
        throw Error(utf8Of(bundle_) + ": " + error.what());
    }
}

fs::path FileStore::locate(const fs::path& folder, const fs::path& name) const {
    if (isBundle()) return (folder / name).lexically_normal();
    fs::path file = folder;
    for (const fs::path& step : name) file = entryIn(file, step);
    return file;
}

std::optional<fs::path> FileStore::search(const fs::path& folder, std::string_view name) const {
    if (name.size() > 1 && name.front() == '"' && name.back() == '"') name = name.substr(1, name.size() - 2);
    const fs::path written = pathWithEitherSlash(name);
    for (const fs::path& guess : {written, written.filename(), "textures" / written.filename()}) {
        if (fs::path file = locate(folder, guess); has(file)) return file;
    }
    return std::nullopt;
}

}  // namespace sinew
