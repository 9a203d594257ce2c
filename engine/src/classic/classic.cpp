#include "classic/classic.hpp"

#include "geometry/facets.hpp"
#include "geometry/triangles.hpp"

namespace sinew::classic {
namespace {

/// The links grow with the square of this.
constexpr std::size_t kMaxCorners = 64;

void integrate(PointMass& particle, const Vec3& acceleration, double dampingFactor, Integrator integrator, double dt) {
    const Vec3 previous = particle.previous;
    particle.previous = particle.position;
    particle.velocity *= dampingFactor;
    switch (integrator) {
        case Integrator::Projected:
            particle.velocity += acceleration * dt;
            particle.position += particle.velocity * dt;
            break;
        case Integrator::Verlet:
            particle.position += (particle.position - previous) * dampingFactor + acceleration * dt * dt;
            break;
        case Integrator::Naive:
            particle.position += particle.velocity * dt + acceleration * dt * dt / 2.0;
            particle.velocity += acceleration * dt;
            break;
    }
}

/// Position projection: moves both ends, the lighter one more, until they are `length` apart.
void project(PointMass& a, PointMass& b, double length) {
    const Vec3 span = b.position - a.position;
    const Vec3 excess = span - unitOr(span, {0, 1, 0}) * length;
    const double fraction = a.inverseMass / (a.inverseMass + b.inverseMass);
    a.position += excess * fraction;
    b.position -= excess * (1 - fraction);
}

/// A link of a `Particles` body, or `time` (s) of a pull toward a target.
void project(const StepContext& context, std::span<Cluster> clusters, const Joint& joint, double time) {
    if (joint.kind == JointKind::Drag) {
        PointMass& held = *std::ranges::min_element(clusters[joint.b], {}, [&](const PointMass& particle) {
            return lengthSquared(particle.rest - joint.frameB.position);
        });
        const Vec3 anchor = held.position + context.bodies[joint.b].orientation * (joint.frameB.position - held.rest);
        held.position += (joint.frameA.position - anchor) * std::min(joint.dragRate * time, 1.0);
        return;
    }
    PointMass pinA{.position = context.bodies[joint.a].position};
    PointMass pinB{.position = context.bodies[joint.b].position};
    project(clusters[joint.a].empty() ? pinA : clusters[joint.a][0],
            clusters[joint.b].empty() ? pinB : clusters[joint.b][0], joint.length);
}

/// Gives the body the rigid pose and motion that best fit its particles, for collision detection and drawing.
/// The rotation is found as by Müller et al., "A Robust Method to Extract the Rotational Part of Deformations", 2016.
void fit(Body& body, const Cluster& cluster) {
    const double fraction = 1 / static_cast<double>(cluster.size());
    PointMass mean;
    for (const PointMass& particle : cluster) {
        mean.rest += particle.rest * fraction;
        mean.position += particle.position * fraction;
        mean.velocity += particle.velocity * fraction;
    }
    // Least squares for the rotation vector θ with θ × arm = `motionOf` each particle.
    const auto bestRotation = [&](auto motionOf) {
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
        const Vec3 rotation =
            bestRotation([&](const PointMass& particle) { return particle.position - mean.position; });
        body.orientation = glm::normalize(rotationBy(rotation) * body.orientation);
    }
    body.angularVelocity = bestRotation([&](const PointMass& particle) { return particle.velocity - mean.velocity; });
    body.position = mean.position - body.orientation * mean.rest;
    body.velocity = mean.velocity - glm::cross(body.angularVelocity, mean.position - body.position);
}

/// A body as one point mass at a contact: its particles, with weights w that sum to 1 and fall with the square of
/// distance. Its velocity is Σ w v, and its inverse mass Σ w² / m.
class WeightedPoint {
public:
    WeightedPoint(const Body& body, Cluster& cluster, const Vec3& point) : cluster_(cluster), point_(point) {
        if (cluster.empty()) velocity = body.velocityAt(point);
        for (const PointMass& particle : cluster) total_ += rawWeight(particle);
        for (const PointMass& particle : cluster) {
            const double weight = rawWeight(particle) / total_;
            velocity += particle.velocity * weight;
            inverseMass += weight * weight * particle.inverseMass;
            const Vec3 fitted = toWorld(body.pose(), particle.rest);
            moved += (particle.position - fitted) * weight;
        }
    }

    /// Shares out an impulse (N s), and a shift times mass (kg m), by the same weights.
    void applyImpulse(const Vec3& impulse, const Vec3& shift, double dt) const {
        for (PointMass& particle : cluster_) {
            const double fraction = rawWeight(particle) / total_ * particle.inverseMass;
            particle.velocity += impulse * fraction;
            particle.position += shift * fraction;
            particle.previous += (shift - impulse * dt) * fraction;
        }
    }

    Vec3 velocity{0};
    Vec3 moved{0};  ///< m, from where collision detection saw it
    double inverseMass = 0;

private:
    [[nodiscard]] double rawWeight(const PointMass& particle) const {
        return 1 / (lengthSquared(particle.position - point_) + 1e-12);
    }

