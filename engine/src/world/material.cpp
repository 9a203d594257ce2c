#include <sinew/internal/enum_table.hpp>

#include "world/entities.hpp"
#include "world/material_values.hpp"

namespace sinew {
namespace {

struct MaterialValues {
    double density = 0;  ///< kg/m³
    double friction = 0;
    double restitution = 0;
    double softness = 0;
    std::optional<double> breakSpeed{};  ///< m/s
    std::optional<double> yieldStrain{};
    std::optional<double> tearStrain{};
};

/// docs/breaking.md lists them.
constexpr EnumTable<MaterialPreset, MaterialValues> kMaterials{
    {MaterialPreset::Glass, {.density = 2500, .friction = 0.4, .restitution = 0.15, .breakSpeed = 2.5}},
    {MaterialPreset::Pottery, {.density = 2000, .friction = 0.6, .restitution = 0.1, .breakSpeed = 3}},
    {MaterialPreset::Stone, {.density = 2600, .friction = 0.8, .breakSpeed = 8}},
    {MaterialPreset::Wood, {.density = 600, .friction = 0.5, .restitution = 0.3, .breakSpeed = 14}},
    {MaterialPreset::Steel, {.density = 7850, .friction = 0.4, .restitution = 0.3}},
    {MaterialPreset::Rubber, {.density = 1100, .friction = 1, .restitution = 0.8, .softness = 0.4}},
    {MaterialPreset::Clay, {.density = 1800, .friction = 0.9, .softness = 0.25, .yieldStrain = 0.006, .tearStrain = 1}},
    {MaterialPreset::Gelatine, {.density = 1050, .friction = 0.5, .softness = 2.5, .tearStrain = 1.2}}};

}  // namespace

void setMaterialValues(BodyDef& def, MaterialPreset material) {
    const MaterialValues& values = kMaterials[material];
    def.density = values.density;
    def.mass.reset();
    def.friction = values.friction;
    def.restitution = values.restitution;
    def.softness = def.type == BodyType::Skeleton ? values.softness : 0;
    def.breakSpeed = isDynamicSolid(def.type) ? values.breakSpeed : std::nullopt;
    def.yieldStrain = def.softness > 0 ? values.yieldStrain : std::nullopt;
    def.tearStrain = def.softness > 0 ? values.tearStrain : std::nullopt;
    if (!def.yieldStrain) def.dents.clear();
}

bool isSoft(MaterialPreset material) { return kMaterials[material].softness > 0; }

BodyDef withMaterial(BodyDef def, MaterialPreset material) {
    if (nameOf(material).empty()) throw Error("material must be one of MaterialPreset's values");
    if (def.type == BodyType::Particles) throw Error("a particles body takes no material");
    if (def.type == BodyType::Rigid && isSoft(material)) def.type = BodyType::Skeleton;
    setMaterialValues(def, material);
    return def;
}

}  // namespace sinew
