// The Body tab while a joint is selected.
#include <numbers>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/key_bindings.hpp>
#include <sinew/internal/text.hpp>

#include "ui/document/joint_design.hpp"
#include "ui/selection_edits.hpp"
#include "ui/typed_edits.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

/// Shows the last selected joint, and changes every selected one of its type.
class JointPanel {
public:
    JointPanel(Editor& editor, ItemId id)
        : editor_(editor),
          document_(editor.session.document()),
          id_(id),
          joint_(document_.joints.at(id)),
          def_(joint_.def),
          axis_(def_.type == JointType::General ? editor.jointAxis : 0),
          turns_(def_.type == JointType::Hinge || axis_ >= 3) {}

    void draw() {
        const std::size_t count = editor_.session.selected().joints().size();
        paintLabel(count == 1 ? labelOf(document_, joint_) : countedWithCommas(count, "joint", "joints"),
                   reserve({availableWidth(), ImGui::GetFrameHeight()}), 0, kTextColor, Font::Title);
        drawActions();
        drawPlacement();
        if (def_.type == JointType::Ball) drawCone();
        if (def_.type == JointType::General) drawAxisChoice();
        if (def_.type == JointType::General ? generalAxisOf(def_, axis_).has_value()
                                            : def_.type != JointType::Ball && def_.type != JointType::Fixed) {
            drawLimits();
            if (def_.type != JointType::Distance) drawMotor();
            drawSpring();
            drawKeys();
        }
        drawStrength();
        drawLoad();
    }

private:
    using Change = std::function<void(const Document&, DocumentJoint&)>;

    /// Makes a function of some typed values, which changes the joints when it is called after the frame.
    template <class... Values>
    auto changer(const auto& change) const {
        return [&editor = editor_, type = def_.type, change](Values... values) {
            changeJoints(editor.session, "change to the joint", [&](const Document& document, DocumentJoint& joint) {
                if (joint.def.type == type) change(document, joint, values...);
                dropIdleKeys(joint);
            });
        };
    }
    void change(const Change& edit) const { editor_.defer(changer<>(edit)); }

    /// Likewise, for the limits, the spring and the motor of the axis that is shown.
    template <class... Values>
    auto axisChanger(const auto& change) const {
        return changer<Values...>(
            [axis = axis_, change](const Document& document, DocumentJoint& joint, Values... values) {
                JointDef& def = joint.def;
                if (def.type == JointType::General) {
                    if (std::optional<JointAxis>& free = generalAxisOf(def, axis))
                        change(document, joint, *free, values...);
                    return;
                }
                JointAxis free = mainAxisOf(def);
                change(document, joint, free, values...);
                def.limits = free.limits;
                def.spring = free.spring;
                def.motor = free.motor;
            });
    }
    [[nodiscard]] JointAxis shownAxis() const {
        return def_.type == JointType::General ? *generalAxisOf(def_, axis_) : mainAxisOf(def_);
    }
    /// What a typed angle or length is multiplied by.
    [[nodiscard]] double unit() const { return turns_ ? kDegree : 1; }
    static double spanOf(const Document& document, const DocumentJoint& joint) {
        const JointEnds ends = endsOf(document, joint);
        return joint.def.length.value_or(glm::distance(ends.a.position, ends.b.position));
    }

    void drawActions() const {
        const float width = columnWidth(2);
        enabledIf(def_.type == JointType::Hinge, [&] {
            if (!button("Drive as a wheel", {.width = width, .tip = "A motor that the arrow keys drive and steer"}))
                return;
            editor_.defer([&session = editor_.session] {
                session.edit("change to the joint", [&](Document& document) {
                    for (const ItemId joint : session.selected().joints()) driveAsWheel(document, joint);
                });
            });
        });
        ImGui::SameLine();
        shortcutButton(editor_, "Delete", "Delete", {.width = width});
    }

