// Bullet at its default settings (10 iterations), always on one thread.
#include <btBulletDynamicsCommon.h>

#include <numbers>

#include "peer.hpp"

namespace sinew::bench {
namespace {

btVector3 to(const Vec3& v) { return {single(v.x), single(v.y), single(v.z)}; }

Vec3 from(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// m³. Hulls and capsules count as their bounding boxes, as they do in Bullet's own inertia.
double volumeOf(const Shape& shape) {
    const Aabb bounds = boundsOf(shape);
    const Vec3 size = bounds.high - bounds.low;
    const bool round = std::holds_alternative<SphereSource>(sourceOf(shape));
    return size.x * size.y * size.z * (round ? std::numbers::pi / 6 : 1);
}

class Bullet final : public Engine {
public:
    explicit Bullet(const Scene& scene) : duration_(single(1 / scene.settings.rate)) {
        world_.setGravity(to(scene.settings.gravity));
        for (const SceneBody& body : scene.bodies) add(body.def, scene.settings.sleep);
        for (const SceneJoint& joint : scene.joints) {
            btRigidBody& a = *bodies_[joint.a];
            btRigidBody& b = *bodies_[joint.b.value()];
            const btVector3 anchor = to(joint.def.anchor);
            joints_.push_back(std::make_unique<btPoint2PointConstraint>(a, b, a.getWorldTransform().invXform(anchor),
                                                                        b.getWorldTransform().invXform(anchor)));
            world_.addConstraint(joints_.back().get(), true);
        }
    }

    void step() override { world_.stepSimulation(duration_, 0); }
    [[nodiscard]] Motion motion(std::size_t body) const override {
        const btRigidBody& own = *bodies_[body];
        const btQuaternion turn = own.getOrientation();
        return {{from(own.getCenterOfMassPosition()), Quat(turn.w(), turn.x(), turn.y(), turn.z())},
                from(own.getLinearVelocity()),
                from(own.getAngularVelocity())};
    }

private:
    std::unique_ptr<btCollisionShape> makeShape(const ShapeSource& source) {
        if (const auto* cuboid = std::get_if<BoxSource>(&source))
            return std::make_unique<btBoxShape>(to(cuboid->size / 2.0));
        if (const auto* ball = std::get_if<SphereSource>(&source))
            return std::make_unique<btSphereShape>(single(ball->radius));
        if (const auto* pill = std::get_if<CapsuleSource>(&source))
            return std::make_unique<btCapsuleShape>(single(pill->radius), single(pill->height));
        if (const auto* cloud = std::get_if<HullSource>(&source)) {
            auto made = std::make_unique<btConvexHullShape>();
            made->setMargin(0.005F);
            for (const Vec3& point : cloud->points) made->addPoint(to(point));
            made->optimizeConvexHull();
            return made;
        }
        if (const auto* surface = std::get_if<MeshSource>(&source)) {
            btTriangleMesh& triangles = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
            const std::vector<Vec3>& at = surface->mesh->vertices;
            for (const auto& [a, b, c] : surface->mesh->triangles)
                triangles.addTriangle(to(at[a]), to(at[b]), to(at[c]));
            return std::make_unique<btBvhTriangleMeshShape>(&triangles, true);
        }
        refuseShape();
    }

    void add(const BodyDef& body, bool sleep) {
        btCollisionShape* shape =
            shapes_.get(body.shape, [this](const auto& source) { return makeShape(source); }).get();
        const float mass = moves(body) ? single(body.density * volumeOf(body.shape)) : 0;
        btVector3 inertia(0, 0, 0);
        if (moves(body)) shape->calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo def(mass, nullptr, shape, inertia);
        const glm::quat turn(body.orientation);
        def.m_startWorldTransform = btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w), to(body.position));
        // Bullet multiplies the two bodies' values.
        def.m_friction = single(std::sqrt(body.friction));
        def.m_restitution = single(std::sqrt(body.restitution));
        btRigidBody& made = *bodies_.emplace_back(std::make_unique<btRigidBody>(def));
        made.setLinearVelocity(to(body.velocity));
        made.setAngularVelocity(to(body.angularVelocity));
        if (moves(body) && !sleep) made.setActivationState(DISABLE_DEACTIVATION);
        world_.addRigidBody(&made);
    }

    float duration_;
    // The world uses these as it is destroyed, so they come first.
    std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
    ShapeCache<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btRigidBody>> bodies_;
    std::vector<std::unique_ptr<btPoint2PointConstraint>> joints_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadPhase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadPhase_, &solver_, &configuration_};
};

}  // namespace

Contender bulletContender() {
    return {versioned("Bullet", btGetVersion() / 100, btGetVersion() % 100), startAs<Bullet>};
}

}  // namespace sinew::bench
