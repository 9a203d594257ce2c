#include "ui/document/body_properties.hpp"

#include <sinew/cloth.hpp>
#include <sinew/internal/enum_table.hpp>
#include <sinew/internal/shapes.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kClothDamping = 0.5;  ///< 1/s. It stands for the drag of the air.

}  // namespace

void setType(BodyDef& def, BodyType type) {
    if (def.type == BodyType::Particles) return;
    def.type = type;
    if (type != BodyType::Skeleton) {
        def.softness = 0;
        def.resolution.reset();
        def.deformation.clear();
        def.yieldStrain = def.tearStrain = std::nullopt;
        def.dents.clear();
    } else {
        def.sensor = false;
        def.centerOfMass = def.inertia = std::nullopt;
        def.lockedTranslation = def.lockedRotation = {};
    }
    if (isDynamic(type)) return;
    def.velocity = def.angularVelocity = Vec3{0};
    def.breakSpeed.reset();
}

void setMaterial(BodyDef& def, MaterialPreset material) {
    if (def.type == BodyType::Particles) return;
    setType(def, withMaterial(def, material).type);
    def = withMaterial(std::move(def), material);
}

std::optional<MaterialPreset> materialOf(const BodyDef& def) {
    if (def.type == BodyType::Particles) return std::nullopt;
    // A piece has a mass and softness that suit its size.
    const auto valuesOf = [](const BodyDef& of) {
        return std::tie(of.density, of.friction, of.restitution, of.breakSpeed, of.yieldStrain, of.tearStrain);
    };
    for (const MaterialPreset material : kEnumValues<MaterialPreset>) {
        if (const BodyDef sample = withMaterial({.type = def.type}, material); valuesOf(sample) == valuesOf(def))
            return material;
    }
    return std::nullopt;
}

void makeCloth(BodyDef& def) {
    if (def.type == BodyType::Particles || !std::holds_alternative<MeshSource>(sourceOf(def.shape))) return;
    BodyDef cloth =
        clothFromMesh(def.shape, {.position = def.position, .orientation = def.orientation, .velocity = def.velocity});
    cloth.friction = def.friction;
    cloth.restitution = def.restitution;
    cloth.damping = std::max(def.damping, kClothDamping);
    cloth.filter = def.filter;
    cloth.gravityScale = def.gravityScale;
    cloth.userValue = def.userValue;
    def = std::move(cloth);
}

void setSoftness(BodyDef& def, double softness) {
    if (def.type == BodyType::Rigid && softness > 0) setType(def, BodyType::Skeleton);
    if (def.type != BodyType::Skeleton) return;
    def.softness = softness;
    if (softness > 0) return;
    def.yieldStrain = def.tearStrain = std::nullopt;
    def.deformation.clear();
    def.dents.clear();
}

}  // namespace sinew::viewer::ui
