#include "ui/document/assembly.hpp"

#include <map>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/shapes.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer::ui {
namespace {

Pose frameOf(const Document& document, ItemId body) {
    return body == ItemId::None ? Pose{} : poseOf(document.bodies.at(body).def);
}

bool isFixedInWorld(const Document& document, ItemId body) {
    return body == ItemId::None || document.bodies.at(body).isGround();
}

/// As `setEnds`. A distance joint's lengths grow as the distance between its ends has from `before`.
void moveEnds(const Document& document, DocumentJoint& joint, const JointEnds& before, const JointEnds& after) {
    setEnds(document, joint, after);
    if (joint.def.type != JointType::Distance) return;
    const double span = glm::distance(before.a.position, before.b.position);
    const double growth = glm::distance(after.a.position, after.b.position) - span;
    if (std::abs(growth) <= 1e-9 * span) return;
    const auto grow = [growth](double& length) { length = length > 0 ? std::max(length + growth, 0.0) : 0; };
    JointDef& def = joint.def;
    if (def.length) grow(*def.length);
    if (def.spring && def.spring->rest) grow(*def.spring->rest);
    if (def.limits) {
        grow(def.limits->low);
        grow(def.limits->high);
    }
}

}  // namespace

Pose poseOf(const BodyDef& def) {
    if (def.type != BodyType::Particles) return {def.position, glm::normalize(def.orientation)};
    Vec3 moment{0};
    for (const Particle& particle : def.particles) moment += particle.position * particle.mass;
    return {moment / massOf(def)};
}

Aabb looseBoundsOf(const BodyDef& def) {
    Aabb box = kEmptyBox;
    for (const Particle& particle : def.particles) box = merged(box, particle.position);
    if (def.type == BodyType::Particles) return grown(box, def.radius);
    const Pose pose = poseOf(def);
    const Aabb local = sinew::boundsOf(def.shape);
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 side{corner & 1, corner >> 1 & 1, corner >> 2};
        box = merged(box, toWorld(pose, glm::mix(local.low, local.high, side)));
    }
    return box;
}

Aabb boundsOf(const BodyDef& def) {
    if (def.type == BodyType::Particles || def.orientation == kNoRotation) return looseBoundsOf(def);
    const ShapeSource& source = sourceOf(def.shape);
    if (std::holds_alternative<BoxSource>(source)) return looseBoundsOf(def);
    if (const auto* ball = std::get_if<SphereSource>(&source)) return grown({def.position, def.position}, ball->radius);
    const Pose pose = poseOf(def);
    Aabb box = kEmptyBox;
    const Surface& surface = surfaceOf(def.shape);
    for (const SurfaceVertex& vertex : surface.vertices)
        box = merged(box, toWorld(pose, surface.origin + Vec3(vertex.position)));
    return box;
}

Aabb boundsOf(const Document& document, const ItemSet& bodies) {
    Aabb box = kEmptyBox;
    for (const ItemId body : bodies) box = merged(box, boundsOf(document.bodies.at(body).def));
    return box;
}

double massOf(const BodyDef& def) {
    if (!isDynamic(def.type)) return 0;
    if (def.type == BodyType::Particles) {
        double sum = 0;
        for (const Particle& particle : def.particles) sum += particle.mass;
        return sum;
    }
    if (def.mass) return *def.mass;
    World scales({.threads = 1});
    return scales.state(scales.add({.shape = def.shape, .density = def.density})).mass;
}

void transformBody(BodyDef& def, const RigidTransform& transform) {
    if (def.type != BodyType::Particles) {
        const Pose pose = transform.apply(poseOf(def));
        def.position = pose.position;
        def.orientation = pose.orientation;
        def.velocity = transform.rotation * def.velocity;
        def.angularVelocity = transform.rotation * def.angularVelocity;
    }
    for (Particle& particle : def.particles) {
        particle.position = transform.apply(particle.position);
        particle.velocity = transform.rotation * particle.velocity;
        if (particle.target) particle.target = transform.apply(*particle.target);
    }
}

JointEnds endsOf(const Document& document, const DocumentJoint& joint) {
    const JointDef& def = joint.def;
    if (def.frames)
        return {toWorld(frameOf(document, joint.a), def.frames->a), toWorld(frameOf(document, joint.b), def.frames->b)};
    return {{def.anchor, axesOf(def)}, {def.anchorB.value_or(def.anchor), axesOf(def)}};
}

void setEnds(const Document& document, DocumentJoint& joint, const JointEnds& ends) {
    JointDef& def = joint.def;
    const bool isRadial = def.type == JointType::Distance;
    def.anchor = ends.a.position;
    def.anchorB = isRadial ? std::optional(ends.b.position) : std::nullopt;
    def.axis = ends.b.orientation * Vec3{1, 0, 0};
    def.axisY = def.type == JointType::General ? std::optional(ends.b.orientation * Vec3{0, 1, 0}) : std::nullopt;
    const double turn = def.frames ? def.frames->turn : 0;
    const bool isAtZero = ends.a.position == ends.b.position && ends.a.orientation == ends.b.orientation && turn == 0;
    def.frames.reset();
    if (!isRadial && !isAtZero)
        def.frames = {toLocal(frameOf(document, joint.a), ends.a), toLocal(frameOf(document, joint.b), ends.b), turn};
}

