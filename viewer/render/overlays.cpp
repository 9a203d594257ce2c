#include "render/overlays.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <sinew/debug/internals.hpp>
#include <sinew/internal/vectors.hpp>

#include "render/joint_overlays.hpp"
#include "render/overlay_colors.hpp"

namespace sinew::viewer {
namespace {

/// The strain at which a link is wholly red or blue.
constexpr double kFullStrain = 0.05;
/// A velocity arrow spans the distance travelled in this time (s).
constexpr double kLookAhead = 0.2;
/// The strains at the inner and outer stops of the heat map. They are a decade apart, to suit both cloth and gelatine.
constexpr double kSmallStrain = 0.02;
constexpr double kLargeStrain = 0.2;

/// The change in a link's length, over its rest length.
double strainOf(const ParticleCloud& cloud, const Link& link) {
    return link.length > 0 ? glm::distance(cloud.positions[link.a], cloud.positions[link.b]) / *link.length - 1 : 0;
}

/// 0 at rest, 1 at the inner stop and 2 from the outer one on: linear, and then logarithmic.
float heatOf(double strain) {
    const double ratio = std::min(std::abs(strain), kLargeStrain) / kSmallStrain;
    return static_cast<float>(ratio <= 1 ? ratio : 1 + std::log(ratio) / std::log(kLargeStrain / kSmallStrain));
}

Rgba heatColor(double strain) {
    const float heat = heatOf(strain);
    const Rgba& inner = strain > 0 ? kOverlayYellow : kOverlayCyan;
    const Rgba& outer = strain > 0 ? kOverlayRed : kOverlayBlue;
    return heat <= 1 ? glm::mix(kOverlayGreen, inner, heat) : glm::mix(inner, outer, heat - 1);
}

/// The radius (m) with which a body curves away from a contact: 0 if it has edges, and an estimate for a mesh.
double roundnessOf(const Entity& entity) {
    if (entity.type == BodyType::Particles) return entity.radius;
    const ShapeSource& source = sourceOf(entity.shape);
    if (const auto* sphere = std::get_if<SphereSource>(&source)) return sphere->radius;
    if (const auto* capsule = std::get_if<CapsuleSource>(&source)) return capsule->radius;
    return std::holds_alternative<MeshSource>(source) && isDynamic(entity.type) ? 0.1 * typicalSize(entity) : 0;
}

/// The distance (m) from a body's centre of mass to its shape's bounds, along a unit direction in the world.
double distanceToBounds(const Entity& entity, const BodyState& state, const Vec3& direction) {
    const Aabb bounds = boundsOf(entity.shape);
    const Vec3 from = toLocal(state.pose, state.center);
    const Vec3 along = glm::conjugate(state.pose.orientation) * direction;
    double distance = kInfinity;
    for (int i = 0; i < 3; ++i) {
        if (std::abs(along[i]) < 1e-9) continue;
        distance = std::min(distance, ((along[i] > 0 ? bounds.high[i] : bounds.low[i]) - from[i]) / along[i]);
    }
    return std::max(distance, 0.0);
}

/// Each particle of a `Particles` body lies a radius deep in its ball, rope or cloth.
class ParticleEmbeddings {
public:
    ParticleEmbeddings(const Entity& entity, const ParticleCloud& cloud)
        : depth_(entity.type == BodyType::Particles ? static_cast<float>(entity.radius) : 0),
          normals_(areaNormals(cloud.positions, entity.faces)) {}

    [[nodiscard]] Embedding of(std::size_t particle) const { return {depth_, unitOr(normals_[particle], Vec3{0})}; }
    [[nodiscard]] Embedding of(const Link& link) const {
        return {depth_, unitOr(normals_[link.a] + normals_[link.b], Vec3{0})};
    }

private:
    float depth_;
    std::vector<Vec3> normals_;
};

class OverlayBuilder {
public:
    OverlayBuilder(const Stage& stage, const OverlayOptions& options)
        : stage_(stage),
          world_(stage.world()),
          only_(options.only.begin(), options.only.end()),
          level_(options.treeLevel) {}

