#include "classic/classic.hpp"

#include "skeleton/cells.hpp"

namespace sinew::classic {
namespace {

/// The links grow with the square of this.
constexpr std::size_t kMostCorners = 64;

void move(PointMass& particle, const Vec3& acceleration, double kept, Integrator integrator, double dt) {
    const Vec3 old = particle.old;
    particle.old = particle.position;
    particle.velocity *= kept;
    switch (integrator) {
        case Integrator::Projected:
            particle.velocity += acceleration * dt;
            particle.position += particle.velocity * dt;
            break;
        case Integrator::Verlet:
            particle.position += (particle.position - old) * kept + acceleration * dt * dt;
            break;
        case Integrator::Naive:
            particle.position += particle.velocity * dt + acceleration * dt * dt / 2.0;
            particle.velocity += acceleration * dt;
            break;
    }
}

/// Moves both ends, the lighter one more, until they are `length` apart.
void restore(PointMass& a, PointMass& b, double length) {
    const Vec3 span = b.position - a.position;
    const Vec3 excess = span - unitOr(span, {0, 1, 0}) * length;
    const double share = a.inverseMass / (a.inverseMass + b.inverseMass);
    a.position += excess * share;
    b.position -= excess * (1 - share);
}

/// A link of a `Particles` body, or `time` (s) of a pull toward a target.
void restore(const Dynamics& dynamics, std::span<Cluster> clusters, const Joint& joint, double time) {
    if (joint.kind == JointKind::Drag) {
        PointMass& held = *std::ranges::min_element(clusters[joint.b], {}, [&](const PointMass& particle) {
            return lengthSquared(particle.rest - joint.frameB.position);
        });
        const Vec3 anchor = held.position + dynamics.bodies[joint.b].orientation * (joint.frameB.position - held.rest);
        held.position += (joint.frameA.position - anchor) * std::min(joint.speed * time, 1.0);
        return;
    }
    PointMass pinA{.position = dynamics.bodies[joint.a].position};
    PointMass pinB{.position = dynamics.bodies[joint.b].position};
    restore(clusters[joint.a].empty() ? pinA : clusters[joint.a][0],
            clusters[joint.b].empty() ? pinB : clusters[joint.b][0], joint.high);
}

/// Gives the body the rigid pose and motion that best fit its particles, for collision detection and drawing.
/// The rotation is found as by Müller et al., "A Robust Method to Extract the Rotational Part of Deformations", 2016.
void fit(Body& body, const Cluster& cluster) {
    const double share = 1 / static_cast<double>(cluster.size());
    PointMass mean;
    for (const PointMass& particle : cluster) {
        mean.rest += particle.rest * share;
        mean.position += particle.position * share;
        mean.velocity += particle.velocity * share;
    }
    // The turn that best carries the arms at rest along `motionOf` each particle.
    const auto bestTurn = [&](auto motionOf) {
        Mat3 inertia{1e-12};
        Vec3 moment{0};
        for (const PointMass& particle : cluster) {
            const Vec3 arm = body.orientation * (particle.rest - mean.rest);
            inertia += Mat3{lengthSquared(arm)} - glm::outerProduct(arm, arm);
            moment += glm::cross(arm, motionOf(particle));
        }
        return glm::inverse(inertia) * moment;
    };
    for (int iteration = 0; iteration < 4; ++iteration) {
        const Vec3 turn = bestTurn([&](const PointMass& particle) { return particle.position - mean.position; });
        body.orientation = glm::normalize(rotationBy(turn) * body.orientation);
    }
    body.spin = bestTurn([&](const PointMass& particle) { return particle.velocity - mean.velocity; });
    body.position = mean.position - body.orientation * mean.rest;
    body.velocity = mean.velocity - glm::cross(body.spin, mean.position - body.position);
}

/// A body as it is felt at one point: a single ball, made of its particles weighted by nearness.
class Ball {
public:
    Ball(const Body& body, Cluster& cluster, const Vec3& point) : cluster_(cluster), point_(point) {
        if (cluster.empty()) velocity = body.velocity + glm::cross(body.spin, point - body.position);
        for (const PointMass& particle : cluster) total_ += nearness(particle);
        for (const PointMass& particle : cluster) {
            const double weight = nearness(particle) / total_;
            velocity += particle.velocity * weight;
            inverseMass += weight * weight * particle.inverseMass;
            const Vec3 fitted = toWorld(body.pose(), particle.rest);
            moved += (particle.position - fitted) * weight;
        }
    }

