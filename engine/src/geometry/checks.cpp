#include "geometry/checks.hpp"

#include <charconv>

namespace sinew {

std::string numberText(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    return std::to_string(count) + ' ' + std::string(count == 1 ? one : many);
}

void checkSize(double size, std::string_view what) {
    if (size >= kSmallestSize && size <= kLargestCoordinate) return;
    throw Error(std::string(what) + " must be a positive number, from " + numberText(kSmallestSize) + " to " +
                numberText(kLargestCoordinate) + ", not " + numberText(size));
}

void checkPoint(const Vec3& point, std::string_view what) {
    for (const double value : {point.x, point.y, point.z}) {
        if (isCoordinate(value)) continue;
        throw Error(std::string(what) + " must be finite and within " + numberText(kLargestCoordinate) +
                    " of the origin, not " + numberText(value));
    }
}

void reportProgress(const Feedback& feedback, std::string_view stage, double done) {
    if (feedback.progress && !feedback.progress(stage, done)) throw Error("cancelled");
}

}  // namespace sinew
