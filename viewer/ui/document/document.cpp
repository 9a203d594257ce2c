#include "ui/document/document.hpp"

#include <map>
#include <sinew/internal/joint_presets.hpp>
#include <sinew/internal/text.hpp>

#include "ui/document/assembly.hpp"

namespace sinew::viewer::ui {
namespace {

/// "wheel" for "wheel 12".
std::string_view withoutNumber(std::string_view name) {
    const std::size_t space = name.find_last_not_of("0123456789");
    return space != std::string_view::npos && space > 0 && space + 1 < name.size() && name[space] == ' '
               ? name.substr(0, space)
               : name;
}

std::string unusedName(const Items<DocumentBody>& bodies, const std::string& wanted) {
    if (wanted.empty()) return wanted;
    const std::string stem(withoutNumber(wanted));
    std::set<std::string_view> taken;
    for (const auto& [id, body] : bodies) {
        if (body->name.starts_with(stem)) taken.insert(body->name);
    }
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number) name = stem + ' ' + std::to_string(number);
    return name;
}

Side sideOf(const Scenario& scenario, const Scene& first) {
    std::map<ItemId, double> softness;
    std::map<ItemId, std::optional<Color>> colors;
    for (std::size_t i = 0; i < std::min(first.bodies.size(), scenario.scene.bodies.size()); ++i) {
        const SceneBody& own = scenario.scene.bodies[i];
        if (own.def.softness != first.bodies[i].def.softness) softness[ownItem(i)] = own.def.softness;
        if (own.color != first.bodies[i].color) colors[ownItem(i)] = own.color;
    }
    return {scenario.caption,
            [own = scenario.scene.settings](Settings& settings) {
                settings.solver = own.solver;
                settings.integrator = own.integrator;
                settings.iterations = own.iterations;
            },
            [softness, colors](ItemId item, SceneBody& body) {
                if (softness.contains(item) && body.def.type == BodyType::Skeleton)
                    body.def.softness = softness.at(item);
                if (colors.contains(item)) body.color = colors.at(item);
            }};
}

}  // namespace

ItemId Document::add(DocumentBody body) {
    body.name = unusedName(bodies, body.name);
    body.isFloor = false;
    const ItemId item = newItem();
    bodies.set(item, std::move(body));
    return item;
}

ItemId Document::add(DocumentJoint joint) {
    const ItemId item = newItem();
    joints.set(item, std::move(joint));
    return item;
}

void Document::remove(const ItemSet& someBodies, const ItemSet& someJoints) {
    bodies.eraseIf([&](ItemId id, const DocumentBody& /*body*/) { return someBodies.contains(id); });
    joints.eraseIf([&](ItemId id, const DocumentJoint& joint) {
        return someJoints.contains(id) || someBodies.contains(joint.a) || someBodies.contains(joint.b);
    });
}

void Document::rename(ItemId body, const std::string& name) {
    const auto clashes = [&](const auto& entry) { return entry.id != body && entry.value->name == name; };
    if (!name.empty() && std::ranges::any_of(bodies, clashes))
        throw Error("Another body is named " + inQuotes(name) + ". Each name must be different.");
    bodies.change(body, [&](DocumentBody& renamed) { renamed.name = name; });
}

Document documentOf(const std::vector<Scenario>& scenarios, const Parameters& parameters) {
    const Scenario& first = scenarios.front();
    const Scene& scene = first.scene;
    Script script{{.scene = {.settings = scene.settings},
                   .hook = first.hook,
                   .followsPointer = first.followsPointer,
                   .player = first.player},
                  scene.bodies.size(),
                  scene.joints.size(),
                  {},
                  parameters};
    for (const Scenario& scenario : scenarios) script.sides.push_back(sideOf(scenario, scene));
    Document document{.settings = scene.settings, .camera = scene.camera};
    document.script = std::make_shared<const Script>(std::move(script));
    for (const Identity& identity : identitiesOf(scene).bodies) {
        const SceneBody& body = scene.bodies[indexOf(identity.item)];
        DocumentBody own{body.def, body.name, body.color, identity.color, identity.ground};
        if (own.def.type == BodyType::Particles && own.def.faces.empty()) own.def.faces = body.faces;
        document.bodies.set(identity.item, std::move(own));
    }
    for (const SceneJoint& joint : scene.joints) {
        document.joints.set(ownItem(document.joints.size()),
                            {joint.def, ownItem(joint.a), joint.b ? ownItem(*joint.b) : ItemId::None, joint.keys});
    }
    return document;
}

