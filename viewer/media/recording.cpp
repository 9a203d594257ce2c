#include "media/recording.hpp"

#include "media/deformed_surface.hpp"
#include "media/gltf_meshes.hpp"
#include "media/track.hpp"

namespace sinew::viewer {
namespace {

using Index = GltfDocument::Index;

/// One mesh that shows a body for some time. Another follows when the body is edited or torn, or needs more morph
/// targets. Loose particles have one each.
struct Showing {
    float from = 0;  ///< s
    std::optional<float> until{};
    Index mesh = 0;
    std::optional<Track> translation{};
    std::optional<Track> weights{};
    std::size_t targets = 0;
};

/// The latest showing of a deforming body, whose mesh is not yet written.
struct Morphing {
    Surface base;
    MorphBasis basis;
};

struct RecordedBody {
    std::string name;
    bool isDynamic = false;
    Track translation;
    Track rotation;
    std::vector<Showing> showings{};

    // While it is on the stage.
    std::size_t firstOpen = 0;  ///< The showings from this one on have not ended.
    Shape shape{};
    double radius = 0;
    Tint tint{};
    std::optional<Morphing> morphing{};
    std::uint64_t lastFrame = 0;
};

std::array<float, 3> numbersOf(const glm::vec3& vector) { return {vector.x, vector.y, vector.z}; }

}  // namespace

class Recording::Recorder {
public:
    explicit Recorder(const Feedback& feedback) : meshes_(document_, feedback) {}

    void add(const Stage& stage) {
        if (frame_++ == 0) start_ = stage.world().time();
        time_ = static_cast<float>(stage.world().time() - start_);
        for (const Entity& entity : stage.entities()) {
            const auto [entry, isNew] = present_.try_emplace(entity.id, bodies_.size());
            if (isNew) bodies_.push_back({entity.name, isDynamic(entity.type), {spool_, 3}, {spool_, 4}});
            record(stage.world(), entity, bodies_[entry->second]);
        }
        std::erase_if(present_, [&](const auto& entry) {
            RecordedBody& body = bodies_[entry.second];
            if (body.lastFrame != frame_) leave(body, time_);
            return body.lastFrame != frame_;
        });
        // Not all of the spool goes into the file, but this stops a hopeless run early.
        document_.requireRoom(spool_.size() / 2);
    }

    void write(const std::filesystem::path& path) {
        for (const auto& [id, index] : present_) leave(bodies_[index], std::nullopt);
        std::vector<Index> roots;
        roots.reserve(bodies_.size());
        for (const RecordedBody& body : bodies_) roots.push_back(addBodyNode(body));
        document_.add("scenes", [&](JsonWriter& json) {
            if (!roots.empty()) json.key("nodes").array(roots, [&](Index node) { json.whole(node); });
        });
        if (!channels_.empty()) document_.add("animations", [&](JsonWriter& json) { writeAnimation(json); });
        document_.write(path);
    }

private:
    struct Channel {
        Index node = 0;
        std::string_view path{};
        Track::Accessors keys{};
    };

    void record(const World& world, const Entity& entity, RecordedBody& body) {
        body.lastFrame = frame_;
        const Pose pose = world.pose(entity.id);
        body.translation.add(time_, numbersOf(pose.position));
        // Of the two quaternions for a rotation, the one nearer the last is interpolated the short way.
        glm::quat turn(glm::normalize(pose.orientation));
        if (const std::span<const float> q = body.rotation.last();
            !q.empty() && glm::dot(turn, glm::quat(q[3], q[0], q[1], q[2])) < 0)
            turn = -turn;
        body.rotation.add(time_, std::array{turn.x, turn.y, turn.z, turn.w});

        const Tint tint{entity.color, entity.ownColor, entity.sensor};
        if (body.shape.data() != entity.shape.data() || body.tint != tint || body.radius != entity.radius)
            endShowings(body, time_);
        body.shape = entity.shape;
        body.tint = tint;
        body.radius = entity.radius;
        if (entity.type == BodyType::Particles && entity.faces.empty()) {
            if (const ParticleCloud cloud = world.particles(entity.id); cloud.links.empty())
                return showParticles(body, cloud, pose);
        }
        if (std::optional<Surface> surface = deformedSurfaceOf(world, entity))
            return showDeformed(body, std::move(*surface));
        if (body.morphing) endShowings(body, time_);
        if (body.firstOpen == body.showings.size())
            body.showings.push_back({.from = time_, .mesh = meshes_.add(body.shape, tint)});
    }

    void showParticles(RecordedBody& body, const ParticleCloud& cloud, const Pose& pose) {
        if (body.morphing || body.showings.size() - body.firstOpen != cloud.positions.size()) {
            endShowings(body, time_);
            const Index ball = meshes_.add(sphere(body.radius), body.tint);
            body.showings.resize(body.firstOpen + cloud.positions.size(),
                                 {.from = time_, .mesh = ball, .translation = Track(spool_, 3)});
        }
        for (std::size_t i = 0; i < cloud.positions.size(); ++i) {
            if (std::optional<Track>& track = body.showings[body.firstOpen + i].translation)
                track->add(time_, numbersOf(toLocal(pose, cloud.positions[i])));
        }
    }

