// libc++ reads floating-point numbers only from version 20. fast_float is the library that libstdc++ uses for them.
#include <sinew/internal/text.hpp>

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace sinew {

std::from_chars_result fromChars(const char* first, const char* last, double& value) {
#ifdef __cpp_lib_to_chars
    return std::from_chars(first, last, value);
#else
    const auto [end, error] = fast_float::from_chars(first, last, value);
    return {end, error};
#endif
}

}  // namespace sinew
