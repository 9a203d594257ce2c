#include "io/text_file.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cwctype>
#include <fstream>
#include <set>
#include <sinew/error.hpp>

namespace sinew {
namespace {

/// Converts one encoding to UTF-8, by iconv.
class Utf8Converter {
public:
    explicit Utf8Converter(const char* encoding) : handle_(iconv_open("UTF-8", encoding)) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
            throw Error(std::string("this system's iconv cannot read ") + encoding);
        }
    }
    Utf8Converter(const Utf8Converter&) = delete;
    Utf8Converter& operator=(const Utf8Converter&) = delete;
    ~Utf8Converter() { iconv_close(handle_); }

    /// Appends to `text` up to the first invalid sequence, and returns the bytes from there on.
    std::span<char> append(std::span<char> bytes, std::string& text) {
        char* in = bytes.data();
        std::size_t inLeft = bytes.size();
        for (bool isFull = true; isFull;) {
            char* out = buffer_.data();
            std::size_t outLeft = buffer_.size();
            isFull = iconv(handle_, &in, &inLeft, &out, &outLeft) == static_cast<std::size_t>(-1) && errno == E2BIG;
            text.append(buffer_.data(), out);
        }
        return bytes.last(inLeft);
    }

private:
    iconv_t handle_;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 18U);
};

/// By the byte-order mark. Without one, UTF-16 shows by the zero byte in each of its first two ASCII characters.
const char* encodingOf(std::string_view bytes) {
    const auto hasZerosAt = [&](std::size_t i) {
        return bytes.size() >= 4 && bytes[i] == 0 && bytes[i + 2] == 0 && bytes[1 - i] != 0 && bytes[3 - i] != 0;
    };
    if (bytes.starts_with("\xFF\xFE") || hasZerosAt(1)) return "UTF-16LE";
    if (bytes.starts_with("\xFE\xFF") || hasZerosAt(0)) return "UTF-16BE";
    return "UTF-8";
}

}  // namespace

std::string megabytes(std::uintmax_t bytes) { return std::to_string((bytes + (1U << 20U) - 1) >> 20U) + " MB"; }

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
    const char* encoding = encodingOf(bytes);
    const bool isUtf8 = encoding == std::string_view("UTF-8");
    if (isUtf8 && std::ranges::all_of(bytes, [](unsigned char byte) { return byte < 0x80; })) return bytes;

    Utf8Converter converter(encoding);
    Utf8Converter latin1("ISO-8859-1");
    const std::size_t unitSize = isUtf8 ? 1 : 2;
    std::string text;
    text.reserve(bytes.size() / unitSize);
    for (std::span<char> rest = converter.append(bytes, text); rest.size() >= unitSize;
         rest = converter.append(rest.subspan(unitSize), text)) {
        if (isUtf8) {
            latin1.append(rest.first(1), text);
        } else {
            text += "\uFFFD";
        }
    }
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    return text;
}

std::filesystem::path pathWithEitherSlash(std::string_view text) {
    std::u8string name(text.begin(), text.end());
    std::ranges::replace(name, u8'\\', u8'/');
    return name;
}

std::string caseFolded(std::string_view name) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const bool isAscii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
    if (isAscii || unicode == nullptr) return lowerCase(name);
    try {
        std::u32string letters = pathFromUtf8(decodedText(std::string(name))).u32string();
        for (char32_t& letter : letters) letter = towlower_l(letter, unicode);
        return utf8Of(letters);
    } catch (const std::system_error&) {
        return lowerCase(name);
    }
}

std::filesystem::path entryIn(const std::filesystem::path& folder, const std::filesystem::path& name) {
    std::error_code error;
    if (std::filesystem::exists(folder / name, error)) return folder / name;
    std::set<std::filesystem::path> matches;
    const std::string wanted = caseFolded(utf8Of(name));
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (caseFolded(utf8Of(entry->path().filename())) == wanted) matches.insert(entry->path().filename());
    }
    return folder / (matches.empty() ? name : *matches.begin());
}

}  // namespace sinew
