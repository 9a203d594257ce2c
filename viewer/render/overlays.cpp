#include "render/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sinew/debug/internals.hpp>
#include <sinew/internal/vectors.hpp>

namespace sinew::viewer {
namespace {

// Deeper and purer than the bodies' palette, so that they show against both it and the pale floor.
constexpr Rgba kInk{0.10F, 0.11F, 0.16F, 1};
constexpr Rgba kGrey{0.42F, 0.45F, 0.52F, 1};
constexpr Rgba kWhite{1, 1, 1, 1};
constexpr Rgba kRed{0.93F, 0.10F, 0.14F, 1};
constexpr Rgba kFlame{1, 0.45F, 0, 1};
constexpr Rgba kYellow{1, 0.86F, 0.10F, 1};
constexpr Rgba kLime{0.20F, 0.92F, 0.30F, 1};
constexpr Rgba kForest{0, 0.55F, 0.22F, 1};
constexpr Rgba kRoyal{0.05F, 0.30F, 0.98F, 1};
constexpr Rgba kPurple{0.48F, 0.12F, 0.88F, 1};
constexpr Rgba kMagenta{0.90F, 0.08F, 0.66F, 1};

/// The strain at which a link is wholly red or blue.
constexpr double kFullStrain = 0.05;
/// A velocity's arrow reaches where the body would be in this long (s).
constexpr double kLookAhead = 0.2;

class Sketch {
public:
    Sketch(const Stage& stage, const OverlayOptions& options)
        : stage_(stage),
          world_(stage.world()),
          only_(options.only.begin(), options.only.end()),
          level_(options.treeLevel) {}

    void draw(Overlay overlay) {
        switch (overlay) {
            case Overlay::Aabbs:
                return eachActor(&Sketch::aabb);
            case Overlay::Contacts:
                return contacts();
            case Overlay::Normals:
                return normals();
            case Overlay::Pairs:
                return pairs();
            case Overlay::Tree:
                return tree();
            case Overlay::Particles:
                return eachActor(&Sketch::particles);
            case Overlay::Links:
                return eachActor(&Sketch::links);
            case Overlay::Proxies:
                return eachActor(&Sketch::proxy);
            case Overlay::Centers:
                return eachActor(&Sketch::center);
            case Overlay::Velocities:
                return eachActor(&Sketch::velocity);
            case Overlay::Joints:
                return joints();
            case Overlay::Islands:
                return islands();
        }
    }

    Marks finish() { return std::move(marks_); }

private:
    [[nodiscard]] bool shows(BodyId body) const { return only_.empty() || only_.contains(body); }

    void eachActor(void (Sketch::*drawOne)(const Actor&)) {
        for (const Actor& actor : stage_.actors()) {
            if (only_.empty() ? !actor.ground : only_.contains(actor.id)) (this->*drawOne)(actor);
        }
    }

    /// Of the smaller of two bodies.
    [[nodiscard]] double girthOf(BodyId a, const std::optional<BodyId>& b) const {
        return std::min(girth(stage_.actor(a)), girth(stage_.actor(b.value_or(a))));
    }

    /// A list from the last step may name bodies that have been removed since.
    [[nodiscard]] bool showsPair(BodyId a, BodyId b) const {
        return (shows(a) || shows(b)) && stage_.find(a) != nullptr && stage_.find(b) != nullptr;
    }

    [[nodiscard]] std::vector<Contact> shownContacts() const {
        std::vector<Contact> all = world_.contacts();
        std::erase_if(all, [this](const Contact& contact) { return !showsPair(contact.a, contact.b); });
        return all;
    }

    void aabb(const Actor& actor) {
        const bool awake = actor.type != BodyType::Static && !world_.state(actor.id).asleep;
        marks_.box(world_.bounds(actor.id), awake ? kFlame : kGrey);
    }

    void contacts() {
        const std::vector<Contact> all = shownContacts();
        double mean = 0;
        for (const Contact& contact : all) mean += contact.normalForce / static_cast<double>(all.size());
        for (const Contact& contact : all) {
            const double share = mean > 0 ? std::max(contact.normalForce, 0.0) / mean : 0;
            marks_.point(contact.point, contact.sliding ? kRed : kLime,
                         static_cast<float>(std::min(4 + 5 * std::sqrt(share), 20.0)));
        }
    }

    void normals() {
        for (const Contact& contact : shownContacts()) {
            const double length = 0.45 * girthOf(contact.a, contact.b);
            marks_.arrow(contact.point, contact.point + contact.normal * length, kRoyal);
        }
    }