    Cluster& cluster_;
    Vec3 point_;
    double total_ = 0;
};

/// Puts a particle where its body has it, moving as the body does.
void placeOn(const Body& body, PointMass& particle, double dt) {
    particle.position = toWorld(body.pose(), particle.rest);
    particle.velocity = body.velocityAt(particle.position);
    particle.previous = particle.position - particle.velocity * dt;
}

/// Takes back what the body has done along its locked axes since it was at `before`.
void holdLocks(Body& body, Cluster& cluster, const Pose& before, double dt) {
    body.position = before.position + body.freeLinear(body.position - before.position);
    body.orientation = glm::normalize(rotationBy(body.freeAngular(turnBetween(before.orientation, body.orientation))) *
                                      before.orientation);
    body.velocity = body.freeLinear(body.velocity);
    body.angularVelocity = body.freeAngular(body.angularVelocity);
    for (PointMass& particle : cluster) placeOn(body, particle, dt);
}

void fitAll(const StepContext& context, std::span<Cluster> clusters) {
    for (const std::uint32_t index : context.awakeBodies) {
        if (clusters[index].empty()) continue;
        Body& body = context.bodies[index];
        const Pose before = body.pose();
        fit(body, clusters[index]);
        if (body.locks.any()) holdLocks(body, clusters[index], before, context.stepTime);
    }
}

}  // namespace

std::vector<Vec3> cornersOf(const Solid& solid, const Pose& frame) {
    std::vector<Vec3> all;
    for (const Convex& part : solid.parts) {
        for (const Vec3& vertex : facetedPart(part, 8).vertices) all.push_back(toLocal(frame, vertex));
    }
    subsample(all, kMaxCorners);
    return all;
}

Cluster makeCluster(const Body& body, std::span<const Vec3> corners, double stepTime) {
    Cluster cluster;
    for (const Vec3& corner : corners) {
        cluster.push_back({.rest = corner, .inverseMass = body.inverseMass * static_cast<double>(corners.size())});
        placeOn(body, cluster.back(), stepTime);
    }
    return cluster;
}

void advance(const StepContext& context, std::span<Cluster> clusters, const Settings& settings) {
    const double dt = context.stepTime;
    for (const std::uint32_t index : context.awakeBodies) {
        const Body& body = context.bodies[index];
        const Vec3 acceleration = context.gravity * double{body.gravityScale} + Vec3(body.force * body.inverseMass);
        const Vec3 angularAcceleration = body.angularResponse(body.torque) -
                                         body.angularVelocity * (body.angularDamping / (1 + body.angularDamping * dt));
        for (PointMass& particle : clusters[index]) {
            integrate(particle, acceleration + glm::cross(angularAcceleration, particle.position - body.position),
                      1 / (1 + body.damping * dt), settings.integrator, dt);
        }
    }
    for (int iteration = 0; iteration < settings.iterations; ++iteration) {
        for (Cluster& cluster : clusters) {
            for (auto a = cluster.begin(); a != cluster.end(); ++a) {
                for (auto b = a + 1; b != cluster.end(); ++b) project(*a, *b, glm::distance(a->rest, b->rest));
            }
        }
        for (const std::uint32_t joint : context.awakeJoints)
            project(context, clusters, context.joints[joint], dt / settings.iterations);
    }
    if (settings.integrator != Integrator::Naive) {
        for (Cluster& cluster : clusters) {
            for (PointMass& particle : cluster) particle.velocity = (particle.position - particle.previous) / dt;
        }
    }
    fitAll(context, clusters);
}

void collide(const StepContext& context, std::span<Cluster> clusters) {
    for (const ContactConstraint& contact : context.contacts) {
        const Body& bodyA = context.bodies[contact.a];
        const Body& bodyB = context.bodies[contact.b];
        Manifold& manifold = *contact.manifold;
        const Vec3 normal = manifold.normal;
        for (std::size_t i = 0; i < manifold.count; ++i) {
            const Vec3 point = bodyB.position + Vec3(manifold.points[i].armB);
            const WeightedPoint a(bodyA, clusters[contact.a], point);
            const WeightedPoint b(bodyB, clusters[contact.b], point);
            const double overlap = glm::dot(a.moved - b.moved, normal) - manifold.points[i].separation;
            const double closingSpeed = overlap < 0 ? 0 : std::max(glm::dot(a.velocity - b.velocity, normal), 0.0);
            const double mass = 1 / (a.inverseMass + b.inverseMass);
            const double impulse = (1 + std::max(bodyA.restitution, bodyB.restitution)) * closingSpeed * mass;
            const Vec3 shift = normal * (std::max(overlap, 0.0) * mass);
            a.applyImpulse(-normal * impulse, -shift, context.stepTime);
            b.applyImpulse(normal * impulse, shift, context.stepTime);
            manifold.meanNormalForces[i] = static_cast<float>(impulse / context.stepTime);
        }
    }
    fitAll(context, clusters);
}

}  // namespace sinew::classic