    void draw(Overlay overlay) {
        switch (overlay) {
            case Overlay::Aabbs:
                return forEachEntity(&OverlayBuilder::aabb);
            case Overlay::Contacts:
                return contacts();
            case Overlay::Normals:
                return normals();
            case Overlay::Pairs:
                return pairs();
            case Overlay::Tree:
                return tree();
            case Overlay::Particles:
                return forEachEntity(&OverlayBuilder::particles);
            case Overlay::Links:
                return forEachEntity(&OverlayBuilder::links);
            case Overlay::Proxies:
                return forEachEntity(&OverlayBuilder::proxy);
            case Overlay::Centers:
                return forEachEntity(&OverlayBuilder::center);
            case Overlay::Velocities:
                return forEachEntity(&OverlayBuilder::velocity);
            case Overlay::Joints:
                return drawJointAxes(stage_, shownJoints(), geometry_);
            case Overlay::Islands:
                return islands();
            case Overlay::Strain:
                return forEachEntity(&OverlayBuilder::strainMap);
            case Overlay::Loads:
                return drawJointLoads(stage_, shownJoints(), geometry_);
        }
    }

    DebugGeometry finish() { return std::move(geometry_); }

private:
    [[nodiscard]] bool shows(BodyId body) const { return only_.empty() || only_.contains(body); }

    void forEachEntity(void (OverlayBuilder::*drawOne)(const Entity&)) {
        for (const Entity& entity : stage_.entities()) {
            if (only_.empty() ? !entity.ground : only_.contains(entity.id)) (this->*drawOne)(entity);
        }
    }

    /// A list from the last step may name bodies that have been removed since.
    [[nodiscard]] bool showsPair(BodyId a, BodyId b) const {
        return (shows(a) || shows(b)) && stage_.find(a) != nullptr && stage_.find(b) != nullptr;
    }

    [[nodiscard]] std::vector<Contact> shownContacts() const {
        std::vector<Contact> all = world_.contacts();
        std::erase_if(all, [this](const Contact& contact) { return !showsPair(contact.a, contact.b); });
        // So that no normal points into the ground.
        for (Contact& contact : all) {
            if (isDynamic(stage_.entity(contact.b).type)) continue;
            std::swap(contact.a, contact.b);
            contact.normal = -contact.normal;
        }
        return all;
    }

    void aabb(const Entity& entity) {
        const bool awake = entity.type != BodyType::Static && !world_.state(entity.id).asleep;
        geometry_.box(world_.bounds(entity.id), awake ? kOverlayOrange : kOverlayGrey);
    }

    void contacts() {
        const std::vector<Contact> all = shownContacts();
        double mean = 0;
        for (const Contact& contact : all) mean += contact.normalForce / static_cast<double>(all.size());
        for (const Contact& contact : all) {
            const double ratio = mean > 0 ? std::max(contact.normalForce, 0.0) / mean : 0;
            geometry_.point(contact.point, contact.sliding ? kOverlayRed : kOverlayLime,
                            static_cast<float>(std::min(4 + 5 * std::sqrt(ratio), 20.0)));
            geometry_.points.back().embedding = embeddingOf(contact);
        }
    }

    /// Between two round bodies a contact shows in the gap, or not at all.
    [[nodiscard]] Embedding embeddingOf(const Contact& contact) const {
        const double onA = roundnessOf(stage_.entity(contact.a));
        const double onB = roundnessOf(stage_.entity(contact.b));
        return {static_cast<float>(std::max(contact.depth, 0.0)), onA > onB ? -contact.normal : contact.normal,
                static_cast<float>(onA > 0 && onB > 0 ? 0 : onA + onB)};
    }

    void normals() {
        for (const Contact& contact : shownContacts()) {
            const double length = 0.45 * smallerSize(stage_, contact.a, contact.b);
            geometry_.arrow(contact.point, contact.point + contact.normal * length, kOverlayBlue);
        }
    }

    void pairs() {
        for (debug::BroadPair pair : debug::broadPairs(world_)) {
            if (!showsPair(pair.a, pair.b)) continue;
            // The ground's centre may be far away, so its lines go straight down.
            debug::Segment& line = pair.line;
            if (stage_.entity(pair.a).ground) line.from = {line.to.x, world_.bounds(pair.a).high.y, line.to.z};
            if (stage_.entity(pair.b).ground) line.to = {line.from.x, world_.bounds(pair.b).high.y, line.from.z};
            const Rgba& color = pair.touching ? kOverlayGreen : kOverlayMagenta;
            geometry_.line(line.from, line.to, color, 2.5F);
            for (const Vec3& end : {line.from, line.to}) geometry_.point(end, color, 6);
            // The line is inside the bodies. The overlap of their bounds, or the gap between them, shows from outside.
            const Aabb a = world_.bounds(pair.a);
            const Aabb b = world_.bounds(pair.b);
            const Vec3 low = glm::max(a.low, b.low);
            const Vec3 high = glm::min(a.high, b.high);
            geometry_.box(grown({glm::min(low, high), glm::max(low, high)}, 0.01 * smallerSize(stage_, pair.a, pair.b)),
                          color, 1.2F);
        }
    }