    /// Shares out an impulse (N s), and a shift times mass (kg m), by the same weights.
    void receive(const Vec3& impulse, const Vec3& shift, double dt) const {
        for (PointMass& particle : cluster_) {
            const double share = nearness(particle) / total_ * particle.inverseMass;
            particle.velocity += impulse * share;
            particle.position += shift * share;
            particle.old += (shift - impulse * dt) * share;
        }
    }

    Vec3 velocity{0};
    Vec3 moved{0};  ///< m, from where collision detection saw it
    double inverseMass = 0;

private:
    [[nodiscard]] double nearness(const PointMass& particle) const {
        return 1 / (lengthSquared(particle.position - point_) + 1e-12);
    }

    Cluster& cluster_;
    Vec3 point_;
    double total_ = 0;
};

void fitAll(Dynamics& dynamics, std::span<const Cluster> clusters) {
    for (const std::uint32_t body : dynamics.awakeBodies) {
        if (!clusters[body].empty()) fit(dynamics.bodies[body], clusters[body]);
    }
}

}  // namespace

std::vector<Vec3> cornersOf(const Solid& solid, const Pose& frame) {
    std::vector<Vec3> all;
    for (const Convex& part : solid.parts) {
        for (const Vec3& vertex : faceted(part, 8).vertices) all.push_back(toLocal(frame, vertex));
    }
    std::vector<Vec3> corners;
    const std::size_t count = std::min(all.size(), kMostCorners);
    corners.reserve(count);
    for (std::size_t i = 0; i < count; ++i) corners.push_back(all[i * all.size() / count]);
    return corners;
}

Cluster makeCluster(const Body& body, std::span<const Vec3> corners, double stepTime) {
    Cluster cluster;
    for (const Vec3& corner : corners) {
        const Vec3 position = toWorld(body.pose(), corner);
        const Vec3 velocity = body.velocity + glm::cross(body.spin, position - body.position);
        cluster.push_back({corner, position, position - velocity * stepTime, velocity,
                           body.inverseMass * static_cast<double>(corners.size())});
    }
    return cluster;
}

void advance(Dynamics& dynamics, std::span<Cluster> clusters, const Settings& settings) {
    const double dt = dynamics.stepTime;
    for (const std::uint32_t index : dynamics.awakeBodies) {
        const Body& body = dynamics.bodies[index];
        const Vec3 acceleration = dynamics.gravity + Vec3(body.force * body.inverseMass);
        const Vec3 turning = body.turnFrom(body.torque);
        for (PointMass& particle : clusters[index]) {
            move(particle, acceleration + glm::cross(turning, particle.position - body.position),
                 1 / (1 + body.damping * dt), settings.integrator, dt);
        }
    }
    for (int iteration = 0; iteration < settings.iterations; ++iteration) {
        for (Cluster& cluster : clusters) {
            for (auto a = cluster.begin(); a != cluster.end(); ++a) {
                for (auto b = a + 1; b != cluster.end(); ++b) restore(*a, *b, glm::distance(a->rest, b->rest));
            }
        }
        for (const std::uint32_t joint : dynamics.awakeJoints)
            restore(dynamics, clusters, dynamics.joints[joint], dt / settings.iterations);
    }
    if (settings.integrator != Integrator::Naive) {
        for (Cluster& cluster : clusters) {
            for (PointMass& particle : cluster) particle.velocity = (particle.position - particle.old) / dt;
        }
    }
    fitAll(dynamics, clusters);
}

void collide(Dynamics& dynamics, std::span<Cluster> clusters, std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
        const Body& bodyA = dynamics.bodies[touch.a];
        const Body& bodyB = dynamics.bodies[touch.b];
        Manifold& manifold = *touch.manifold;
        const Vec3 normal = manifold.normal.xyz;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const Vec3 point = bodyB.position + Vec3(manifold.points[i].xyz);
            const Ball a(bodyA, clusters[touch.a], point);
            const Ball b(bodyB, clusters[touch.b], point);
            const double overlap = glm::dot(a.moved - b.moved, normal) - manifold.points[i].w;
            const double approach = overlap < 0 ? 0 : std::max(glm::dot(a.velocity - b.velocity, normal), 0.0);
            const double mass = 1 / (a.inverseMass + b.inverseMass);
            const double impulse = (1 + std::max(bodyA.restitution, bodyB.restitution)) * approach * mass;
            const Vec3 shift = normal * (std::max(overlap, 0.0) * mass);
            a.receive(-normal * impulse, -shift, dynamics.stepTime);
            b.receive(normal * impulse, shift, dynamics.stepTime);
            manifold.meanForces[i] = static_cast<float>(impulse / dynamics.stepTime);
        }
    }
    fitAll(dynamics, clusters);
}

}  // namespace sinew::classic
