// The part of the Body tab that edits the selection's kind, material and behaviour.
#include "ui/document/body_properties.hpp"

#include "ui/selection_edits.hpp"
#include "window/panels/panels.hpp"

namespace sinew::viewer::ui {
namespace {

void redefine(Editor& editor, const std::string& name, const std::function<void(DocumentBody&)>& change) {
    editor.defer([&editor, name, change] { changeBodies(editor.session, name, change); });
}

void property(Editor& editor, const BodyDef& shown, std::string_view label, double BodyDef::* member,
              const Range& range, std::string_view tip) {
    double value = shown.*member;
    if (slider(label, value, range))
        redefine(editor, "material change", [=](DocumentBody& body) { body.def.*member = value; });
    tooltip(tip);
}

/// Rebuilding the skeleton is slow, so the slider takes effect when it is let go.
void drawResolution(Editor& editor, const BodyDef& def) {
    constexpr int kFirstResolution = 8;
    const auto apply = [&editor](std::optional<int> resolution) {
        redefine(editor, "resolution change", [resolution](DocumentBody& body) {
            if (body.def.type == BodyType::Skeleton) body.def.resolution = resolution;
        });
    };
    bool automatic = !def.resolution;
    if (toggle("Automatic resolution", automatic)) apply(automatic ? std::nullopt : std::optional(kFirstResolution));
    if (!def.resolution) return;
    int resolution = editor.resolution.value_or(*def.resolution);
    slider("Resolution", resolution, 1, kMaxResolution);
    if (ImGui::IsItemDeactivatedAfterEdit()) apply(resolution);
    editor.resolution = ImGui::IsItemActive() ? std::optional(resolution) : std::nullopt;
    tooltip("Gaps between particles along the longest side. More bend more truly, and cost more.");
}

void drawClothOrRope(Editor& editor, const BodyDef& def) {
    const bool isCloth = !def.faces.empty();
    heading(isCloth ? "Cloth" : "Particles");
    bool selfCollide = def.selfCollide.value_or(isCloth);
    if (toggle("Collides with itself", selfCollide))
        redefine(editor, "self-collision change",
                 [selfCollide](DocumentBody& body) { body.def.selfCollide = selfCollide; });
    if (!isCloth) return;
    property(editor, def, "Bending", &BodyDef::bendingLength, {0, 1, "%.3f m", true},
             "The bending length: a strip that overhangs by twice this droops by about 42°.");
}

void drawTypeAndMass(Editor& editor, const BodyDef& def) {
    heading("Kind");
    BodyType type = def.type;
    static_assert(kEnumValues<BodyType>.back() == BodyType::Particles, "the one type that a shape cannot take is last");
    if (radioGroup("kind", type, 2, kEnumCount<BodyType> - 1)) {
        redefine(editor, "change of kind", [type](DocumentBody& body) { setType(body.def, type); });
    }
    if (meshSourceOf(def.shape) != nullptr &&
        button("Make cloth", {.width = availableWidth(), .tip = "For a sheet, such as a flag or a shirt"})) {
        editor.defer([&editor] { makeSelectionCloth(editor.session); });
    }
    if (!isDynamic(def.type)) return;
    double softness = def.softness;
    if (slider("Softness", softness, {0, kMaxSoftness})) {
        redefine(editor, "softness change", [softness](DocumentBody& body) { setSoftness(body.def, softness); });
    }
    tooltip("0 is stone, 1 is firm jelly and 3 is gelatine. A rigid body becomes a skeleton.");
    if (def.type == BodyType::Skeleton) drawResolution(editor, def);
    if (double mass = massOf(def); slider("Mass", mass, {1e-3, 1e6, mass < 10 ? "%.3f kg" : "%.1f kg", true})) {
        redefine(editor, "mass change", [mass](DocumentBody& body) {
            if (body.def.type != BodyType::Particles) body.def.mass = mass;
        });
    }
}

void drawMaterial(Editor& editor, const BodyDef& def) {
    heading("Material");
    if (def.type != BodyType::Particles) {
        const std::optional<MaterialPreset> present = materialOf(def);
        std::size_t chosen = present ? static_cast<std::size_t>(*present) : kEnumCount<MaterialPreset>;
        if (radioGroup("material", chosen, kEnumNames<MaterialPreset>, 4)) {
            redefine(editor, "change of material",
                     [chosen](DocumentBody& body) { setMaterial(body.def, static_cast<MaterialPreset>(chosen)); });
        }
    }
    property(editor, def, "Friction", &BodyDef::friction, {0, 2}, "A pair of bodies uses the geometric mean.");
    property(editor, def, "Restitution", &BodyDef::restitution, {},
             "How much of its speed an impact gives back. A pair uses the larger.");
    if (def.type != BodyType::Particles) {
        property(editor, def, "Rolling drag", &BodyDef::rollingResistance, {0, 0.5},
                 "Rolling resistance: torque over normal force and radius.");
    }
}

/// A limit at which a body breaks, as a switch and a slider.
struct BreakingLimit {
    std::string_view name;
    std::string_view label;
    std::optional<double> BodyDef::* member;
    bool (*takenBy)(const BodyDef&);
    double first;  ///< The value that it is switched on with.
    Range range;
    std::string_view tip;
};

void drawLimit(Editor& editor, const BodyDef& def, const BreakingLimit& limit) {
    if (!limit.takenBy(def)) return;
    const auto set = [&](std::optional<double> value) {
        redefine(editor, "change of strength", [limit, value](DocumentBody& body) {
            if (limit.takenBy(body.def)) body.def.*limit.member = value;
            if (!body.def.yieldStrain) body.def.dents.clear();
        });
    };
    const std::optional<double> present = def.*limit.member;
    if (bool on = present.has_value(); toggle(limit.name, on)) set(on ? std::optional(limit.first) : std::nullopt);
    tooltip(limit.tip);
    if (double value = present.value_or(0); present && slider(limit.label, value, limit.range)) set(value);
}

void drawBreaking(Editor& editor, const BodyDef& def) {
    if (!isDynamic(def.type)) return;
    heading("Breaking");
    const auto isSolid = [](const BodyDef& of) { return isDynamic(of.type) && of.type != BodyType::Particles; };
    const auto isSoft = [](const BodyDef& of) { return of.type == BodyType::Skeleton && of.softness > 0; };
    const auto isCloth = [](const BodyDef& of) { return of.type == BodyType::Particles; };
    drawLimit(editor, def,
              {"Shatters",
               "At a speed of",
               &BodyDef::breakSpeed,
               isSolid,
               3,
               {0.1, 100, "%.1f m/s", true},
               "It shatters when thrown at a floor at over this speed, or hit as hard."});
    drawLimit(editor, def,
              {"Dents",
               "At a strain of",
               &BodyDef::yieldStrain,
               isSoft,
               0.03,
               {0.001, 1, "%.3f", true},
               "Strain beyond this stays."});
    drawLimit(editor, def,
              {"Tears",
               "At a stretch of",
               &BodyDef::tearStrain,
               isSoft,
               0.5,
               {0.02, 5, "%.2f", true},
               "Material that is stretched by more than this parts."});
    drawLimit(editor, def,
              {"Tears",
               "At a force of",
               &BodyDef::tearForce,
               isCloth,
               100,
               {0.1, 1e5, "%.1f N", true},
               "A link that carries more parts."});
}

void drawLocks(Editor& editor, const BodyDef& def, std::string_view label, Axes BodyDef::* member) {
    constexpr std::array<std::pair<std::string_view, bool Axes::*>, 3> kAxes{
        {{"x", &Axes::x}, {"y", &Axes::y}, {"z", &Axes::z}}};
    const float width = columnWidth(6);
    ImGui::PushID(label.data(), label.data() + label.size());
    paintLabel(label, reserve({columnWidth(2), ImGui::GetFrameHeight()}), 0, kTextColor);
    for (const auto& [name, axis] : kAxes) {
        const bool locked = def.*member.*axis;
        ImGui::SameLine();
        if (!button(name, {.variant = locked ? ButtonVariant::Selected : ButtonVariant::Raised, .width = width}))
            continue;
        redefine(editor, "change of locks", [member, own = axis, locked](DocumentBody& body) {
            if (body.def.type == BodyType::Rigid) body.def.*member.*own = !locked;
        });
    }
    ImGui::PopID();
}

void drawBehaviour(Editor& editor, const BodyDef& def) {
    heading("Behaviour");
    const auto canSense = [](BodyType type) { return type != BodyType::Skeleton && type != BodyType::Particles; };
    if (bool sensor = def.sensor; canSense(def.type) && toggle("Sensor", sensor)) {
        redefine(editor, "sensor change",
                 [=](DocumentBody& body) { body.def.sensor = sensor && canSense(body.def.type); });
    }
    if (!isDynamic(def.type)) return;
    property(editor, def, "Gravity", &BodyDef::gravityScale, {-2, 2, "%.2f x"}, "Its share of the scene's gravity.");
    property(editor, def, "Damping", &BodyDef::damping, {0, 5, "%.2f /s"}, "Drag on all motion.");
    if (def.type == BodyType::Particles) return;
    property(editor, def, "Spin damping", &BodyDef::angularDamping, {0, 5, "%.2f /s"}, "More drag, on its spin only.");
    if (def.type != BodyType::Rigid) return;
    drawLocks(editor, def, "Lock travel", &BodyDef::lockedTranslation);
    drawLocks(editor, def, "Lock turning", &BodyDef::lockedRotation);
}

}  // namespace

void drawProperties(Editor& editor, const BodyDef& def) {
    if (def.type == BodyType::Particles) {
        drawClothOrRope(editor, def);
    } else {
        drawTypeAndMass(editor, def);
    }
    drawMaterial(editor, def);
    drawBreaking(editor, def);
    drawBehaviour(editor, def);
}

}  // namespace sinew::viewer::ui