    void showDeformed(RecordedBody& body, Surface surface) {
        std::optional<MorphBasis::Weights> weights;
        if (body.morphing && body.morphing->base.indices == surface.indices &&
            body.morphing->base.vertices.size() == surface.vertices.size())
            weights = body.morphing->basis.fit(surface.vertices);
        if (!weights) {
            endShowings(body, time_);
            if (surface.indices.empty()) return;
            MorphBasis basis(surface.vertices);
            body.morphing = {std::move(surface), std::move(basis)};
            body.showings.push_back({.from = time_, .weights = Track(spool_, MorphBasis::kMaxTargets)});
        }
        if (std::optional<Track>& track = body.showings.back().weights)
            track->add(time_, weights.value_or(MorphBasis::Weights{}));
    }

    void endShowings(RecordedBody& body, std::optional<float> time) {
        if (body.morphing) {
            body.showings.back().mesh = meshes_.add(body.morphing->base, body.tint, body.morphing->basis);
            body.showings.back().targets = body.morphing->basis.size();
            body.morphing.reset();
        }
        for (; body.firstOpen < body.showings.size(); ++body.firstOpen) {
            Showing& showing = body.showings[body.firstOpen];
            showing.until = time;
            if (showing.translation) showing.translation->close();
            if (showing.weights) showing.weights->close();
        }
    }

    void leave(RecordedBody& body, std::optional<float> time) {
        endShowings(body, time);
        body.translation.close();
        body.rotation.close();
        body.shape = {};
    }

    /// A node's value, and its channel if that changes or is `wanted`.
    void animate(JsonWriter& json, std::string_view path, const Track& track, bool wanted = false) {
        json.key(path).array(track.first(), [&](float number) { json.number(number); });
        if (wanted || track.varies())
            channels_.push_back({nodes_, path, track.write(document_, track.first().size(), true)});
    }

    void writeShowing(JsonWriter& json, const Showing& showing) {
        json.key("mesh").whole(showing.mesh);
        if (showing.translation) animate(json, "translation", *showing.translation);
        if (showing.weights && showing.targets > 0)
            channels_.push_back({nodes_, "weights", showing.weights->write(document_, showing.targets, false)});
        if (showing.from == 0 && !showing.until) return;
        Track scale(spool_, 3);
        if (showing.from > 0) scale.add(0, numbersOf(glm::vec3{0}));
        scale.add(showing.from, numbersOf(glm::vec3{1}));
        if (showing.until) scale.add(*showing.until, numbersOf(glm::vec3{0}));
        scale.close();
        animate(json, "scale", scale);
    }

    Index addNode(const GltfDocument::Fill& fill) {
        document_.add("nodes", fill);
        return nodes_++;
    }

    Index addBodyNode(const RecordedBody& body) {
        const bool isOneMesh = body.showings.size() == 1 && !body.showings[0].translation;
        std::vector<Index> children;
        for (const Showing& showing : std::span(body.showings).subspan(isOneMesh ? 1 : 0))
            children.push_back(addNode([&](JsonWriter& json) { writeShowing(json, showing); }));
        return addNode([&](JsonWriter& json) {
            if (!body.name.empty()) json.key("name").text(body.name);
            animate(json, "translation", body.translation, body.isDynamic);
            animate(json, "rotation", body.rotation, body.isDynamic);
            if (isOneMesh) writeShowing(json, body.showings[0]);
            if (!children.empty()) json.key("children").array(children, [&](Index child) { json.whole(child); });
        });
    }

    void writeAnimation(JsonWriter& json) const {
        json.key("name").text("run");
        json.key("samplers").array(channels_, [&](const Channel& channel) {
            json.object([&] {
                json.key("input").whole(channel.keys.times);
                json.key("output").whole(channel.keys.values);
                if (channel.path == "scale") json.key("interpolation").text("STEP");
            });
        });
        json.key("channels").array(channels_, [&](const Channel& channel) {
            json.object([&] {
                json.key("sampler").whole(static_cast<std::size_t>(&channel - channels_.data()));
                json.key("target").object([&] {
                    json.key("node").whole(channel.node);
                    json.key("path").text(channel.path);
                });
            });
        });
    }

    GltfDocument document_;
    ScratchFile spool_;
    GltfMeshes meshes_;
    std::vector<RecordedBody> bodies_;
    std::map<BodyId, std::size_t> present_;
    std::vector<Channel> channels_;
    Index nodes_ = 0;
    std::uint64_t frame_ = 0;
    double start_ = 0;  ///< s, in the world's time
    float time_ = 0;    ///< s, since then
};

Recording::Recording(const Feedback& feedback) : recorder_(std::make_unique<Recorder>(feedback)) {}
Recording::~Recording() = default;
void Recording::add(const Stage& stage) { recorder_->add(stage); }
void Recording::write(const std::filesystem::path& path) { recorder_->write(path); }

}  // namespace sinew::viewer