ItemSet assemblyOf(const Document& document, const ItemSet& bodies, ItemId barrier) {
    if (bodies.empty()) return {};
    std::multimap<ItemId, ItemId> neighbours;
    const auto blocks = [&](ItemId body) { return body == barrier || isFixedInWorld(document, body); };
    for (const auto& [id, joint] : document.joints) {
        if (!joint->def.broken && !blocks(joint->a) && !blocks(joint->b))
            neighbours.insert({{joint->a, joint->b}, {joint->b, joint->a}});
    }
    ItemSet reached = bodies;
    for (std::vector<ItemId> open(bodies.begin(), bodies.end()); !open.empty();) {
        const auto [first, last] = neighbours.equal_range(open.back());
        open.pop_back();
        for (auto next = first; next != last; ++next) {
            if (reached.insert(next->second).second) open.push_back(next->second);
        }
    }
    return reached;
}

ItemId carrierOf(const Document& document, const DocumentJoint& joint) {
    const auto lengthOf = [&](ItemId body) {
        if (isFixedInWorld(document, body)) return kInfinity;
        return glm::length(sizeOf(looseBoundsOf(document.bodies.at(body).def)));
    };
    const auto isParticles = [&](ItemId body) {
        return body != ItemId::None && document.bodies.at(body).def.type == BodyType::Particles;
    };
    if (joint.def.type == JointType::Distance || isParticles(joint.a) || isParticles(joint.b)) return ItemId::None;
    return lengthOf(joint.a) <= lengthOf(joint.b) ? joint.a : joint.b;
}

void moveBodies(Document& document, const ItemSet& bodies, const RigidTransform& transform) {
    std::map<ItemId, std::array<JointEnds, 2>> moves;
    for (const auto& [id, joint] : document.joints) {
        bool movesA = bodies.contains(joint->a);
        bool movesB = bodies.contains(joint->b);
        if (!movesA && !movesB) continue;
        movesA |= isFixedInWorld(document, joint->a);
        movesB |= isFixedInWorld(document, joint->b);
        if (const ItemId carrier = movesA != movesB ? carrierOf(document, *joint) : ItemId::None;
            carrier != ItemId::None)
            movesA = movesB = bodies.contains(carrier);
        const JointEnds from = endsOf(document, *joint);
        moves[id] = {from, {movesA ? transform.apply(from.a) : from.a, movesB ? transform.apply(from.b) : from.b}};
    }
    for (const ItemId body : bodies)
        document.bodies.change(body, [&](DocumentBody& moved) { transformBody(moved.def, transform); });
    for (const auto& move : moves)
        document.joints.change(
            move.first, [&](DocumentJoint& moved) { moveEnds(document, moved, move.second[0], move.second[1]); });
}

void moveJoint(Document& document, ItemId joint, bool endB, const RigidTransform& transform) {
    document.joints.change(joint, [&](DocumentJoint& moved) {
        const bool movesBoth = moved.def.type != JointType::Distance;
        const JointEnds from = endsOf(document, moved);
        moveEnds(document, moved, from,
                 {movesBoth || !endB ? transform.apply(from.a) : from.a,
                  movesBoth || endB ? transform.apply(from.b) : from.b});
    });
}

void remakeBody(Document& document, ItemId body, const std::function<void(BodyDef&)>& change) {
    std::map<ItemId, JointEnds> places;
    for (const auto& [id, joint] : document.joints) {
        if (joint->a == body || joint->b == body) places[id] = endsOf(document, *joint);
    }
    document.bodies.change(body, [&](DocumentBody& remade) { change(remade.def); });
    for (const auto& place : places)
        document.joints.change(place.first, [&](DocumentJoint& kept) { setEnds(document, kept, place.second); });
}

void liftOntoGround(Document& document, const ItemSet& bodies) {
    const auto ground =
        std::ranges::find_if(document.bodies, [](const auto& entry) { return entry.value->isGround(); });
    if (ground == document.bodies.end()) return;
    // Scenery may stand in the ground.
    ItemSet moving = bodies;
    std::erase_if(moving, [&](ItemId body) { return !isDynamic(document.bodies.at(body).def.type); });
    const Aabb box = boundsOf(document, moving);
    const Aabb floor = boundsOf(ground->value->def);
    if (overlap(box, floor) && box.low.y < floor.high.y)
        moveBodies(document, assemblyOf(document, bodies), {.translation = {0, floor.high.y - box.low.y, 0}});
}

}  // namespace sinew::viewer::ui
