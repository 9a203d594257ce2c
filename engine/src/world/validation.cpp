#include "world/validation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <sinew/internal/text.hpp>

#include "world/joint_checks.hpp"
#include "world/scene_keys.hpp"

namespace sinew {
namespace {

void require(bool holds, const char* message) {
    if (!holds) throw Error(message);
}

/// To six significant figures.
std::string roundedText(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%g", value);
    return text.data();
}

bool isRotation(const Quat& rotation) { return glm::length(rotation) > 1e-12 && glm::length(rotation) < 1e12; }
bool isDirection(const Vec3& direction) { return glm::length(direction) > 0 && std::isfinite(glm::length(direction)); }

/// Checks one member of a definition against its row in scene_keys.hpp. It allocates only to report a failure.
class KeyCheck {
public:
    KeyCheck(std::string_view name, const KeyRule& rule, const KeyCheck* parent = nullptr)
        : name_(name), rule_(rule), parent_(parent) {}

    template <HasKeys T>
    static void checkAll(const T& owner, const KeyCheck* parent = nullptr) {
        Keys<T>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
            KeyCheck(name, rule, parent).check(owner.*member);
        });
    }

    /// Such as "angular velocity" or "frames.b.position".
    [[nodiscard]] std::string label() const {
        if (!rule_.label.empty()) return std::string(rule_.label);
        std::string own(name_);
        std::ranges::replace(own, '_', ' ');
        return parent_ != nullptr ? parent_->label() + '.' + own : own;
    }

    template <class T>
    void check(const T& value) const {
        if constexpr (HasKeys<T>) {
            checkAll(value, this);
        } else if constexpr (std::is_enum_v<T>) {
            if (nameOf(value).empty()) throw Error(label() + " must be one of " + listed(kEnumNames<T>));
        } else if constexpr (!std::is_same_v<T, bool>) {
            const auto number = static_cast<double>(value);
            if (!(number >= rule_.range.low && number <= rule_.range.high)) requireWithin(number, rule_.range, label());
        }
    }
    template <class T>
    void check(const std::optional<T>& value) const {
        if (value) check(*value);
    }
    template <class T>
    void check(const std::vector<T>& list) const {
        for (const T& item : list) check(item);
    }
    void check(const Vec3& vector) const {
        if (!rule_.isDirection) {
            for (int axis = 0; axis < 3; ++axis) check(vector[axis]);
        } else if (!isDirection(vector)) {
            requireDirection(vector, label());
        }
    }
    void check(const Quat& rotation) const {
        if (!isRotation(rotation)) requireRotation(rotation, label());
    }
    void check(const Limits& limits) const {
        requireWithin(limits.low, rule_.range, "the low end of limits");
        requireWithin(limits.high, limits.low, rule_.range.high, "the high end of limits");
    }
    void check(const Aabb& box) const {
        check(box.low);
        check(box.high);
        if (glm::min(box.low, box.high) != box.low)
            throw Error(label() + ": a box's low corner cannot exceed its high one");
    }
    void check(const Link& link) const {
        require(link.a != link.b, "links: a link must join two different particles");
        if (link.length) requireWithin(*link.length, rule_.range, "a link's length");
    }
    /// Its indices are checked with the particles.
    void check(const std::array<std::uint32_t, 3>& /*face*/) const {}
    /// A user value may be any.
    void check(const std::uint64_t& /*value*/) const {}
    /// A shape was checked when it was made.
    void check(const Shape& /*shape*/) const {}

private:
    std::string_view name_;
    const KeyRule& rule_;
    const KeyCheck* parent_;
};

/// A static or kinematic body may keep a rigid one's options, for when it becomes one again.
void refuseRigidOptions(const BodyDef& def) {
    const auto refuse = [&](bool given, std::string_view option) {
        if (given)
            throw Error("a " + std::string(nameOf(def.type)) + " body cannot have " + std::string(option) +
                        "; only a rigid one can");
    };
    const auto any = [](const Axes& axes) { return axes.x || axes.y || axes.z; };
    if (def.sensor) {
        throw Error("a " + std::string(nameOf(def.type)) +
                    " body cannot be a sensor; only a static, kinematic or rigid one can");
    }
    refuse(def.centerOfMass.has_value(), "a chosen center of mass");
    refuse(def.inertia.has_value(), "a chosen inertia");
    refuse(any(def.lockedTranslation), "locked translation");
    refuse(any(def.lockedRotation), "locked rotation");
}