    void drawPlacement() const {
        Session& session = editor_.session;
        const JointEnds ends = endsOf(document_, joint_);
        heading("At the start");
        numberRow(editor_, "Anchor, m", ends.a.position,
                  [&session](int axis, double at) { setAnchor(session, false, axis, at); });
        if (def_.type == JointType::Distance) {
            numberRow(editor_, "Far end, m", ends.b.position,
                      [&session](int axis, double at) { setAnchor(session, true, axis, at); });
            if (def_.limits || def_.spring) return;
            return numberRow(editor_, "Length, m", spanOf(document_, joint_),
                             changer<double>([](const Document&, DocumentJoint& joint, double length) {
                                 joint.def.length = length;
                             }));
        }
        if (def_.type == JointType::Fixed) return;
        const Vec3 direction = ends.b.orientation * Vec3{1, 0, 0};
        numberRow(editor_, "Axis", direction, [&session, direction](int axis, double value) {
            Vec3 typed = direction;
            typed[axis] = value;
            setAxis(session, typed);
        });
        rowLabel("", kVectorLabelFraction);
        constexpr std::array<std::string_view, 4> kChoices{"x", "y", "z", "flip"};
        if (std::size_t chosen = kChoices.size(); radioGroup("axis", chosen, kChoices, 4)) {
            const Vec3 wanted = chosen == 3 ? -direction : Mat3{1}[static_cast<int>(chosen)];
            editor_.defer([&session, wanted] { setAxis(session, wanted); });
        }
    }

    static void setEnd(Limits& limits, int end, double value) {
        limits = end == 0 ? Limits{value, std::max(value, limits.high)} : Limits{std::min(limits.low, value), value};
    }

    void drawCone() const {
        heading("Limits");
        if (bool on = def_.cone.has_value(); toggle("Cone", on))
            change([on](const Document&, DocumentJoint& joint) {
                joint.def.cone = on ? std::optional(45 * kDegree) : std::nullopt;
            });
        if (def_.cone) {
            numberRow(editor_, "Swing, °", *def_.cone / kDegree,
                      changer<double>([](const Document&, DocumentJoint& joint, double angle) {
                          joint.def.cone = angle * kDegree;
                      }));
        }
        if (bool on = def_.twist.has_value(); toggle("Twist", on)) {
            change([on](const Document&, DocumentJoint& joint) {
                joint.def.twist = on ? std::optional(Limits{-45 * kDegree, 45 * kDegree}) : std::nullopt;
            });
        }
        if (!def_.twist) return;
        numberRow(editor_, "From, to, °", std::array{def_.twist->low / kDegree, def_.twist->high / kDegree},
                  changer<int, double>([](const Document&, DocumentJoint& joint, int end, double angle) {
                      if (joint.def.twist) setEnd(*joint.def.twist, end, angle * kDegree);
                  }));
    }

    void drawAxisChoice() const {
        heading("Its six axes");
        constexpr std::array<std::string_view, kGeneralAxes> kAxes{"along x", "along y", "along z",
                                                                   "about x", "about y", "about z"};
        if (auto chosen = static_cast<std::size_t>(axis_); radioGroup("axes", chosen, kAxes, 3))
            editor_.jointAxis = static_cast<int>(chosen);
        if (bool free = generalAxisOf(def_, axis_).has_value(); toggle("Free", free)) {
            change([free, axis = axis_](const Document&, DocumentJoint& joint) {
                generalAxisOf(joint.def, axis) = free ? std::optional(kFreeAxis) : std::nullopt;
            });
        }
    }

    void drawLimits() const {
        heading(turns_ ? "Turning" : "Travel");
        const std::optional<Limits> limits = shownAxis().limits;
        if (bool on = limits.has_value(); toggle("Limits", on)) {
            editor_.defer(axisChanger<>(
                [on, turns = turns_](const Document& document, const DocumentJoint& joint, JointAxis& axis) {
                    const double reach = turns ? 45 * kDegree : lengthScaleOf(document, joint);
                    const bool isLength = joint.def.type == JointType::Distance;
                    axis.limits.reset();
                    if (on) axis.limits = isLength ? Limits{0, spanOf(document, joint)} : Limits{-reach, reach};
                }));
        }
        if (!limits) return;
        numberRow(editor_, turns_ ? "From, to, °" : "From, to, m",
                  std::array{limits->low / unit(), limits->high / unit()},
                  axisChanger<int, double>(
                      [scale = unit()](const Document&, const DocumentJoint&, JointAxis& axis, int end, double value) {
                          if (axis.limits) setEnd(*axis.limits, end, value * scale);
                      }));
    }

