#include "commands/run.hpp"

#include <sinew/internal/json_writer.hpp>
#include <sinew/internal/whole_file.hpp>

#include "commands/body_list.hpp"
#include "commands/console.hpp"
#include "commands/stepper.hpp"
#include "demos/open_scene.hpp"
#include "media/recording.hpp"

namespace sinew::commands {
namespace {

using viewer::Stage;

/// A line is written in chunks of about this size, so that a large scene's is never held whole.
constexpr std::size_t kChunkBytes = std::size_t{1} << 16U;

struct TimedEvent {
    std::uint64_t step;
    ContactEvent event;
};

/// One line of output.
class StateLine {
public:
    StateLine(std::ostream& out, const BodyList& bodies) : out_(out), bodies_(bodies) {}

    /// Returns whether anyone is still reading.
    bool print(const Stage& stage, const RunOptions& options, std::span<const TimedEvent> events) {
        const World& world = stage.world();
        json_.object([&] {
            json_.key("step").whole(stage.steps());
            json_.key("time").number(world.time());
            json_.key("bodies").array(bodies_.rows(), [&](const BodyList::Row& row) { writeBody(world, row); });
            if (options.contacts) writeContacts(stage);
            if (options.joints) writeJoints(stage);
            if (options.events) writeEvents(events);
        });
        json_.buffer() += '\n';
        flushChunk(0);
        return hasReader_;
    }

private:
    void flushChunk(std::size_t minBytes = kChunkBytes) {
        if (json_.buffer().size() < minBytes) return;
        hasReader_ = hasReader_ && send(out_, json_.buffer());
        json_.buffer().clear();
    }

    void writeBody(const World& world, const BodyList::Row& row) {
        const BodyState state = row.end ? row.end->state : world.state(row.id);
        const Aabb bounds = row.end ? row.end->bounds : world.bounds(row.id);
        json_.object([&] {
            json_.key("name").text(row.name);
            json_.key("position").vector(state.pose.position);
            json_.key("orientation").rotation(state.pose.orientation);
            json_.key("center").vector(state.center);
            json_.key("velocity").vector(state.velocity);
            json_.key("angular_velocity").vector(state.angularVelocity);
            json_.key("mass").number(state.mass);
            json_.key("asleep").flag(state.asleep);
            json_.key("aabb").array(std::array{bounds.low, bounds.high}, [&](const Vec3& end) { json_.vector(end); });
            if (row.parent) json_.key("parent").whole(*row.parent);
            if (row.end) return json_.key("broken").flag(true);
            const ParticleCloud cloud = world.particles(row.id);
            if (!cloud.positions.empty()) writeParticles(cloud);
        });
        flushChunk();
    }

    void writeParticles(const ParticleCloud& cloud) {
        json_.key("particles").array(cloud.positions, [&](const Vec3& position) { json_.vector(position); });
        json_.key("particle_masses").array(cloud.masses, [&](double mass) { json_.number(mass); });
        json_.key("links").array(cloud.links, [&](const Link& link) {
            json_.array(std::array{link.a, link.b}, [&](std::uint32_t end) { json_.whole(end); });
        });
    }

    void writeContacts(const Stage& stage) {
        json_.key("contacts").array(stage.world().contacts(), [&](const Contact& contact) {
            json_.object([&] {
                json_.key("a").whole(bodies_.indexOf(contact.a));
                json_.key("b").whole(bodies_.indexOf(contact.b));
                json_.key("point").vector(contact.point);
                json_.key("normal").vector(contact.normal);
                json_.key("depth").number(contact.depth);
                json_.key("normal_force").number(contact.normalForce);
            });
            flushChunk();
        });
    }

    void writeJoints(const Stage& stage) {
        json_.key("joints").array(stage.joints(), [&](JointId joint) {
            const JointState state = stage.world().jointState(joint);
            json_.object([&] {
                json_.key("force").vector(state.force);
                json_.key("torque").vector(state.torque);
                json_.key("broken").flag(state.broken);
            });
            flushChunk();
        });
    }

    void writeEvents(std::span<const TimedEvent> events) {
        json_.key("events").array(events, [&](const TimedEvent& timed) {
            const ContactEvent& event = timed.event;
            json_.object([&] {
                json_.key("step").whole(timed.step);
                json_.key("a").whole(bodies_.indexOf(event.a));
                json_.key("b").whole(bodies_.indexOf(event.b));
                json_.key("began").flag(event.began);
                if (!event.began) return;
                json_.key("point").vector(event.point);
                json_.key("normal").vector(event.normal);
                json_.key("speed").number(event.speed);
                json_.key("impulse").number(event.impulse);
            });
            flushChunk();
        });
    }

    std::ostream& out_;
    const BodyList& bodies_;
    JsonWriter json_;
    bool hasReader_ = true;
};

/// The scene's description is freed on return, so it takes no memory during the run.
Stage openStage(const RunOptions& options, const Feedback& feedback) {
    std::vector<viewer::Scenario> scenarios = viewer::openScene(options.scene, options.import, feedback);
    const std::string sides = std::to_string(scenarios.size());
    if (options.side < 1 || options.side > scenarios.size()) {
        throw Error(options.scene + ": --side must be from 1 to " + sides + ", the number of its scenes");
    }
    viewer::Scenario& scenario = scenarios[options.side - 1];
    if (scenarios.size() > 1 && feedback.warn) {
        feedback.warn(options.scene + ": running \"" + scenario.caption + "\"; --side chooses among its " + sides +
                      " scenes");
    }
    scenario.scene.settings.threads = options.threads;
    return viewer::startScenario(scenario, options.scene);
}

void checkSavePath(const std::filesystem::path& path) {
    if (isMeshFile(path))
        throw Error(path.string() + ": --save writes a scene, not a mesh; name a .json or .sinew file");
    requireWritable(path);
}

}  // namespace

void run(const RunOptions& options, std::ostream& out, const Feedback& feedback) {
    const bool saves = !options.save.empty();
    if (saves) checkSavePath(options.save);
    if (!options.record.empty()) requireWritable(options.record);
    Stage stage = openStage(options, feedback);
    if (saves) refuseToReplace(options.save, stage.files());
    std::optional<viewer::Recording> recording;
    if (!options.record.empty()) {
        refuseToReplace(options.record, viewer::inputsOf(options.scene, stage));
        recording.emplace(feedback);
    }
    Stepper stepper(options.scene, feedback);
    if (options.steps > 0) stepper.check(stage);

    BodyList bodies(stage);
    std::vector<TimedEvent> events;
    bool hasReader = true;
    while (hasReader || saves || recording) {
        if (recording) recording->add(stage);
        const bool isLast = stage.steps() == options.steps;
        const bool isDue = isLast || (options.every && stage.steps() % *options.every == 0);
        if (hasReader && isDue) hasReader = StateLine(out, bodies).print(stage, options, events);
        if (isDue) events.clear();
        if (isLast) break;
        stepper.step(stage);
        bodies.update(stage.world());
        if (!options.events || !hasReader) continue;
        for (const ContactEvent& event : stage.world().events()) events.push_back({stage.steps(), event});
    }
    if (recording) recording->write(options.record);
    if (saves) saveScene(stage.capture(), options.save);
}

}  // namespace sinew::commands
