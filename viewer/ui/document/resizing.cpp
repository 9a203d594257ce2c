#include "ui/document/resizing.hpp"

#include <sinew/internal/mesh_report.hpp>
#include <sinew/internal/shapes.hpp>

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {
namespace {

Shape scaled(const Shape& shape, const Vec3& factors);

/// Makes the scaled shape of each kind of source.
struct Scaler {
    const Shape& shape;
    Vec3 factors;

    Shape operator()(const BoxSource& source) const { return box(source.size * factors); }
    Shape operator()(const SphereSource& source) const { return sphere(source.radius * factors.x); }
    Shape operator()(const CylinderSource& source) const {
        return cylinder(source.radius * factors.x, source.height * factors.y);
    }
    Shape operator()(const CapsuleSource& source) const {
        const double length = (source.height + 2 * source.radius) * factors.y;
        const double radius = source.radius * factors.x;
        return capsule(radius, std::max(length - 2 * radius, 0.01 * radius));
    }
    Shape operator()(const HullSource& source) const {
        std::vector<Vec3> points = source.points;
        for (Vec3& point : points) point *= factors;
        return hull(points);
    }
    Shape operator()(const CompoundSource& source) const {
        std::vector<ShapePart> parts = source.parts;
        for (ShapePart& part : parts) part = {scaled(part.shape, factors), part.position * factors, part.orientation};
        return compound(parts);
    }
    Shape operator()(const MeshSource& /*source*/) const { return rescaled(shape, factors.x); }
    Shape operator()(const PieceSource& /*source*/) const { throw Error("A broken piece cannot be resized."); }
};

Shape scaled(const Shape& shape, const Vec3& factors) { return std::visit(Scaler{shape, factors}, sourceOf(shape)); }

void dropWhatFitsOneShape(BodyDef& def) {
    def.deformation.clear();
    def.dents.clear();
    def.inertia.reset();
}

/// Its links keep their strain.
void scaleParticles(BodyDef& def, const Vec3& factors, const Vec3& fixedPoint) {
    for (Link& link : def.links) {
        const Vec3 along = unitOr(def.particles[link.b].position - def.particles[link.a].position, {1, 0, 0});
        if (link.length) *link.length *= glm::length(along * factors);
    }
    for (Particle& particle : def.particles)
        particle.position = fixedPoint + (particle.position - fixedPoint) * factors;
}

/// The bodies that hang on `body` by this joint alone; none if they have another joint to it, or to the world.
ItemSet hangingBy(const Document& document, const DocumentJoint& joint, ItemId body) {
    const ItemId carrier = joint.a == body || joint.b == body ? carrierOf(document, joint) : ItemId::None;
    if (carrier == ItemId::None || carrier == body) return {};
    ItemSet part = assemblyOf(document, {carrier}, body);
    const auto leadsOut = [&](const auto& entry) {
        return part.contains(entry.value->a) != part.contains(entry.value->b);
    };
    if (std::ranges::count_if(document.joints, leadsOut) > 1) part.clear();
    return part;
}

/// m: the top of the highest other body that is under `box`, or else its own bottom.
double supportUnder(const Document& document, ItemId body, const Aabb& box) {
    std::optional<double> top;
    const Vec3 middle = middleOf(box);
    for (const auto& [id, other] : document.bodies) {
        const Aabb below = id == body ? kEmptyBox : looseBoundsOf(other->def);
        if (below.high.y < middle.y && overlap(below, {{middle.x, -kInfinity, middle.z}, middle}))
            top = std::max(top.value_or(below.high.y), below.high.y);
    }
    return std::min(top.value_or(box.low.y), box.low.y);
}

}  // namespace

Aabb localBoundsOf(const BodyDef& def) {
    if (def.type != BodyType::Particles) return sinew::boundsOf(def.shape);
    const Vec3 center = poseOf(def).position;
    const Aabb box = grown(boundsOf(def), -def.radius);
    return {box.low - center, box.high - center};
}

Vec3 scalingOf(const BodyDef& def, int axis, double factor) {
    if (!(factor > 0) || !std::isfinite(factor)) throw Error("A size must be more than 0.");
    Vec3 factors{1};
    factors[axis] = factor;
    if (def.type == BodyType::Particles) return factors;
    const ShapeSource& source = sourceOf(def.shape);
    if (std::holds_alternative<BoxSource>(source) || std::holds_alternative<HullSource>(source)) return factors;
    if (std::holds_alternative<CylinderSource>(source) || std::holds_alternative<CapsuleSource>(source))
        return axis == 1 ? factors : Vec3{factor, 1, factor};
    return Vec3{factor};
}

void resizeBody(Document& document, ItemId body, const Vec3& factors, const Vec3& fixedPoint) {
    const Pose pose = poseOf(document.bodies.at(body).def);
    std::vector<std::pair<ItemSet, Vec3>> shifts;
    for (const auto& [id, joint] : document.joints) {
        ItemSet part = hangingBy(document, *joint, body);
        if (part.empty()) continue;
        const Vec3 arm = toLocal(pose, endsOf(document, *joint).b.position) - fixedPoint;
        shifts.emplace_back(std::move(part), pose.orientation * (arm * (factors - 1.0)));
    }
    document.bodies.change(body, [](DocumentBody& resized) {
        if (resized.imported.data() == nullptr) resized.imported = resized.def.shape;
    });
    remakeBody(document, body, [&](BodyDef& def) {
        if (def.type == BodyType::Particles) return scaleParticles(def, factors, toWorld(pose, fixedPoint));
        def.shape = scaled(def.shape, factors);
        def.position = toWorld(pose, fixedPoint * (1.0 - factors));
        if (def.centerOfMass) *def.centerOfMass *= factors;
        dropWhatFitsOneShape(def);
    });
    for (const auto& [part, shift] : shifts) moveBodies(document, part, {.translation = shift});
}

void reshapeBody(Document& document, ItemId body, const Shape& shape, const std::optional<Quat>& orientation) {
    const BodyDef& old = document.bodies.at(body).def;
    const Aabb was = boundsOf(old);
    const double support = supportUnder(document, body, was);
    const double growth = glm::length(sizeOf(sinew::boundsOf(shape))) / glm::length(sizeOf(sinew::boundsOf(old.shape)));
    remakeBody(document, body, [&](BodyDef& def) {
        const Vec3 center = toWorld(poseOf(def), middleOf(sinew::boundsOf(def.shape)));
        def.shape = shape;
        def.orientation = orientation.value_or(def.orientation);
        def.position = center - def.orientation * middleOf(sinew::boundsOf(shape));
        def.position.y += support + (was.low.y - support) * growth - boundsOf(def).low.y;
        def.centerOfMass.reset();
        dropWhatFitsOneShape(def);
    });
}

}  // namespace sinew::viewer::ui
