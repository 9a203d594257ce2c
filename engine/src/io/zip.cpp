#include "io/zip.hpp"

#include <zip.h>

#include <algorithm>
#include <sinew/error.hpp>
#include <sinew/internal/yield.hpp>

#include "io/text_file.hpp"

namespace sinew {
namespace {

constexpr zip_int64_t kMaxZipEntries = 100'000;

std::string entryKeyOf(std::string_view name) {
    return caseFolded(utf8Of(pathWithEitherSlash(name).lexically_normal()));
}

void requireWithinUnpackedLimit(std::uint64_t bytes) {
    if (bytes > kMaxUnpackedBytes) throw Error("it unpacks to over the limit of " + megabytes(kMaxUnpackedBytes));
}

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

ZipSource sourceOfBytes(std::string_view bytes) {
    ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    if (!source) throw std::bad_alloc();
    return source;
}

/// The archive shares the source.
zip_t* openArchive(const ZipSource& source, int flags) {
    zip_error_t error;
    zip_error_init(&error);
    zip_t* archive = zip_open_from_source(source.get(), flags, &error);
    const std::string cause = zip_error_strerror(&error);
    zip_error_fini(&error);
    if (archive == nullptr) throw Error("this is no zip archive, or it is damaged or cut short (" + cause + ")");
    zip_source_keep(source.get());
    return archive;
}

}  // namespace

void ZipReader::Discard::operator()(zip* archive) const { zip_discard(archive); }

ZipReader::ZipReader(std::string bytes)
    : bytes_(std::move(bytes)), archive_(openArchive(sourceOfBytes(bytes_), ZIP_RDONLY)) {
    const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
    if (count > kMaxZipEntries) throw Error("it has over the limit of " + std::to_string(kMaxZipEntries) + " entries");
    std::uint64_t total = 0;
    for (zip_uint64_t index = 0; index < static_cast<zip_uint64_t>(count); ++index) {
        zip_stat_t entry;
        if (zip_stat_index(archive_.get(), index, 0, &entry) != 0) throw Error(zip_strerror(archive_.get()));
        const std::string key = entryKeyOf(entry.name);
        if (key.starts_with('/') || key.starts_with("../") || key == "..")
            throw Error("the entry " + inQuotes(entry.name) + " leads outside the archive");
        total += std::min<std::uint64_t>(entry.size, kMaxUnpackedBytes + 1);
        requireWithinUnpackedLimit(total);
        entries_.try_emplace(key, Entry{index, entry.size});
    }
}

ZipReader::~ZipReader() = default;

bool ZipReader::has(std::string_view name) const { return entries_.contains(entryKeyOf(name)); }

std::string ZipReader::read(std::string_view name, std::uint64_t maxBytes) const {
    const auto failure = [&](const std::string& cause) { return Error("the entry " + inQuotes(name) + ' ' + cause); };
    if (!has(name)) throw failure("is missing");
    const Entry& entry = entries_.at(entryKeyOf(name));
    if (entry.size > maxBytes)
        throw failure("has " + megabytes(entry.size) + ", over the limit of " + megabytes(maxBytes));
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive_.get(), entry.index, 0),
                                                                  zip_fclose);
    if (!file) throw failure(std::string("cannot be read: ") + zip_strerror(archive_.get()));
    // Memory follows what it holds, not what it claims. Its checksum is tested by the read that finds its end.
    std::string bytes;
    std::string chunk(std::size_t{1} << 16U, '\0');
    while (const zip_int64_t count = zip_fread(file.get(), chunk.data(), chunk.size())) {
        if (count < 0) throw failure(std::string("is damaged: ") + zip_file_strerror(file.get()));
        bytes.append(chunk, 0, static_cast<std::size_t>(count));
        if (bytes.size() > entry.size) throw failure("is larger than the archive says");
    }
    return bytes;
}

std::string zipped(const std::map<std::string, std::string>& files) {
    constexpr std::time_t kFixedTime = 946'728'000;  // 2000
    constexpr zip_uint32_t kQuickLevel = 4;
    const ZipSource result = sourceOfBytes({});
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(openArchive(result, ZIP_TRUNCATE), zip_discard);
    std::uint64_t total = 0;
    for (const auto& [name, bytes] : files) {
        requireWithinUnpackedLimit(total += bytes.size());
        const ZipSource source = sourceOfBytes(bytes);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
        if (index < 0) throw Error(zip_strerror(archive.get()));
        zip_source_keep(source.get());
        zip_file_set_mtime(archive.get(), static_cast<zip_uint64_t>(index), kFixedTime, 0);
        zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, kQuickLevel);
    }
    const auto onProgress = [](zip_t* /*archive*/, double /*done*/, void* /*state*/) { yieldToHost(); };
    zip_register_progress_callback_with_state(archive.get(), 0, onProgress, nullptr, nullptr);
    if (zip_close(archive.get()) != 0) throw Error(zip_strerror(archive.get()));
    [[maybe_unused]] const zip_t* closed = archive.release();

    zip_stat_t whole;
    if (zip_source_stat(result.get(), &whole) != 0 || zip_source_open(result.get()) != 0) throw std::bad_alloc();
    std::string bytes(whole.size, '\0');
    zip_source_read(result.get(), bytes.data(), bytes.size());
    zip_source_close(result.get());
    return bytes;
}

}  // namespace sinew