    /// A number of the axis's motor or spring.
    template <class Part, class Value>
    void partRow(std::string_view label, std::optional<Part> JointAxis::* part, Value Part::* member, double shown,
                 double scale = 1) const {
        numberRow(editor_, label, shown / scale,
                  axisChanger<double>([=](const Document&, const DocumentJoint&, JointAxis& axis, double value) {
                      if (axis.*part) *(axis.*part).*member = value * scale;
                  }));
    }

    void drawMotor() const {
        const std::optional<Motor> motor = shownAxis().motor;
        if (bool on = motor.has_value(); toggle("Motor", on)) {
            editor_.defer(axisChanger<>(
                [on, turns = turns_](const Document& document, const DocumentJoint& joint, JointAxis& axis) {
                    axis.motor = on ? std::optional(motorFor(document, joint, turns)) : std::nullopt;
                }));
        }
        if (!motor) return;
        partRow(turns_ ? "Speed, rad/s" : "Speed, m/s", &JointAxis::motor, &Motor::speed, motor->speed);
        if (turns_) return partRow("Torque, N m", &JointAxis::motor, &Motor::maxTorque, motor->maxTorque);
        partRow("Force, N", &JointAxis::motor, &Motor::maxForce, motor->maxForce);
    }

    void drawSpring() const {
        const std::optional<Spring> spring = shownAxis().spring;
        if (bool on = spring.has_value(); toggle("Spring", on)) {
            editor_.defer(axisChanger<>(
                [on, turns = turns_](const Document& document, const DocumentJoint& joint, JointAxis& axis) {
                    axis.spring = on ? std::optional(springFor(document, joint, turns)) : std::nullopt;
                }));
        }
        if (!spring) return;
        partRow(turns_ ? "Stiffness, N m/rad" : "Stiffness, N/m", &JointAxis::spring, &Spring::stiffness,
                spring->stiffness);
        partRow(turns_ ? "Damping, N m s" : "Damping, N s/m", &JointAxis::spring, &Spring::damping, spring->damping);
        const double rest = spring->rest.value_or(def_.type == JointType::Distance ? spanOf(document_, joint_) : 0);
        partRow(turns_ ? "Rest, °" : "Rest, m", &JointAxis::spring, &Spring::rest, rest, unit());
    }

    /// Keys differ from joint to joint, so these change only the one that is shown.
    [[nodiscard]] std::function<void(double)> keyChanger(
        const std::function<void(std::vector<KeyBinding>&, double)>& change) const {
        return [&session = editor_.session, id = id_, change](double value) {
            session.edit("change of keys", [&](Document& document) {
                document.joints.change(id, [&](DocumentJoint& joint) {
                    change(joint.keys, value);
                    for (const KeyBinding& binding : joint.keys) requireValid(binding);
                });
            });
        };
    }
    void changeKeys(const std::function<void(std::vector<KeyBinding>&)>& change) const {
        editor_.defer(
            [apply = keyChanger([change](std::vector<KeyBinding>& keys, double) { change(keys); })] { apply(0); });
    }