    /// With a selection, draws only the nodes that enclose it.
    void tree() {
        std::vector<Aabb> chosen;
        for (const BodyId body : only_) {
            if (world_.contains(body)) chosen.push_back(world_.bounds(body));
        }
        const auto deepest = static_cast<float>(std::max(treeLevels(stage_) - 1, 1));
        for (const debug::TreeNode& node : debug::treeNodes(world_)) {
            // A leaf above the chosen level is drawn too, so that every body is covered.
            if (level_ && (node.leaf ? node.level > *level_ : node.level != *level_)) continue;
            const auto inside = [&node](const Aabb& box) {
                return glm::clamp(middleOf(box), node.box.low, node.box.high) == middleOf(box);
            };
            if (!only_.empty() && std::ranges::none_of(chosen, inside)) continue;
            const float depth = static_cast<float>(node.level) / deepest;
            geometry_.box(node.box, node.leaf ? kOverlayGreen : glm::mix(kOverlayMagenta, kOverlayBlue, depth),
                          2.4F - 1.4F * depth);
        }
    }

    void particles(const Entity& entity) {
        const ParticleCloud cloud = world_.particles(entity.id);
        const ParticleEmbeddings embeddings(entity, cloud);
        const double total = std::accumulate(cloud.masses.begin(), cloud.masses.end(), 0.0);
        for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
            const double ratio = total > 0 ? cloud.masses[i] * static_cast<double>(cloud.masses.size()) / total : 1;
            geometry_.point(cloud.positions[i], kOverlayYellow,
                            static_cast<float>(std::clamp(7 * std::cbrt(ratio), 4.5, 16.0)));
            geometry_.points.back().embedding = embeddings.of(i);
        }
    }

    void links(const Entity& entity) {
        const ParticleCloud cloud = world_.particles(entity.id);
        const ParticleEmbeddings embeddings(entity, cloud);
        for (const Link& link : cloud.links) {
            const double strain = strainOf(cloud, link);
            const auto ratio = static_cast<float>(std::sqrt(std::min(std::abs(strain) / kFullStrain, 1.0)));
            geometry_.line(cloud.positions[link.a], cloud.positions[link.b],
                           glm::mix(kOverlayBlack, strain > 0 ? kOverlayRed : kOverlayBlue, ratio), 1.1F + ratio);
            geometry_.lines.back().embedding = embeddings.of(link);
        }
    }

    void strainMap(const Entity& entity) {
        const ParticleCloud cloud = world_.particles(entity.id);
        const ParticleEmbeddings embeddings(entity, cloud);
        for (const Link& link : cloud.links) {
            const double strain = strainOf(cloud, link);
            geometry_.line(cloud.positions[link.a], cloud.positions[link.b], heatColor(strain),
                           1.5F + 0.75F * heatOf(strain));
            geometry_.lines.back().embedding = embeddings.of(link);
        }
    }

    void proxy(const Entity& entity) {
        edges_.clear();
        debug::appendProxyEdges(world_, entity.id, edges_);
        for (const debug::Segment& edge : edges_) geometry_.line(edge.from, edge.to, kOverlayPurple, 1.2F);
    }

    void center(const Entity& entity) {
        if (entity.type == BodyType::Static) return;
        const BodyState state = world_.state(entity.id);
        geometry_.point(state.center, kOverlayWhite, 9);
        if (entity.type == BodyType::Particles) return;
        // Each axis ends outside the body, so that it shows when the centre is hidden.
        Mat3 axes = glm::mat3_cast(state.pose.orientation);
        for (int i = 0; i < 3; ++i) axes[i] *= distanceToBounds(entity, state, axes[i]) + 0.25 * typicalSize(entity);
        geometry_.line(state.center, state.center + axes[0], kOverlayRed, 2);
        geometry_.line(state.center, state.center + axes[1], kOverlayGreen, 2);
        geometry_.line(state.center, state.center + axes[2], kOverlayBlue, 2);
    }

    void velocity(const Entity& entity) {
        const double size = typicalSize(entity);
        const auto arrow = [&](const Vec3& from, const Vec3& offset, const Rgba& color) {
            if (glm::length(offset) > 0.01 * size) geometry_.arrow(from, from + offset, color, 2.5F);
        };
        if (entity.type == BodyType::Particles) {
            for (const Particle& each : world_.describe(entity.id).particles) {
                arrow(each.position, each.velocity * kLookAhead, kOverlayOrange);
            }
            return;
        }
        const BodyState state = world_.state(entity.id);
        arrow(state.center, state.velocity * kLookAhead, kOverlayOrange);
        // The axis of spin reaches outside the body, by a length that saturates at the body's size.
        const double spin = glm::length(state.angularVelocity);
        const double beyond = size * spin / (4 + spin);
        if (beyond < 0.01 * size) return;
        const Vec3 axis = state.angularVelocity / spin;
        arrow(state.center, axis * (distanceToBounds(entity, state, axis) + beyond), kOverlayPurple);
    }