void refuseMisplacedLimits(const BodyDef& def) {
    const bool isSoft = def.type == BodyType::Skeleton && def.softness > 0;
    require(!def.breakSpeed || kDynamicSolids.contains(def.type), "break speed needs a rigid body or a skeleton");
    require(!def.yieldStrain || isSoft, "yield strain needs a skeleton whose softness is over 0");
    require(!def.tearStrain || isSoft, "tear strain needs a skeleton whose softness is over 0");
    require(!def.tearForce || def.type == BodyType::Particles, "tear force needs a particles body");
    require(def.dents.empty() || def.yieldStrain, "dents need a skeleton with a yield strain");
    requireWithin(static_cast<double>(def.dents.size()), 0, allowed::kMaxDentSamples, "the number of dent samples");
}

}  // namespace

void requireWithin(double value, double low, double high, std::string_view name) {
    if (value >= low && value <= high) return;
    throw Error(std::string(name) + " must be from " + roundedText(low) + " to " + roundedText(high) + ", not " +
                roundedText(value));
}

void requireWithin(double value, NumberRange range, std::string_view name) {
    requireWithin(value, range.low, range.high, name);
}

void requireVector(const Vec3& vector, double maxMagnitude, std::string_view name) {
    for (int axis = 0; axis < 3; ++axis) requireWithin(vector[axis], -maxMagnitude, maxMagnitude, name);
}

void requireMass(double mass, std::string_view name) { requireWithin(mass, allowed::kMass, name); }

Quat requireRotation(const Quat& rotation, std::string_view name) {
    if (!isRotation(rotation)) throw Error(std::string(name) + " must be a finite quaternion that is not zero");
    return rotation / glm::length(rotation);
}

Vec3 requireDirection(const Vec3& direction, std::string_view name) {
    if (!isDirection(direction)) throw Error(std::string(name) + " must be finite and not zero");
    return direction / glm::length(direction);
}

void validate(const Settings& settings) {
    KeyCheck::checkAll(settings);
    requireWithin(settings.threads, 0, kMaxThreads, "threads");
}

void validate(const Particle& particle) { KeyCheck::checkAll(particle); }

void validate(const ClothOptions& options) { KeyCheck::checkAll(options); }

void validate(const BodyDef& def) {
    require(!nameOf(def.type).empty(), "type must be one of BodyType's values");
    const bool isParticles = def.type == BodyType::Particles;
    // The API lets a definition keep values that its type ignores, and checks all but a shaped body's particle keys.
    Keys<BodyDef>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
        if (isParticles || rule.types != kParticleBodies) KeyCheck(name, rule).check(def.*member);
    });
    requireWithin(static_cast<double>(def.deformation.size()), 0, allowed::kMaxDeformationSamples,
                  "the number of deformation samples");
    refuseMisplacedLimits(def);
    if (isParticles || def.type == BodyType::Skeleton) refuseRigidOptions(def);
    if (!isParticles) {
        require(def.shape.data() != nullptr, "shape is missing: only a particles body has none");
        require(def.particles.empty() && def.links.empty(), "particles and links need a body whose type is Particles");
        require(def.faces.empty(), "faces need a body whose type is Particles");
        return;
    }
    require(!def.particles.empty(), "particles must not be empty in a particles body");
    const auto requireParticle = [&](std::uint32_t index, const char* list) {
        if (index < def.particles.size()) return;
        throw Error(std::string(list) + ": there is no particle " + std::to_string(index) + " among the " +
                    std::to_string(def.particles.size()));
    };
    for (const Link& link : def.links) requireParticle(std::max(link.a, link.b), "links");
    for (const auto& face : def.faces) requireParticle(std::ranges::max(face), "faces");
}

void validate(const JointDef& def) {
    require(!nameOf(def.type).empty(), "type must be one of JointType's values");
    require(def.b != def.a, "b must be another body than a");
    require(def.type != JointType::Drag || !def.b, "b must be left out of a drag joint");
    Keys<JointDef>::forEach([&](std::string_view name, auto member, const KeyRule& rule) {
        const KeyCheck key(name, rule);
        if constexpr (requires { (def.*member).has_value(); }) {
            if (def.*member && !rule.types.contains(def.type)) {
                throw Error("only " + listed(rule.types.names<JointType>(), " and ") + " joints take " + key.label());
            }
        }
        key.check(def.*member);
    });
    if (const std::optional<JointFault> fault = faultOf(def))
        throw Error(std::string(fault->key) + ": " + fault->message);
}

}  // namespace sinew
