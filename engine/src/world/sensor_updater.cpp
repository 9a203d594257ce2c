#include "world/sensor_updater.hpp"

#include <sinew/internal/portable_sort.hpp>
#include <tuple>

#include "world/sensor_query.hpp"

namespace sinew {
namespace {

constexpr std::size_t kSensedBodiesPerBlock = 64;

bool hasChanged(const WorldState& state, const BodyPaths& paths, std::uint32_t body) {
    return paths.hasMoved(body) || state.sensors.edited().contains(body);
}

}  // namespace

void SensorUpdater::update(WorldState& state, const BodyPaths& paths, ThreadPool& pool) {
    visits_.clear();
    // An old overlap that is tested again stays in the list, so that its end is seen.
    for (const SensorOverlap& old : state.sensors.overlaps())
        visits_.push_back({old, !hasChanged(state, paths, old.sensor) && !hasChanged(state, paths, old.visitor)});
    if (state.broadPhase.hasSensors()) findVisits(state, paths, pool);
    portable::sort(visits_, {}, [](const Visit& visit) {
        return std::tuple(visit.overlap.entities, visit.entry ? visit.entry->time : kInfinity, visit.overlap.visitor);
    });
    listEvents();
    overlaps_.clear();
    for (const Visit& visit : visits_) {
        if (visit.lasts) overlaps_.push_back(visit.overlap);
    }
    state.sensors.replace(overlaps_);
}

/// A visitor that has changed looks for sensors, and a sensor that has changed looks for the visitors that have not.
void SensorUpdater::findVisits(WorldState& state, const BodyPaths& paths, ThreadPool& pool) {
    changed_.assign(paths.moved().begin(), paths.moved().end());
    for (const std::uint32_t body : changed_) {
        if (state.bodies.properties(body).isSensor) state.broadPhase.extend(body, paths.boundsOf(state, body));
    }
    for (const std::uint32_t body : state.sensors.edited().all()) {
        if (!paths.hasMoved(body) && state.bodies[body].collider != nullptr) changed_.push_back(body);
    }
    found_.fill(
        pool, changed_.size(), kSensedBodiesPerBlock, [&](std::size_t i, std::vector<Visit>& list, std::size_t) {
            const std::uint32_t body = changed_[i];
            const FloatAabb box = toFloatAabb(
                grown(paths.boundsOf(state, body), kSensorTolerance * state.bodies[body].collider->outerRadius));
            if (!state.bodies.properties(body).isSensor) {
                return state.broadPhase.sensorTree().query(
                    box, [&](std::uint32_t sensor) { testPair(state, paths, sensor, body, list); });
            }
            for (const AabbTree* tree : {&state.broadPhase.dynamicTree(), &state.broadPhase.staticTree()}) {
                tree->query(box, [&](std::uint32_t visitor) {
                    if (!hasChanged(state, paths, visitor)) testPair(state, paths, body, visitor, list);
                });
            }
        });
    found_.forEach([&](const Visit& visit) { visits_.push_back(visit); });
}

void SensorUpdater::testPair(const WorldState& state, const BodyPaths& paths, std::uint32_t sensor,
                             std::uint32_t visitor, std::vector<Visit>& visits) {
    if (!state.maySense(sensor, visitor)) return;
    const BodyId sensorId = state.idOf(sensor);
    const BodyId visitorId = state.idOf(visitor);
    Visit visit{.overlap = {std::minmax(sensorId, visitorId), sensor, visitor}};
    const SensorQuery query(state, paths, sensor, visitor);
    const bool wasInside = state.sensors.overlap(visit.overlap.entities);
    if (!wasInside) visit.entry = query.firstTouch();
    visit.lasts = query.overlaps(wasInside || visit.entry);
    if (visit.lasts && !wasInside && !visit.entry) {
        // One was put wholly within the other, so no surfaces met.
        const Vec3& center = state.bodies[visitor].position;
        visit.entry = {.point = center, .normal = unitOr(center - state.bodies[sensor].position, {0, 1, 0})};
    }
    if (visit.entry) visit.entry = visit.entry->swappedIf(visitorId < sensorId);
    if (visit.lasts || visit.entry) visits.push_back(visit);
}

void SensorUpdater::listEvents() {
    events_.clear();
    for (auto next = visits_.begin(); next != visits_.end();) {
        const EntityPair entities = next->overlap.entities;
        if (next->entry) events_.push_back(next->entry->asEvent(entities));
        bool lasts = false;
        for (; next != visits_.end() && next->overlap.entities == entities; ++next) lasts = lasts || next->lasts;
        if (!lasts) events_.push_back({entities.first, entities.second});
    }
}

}  // namespace sinew
