#include "io/cloth_reader.hpp"

#include "io/key_reader.hpp"

namespace sinew {
namespace {

template <HasKeys T>
bool hasKey(std::string_view name) {
    static const std::vector<std::string_view> names = keyNames<T>();
    return std::ranges::find(names, name) != names.end();
}

}  // namespace

bool isClothFromMesh(const JsonValue& body, BodyType type) {
    return type == BodyType::Particles && body.find("shape") && !body.find("particles");
}

BodyDef readClothFromMesh(const JsonValue& body, ShapeReader& shapes) {
    Keys<BodyDef>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& rule) {
        if (!body.find(name) || name == "shape" || hasKey<ClothOptions>(name)) return;
        if (name == "links" || name == "faces" || name.starts_with("drawn_"))
            body[name].fail("a cloth with a \"shape\" takes these from its mesh");
        if (name == "density") body[name].fail("a cloth takes \"areal_density\", in kg/m², or \"mass\"");
        if (!rule.types.contains(BodyType::Particles)) body[name].fail("a cloth does not take this key");
    });
    ClothOptions options;
    ValueReader::readKeys(body, options);
    const Shape sheet = shapes.read(body["shape"], true);
    try {
        return clothFromMesh(sheet, options);
    } catch (const Error& error) {
        body.fail(error.what());
    }
}

void refuseClothKeys(const JsonValue& body) {
    Keys<ClothOptions>::forEach([&](std::string_view name, auto /*member*/, const KeyRule& /*rule*/) {
        if (hasKey<BodyDef>(name) || !body.find(name)) return;
        body[name].fail("only a body with \"type\": \"particles\" and a \"shape\" takes this key");
    });
}

}  // namespace sinew
