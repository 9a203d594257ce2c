#include "render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

/// Half the picture's height at a depth of 1 m: a field of view of 38 degrees.
constexpr double kHalfSpan = 0.345;
constexpr double kNearest = 1e-3;  // m from the target
constexpr double kFarthest = 1e6;
// The clipping planes, as multiples of the distance to the target.
constexpr double kNearPlane = 0.02;
constexpr double kFarPlane = 5000;
/// The share of the picture that framed bodies fill.
constexpr double kFill = 0.8;
/// Scenes' cameras are placed for pictures at least this wide.
constexpr double kUsualAspect = 1.4;

}  // namespace

Camera::Camera(const SceneCamera& placement)
    : target_(placement.target), distance_(glm::distance(placement.position, placement.target)) {
    if (!(distance_ > 0) || !std::isfinite(distance_)) {
        throw Error("the camera's position and target must be two different, finite points");
    }
    const Vec3 back = placement.position - target_;
    yaw_ = std::atan2(back.x, back.z);
    pitch_ = std::atan2(back.y, std::hypot(back.x, back.z));
}

Vec3 Camera::eye() const { return target_ + axes()[2] * distance_; }

Mat3 Camera::axes() const {
    return glm::mat3_cast(glm::angleAxis(yaw_, Vec3{0, 1, 0}) * glm::angleAxis(-pitch_, Vec3{1, 0, 0}));
}

void Camera::orbit(double right, double up) {
    yaw_ += right;
    pitch_ = std::clamp(pitch_ + up, -std::numbers::pi / 2, std::numbers::pi / 2);
}

void Camera::pan(const glm::dvec2& drag) { target_ += axes() * Vec3{-drag.x, drag.y, 0} * spanAt(target_); }

void Camera::zoom(double factor) { distance_ = std::clamp(distance_ * factor, kNearest, kFarthest); }

void Camera::followAspect(double before, double after) {
    const double factor = std::min(before, kUsualAspect) / std::min(after, kUsualAspect);
    if (factor != 1) zoom(factor);
}

void Camera::frame(const Aabb& box, double aspect) {
    target_ = middleOf(box);
    const Mat3 toView = glm::transpose(axes());
    distance_ = kNearest;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner & 1, corner >> 1 & 1, corner >> 2};
        const Vec3 seen = toView * (glm::mix(box.low, box.high, side) - target_);
        const double offCenter = std::max(std::abs(seen.x) / aspect, std::abs(seen.y));
        distance_ = std::max(distance_, seen.z + offCenter / (kFill * kHalfSpan));
    }
}

Ray Camera::ray(const glm::dvec2& place, double aspect) const {
    const Vec3 seen{(2 * place.x - 1) * kHalfSpan * aspect, (1 - 2 * place.y) * kHalfSpan, -1};
    return {.origin = eye(), .direction = glm::normalize(axes() * seen)};
}

double Camera::spanAt(const Vec3& point) const { return 2 * kHalfSpan * std::abs(glm::dot(eye() - point, axes()[2])); }

glm::dmat4 Camera::clipFromEye(double aspect) const {
    return glm::perspective(2 * std::atan(kHalfSpan), aspect, kNearPlane * distance_, kFarPlane * distance_) *
           glm::dmat4(glm::transpose(axes()));
}

Camera openingCamera(const Stage& stage, double aspect) {
    if (stage.camera()) {
        Camera camera(*stage.camera());
        camera.followAspect(kUsualAspect, aspect);
        return camera;
    }
    Aabb subject = stage.subjectBounds();
    const auto ground = std::ranges::find_if(stage.actors(), &Actor::ground);
    if (stage.steps() == 0 && ground != stage.actors().end() && stage.world().settings().gravity.y < 0) {
        subject.low.y = std::min(subject.low.y, stage.world().bounds(ground->id).high.y);  // Where they will land.
    }
    Camera camera;
    camera.frame(subject, aspect);
    return camera;
}

}  // namespace sinew::viewer
