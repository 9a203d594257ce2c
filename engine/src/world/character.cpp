// The character mover. It only chooses the capsule's velocity for the coming step, and lifts or lowers it at steps.
// The solver does the rest, so walls, impacts, weight and sensors are as for any body.
#include <sinew/internal/portable_math.hpp>

#include "geometry/shape_data.hpp"
#include "world/character_sensing.hpp"
#include "world/simulation.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

constexpr double kMaxCharacterSlope = 1.5;  // rad
constexpr double kDefaultStepFraction = 0.2;

/// The level velocities u with normal · u ≥ least.
struct VelocityBound {
    Vec3 normal;
    double least;  ///< m/s
};

/// The velocity nearest to `wanted` within all the bounds. In a plane, no more than two of them can bind.
std::optional<Vec3> nearestWithin(std::span<const VelocityBound> bounds, const Vec3& wanted) {
    std::optional<Vec3> best;
    const auto offer = [&](const Vec3& velocity) {
        const auto holds = [&](const VelocityBound& bound) {
            return glm::dot(bound.normal, velocity) >= bound.least - 1e-9 * (1 + std::abs(bound.least));
        };
        if ((!best || lengthSquared(velocity - wanted) < lengthSquared(*best - wanted)) &&
            std::ranges::all_of(bounds, holds))
            best = velocity;
    };
    offer(wanted);
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const Vec3 onEdge = wanted + bounds[i].normal * (bounds[i].least - glm::dot(bounds[i].normal, wanted));
        offer(onEdge);
        for (const VelocityBound& other : bounds.first(i)) {
            const Vec3 along = other.normal - bounds[i].normal * glm::dot(other.normal, bounds[i].normal);
            if (lengthSquared(along) > 1e-12)
                offer(onEdge + along * ((other.least - glm::dot(other.normal, onEdge)) / lengthSquared(along)));
        }
    }
    return best;
}

/// Plans one step of one character, and changes nothing.
class CharacterMover {
public:
    CharacterMover(const WorldState& state, std::uint32_t body, const CharacterMove& move, double stepHeight,
                   const CharacterMemory& last)
        : position(state.bodies[body].position),
          velocity(state.bodies[body].velocity),
          memory(last),
          state_(state),
          move_(move),
          sensing_(state, body, stepHeight, move.maxSlope),
          up_(sensing_.up()),
          gravity_(state.settings.gravity * double{state.bodies[body].gravityScale}),
          mass_(state.bodies.properties(body).mass),
          stepHeight_(stepHeight),
          time_(state.stepTime()) {}

    void plan() {
        findGround();
        if (ground) memory.groundVelocity = velocityOf(*ground);
        const Vec3 wanted = acceleratedVelocity();
        const double speed = std::max(glm::length(wanted), glm::length(velocity)) + glm::length(gravity_) * time_;
        const std::vector<ContactPlane> planes = sensing_.planesAt(position, speed * time_ + sensing_.tolerance());

        Vec3 level = slide(planes, wanted, ground.has_value());
        const std::optional<double> lift = ground ? liftOntoSteps(planes, level) : 0;
        if (!lift) level = slide(planes, wanted, false);
        const double upward =
            ground ? upwardOnGround(planes, level) : upwardToClear(planes, level, glm::dot(velocity, up_));
        position += up_ * lift.value_or(0);
        // A push is a steady force. As one impulse a step, it would jolt a crate along that friction should hold.
        const Vec3 handedOn = partHandedOn(planes, level - sensing_.level(velocity));
        pushForce = handedOn * (mass_ / time_);
        velocity = level - handedOn + up_ * upward;
        memory.climbSpeed = upward - glm::dot(memory.groundVelocity, up_);
        if (ground && move_.jumpSpeed > 0) {
            velocity += up_ * (move_.jumpSpeed + std::max(-memory.climbSpeed, 0.0));
            ground.reset();
        }
        memory.walking = ground.has_value();
    }

    /// N: the static friction that holds it on a slope, which cancels the part of its weight along the ground.
    [[nodiscard]] Vec3 footForce() const {
        return (ground->normal * glm::dot(gravity_, ground->normal) - gravity_) * mass_;
    }

    Vec3 position;
    Vec3 velocity;
    Vec3 pushForce{0};  ///< N, on the character
    CharacterMemory memory;
    std::optional<ContactPlane> ground;

private:
    /// m that it may close on a surface. It stops just short, since the solver would take its arrival for an impact.
    [[nodiscard]] double roomTo(const ContactPlane& plane) const {
        return std::max(plane.gap - sensing_.tolerance() / 2, 0.0);
    }