    void pairs() {
        for (debug::BroadPair pair : debug::broadPairs(world_)) {
            if (!showsPair(pair.a, pair.b)) continue;
            // The ground's centre may be far away, so its lines go straight down.
            debug::Segment& line = pair.line;
            if (stage_.actor(pair.a).ground) line.from = {line.to.x, world_.bounds(pair.a).high.y, line.to.z};
            if (stage_.actor(pair.b).ground) line.to = {line.from.x, world_.bounds(pair.b).high.y, line.from.z};
            const Rgba& color = pair.touching ? kForest : kMagenta;
            marks_.line(line.from, line.to, color, 2.5F);
            for (const Vec3& end : {line.from, line.to}) marks_.point(end, color, 6);
        }
    }

    /// For a selection, the nodes that enclose it.
    void tree() {
        std::vector<Aabb> chosen;
        for (const BodyId body : only_) {
            if (world_.contains(body)) chosen.push_back(world_.bounds(body));
        }
        const auto deepest = static_cast<float>(std::max(treeLevels(stage_) - 1, 1));
        for (const debug::TreeNode& node : debug::treeNodes(world_)) {
            // A leaf above the chosen level stands for its branch there.
            if (level_ && (node.leaf ? node.level > *level_ : node.level != *level_)) continue;
            const auto inside = [&node](const Aabb& box) {
                return glm::clamp(middleOf(box), node.box.low, node.box.high) == middleOf(box);
            };
            if (!only_.empty() && std::ranges::none_of(chosen, inside)) continue;
            const float depth = static_cast<float>(node.level) / deepest;
            marks_.box(node.box, node.leaf ? kForest : glm::mix(kMagenta, kRoyal, depth), 2.4F - 1.4F * depth);
        }
    }

    void particles(const Actor& actor) {
        const ParticleCloud cloud = world_.particles(actor.id);
        const double total = std::accumulate(cloud.masses.begin(), cloud.masses.end(), 0.0);
        for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
            const double share = total > 0 ? cloud.masses[i] * static_cast<double>(cloud.masses.size()) / total : 1;
            marks_.point(cloud.positions[i], kYellow, static_cast<float>(std::clamp(7 * std::cbrt(share), 4.5, 16.0)));
        }
    }

    void links(const Actor& actor) {
        const ParticleCloud cloud = world_.particles(actor.id);
        for (const Link& link : cloud.links) {
            const Vec3& from = cloud.positions[link.a];
            const Vec3& to = cloud.positions[link.b];
            const double strain = link.length > 0 ? glm::distance(from, to) / *link.length - 1 : 0;
            const auto share = static_cast<float>(std::sqrt(std::min(std::abs(strain) / kFullStrain, 1.0)));
            marks_.line(from, to, glm::mix(kInk, strain > 0 ? kRed : kRoyal, share), 1.1F + share);
        }
    }

    void proxy(const Actor& actor) {
        edges_.clear();
        debug::appendProxyEdges(world_, actor.id, edges_);
        for (const debug::Segment& edge : edges_) marks_.line(edge.from, edge.to, kPurple, 1.2F);
    }

    void center(const Actor& actor) {
        if (actor.type == BodyType::Static) return;
        const BodyState state = world_.state(actor.id);
        marks_.point(state.center, kWhite, 9);
        if (actor.type == BodyType::Particles) return;
        const Mat3 axes = glm::mat3_cast(state.pose.orientation) * (0.4 * girth(actor));
        marks_.line(state.center, state.center + axes[0], kRed, 2);
        marks_.line(state.center, state.center + axes[1], kForest, 2);
        marks_.line(state.center, state.center + axes[2], kRoyal, 2);
    }

    void velocity(const Actor& actor) {
        const double size = girth(actor);
        const auto arrow = [&](const Vec3& from, const Vec3& run, const Rgba& color) {
            if (glm::length(run) > 0.01 * size) marks_.arrow(from, from + run, color, 2.5F);
        };
        if (actor.type == BodyType::Particles) {
            for (const Particle& each : world_.describe(actor.id).particles) {
                arrow(each.position, each.velocity * kLookAhead, kFlame);
            }
            return;
        }
        const BodyState state = world_.state(actor.id);
        arrow(state.center, state.velocity * kLookAhead, kFlame);
        // It grows with the spin, but never far beyond the body.
        arrow(state.center, state.angularVelocity * (1.5 * size / (4 + glm::length(state.angularVelocity))), kPurple);
    }

