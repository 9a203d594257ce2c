// Limits on the size of shapes, and progress reports for slow mesh processing.
#pragma once

#include <sinew/error.hpp>
#include <sinew/files.hpp>
#include <sinew/internal/text.hpp>

namespace sinew {

/// m. Inertia goes with the fifth power of size, and must stay well within double precision.
inline constexpr double kMinShapeSize = 1e-12;
inline constexpr double kMaxShapeCoordinate = 1e12;
inline constexpr std::size_t kMaxTriangles = 20'000'000;
inline constexpr std::size_t kMaxVertices = 3 * kMaxTriangles;
inline constexpr std::size_t kMaxHullPoints = 1'000'000;
inline constexpr std::size_t kMaxCompoundDepth = 32;
inline constexpr std::size_t kMaxCompoundLeaves = 100'000;

/// Each throws `Error` for a value outside the limits, with a message that starts with `what`.
void checkSize(double size, std::string_view what);
void checkPoint(const Vec3& point, std::string_view what);

/// Whether `value` is within the limits. NaN is not.
inline bool isCoordinate(double value) { return std::abs(value) <= kMaxShapeCoordinate; }

/// Throws `Error` if the user cancels.
void reportProgress(const Feedback& feedback, std::string_view stage, double done);

/// Reports now and then on a loop of about `count` short turns.
class ProgressCounter {
public:
    ProgressCounter(const Feedback& feedback, std::string_view stage, std::size_t count)
        : feedback_(feedback), stage_(stage), count_(count) {}

    void advance() {
        constexpr std::size_t kTurnsPerReport = 8192;
        if (++done_ % kTurnsPerReport == 0)
            reportProgress(feedback_, stage_,
                           static_cast<double>(done_) / static_cast<double>(std::max(count_, done_)));
    }

private:
    const Feedback& feedback_;
    std::string_view stage_;
    std::size_t count_;
    std::size_t done_ = 0;
};

}  // namespace sinew