    [[nodiscard]] bool canPush(const ContactPlane& plane) const {
        return state_.bodies[plane.body].isDynamic() && !(ground && ground->body == plane.body);
    }

    /// m/s: of a change of velocity, the part that is toward the bodies that it touches and can push.
    [[nodiscard]] Vec3 partHandedOn(std::span<const ContactPlane> planes, const Vec3& change) const {
        Vec3 rest = change;
        for (const ContactPlane& plane : planes) {
            if (plane.gap > sensing_.tolerance() || !canPush(plane) || sensing_.isWalkable(plane.normal)) continue;
            const Vec3 normal = unitOr(sensing_.level(plane.normal), Vec3{0});
            rest -= normal * std::min(glm::dot(rest, normal), 0.0);
        }
        return change - rest;
    }

    /// m/s, of the surface, along the chord that it will follow in the step, so that a rider keeps its radius.
    [[nodiscard]] Vec3 velocityOf(const ContactPlane& plane) const {
        const Body& body = state_.bodies[plane.body];
        // A soft surface moves with the character that touches it, whatever the rest of its body does.
        if (body.isDeformable()) return sensing_.level(body.velocity) + up_ * softClimb(plane, body);
        const Vec3 arm = plane.point - body.position;
        return body.velocity + (rotationBy(body.angularVelocity * time_) * arm - arm) / time_;
    }

    [[nodiscard]] double softClimb(const ContactPlane& plane, const Body& soft) const {
        if (!sensing_.isWalkable(plane.normal)) return glm::dot(soft.velocity, up_);
        return glm::dot(velocity - sensing_.level(soft.velocity), plane.normal) / glm::dot(plane.normal, up_);
    }

    /// A loose body that weighs less than the character can push is shoved aside, not climbed.
    [[nodiscard]] std::optional<double> stepTop(const ContactPlane& plane) const {
        const Body& body = state_.bodies[plane.body];
        const bool isLoose = body.isDynamic() && state_.joints.jointsOn(plane.body).empty() &&
                             glm::length(gravity_) < move_.maxPushForce * body.inverseMass;
        return isLoose ? std::nullopt : sensing_.stepTop(plane);
    }

    /// The most level of the touching surfaces that bear it: walkable ground, a step, or a gully between two slopes.
    [[nodiscard]] std::optional<ContactPlane> supportAt(const Vec3& at) const {
        std::vector<ContactPlane> planes = sensing_.planesAt(at, sensing_.tolerance());
        std::ranges::stable_sort(planes, std::greater(),
                                 [&](const ContactPlane& plane) { return glm::dot(plane.normal, up_); });
        for (const ContactPlane& plane : planes) {
            if (sensing_.isWalkable(plane.normal) || (glm::dot(plane.normal, up_) > 0 && stepTop(plane))) return plane;
        }
        for (std::size_t i = 0; i < planes.size(); ++i) {
            for (const ContactPlane& other : std::span(planes).first(i)) {
                // The weight, less its part along the crease, must be a sum of pushes from the two.
                const double cosine = glm::dot(planes[i].normal, other.normal);
                const double riseA = glm::dot(planes[i].normal, up_);
                const double riseB = glm::dot(other.normal, up_);
                const double pushA = riseA - cosine * riseB;
                const double pushB = riseB - cosine * riseA;
                const Vec3 normal = unitOr(planes[i].normal * pushA + other.normal * pushB, Vec3{0});
                if (pushA > 0 && pushB > 0 && sensing_.isWalkable(normal))
                    return ContactPlane{other.body, other.point, normal, 0};
            }
        }
        return std::nullopt;
    }

    /// Sets `ground`. A character that was walking is lowered onto ground that has fallen away by up to a step.
    void findGround() {
        Vec3 at = position;
        std::optional<ContactPlane> support = supportAt(at);
        if (!support && memory.walking) {
            const double travel = glm::length(sensing_.level(velocity - memory.groundVelocity)) * time_;
            const double slack = travel * portable::tan(move_.maxSlope) + std::max(memory.climbSpeed, 0.0) * time_;
            const double limit = stepHeight_ + slack + sensing_.tolerance();
            const std::optional<double> drop =
                sensing_.isOverGround(at, slack) ? sensing_.dropFrom(at, limit) : std::nullopt;
            if (drop) support = supportAt(at -= up_ * *drop);
        }
        if (!support || isLeaving(*support)) return;
        position = at;
        ground = support;
    }

