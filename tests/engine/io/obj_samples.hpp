// The text of a cube's OBJ file, for tests to vary.
#pragma once

#include <string>
#include <string_view>

namespace sinew::test {

inline const std::string kCorners =
    "v 0.5 0.5 0.5\nv 3.0 0.5 0.5\nv 3.0 3.0 0.5\nv 0.5 3.0 0.5\nv 0.5 0.5 3.0\nv 3.0 0.5 3.0\nv 3.0 3.0 3.0\nv 0.5 "
    "3.0 3.0\n";
inline const std::string kFaces = "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
inline const std::string kCube = kCorners + kFaces;

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace sinew::test
