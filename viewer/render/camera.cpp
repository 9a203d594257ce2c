#include "render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "stage/stage.hpp"

namespace sinew::viewer {
namespace {

/// tan(fovY / 2), for a vertical field of view of 38 degrees.
constexpr double kTanHalfFov = 0.345;
constexpr double kMinDistance = 1e-3;  // m from the target
constexpr double kMaxDistance = 1e6;
// The clipping planes, as multiples of the distance to the target.
constexpr double kNearPlane = 0.02;
constexpr double kFarPlane = 5000;
// An orthographic view reaches this far to each side of its target, so that zooming in clips nothing.
constexpr double kMinHalfDepth = 5000;  // m
constexpr double kHalfDepthPerDistance = 100;
/// The fraction of the viewport that framed bodies fill.
constexpr double kFillFraction = 0.8;

void followPose(Camera& camera, const Player& player, const Pose& pose) {
    const Vec3 right = pose.orientation * Vec3{1, 0, 0};
    camera.follow(pose.position, player.turnsCamera ? std::atan2(-right.z, right.x) : 0);
}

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

void Camera::look(View view) {
    yaw_ = view == View::Side ? std::numbers::pi / 2 : 0;
    pitch_ = view == View::Top ? std::numbers::pi / 2 : 0;
}

void Camera::pan(const glm::dvec2& drag) { target_ += axes() * Vec3{-drag.x, drag.y, 0} * viewHeightAt(target_); }

void Camera::zoom(double factor) { distance_ = std::clamp(distance_ * factor, kMinDistance, kMaxDistance); }

void Camera::adaptToAspect(double before, double after) {
    const double factor = std::min(before, kReferenceAspect) / std::min(after, kReferenceAspect);
    if (factor != 1) zoom(factor);
}

void Camera::frame(const Aabb& box, double aspect) {
    target_ = middleOf(box);
    const Mat3 toView = glm::transpose(axes());
    distance_ = kMinDistance;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner & 1, corner >> 1 & 1, corner >> 2};
        const Vec3 inView = toView * (glm::mix(box.low, box.high, side) - target_);
        const double offCenter = std::max(std::abs(inView.x) / aspect, std::abs(inView.y));
        distance_ = std::max(distance_, (orthographic ? 0 : inView.z) + offCenter / (kFillFraction * kTanHalfFov));
    }
}

void Camera::follow(const Vec3& point, double bearing) {
    if (followed_) {
        const double turn = std::remainder(bearing - followed_->bearing, 2 * std::numbers::pi);
        target_ = point + rotationBy({0, turn, 0}) * (target_ - followed_->point);
        yaw_ += turn;
    }
    followed_ = {point, bearing};
}

Ray Camera::ray(const glm::dvec2& screen, double aspect) const {
    const Vec3 inView{(2 * screen.x - 1) * kTanHalfFov * aspect, (1 - 2 * screen.y) * kTanHalfFov, -1};
    if (!orthographic) return {.origin = eye(), .direction = glm::normalize(axes() * inView)};
    const Vec3 onNearPlane{inView.x * distance_, inView.y * distance_, orthographicHalfDepth()};
    return {.origin = target_ + axes() * onNearPlane, .direction = -axes()[2]};
}

std::optional<glm::dvec2> Camera::project(const Vec3& point, double aspect) const {
    const Vec3 inView = (point - eye()) * axes();
    if (!orthographic && inView.z >= 0) return std::nullopt;
    return 0.5 + glm::dvec2{inView.x / aspect, -inView.y} / viewHeightAt(point);
}

double Camera::viewHeightAt(const Vec3& point) const {
    return 2 * kTanHalfFov * (orthographic ? distance_ : std::abs(glm::dot(eye() - point, axes()[2])));
}

glm::dmat4 Camera::clipFromEye(double aspect, double sceneRadius) const {
    const glm::dmat4 viewFromEye(glm::transpose(axes()));
    if (!orthographic) {
        return glm::perspective(2 * std::atan(kTanHalfFov), aspect, kNearPlane * distance_, kFarPlane * distance_) *
               viewFromEye;
    }
    const double top = kTanHalfFov * distance_;
    const double halfDepth = std::min(orthographicHalfDepth(), sceneRadius + distance_);
    return glm::ortho(-top * aspect, top * aspect, -top, top, distance_ - halfDepth, distance_ + halfDepth) *
           viewFromEye;
}

glm::dvec4 Camera::projectionCenter() const { return orthographic ? glm::dvec4{axes()[2], 0} : glm::dvec4{0, 0, 0, 1}; }

double Camera::orthographicHalfDepth() const { return std::max(kMinHalfDepth, kHalfDepthPerDistance * distance_); }

Camera initialCamera(const Stage& stage, double aspect) {
    if (stage.camera()) {
        Camera camera(*stage.camera());
        camera.adaptToAspect(kReferenceAspect, aspect);
        if (stage.player()) followPose(camera, *stage.player(), stage.playerStart());
        followPlayer(camera, stage);
        return camera;
    }
    Aabb bounds = stage.foregroundBounds();
    const auto ground = std::ranges::find_if(stage.entities(), &Entity::ground);
    if (stage.steps() == 0 && ground != stage.entities().end() && stage.world().settings().gravity.y < 0) {
        bounds.low.y = std::min(bounds.low.y, stage.world().bounds(ground->id).high.y);  // Where they will land.
    }
    Camera camera;
    camera.frame(bounds, aspect);
    return camera;
}

void followPlayer(Camera& camera, const Stage& stage, double fraction) {
    if (const std::optional<BodyId> body = stage.playerBody())
        followPose(camera, *stage.player(), stage.interpolatedPose(*body, fraction));
}

}  // namespace sinew::viewer