    [[nodiscard]] std::vector<JointId> shownJoints() const {
        std::vector<JointId> shown;
        std::ranges::copy_if(stage_.joints(), std::back_inserter(shown), [&](JointId id) {
            if (only_.empty()) return true;
            const JointDef def = world_.describe(id);
            return shows(def.a) || shows(def.b.value_or(def.a));
        });
        return shown;
    }

    void islands() {
        for (const debug::Island& island : debug::islands(world_)) {
            if (std::ranges::none_of(island.bodies, [this](BodyId body) { return shows(body); })) continue;
            constexpr std::array kColors{kOverlayBlue,   kOverlayMagenta, kOverlayGreen,
                                         kOverlayOrange, kOverlayPurple,  kOverlayRed};
            const Rgba& color =
                island.asleep ? kOverlayGrey : kColors[std::ranges::min(island.bodies).index % kColors.size()];
            const double margin = 0.015 * glm::distance(island.box.low, island.box.high);
            geometry_.box(grown(island.box, margin), color, 2.5F);
            for (const BodyId body : island.bodies) {
                if (world_.contains(body)) geometry_.point(world_.state(body).center, color, 8);
            }
        }
    }

    const Stage& stage_;
    const World& world_;
    std::set<BodyId> only_;
    std::optional<int> level_;
    std::vector<debug::Segment> edges_;
    DebugGeometry geometry_;
};

}  // namespace

DebugGeometry overlayGeometry(const Stage& stage, const Overlays& overlays, const OverlayOptions& options) {
    OverlayBuilder builder(stage, options);
    for (const Overlay overlay : overlays) builder.draw(overlay);
    return builder.finish();
}

int treeLevels(const Stage& stage) {
    int levels = 0;
    for (const debug::TreeNode& node : debug::treeNodes(stage.world())) levels = std::max(levels, node.level + 1);
    return levels;
}

std::vector<LegendEntry> legend(Overlay overlay) {
    switch (overlay) {
        case Overlay::Aabbs:
            return {{kOverlayOrange, "awake"}, {kOverlayGrey, "asleep or static"}};
        case Overlay::Contacts:
            return {{kOverlayLime, "sticking"}, {kOverlayRed, "sliding"}};
        case Overlay::Normals:
            return {{kOverlayBlue, "normal"}};
        case Overlay::Pairs:
            return {{kOverlayGreen, "touching"}, {kOverlayMagenta, "only near"}};
        case Overlay::Tree:
            return {{kOverlayMagenta, "root"}, {kOverlayBlue, "deep branch"}, {kOverlayGreen, "leaf"}};
        case Overlay::Particles:
            return {{kOverlayYellow, "particle"}};
        case Overlay::Links:
            return {{kOverlayBlue, "5% shorter"}, {kOverlayBlack, "at rest"}, {kOverlayRed, "5% longer"}};
        case Overlay::Proxies:
            return {{kOverlayPurple, "edge"}};
        case Overlay::Centers:
            return {{kOverlayWhite, "centre"}, {kOverlayRed, "x"}, {kOverlayGreen, "y"}, {kOverlayBlue, "z"}};
        case Overlay::Velocities:
            return {{kOverlayOrange, "0.2 s of travel"}, {kOverlayPurple, "axis of spin"}};
        case Overlay::Joints:
            return {{kOverlayMagenta, "anchor"}, {kOverlayBlue, "axis"}, {kOverlayOrange, "limits"}};
        case Overlay::Islands:
            return {{kOverlayBlue, "awake, a colour each"}, {kOverlayGrey, "asleep"}};
        case Overlay::Strain:
            return {{kOverlayBlue, "-20%"},
                    {kOverlayCyan, "-2%"},
                    {kOverlayGreen, "0"},
                    {kOverlayYellow, "+2%"},
                    {kOverlayRed, "+20%"}};
        case Overlay::Loads:
            return {{kOverlayGreen, "none"},
                    {kOverlayYellow, "half"},
                    {kOverlayRed, "breaking, or the most"},
                    {kOverlayGrey, "broken"}};
    }
    return {};
}

}  // namespace sinew::viewer