    [[nodiscard]] bool isLeaving(const ContactPlane& support) const {
        const Vec3 relative = velocity - velocityOf(support);
        const double fall = glm::length(gravity_);
        const double creep = fall * time_ + sensing_.tolerance() / (10 * time_);
        if (glm::dot(relative, support.normal) <= creep) return false;
        if (!memory.walking) return true;
        // It keeps to the ground unless it has been thrown up by enough to clear a step: v² / 2g > h.
        const double thrown = glm::dot(relative, up_) - std::max(memory.climbSpeed, 0.0);
        return thrown > std::sqrt(2 * fall * stepHeight_) + creep;
    }

    [[nodiscard]] Vec3 acceleratedVelocity() const {
        const Vec3 change = sensing_.level(memory.groundVelocity + move_.velocity - velocity);
        const double most = (ground ? move_.acceleration : move_.airAcceleration) * time_;
        return sensing_.level(velocity) + unitOr(change, Vec3{0}) * std::min(glm::length(change), most);
    }

    /// The level velocity nearest to `wanted` that presses on no wall or steep slope, and on a dynamic body by no more
    /// than the bounded force. With `climbing`, steps are not walls.
    [[nodiscard]] Vec3 slide(std::span<const ContactPlane> planes, const Vec3& wanted, bool climbing) const {
        std::vector<VelocityBound> bounds;
        for (const ContactPlane& plane : planes) {
            const double across = glm::length(sensing_.level(plane.normal));
            if (sensing_.isWalkable(plane.normal) || across < 1e-3 || (climbing && stepTop(plane))) continue;
            const Vec3 normal = sensing_.level(plane.normal) / across;
            const Body& body = state_.bodies[plane.body];
            const double impulse = canPush(plane) ? move_.maxPushForce * time_ : 0;
            const double inverseMass = 1 / mass_ + body.inverseMassAlong(normal, plane.point - body.position);
            // It slows for what is ahead, so that meeting it takes no more than that impulse. It does not dodge.
            double least =
                glm::dot(normal, velocityOf(plane)) - std::max(roomTo(plane) / (across * time_), impulse * inverseMass);
            least = std::min(least, std::max(glm::dot(normal, velocity), glm::dot(normal, memory.groundVelocity)));
            // Whatever speed it gains toward a surface that it touches is handed on to that surface.
            if (plane.gap <= sensing_.tolerance())
                least = std::max(least, glm::dot(normal, velocity) - impulse / mass_);
            bounds.push_back({normal, least});
        }
        return nearestWithin(bounds, wanted).value_or(sensing_.level(velocity));
    }

    /// m by which it must be lifted to stand on the steps that `level` takes it onto; none if there is no headroom.
    [[nodiscard]] std::optional<double> liftOntoSteps(std::span<const ContactPlane> planes, const Vec3& level) const {
        double lift = 0;
        for (const ContactPlane& plane : planes) {
            const Vec3 travel = sensing_.level(level - velocityOf(plane)) * time_;
            if (sensing_.isWalkable(plane.normal) || glm::dot(travel, plane.normal) >= -roomTo(plane)) continue;
            const std::optional<double> top = stepTop(plane);
            if (!top) continue;
            const double height = sensing_.heightOverFeet(position, plane.point) + *top;
            if (height <= lift) continue;
            const double rise = height - sensing_.dropFrom(position + travel + up_ * height, height).value_or(height);
            const auto blocks = [&](const ContactPlane& other) {
                return other.gap < -sensing_.tolerance() && !state_.bodies[other.body].isDynamic();
            };
            if (std::ranges::any_of(sensing_.planesAt(position + travel + up_ * rise, 0), blocks)) return std::nullopt;
            lift = std::max(lift, rise + sensing_.tolerance() / 2);
        }
        return lift;
    }

    /// m/s, the upward speed that ends the step on a walkable plane: n · (u - w) dt + gap = 0.
    [[nodiscard]] double upwardToMeet(const ContactPlane& plane, const Vec3& level) const {
        return (glm::dot(plane.normal, velocityOf(plane) - level) - roomTo(plane) / time_) /
               glm::dot(plane.normal, up_);
    }

