#include "io/text_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <sinew/error.hpp>

namespace sinew {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

unsigned byteAt(std::string_view bytes, std::size_t i) { return static_cast<unsigned char>(bytes[i]); }

void appendUtf8(std::string& text, char32_t code) {
    const unsigned tail = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    const unsigned lead = tail == 0 ? 0 : 0xFF80U >> tail;
    text += static_cast<char>(lead | code >> 6 * tail);
    for (unsigned i = tail; i-- > 0;) text += static_cast<char>(0x80U | (code >> 6 * i & 0x3FU));
}

/// The length of the well-formed character of several bytes that `bytes` starts with, or 0.
std::size_t sequenceLength(std::string_view bytes) {
    const unsigned lead = byteAt(bytes, 0);
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return 0;
    char32_t code = lead & 0x7FU >> length;
    for (std::size_t i = 1; i < length; ++i) {
        if ((byteAt(bytes, i) & 0xC0U) != 0x80) return 0;
        code = code << 6U | (byteAt(bytes, i) & 0x3FU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

/// Keeps what is well-formed UTF-8, and takes each other byte for Latin-1.
std::string fromBytes(std::string bytes) {
    if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return bytes;
    std::string text;
    text.reserve(bytes.size());
    for (std::string_view rest = bytes; !rest.empty();) {
        const std::size_t length = sequenceLength(rest);
        if (length == 0) appendUtf8(text, byteAt(rest, 0));
        text += rest.substr(0, length);
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t i) -> char32_t {
        if (i + 1 >= bytes.size()) return 0;
        return byteAt(bytes, bigEndian ? i : i + 1) << 8U | byteAt(bytes, bigEndian ? i + 1 : i);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        char32_t code = unitAt(i);
        if (code >> 10U == 0x36 && unitAt(i + 2) >> 10U == 0x37) {  // a surrogate pair
            i += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U | (unitAt(i) & 0x3FFU));
        }
        appendUtf8(text, code >> 11U == 0x1B ? kReplacement : code);
    }
    return text;
}

/// With no mark, UTF-16 shows by the zero half of each ASCII character, at even or odd bytes.
bool hasZeroHalves(std::string_view bytes, std::size_t half) {
    return bytes.size() >= 4 && bytes[half] == 0 && bytes[half + 2] == 0 && bytes[1 - half] != 0 &&
           bytes[3 - half] != 0;
}

std::string megabytes(std::uintmax_t bytes) { return std::to_string((bytes + (1U << 20U) - 1) >> 20U) + " MB"; }

}  // namespace

std::string readFile(const std::filesystem::path& path, std::uintmax_t maxBytes) {
    const auto failure = [&](const std::string& cause) { return Error(utf8Of(path) + ": " + cause); };
    std::error_code error;
    const std::filesystem::file_type type = std::filesystem::status(path, error).type();
    if (type == std::filesystem::file_type::not_found) throw failure("there is no such file");
    if (type == std::filesystem::file_type::directory) throw failure("this is a folder, not a file");
    if (!error && type != std::filesystem::file_type::regular) throw failure("this is a device or a pipe, not a file");
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw failure("cannot be read: " + error.message());
    if (size > maxBytes)
        throw failure("the file has " + megabytes(size) + ", over the limit of " + megabytes(maxBytes));

    std::ifstream file(path, std::ios::binary);
    if (!file) throw failure("cannot be opened: " + std::generic_category().message(errno));
    std::string bytes(size, '\0');
    if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) throw failure("cannot be read to its end");
    return bytes;
}

std::string decodedText(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE")) return fromUtf16(std::string_view(bytes).substr(2), false);
    if (bytes.starts_with("\xFE\xFF")) return fromUtf16(std::string_view(bytes).substr(2), true);
    if (hasZeroHalves(bytes, 0) || hasZeroHalves(bytes, 1)) return fromUtf16(bytes, bytes[0] == 0);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return fromBytes(std::move(bytes));
}

std::string readTextFile(const std::filesystem::path& path, std::uintmax_t maxBytes) {
    return decodedText(readFile(path, maxBytes));
}

std::filesystem::path pathWithEitherSlash(std::string_view text) {
    std::u8string name(text.begin(), text.end());
    std::ranges::replace(name, u8'\\', u8'/');
    return name;
}

std::filesystem::path entryIn(const std::filesystem::path& folder, const std::filesystem::path& name) {
    std::error_code error;
    if (std::filesystem::exists(folder / name, error)) return folder / name;
    std::set<std::filesystem::path> matches;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (lowerCase(utf8Of(entry->path().filename())) == lowerCase(utf8Of(name)))
            matches.insert(entry->path().filename());
    }
    return folder / (matches.empty() ? name : *matches.begin());
}

}  // namespace sinew
