#include "ui/document/new_bodies.hpp"

#include <sinew/internal/vectors.hpp>

#include "stage/palette.hpp"
#include "ui/document/body_properties.hpp"
#include "ui/document/resizing.hpp"

namespace sinew::viewer::ui {
namespace {

constexpr double kTyreFriction = 1.2;

Shape wedge(const Vec3& size) {
    std::vector<Vec3> corners;
    for (const double z : {-0.5, 0.5}) {
        for (const Vec3& corner : {Vec3{-0.5, -0.5, z}, {0.5, -0.5, z}, {0.5, 0.5, z}})
            corners.push_back(corner * size);
    }
    return hull(corners);
}

Shape shapeOf(Primitive primitive, double size) {
    switch (primitive) {
        case Primitive::Ball:
            return sphere(size / 2);
        case Primitive::Capsule:
            return capsule(size * 0.3, size * 0.8);
        case Primitive::Cylinder:
            return cylinder(size / 2, size);
        case Primitive::Plank:
            return box({size * 4, size / 5, size});
        case Primitive::Slab:
            return box({size * 3, size * 0.4, size * 2});
        case Primitive::Wedge:
            return wedge({size * 3, size, size * 2});
        case Primitive::Wheel:
            return cylinder(size / 2, size * 0.3);
        case Primitive::Cloth:
            return mesh({{Vec3{-2, 0, -2} * size, Vec3{2, 0, -2} * size, Vec3{2, 0, 2} * size, Vec3{-2, 0, 2} * size},
                         {{0, 2, 1}, {0, 3, 2}}});
        case Primitive::Box:
            break;
    }
    return box(Vec3{size});
}

bool isMountedWheel(const NewBody& options, const Attachment& surface) {
    return options.primitive == Primitive::Wheel && surface.body != ItemId::None && !options.isStatic;
}

/// The same place on the far side of the body; none if the surface does not face level, along an axis of the body.
std::optional<Attachment> opposite(const Document& document, const Attachment& surface) {
    const BodyDef& def = document.bodies.at(surface.body).def;
    const Pose pose = poseOf(def);
    if (std::abs(surface.axis.y) > 0.5 || largest(magnitudes(glm::conjugate(pose.orientation) * surface.axis)) < 0.999)
        return std::nullopt;
    const double depth = glm::dot(surface.point - toWorld(pose, middleOf(localBoundsOf(def))), surface.axis);
    if (depth <= 0) return std::nullopt;
    return Attachment{surface.body, surface.point - surface.axis * 2.0 * depth, -surface.axis};
}

}  // namespace

BodyDef bodyAgainst(const NewBody& options, const Attachment& surface) {
    BodyDef def{.shape = shapeOf(options.primitive, options.size)};
    if (options.primitive == Primitive::Cloth) {
        def.position = surface.point + Vec3{0, options.size, 0};
        return def;
    }
    if (options.isStatic) def.type = BodyType::Static;
    setSoftness(def, options.softness);
    const bool isMounted = isMountedWheel(options, surface);
    if (options.primitive == Primitive::Wheel) {
        def.orientation = Quat(Vec3{0, 1, 0}, isMounted ? surface.axis : Vec3{0, 0, 1});
        def.friction = kTyreFriction;
    }
    const Vec3 normal = glm::conjugate(def.orientation) * surface.axis;
    const bool isRound = options.primitive == Primitive::Ball;
    const Vec3 half = localBoundsOf(def).high;
    def.position = surface.point + surface.axis * (isRound ? half.x : glm::dot(magnitudes(normal), half));
    return def;
}

ItemSet addBody(Document& document, const NewBody& options, const Attachment& surface) {
    const auto add = [&](const Attachment& at) {
        DocumentBody body{bodyAgainst(options, at), std::string(nameOf(options.primitive))};
        if (options.primitive == Primitive::Cloth) makeCloth(body.def);
        body.paletteColor =
            options.primitive == Primitive::Wheel ? kIron : defaultColor(body.def, document.bodies.size() - 1);
        return document.add(std::move(body));
    };
    if (!isMountedWheel(options, surface)) return {add(surface)};
    std::vector<Attachment> hubs{surface};
    if (const std::optional<Attachment> far = options.inPairs ? opposite(document, surface) : std::nullopt)
        hubs.push_back(*far);
    ItemSet wheels;
    std::vector<ItemId> hinges;
    for (const Attachment& hub : hubs) {
        const ItemId wheel = *wheels.insert(add(hub)).first;
        hinges.push_back(join(document, JointKind::Hinge, {wheel, hub.point, hub.axis}, hub));
    }
    for (const ItemId hinge : hinges) {
        if (options.isDriven) driveAsWheel(document, hinge);
    }
    liftOntoGround(document, wheels);
    return wheels;
}

}  // namespace sinew::viewer::ui