    [[nodiscard]] double upwardOnGround(std::span<const ContactPlane> planes, const Vec3& level) const {
        const double carried = glm::dot(memory.groundVelocity, up_);
        double upward = carried;
        if (sensing_.isWalkable(ground->normal)) {
            ContactPlane touched = *ground;
            touched.gap = 0;
            upward = upwardToMeet(touched, level);
            // It follows a slope down, but not the rounding of its own foot over a brink.
            if (upward < carried && !sensing_.isOverGround(position, 0)) upward = carried;
        }
        return upwardToClear(planes, level, upward);
    }

    /// m/s: `upward`, raised so that it meets a slope without glancing down it. A dynamic body is left to take the
    /// impact.
    [[nodiscard]] double upwardToClear(std::span<const ContactPlane> planes, const Vec3& level, double upward) const {
        for (const ContactPlane& plane : planes) {
            if (sensing_.isWalkable(plane.normal) && !state_.bodies[plane.body].isDynamic())
                upward = std::max(upward, upwardToMeet(plane, level));
        }
        return upward;
    }

    const WorldState& state_;
    const CharacterMove& move_;
    CharacterSensing sensing_;
    Vec3 up_;
    Vec3 gravity_;       ///< m/s²
    double mass_;        ///< kg
    double stepHeight_;  ///< m
    double time_;        ///< s
};

void validateMove(const CharacterMove& move) {
    requireVector(move.velocity, kMaxSpeed, "velocity");
    requireWithin(move.jumpSpeed, 0, kMaxSpeed, "jump speed");
    if (move.stepHeight) requireWithin(*move.stepHeight, allowed::kLength, "step height");
    requireWithin(move.maxSlope, 0, kMaxCharacterSlope, "max slope");
    requireWithin(move.maxPushForce, 0, kMaxForce, "max push force");
    requireWithin(move.acceleration, 0, kInfinity, "acceleration");
    requireWithin(move.airAcceleration, 0, kInfinity, "air acceleration");
}

const CapsuleSource& capsuleOfCharacter(const BodyDef& def) {
    const CapsuleSource* capsule =
        def.type == BodyType::Rigid ? std::get_if<CapsuleSource>(&sourceOf(def.shape)) : nullptr;
    const Axes& locked = def.lockedRotation;
    if (capsule == nullptr || !locked.x || !locked.y || !locked.z || def.sensor)
        throw Error("character must be a rigid capsule that cannot turn and is no sensor, as characterBody makes");
    return *capsule;
}

}  // namespace

BodyDef characterBody(const Vec3& feet, double radius, double height, double mass) {
    requireWithin(radius, allowed::kSize, "a character's radius");
    if (!(height > 2 * radius)) throw Error("a character's height must be more than twice its radius");
    return {.shape = capsule(radius, height - 2 * radius),
            .position = feet + Vec3{0, height / 2, 0},
            .mass = mass,
            .friction = 0,
            .lockedRotation = {true, true, true}};
}

std::optional<Ground> World::moveCharacter(BodyId character, const CharacterMove& move) {
    WorldState& state = simulation_->state;
    const Entity& entity = state.entities.at(character, "character");
    const CapsuleSource& capsule = capsuleOfCharacter(*entity.def);
    validateMove(move);
    if (state.isClassic()) throw Error("the classic solver cannot keep a character upright");

    CharacterMemory last{.body = character};
    if (character.index < state.characters.size()) {
        const CharacterMemory& kept = state.characters[character.index];
        if (kept.body == character && kept.step + 1 >= state.steps) last = kept;
    }
    last.step = state.steps;
    const std::uint32_t index = entity.bodies[0];
    CharacterMover mover(state, index, move,
                         move.stepHeight.value_or(kDefaultStepFraction * (capsule.height + 2 * capsule.radius)), last);
    mover.plan();

    setVelocity(character, glm::clamp(mover.velocity, -kMaxSpeed, kMaxSpeed));
    if (const Vec3 shift = mover.position - state.bodies[index].position; shift != Vec3{0}) {
        const Pose now = pose(character);
        setPose(character, {now.position + shift, now.orientation});
    }
    if (character.index >= state.characters.size()) state.characters.resize(character.index + 1);
    state.characters[character.index] = mover.memory;
    applyForce(character, mover.pushForce);
    if (!mover.ground) return std::nullopt;

    const Ground ground{state.idOf(mover.ground->body), mover.ground->point, mover.ground->normal,
                        mover.memory.groundVelocity};
    applyForce(character, mover.footForce());
    applyForce(ground.body, -mover.footForce(), ground.point);
    return ground;
}

}  // namespace sinew