    void drawKey(std::size_t index, const JointAxis& axis) const {
        const KeyBinding& binding = joint_.keys[index];
        if (button(binding.key + " key", {.width = availableWidth() - px(36), .tip = "Choose another key"}))
            ImGui::OpenPopup("key");
        ImGui::SetNextWindowSize({px(260), 0});
        if (ImGui::BeginPopup("key")) {
            auto chosen =
                static_cast<std::size_t>(std::ranges::find(kBindableKeys, binding.key) - kBindableKeys.begin());
            if (radioGroup("keys", chosen, kBindableKeys, 4)) {
                changeKeys([=](std::vector<KeyBinding>& keys) { keys.at(index).key = kBindableKeys[chosen]; });
                ImGui::CloseCurrentPopup();
            }
            ImGui::EndPopup();
        }
        ImGui::SameLine();
        if (iconButton(Icon::Close, "Remove this key"))
            changeKeys(
                [=](std::vector<KeyBinding>& keys) { keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(index)); });
        if (axis.motor) {
            numberRow(editor_, turns_ ? "Adds, rad/s" : "Adds, m/s", binding.speed,
                      keyChanger([=](std::vector<KeyBinding>& keys, double speed) { keys.at(index).speed = speed; }));
        }
        if (axis.spring) {
            numberRow(editor_, turns_ ? "Adds to rest, °" : "Adds to rest, m", binding.rest / unit(),
                      keyChanger([index, scale = unit()](std::vector<KeyBinding>& keys, double rest) {
                          keys.at(index).rest = rest * scale;
                      }));
        }
    }

    void drawKeys() const {
        const JointAxis axis = shownAxis();
        if (!axis.motor && !axis.spring) return;
        heading("While a key is held");
        for (std::size_t i = 0; i < joint_.keys.size(); ++i) {
            if (joint_.keys[i].axis == axis_) withId(i, [&] { drawKey(i, axis); });
        }
        if (button("Bind a key", {.icon = Icon::Plus, .width = availableWidth()}))
            change(
                [axis = axis_](const Document& document, DocumentJoint& joint) { bindNextKey(document, joint, axis); });
    }

    void drawBreakingLimit(std::string_view name, std::string_view label,
                           std::optional<double> JointDef::* member) const {
        if (bool on = (def_.*member).has_value(); toggle(name, on)) {
            change([on, member](const Document& document, DocumentJoint& joint) {
                const double arm = member == &JointDef::breakTorque ? lengthScaleOf(document, joint) : 1;
                joint.def.*member = on ? std::optional(5 * loadScaleOf(document, joint) * arm) : std::nullopt;
            });
        }
        if (!(def_.*member)) return;
        numberRow(editor_, label, *(def_.*member),
                  changer<double>(
                      [member](const Document&, DocumentJoint& joint, double value) { joint.def.*member = value; }));
    }

    void drawStrength() const {
        heading("Behaviour");
        if (bool collide = def_.collide; joint_.b != ItemId::None && toggle("Its bodies collide", collide))
            change([collide](const Document&, DocumentJoint& joint) { joint.def.collide = collide; });
        drawBreakingLimit("Breaks under a force", "Over, N", &JointDef::breakForce);
        drawBreakingLimit("Breaks under a torque", "Over, N m", &JointDef::breakTorque);
    }

    void drawLoad() const {
        heading("Now");
        const Stage& stage = editor_.session.stage();
        const JointId handle = stage.jointOf(id_);
        if (handle == JointId{} || stage.world().jointState(handle).broken) return hint("It has broken.");
        const JointState state = stage.world().jointState(handle);
        readingRow("Force", std::array{glm::length(state.force)}, "N");
        readingRow("Torque", std::array{glm::length(state.torque)}, "N m");
        if (def_.type != JointType::Fixed && def_.type != JointType::Ball) {
            const double value = (turns_ ? state.angles : state.travel)[axis_ % 3] / unit();
            readingRow(turns_                             ? "Angle"
                       : def_.type == JointType::Distance ? "Length"
                                                          : "Travel",
                       std::array{value}, turns_ ? "°" : "m");
        }
        toggle("Arrows", editor_.session.view.arrows, "U");
    }

    Editor& editor_;
    const Document& document_;
    ItemId id_;
    const DocumentJoint& joint_;
    const JointDef& def_;
    int axis_;    ///< As in `KeyBinding`.
    bool turns_;  ///< Whether that axis is angular.
};

}  // namespace

void drawJoint(Editor& editor, ItemId joint) { JointPanel(editor, joint).draw(); }

}  // namespace sinew::viewer::ui