Document withAdditions(Document fresh, const Document& edited) {
    if (edited.settings.gravity != edited.script->scenario.scene.settings.gravity)
        fresh.settings.gravity = edited.settings.gravity;
    if (edited.settings.maxSubstepRate != edited.script->scenario.scene.settings.maxSubstepRate)
        fresh.settings.maxSubstepRate = edited.settings.maxSubstepRate;
    for (const auto& [id, body] : edited.bodies) {
        if (!isAdded(id) || (body->origin != ItemId::None && !isAdded(body->origin))) continue;
        DocumentBody copy = *body;
        copy.name = unusedName(fresh.bodies, copy.name);
        fresh.bodies.set(id, std::move(copy));
    }
    const auto holds = [&](ItemId id, const Vec3& anchor) {
        const DocumentBody* body = fresh.bodies.find(id);
        if (body == nullptr || isAdded(id)) return body != nullptr || id == ItemId::None;
        const Aabb box = looseBoundsOf(body->def);
        return poseOf(body->def).position == poseOf(edited.bodies.at(id).def).position ||
               encloses(grown(box, 0.01 * largest(sizeOf(box))), {anchor, anchor});
    };
    for (const auto& [id, joint] : edited.joints) {
        const JointEnds ends = endsOf(edited, *joint);
        if (!isAdded(id) || !holds(joint->a, ends.a.position) || !holds(joint->b, ends.b.position)) continue;
        DocumentJoint copy = *joint;
        setEnds(fresh, copy, ends);
        fresh.joints.set(id, std::move(copy));
    }
    return fresh;
}

SceneBody sceneBodyOf(ItemId item, const DocumentBody& body, const Side& side) {
    SceneBody made{body.def, body.name, body.color};
    if (side.adaptBody) side.adaptBody(item, made);
    return made;
}

Scenario scenarioOf(const Document& document, const Side& side) {
    Scenario scenario = document.script->scenario;
    scenario.caption = side.caption;
    Scene& scene = scenario.scene = {.settings = document.settings, .camera = document.camera};
    if (side.adaptSettings) side.adaptSettings(scene.settings);
    Identities& identities = scenario.identities.emplace();
    identities.ownBodies = document.script->ownBodies;
    identities.ownJoints = document.script->ownJoints;
    scene.bodies.reserve(document.bodies.size());
    for (const auto& [id, body] : document.bodies) {
        scene.bodies.push_back(sceneBodyOf(id, *body, side));
        identities.bodies.push_back(body->identity(id));
    }
    for (const auto& [id, joint] : document.joints) {
        const auto b = joint->b == ItemId::None ? std::nullopt : std::optional(document.bodies.rankOf(joint->b));
        scene.joints.push_back({joint->def, document.bodies.rankOf(joint->a), b, joint->keys});
        identities.joints.push_back(id);
    }
    return scenario;
}

Scene sceneOf(const Document& document) {
    Scenario scenario = scenarioOf(document, {});
    std::vector<SceneBody>& bodies = scenario.scene.bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i] = withSavedColor(std::move(bodies[i]), scenario.identities->bodies[i].color);
    return std::move(scenario.scene);
}

std::string labelOf(const Document& document, ItemId body) {
    if (body == ItemId::None) return "the world";
    const DocumentBody& found = document.bodies.at(body);
    if (!found.name.empty()) return found.name;
    return found.isGround() ? "Ground" : "Body " + std::to_string(document.bodies.rankOf(body));
}

std::string labelOf(const Document& document, const DocumentJoint& joint) {
    const JointDef& def = joint.def;
    const std::string_view ofDistance = def.spring ? "spring" : def.limits ? "tether" : "rod";
    return capitalized(def.type == JointType::Distance ? ofDistance : presetOf(def.type).name) + ": " +
           labelOf(document, joint.a) + " to " + labelOf(document, joint.b);
}

}  // namespace sinew::viewer::ui
