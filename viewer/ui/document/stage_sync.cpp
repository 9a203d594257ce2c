#include "ui/document/stage_sync.hpp"

#include <map>
#include <tuple>

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {
namespace {

bool startsAlike(const BodyDef& a, const BodyDef& b) {
    const auto ofBody = [](const BodyDef& def) {
        return std::tuple(def.shape.data(), def.position, def.orientation, def.velocity, def.angularVelocity);
    };
    const auto ofParticle = [](const Particle& particle) {
        return std::tie(particle.position, particle.velocity, particle.pinned);
    };
    return ofBody(a) == ofBody(b) && std::ranges::equal(a.particles, b.particles, {}, ofParticle, ofParticle);
}

bool startsAlike(const DocumentJoint& a, const DocumentJoint& b) {
    const auto ofJoint = [](const DocumentJoint& joint) {
        const JointDef& def = joint.def;
        const JointFrames frames = def.frames.value_or(JointFrames{});
        return std::tuple(joint.a, joint.b, def.type, def.anchor, def.anchorB, def.axis, def.axisY, def.broken,
                          frames.a.position, frames.a.orientation, frames.b.position, frames.b.orientation);
    };
    return ofJoint(a) == ofJoint(b);
}

/// Gives `def` what a run changes, as far as its type can have it.
void takeState(BodyDef& def, const BodyDef& running) {
    if (def.type == BodyType::Particles) {
        def.particles = running.particles;
        def.links = running.links;
        def.faces = running.faces;
        def.drawnAs = running.drawnAs;
        def.drawnPoints = running.drawnPoints;
        return;
    }
    def.position = running.position;
    def.orientation = running.orientation;
    if (isDynamic(def.type) || def.type == running.type) {
        def.velocity = running.velocity;
        def.angularVelocity = running.angularVelocity;
    }
    const bool isSoft = def.type == BodyType::Skeleton && def.softness > 0;
    def.deformation = isSoft ? running.deformation : std::vector<DeformationSample>();
    def.dents = isSoft && def.yieldStrain ? running.dents : std::vector<DentSample>();
}

void takeState(JointDef& def, const JointDef& running) {
    def.a = running.a;
    def.b = running.b;
    def.anchor = running.anchor;
    def.anchorB = running.anchorB;
    def.axis = running.axis;
    def.axisY = running.axisY;
    def.frames = running.frames;
    def.broken = running.broken;
    if (!def.length) def.length = running.length;
}

class StageSync {
public:
    StageSync(Stage& stage, const Side& side, const Document& from, const Document& to)
        : stage_(stage), side_(side), from_(from), to_(to), restarted_(assemblyOf(to, displacedBodies())) {}

    void run() {
        removeJoints();
        removeBodies();
        for (const auto& [id, body] : to_.bodies) syncBody(id, *body);
        for (const auto& [id, joint] : to_.joints) syncJoint(id, *joint);
        World& world = stage_.world();
        if (to_.settings.gravity != from_.settings.gravity) world.setGravity(to_.settings.gravity);
        if (to_.settings.maxSubstepRate != from_.settings.maxSubstepRate)
            world.setMaxSubstepRate(to_.settings.maxSubstepRate);
    }

private:
    [[nodiscard]] ItemSet displacedBodies() const {
        ItemSet bodies;
        for (const auto& [id, body] : to_.bodies) {
            const DocumentBody* old = from_.bodies.find(id);
            if (old != body.get() && (old == nullptr || !startsAlike(old->def, body->def))) bodies.insert(id);
        }
        for (const auto& [id, joint] : to_.joints) {
            const DocumentJoint* old = from_.joints.find(id);
            if (old != joint.get() && (old == nullptr || !startsAlike(*old, *joint)))
                bodies.insert({joint->a, joint->b});
        }
        bodies.erase(ItemId::None);
        return bodies;
    }

    /// False for a body that has broken.
    [[nodiscard]] bool isOnStage(ItemId body) const { return body == ItemId::None || stage_.bodyOf(body) != BodyId{}; }
    [[nodiscard]] bool isRestarted(const DocumentJoint& joint) const {
        return restarted_.contains(joint.a) || restarted_.contains(joint.b);
    }

    void removeJoints() {
        std::vector<JointId> gone;
        for (const auto& [id, old] : from_.joints) {
            const DocumentJoint* joint = to_.joints.find(id);
            const JointId handle = stage_.jointOf(id);
            if (handle != JointId{} && (joint == nullptr || isRestarted(*joint))) gone.push_back(handle);
        }
        stage_.remove(gone);
    }

    /// The pieces of a body go with it, and also when it starts again.
    void removeBodies() {
        std::vector<BodyId> gone;
        for (const Entity& entity : stage_.entities()) {
            const ItemId owner = entity.item != ItemId::None ? entity.item : entity.origin;
            if (owner == ItemId::None) continue;
            if (to_.bodies.find(owner) == nullptr || restarted_.contains(entity.origin)) gone.push_back(entity.id);
        }
        stage_.remove(gone);
    }

    void syncBody(ItemId id, const DocumentBody& body) {
        const DocumentBody* old = from_.bodies.find(id);
        if (old == &body && !restarted_.contains(id)) return;
        SceneBody wanted = sceneBodyOf(id, body, side_);
        if (restarted_.contains(id) && !isOnStage(id)) {
            stage_.add(wanted, body.identity(id));
        } else if (isOnStage(id)) {
            if (stage_.steps() > 0 && !restarted_.contains(id))
                takeState(wanted.def, stage_.world().describe(stage_.bodyOf(id)));
            stage_.change(stage_.bodyOf(id), wanted, body.identity(id));
        } else {
            // A bad value must be refused now, and not when the run starts again.
            World({.threads = 1}).add(wanted.def);
        }
    }

    void syncJoint(ItemId id, const DocumentJoint& joint) {
        JointDef def = joint.def;
        if (isRestarted(joint)) {
            // A joint that was broken from the start is no link of an assembly, so its other body may be in pieces.
            if (!isOnStage(joint.a) || !isOnStage(joint.b)) return;
            def.a = stage_.bodyOf(joint.a);
            def.b = joint.b == ItemId::None ? std::nullopt : std::optional(stage_.bodyOf(joint.b));
            stage_.join(def, id, joint.keys);
        } else if (const JointId handle = stage_.jointOf(id); from_.joints.find(id) != &joint && handle != JointId{}) {
            const JointEnds ends = endsOf(to_, joint);
            if (def.type == JointType::Distance && !def.length)
                def.length = glm::distance(ends.a.position, ends.b.position);
            takeState(def, stage_.world().describe(handle));
            stage_.change(handle, def, joint.keys);
        }
    }

    Stage& stage_;
    const Side& side_;
    const Document& from_;
    const Document& to_;
    ItemSet restarted_;
};

[[noreturn]] void throwCameApart(const Document& document, ItemId body) {
    throw Error(labelOf(document, body) + " has come apart in this run. Restart to edit it, or keep this moment.");
}

}  // namespace

void syncStage(Stage& stage, const Side& side, const Document& from, const Document& to) {
    StageSync(stage, side, from, to).run();
}

void takePoses(Document& document, const Stage& stage, const ItemSet& bodies) {
    if (stage.steps() == 0) return;
    const World& world = stage.world();
    const ItemSet assembly = assemblyOf(document, bodies);
    for (const ItemId id : assembly) {
        if (stage.bodyOf(id) == BodyId{}) throwCameApart(document, id);
        const BodyDef running = world.describe(stage.bodyOf(id));
        const BodyDef& whole = document.bodies.at(id).def;
        if (running.links.size() != whole.links.size() || running.particles.size() != whole.particles.size())
            throwCameApart(document, id);
        document.bodies.change(id, [&](DocumentBody& body) {
            body.def.position = running.position;
            body.def.orientation = running.orientation;
            body.def.links = running.links;
            for (std::size_t i = 0; i < body.def.particles.size(); ++i)
                body.def.particles[i].position = running.particles[i].position;
        });
    }
    for (const auto& [id, joint] : Items(document.joints)) {
        if (joint->def.broken || (!assembly.contains(joint->a) && !assembly.contains(joint->b))) continue;
        const JointId handle = stage.jointOf(id);
        if (handle == JointId{} || world.jointState(handle).broken) throwCameApart(document, joint->a);
        document.joints.change(id, [&](DocumentJoint& taken) { takeState(taken.def, world.describe(handle)); });
    }
}

Document withStateOf(const Document& document, const Stage& stage) {
    const World& world = stage.world();
    Script script = *document.script;
    script.scenario.firstStep += stage.steps();
    Document kept{.settings = document.settings, .camera = document.camera};
    kept.script = std::make_shared<const Script>(std::move(script));
    std::map<BodyId, ItemId> items;
    for (const Entity& entity : stage.entities()) {
        if (entity.item == ItemId::None) continue;
        DocumentBody body = document.bodies.at(entity.item);
        takeState(body.def, world.describe(entity.id));
        kept.bodies.set(entity.item, std::move(body));
        items[entity.id] = entity.item;
    }
    for (const Entity& entity : stage.entities()) {
        if (entity.item != ItemId::None) continue;
        const SceneBody body = stage.describe(entity.id);
        items[entity.id] = kept.add(DocumentBody{body.def, body.name, body.color, entity.color, false, entity.origin});
    }
    for (const auto& [id, joint] : document.joints) {
        if (stage.jointOf(id) == JointId{}) continue;
        DocumentJoint taken = *joint;
        takeState(taken.def, world.describe(stage.jointOf(id)));
        taken.a = items.at(taken.def.a);
        taken.b = taken.def.b ? items.at(*taken.def.b) : ItemId::None;
        kept.joints.set(id, std::move(taken));
    }
    return kept;
}

}  // namespace sinew::viewer::ui
