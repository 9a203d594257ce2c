// Jolt at its default settings (10 velocity and 2 position iterations), without damping. A body that starts
// with a spin gets the gyroscopic term, which is otherwise off.
#include <Jolt/Jolt.h>
// Jolt.h must come first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "peer.hpp"

namespace sinew::bench {
namespace {

constexpr JPH::ObjectLayer kStill = 0;
constexpr JPH::ObjectLayer kMoving = 1;
constexpr JPH::uint kLayers = 2;

JPH::Vec3 to(const Vec3& v) { return {single(v.x), single(v.y), single(v.z)}; }

Vec3 from(const auto& v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

JPH::ShapeRefC created(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (!result.IsValid()) throw Error(std::string("Jolt refused a shape: ") + result.GetError().c_str());
    return result.Get().GetPtr();
}

JPH::ShapeRefC makeShape(const ShapeSource& source) {
    if (const auto* cuboid = std::get_if<BoxSource>(&source)) {
        const JPH::Vec3 half = to(cuboid->size / 2.0);
        return new JPH::BoxShape(half, std::min(0.05F, 0.1F * half.ReduceMin()));
    }
    if (const auto* ball = std::get_if<SphereSource>(&source)) return new JPH::SphereShape(single(ball->radius));
    if (const auto* pill = std::get_if<CapsuleSource>(&source))
        return new JPH::CapsuleShape(single(pill->height / 2), single(pill->radius));
    if (const auto* cloud = std::get_if<HullSource>(&source)) {
        JPH::Array<JPH::Vec3> points;
        for (const Vec3& point : cloud->points) points.push_back(to(point));
        return created(JPH::ConvexHullShapeSettings(points));
    }
    if (const auto* surface = std::get_if<MeshSource>(&source)) {
        JPH::VertexList vertices;
        JPH::IndexedTriangleList triangles;
        for (const Vec3& v : surface->mesh->vertices) vertices.emplace_back(single(v.x), single(v.y), single(v.z));
        for (const auto& [a, b, c] : surface->mesh->triangles) triangles.emplace_back(a, b, c, 0);
        return created(JPH::MeshShapeSettings(vertices, triangles));
    }
    refuseShape();
}

/// Jolt's global state, which must outlive all its other objects.
class Library {
public:
    Library() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory_.emplace();
        JPH::RegisterTypes();
    }
    ~Library() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

private:
    std::optional<JPH::Factory> factory_;
};

class Jolt final : public Engine {
public:
    explicit Jolt(const Scene& scene)
        : duration_(single(1 / scene.settings.rate)),
          jobs_(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, scene.settings.threads - 1) {
        for (const JPH::ObjectLayer layer : {kStill, kMoving}) {
            layers_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            layerPairs_.EnableCollision(layer, kMoving);
        }
        layerFilter_.emplace(layers_, kLayers, layerPairs_, kLayers);
        const auto count = static_cast<JPH::uint>(scene.bodies.size());
        system_.Init(count, 0, 16 * count + 1024, 10 * count + 1024, layers_, *layerFilter_, layerPairs_);
        system_.SetGravity(to(scene.settings.gravity));
        for (const SceneBody& body : scene.bodies) add(body.def, scene.settings.sleep);
        if (!scene.joints.empty()) join(scene.joints);
        system_.OptimizeBroadPhase();
    }

    void step() override {
        if (system_.Update(duration_, 1, &scratch_, &jobs_) != JPH::EPhysicsUpdateError::None)
            throw Error("Jolt ran out of room for contacts");
    }
    [[nodiscard]] Motion motion(std::size_t body) const override {
        const JPH::Body& own = *bodies_[body];
        const JPH::Quat turn = own.GetRotation();
        return {{from(own.GetPosition()), Quat(turn.GetW(), from(turn.GetXYZ()))},
                from(own.GetLinearVelocity()),
                from(own.GetAngularVelocity())};
    }

private:
    void add(const BodyDef& body, bool sleep) {
        const JPH::Shape* shape = shapes_.get(body.shape, makeShape);
        const glm::quat turn(body.orientation);
        JPH::BodyCreationSettings def(
            shape, JPH::RVec3(to(body.position)), JPH::Quat(turn.x, turn.y, turn.z, turn.w).Normalized(),
            moves(body) ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, moves(body) ? kMoving : kStill);
        def.mLinearVelocity = to(body.velocity);
        def.mAngularVelocity = to(body.angularVelocity);
        def.mApplyGyroscopicForce = body.angularVelocity != Vec3{0};
        def.mRestitution = single(body.restitution);
        def.mLinearDamping = def.mAngularDamping = 0;
        def.mFriction = single(body.friction);
        def.mAllowSleeping = sleep;
        def.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        def.mMassPropertiesOverride.mMass = single(body.density) * shape->GetVolume();
        bodies_.push_back(system_.GetBodyInterface().CreateBody(def));
        system_.GetBodyInterface().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
    }

    /// As in Sinew, jointed bodies do not collide with each other.
    void join(const std::vector<SceneJoint>& joints) {
        const JPH::Ref<JPH::GroupFilterTable> filter =
            new JPH::GroupFilterTable(static_cast<JPH::uint>(bodies_.size()));
        for (const SceneJoint& joint : joints) {
            const auto a = static_cast<JPH::uint>(joint.a);
            const auto b = static_cast<JPH::uint>(joint.b.value());
            JPH::PointConstraintSettings ball;
            ball.mPoint1 = ball.mPoint2 = JPH::RVec3(to(joint.def.anchor));
            system_.AddConstraint(ball.Create(*bodies_[a], *bodies_[b]));
            filter->DisableCollision(a, b);
            for (const JPH::uint end : {a, b}) bodies_[end]->SetCollisionGroup({filter, 0, end});
        }
    }

    Library library_;
    float duration_;
    JPH::TempAllocatorImpl scratch_{1U << 28U};
    JPH::JobSystemThreadPool jobs_;
    JPH::BroadPhaseLayerInterfaceTable layers_{kLayers, kLayers};
    JPH::ObjectLayerPairFilterTable layerPairs_{kLayers};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> layerFilter_;
    ShapeCache<JPH::ShapeRefC> shapes_;
    JPH::PhysicsSystem system_;
    std::vector<JPH::Body*> bodies_;
};

}  // namespace

Contender joltContender() { return {versioned("Jolt", JPH_VERSION_MAJOR, JPH_VERSION_MINOR), startAs<Jolt>}; }

}  // namespace sinew::bench
