// Zip archives in memory, by libzip. Failures throw `Error`.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

struct zip;

namespace sinew {

/// Of all the entries of one archive. docs/commands.md states it.
inline constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{1} << 30U;

inline bool isZip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

/// Nothing is unpacked to the disk, so no entry can reach it.
class ZipReader {
public:
    /// Refuses an archive that is over the limit, or has an entry whose name leads outside it.
    explicit ZipReader(std::string bytes);
    ZipReader(const ZipReader&) = delete;
    ZipReader& operator=(const ZipReader&) = delete;
    ~ZipReader();

    /// Names are from the archive's root, in any case.
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] std::string read(std::string_view name, std::uint64_t maxBytes = kMaxUnpackedBytes) const;

private:
    struct Entry {
        std::uint64_t index = 0;
        std::uint64_t size = 0;
    };
    struct Discard {
        void operator()(zip* archive) const;
    };

    std::string bytes_;
    std::unique_ptr<zip, Discard> archive_;
    std::map<std::string, Entry> entries_;
};

/// An archive of these files, by name. The same files give the same bytes.
std::string zipped(const std::map<std::string, std::string>& files);

}  // namespace sinew