    void joints() {
        for (const JointId id : stage_.joints()) {
            const JointDef def = world_.describe(id);
            if (!shows(def.a) && !(def.b && shows(*def.b))) continue;
            marks_.point(def.anchor, kMagenta, 9);
            if (def.type == JointType::Distance) {
                marks_.point(def.anchorB.value_or(def.anchor), kMagenta, 9);
                marks_.line(def.anchor, def.anchorB.value_or(def.anchor), kMagenta, 2);
            } else if (def.frames) {
                freedom(def, toWorld(world_.pose(def.a), def.frames->a),
                        toWorld(def.b ? world_.pose(*def.b) : Pose{}, def.frames->b));
            }
        }
    }

    /// How a joint may move, from its frame on each body.
    void freedom(const JointDef& def, const Pose& onA, const Pose& onB) {
        const double size = 0.7 * girthOf(def.a, def.b);
        const Vec3& at = def.anchor;
        const Vec3 axis = onB.orientation * Vec3{1, 0, 0};
        if (def.type == JointType::Hinge) {
            const Vec3 spoke = onB.orientation * Vec3{0, size * 0.7, 0};
            marks_.arrow(at - axis * size, at + axis * size, kRoyal);
            marks_.line(at, at + onA.orientation * Vec3{0, size * 0.7, 0}, kMagenta, 2);
            marks_.circle(at, axis, size * 0.7, kRoyal, 1);
            if (def.limits) marks_.arc(at, axis, spoke, def.limits->low, def.limits->high, kFlame, 3.5F);
        } else if (def.type == JointType::Slider) {
            marks_.arrow(at - axis * 2.0 * size, at + axis * 2.0 * size, kRoyal);
            if (def.limits) {
                marks_.line(onB.position + axis * def.limits->low, onB.position + axis * def.limits->high, kFlame,
                            3.5F);
            }
        } else if (def.cone) {
            marks_.line(at, at + onA.orientation * Vec3{size, 0, 0}, kMagenta, 2);
            marks_.circle(at + axis * size * std::cos(*def.cone), axis, size * std::sin(*def.cone), kFlame, 2);
        }
    }

    void islands() {
        for (const debug::Island& island : debug::islands(world_)) {
            if (std::ranges::none_of(island.bodies, [this](BodyId body) { return shows(body); })) continue;
            constexpr std::array kColors{kRoyal, kMagenta, kForest, kFlame, kPurple, kRed};
            const Rgba& color = island.asleep ? kGrey : kColors[std::ranges::min(island.bodies).index % kColors.size()];
            const Vec3 margin{0.015 * glm::distance(island.box.low, island.box.high)};
            marks_.box({island.box.low - margin, island.box.high + margin}, color, 2.5F);
            for (const BodyId body : island.bodies) {
                if (world_.contains(body)) marks_.point(world_.state(body).center, color, 8);
            }
        }
    }

    const Stage& stage_;
    const World& world_;
    std::set<BodyId> only_;
    std::optional<int> level_;
    std::vector<debug::Segment> edges_;
    Marks marks_;
};

}  // namespace

Marks overlayMarks(const Stage& stage, const Overlays& overlays, const OverlayOptions& options) {
    Sketch sketch(stage, options);
    for (const Overlay overlay : overlays) sketch.draw(overlay);
    return sketch.finish();
}

int treeLevels(const Stage& stage) {
    int levels = 0;
    for (const debug::TreeNode& node : debug::treeNodes(stage.world())) levels = std::max(levels, node.level + 1);
    return levels;
}

std::vector<LegendEntry> legend(Overlay overlay) {
    switch (overlay) {
        case Overlay::Aabbs:
            return {{kFlame, "awake"}, {kGrey, "asleep or static"}};
        case Overlay::Contacts:
            return {{kLime, "sticking"}, {kRed, "sliding"}};
        case Overlay::Normals:
            return {{kRoyal, "normal"}};
        case Overlay::Pairs:
            return {{kForest, "touching"}, {kMagenta, "only near"}};
        case Overlay::Tree:
            return {{kMagenta, "root"}, {kRoyal, "deep branch"}, {kForest, "leaf"}};
        case Overlay::Particles:
            return {{kYellow, "particle"}};
        case Overlay::Links:
            return {{kRoyal, "5% shorter"}, {kInk, "at rest"}, {kRed, "5% longer"}};
        case Overlay::Proxies:
            return {{kPurple, "edge"}};
        case Overlay::Centers:
            return {{kWhite, "centre"}, {kRed, "x"}, {kForest, "y"}, {kRoyal, "z"}};
        case Overlay::Velocities:
            return {{kFlame, "0.2 s of travel"}, {kPurple, "axis of spin"}};
        case Overlay::Joints:
            return {{kMagenta, "anchor"}, {kRoyal, "axis"}, {kFlame, "limits"}};
        case Overlay::Islands:
            return {{kRoyal, "awake, a colour each"}, {kGrey, "asleep"}};
    }
    return {};
}

}  // namespace sinew::viewer
