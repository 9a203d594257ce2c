#include "render/joint_parts.hpp"

#include <algorithm>
#include <cmath>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

class JointPartBuilder {
public:
    JointPartBuilder(const Stage& stage, double fraction) : stage_(stage), fraction_(fraction) {}

    void add(const JointDef& joint) {
        if (joint.type == JointType::Drag || joint.broken) return;
        const DegreesOfFreedom freedom = freedomOf(joint);
        radius_ = 0.03 * smallerSize(stage_, joint.a, joint.b);
        const bool slides = !freedom.isRadial && freeCountOf(freedom.linear) > 0;
        const Vec3 onA = attach(joint.a, joint.anchor, !slides);
        const Vec3 onB = attach(joint.b, joint.anchorB.value_or(joint.anchor), !slides);
        if (freedom.isRadial) return addLine(onB, onA, freedom.linear.x);
        if (freeCountOf(freedom.linear) != 1 || freeCountOf(freedom.angular) > 0) return;
        const Pose zero =
            toWorld(joint.b ? stage_.interpolatedPose(*joint.b, fraction_) : Pose{}, joint.frames.value().b);
        for (int i = 0; i < 3; ++i) {
            if (const auto& free = axisAt(freedom.linear, static_cast<std::size_t>(i))) {
                addRail(zero.position, glm::mat3_cast(zero.orientation)[i], onA, *free,
                        1.5 * typicalSize(stage_.entity(joint.a)));
            }
        }
    }

    std::vector<JointPart> finish() { return std::move(parts_); }

private:
    /// Returns where the anchor is drawn.
    Vec3 attach(const std::optional<BodyId>& body, const Vec3& anchor, bool withArm) {
        if (!body) {
            if (withArm) parts_.push_back({anchor, anchor, 2.2 * radius_});
            return anchor;
        }
        const Entity& entity = stage_.entity(*body);
        if (entity.type == BodyType::Particles) return anchor;
        const Pose pose = stage_.interpolatedPose(*body, fraction_);
        const Vec3 local = toLocal(stage_.world().pose(*body), anchor);
        const Aabb bounds = boundsOf(entity.shape);
        const Vec3 nearest = glm::clamp(local, bounds.low, bounds.high);
        if (withArm && glm::distance(local, nearest) > 4 * radius_) {
            const Vec3 root = entity.type == BodyType::Static ? nearest : middleOf(bounds);
            parts_.push_back({toWorld(pose, root), toWorld(pose, local), radius_});
        }
        return toWorld(pose, local);
    }

    void addLine(const Vec3& from, const Vec3& to, const std::optional<JointAxis>& free) {
        if (free && free->spring) return addCoil(from, to);
        const double span = glm::distance(from, to);
        const double slack = free && free->limits && free->limits->low == 0 ? free->limits->high - span : 0;
        if (slack < 0.002 * span) return parts_.push_back({from, to, 0.6 * radius_});
        // A parabola of sag s over a span d is 8 s² / (3 d) longer than d. A rope that hangs double sags by half its
        // slack.
        const double sag = std::max(std::sqrt(3 * span * slack / 8), slack / 2);
        const Vec3 down = unitOr(stage_.world().settings().gravity, {0, -1, 0});
        addCurve(16, 0.6 * radius_, [&](double t) { return glm::mix(from, to, t) + down * (4 * sag * t * (1 - t)); });
    }

    void addRail(const Vec3& zero, const Vec3& axis, const Vec3& anchor, const JointAxis& free, double overrun) {
        const double travel = glm::dot(anchor - zero, axis);
        const Limits rail = free.limits.value_or(Limits{std::min(travel, 0.0), std::max(travel, 0.0)});
        const Vec3 end = zero + axis * (rail.high + overrun);
        parts_.push_back({zero + axis * (rail.low - overrun), end, radius_});
        if (free.spring) addCoil(end, anchor);
    }

    void addCoil(const Vec3& from, const Vec3& to) {
        constexpr int kTurns = 10;
        const Quat turn{Vec3{0, -1, 0}, unitOr(to - from, {0, -1, 0})};
        addCurve(10 * kTurns, 0.6 * radius_, [&](double t) {
            const double angle = 2 * glm::pi<double>() * kTurns * t;
            const double width = 6 * radius_ * std::min(2.0 * kTurns * std::min(t, 1 - t), 1.0);
            return glm::mix(from, to, t) + turn * Vec3{std::cos(angle), 0, std::sin(angle)} * width;
        });
    }

    /// `at` takes 0 to 1.
    template <class Curve>
    void addCurve(int segments, double radius, const Curve& at) {
        const double step = 1.0 / segments;
        for (int i = 0; i < segments; ++i) parts_.push_back({at(i * step), at((i + 1) * step), radius});
    }

    const Stage& stage_;
    double fraction_;
    double radius_ = 0;  ///< m, of the present joint's rods
    std::vector<JointPart> parts_;
};

}  // namespace

std::vector<JointPart> jointParts(const Stage& stage, double fraction, const std::set<BodyId>& only) {
    JointPartBuilder builder(stage, fraction);
    const auto isShown = [&](BodyId body) { return only.empty() || only.contains(body) || stage.entity(body).ground; };
    for (const JointId id : stage.joints()) {
        const JointDef joint = stage.world().describe(id);
        if (isShown(joint.a) && isShown(joint.b.value_or(joint.a))) builder.add(joint);
    }
    return builder.finish();
}

}  // namespace sinew::viewer
