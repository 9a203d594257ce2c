// Box3D at its recommended settings: 4 substeps, and its own scheduler.
#include <box3d/box3d.h>

#include "peer.hpp"

namespace sinew::bench {
namespace {

using HullPointer = std::unique_ptr<b3HullData, decltype(&b3DestroyHull)>;
using MeshPointer = std::unique_ptr<b3MeshData, decltype(&b3DestroyMesh)>;

b3Vec3 to(const Vec3& v) { return {single(v.x), single(v.y), single(v.z)}; }

Vec3 from(const auto& v) { return {v.x, v.y, v.z}; }

std::vector<b3Vec3> to(const std::vector<Vec3>& points) {
    std::vector<b3Vec3> converted;
    converted.reserve(points.size());
    for (const Vec3& point : points) converted.push_back(to(point));
    return converted;
}

HullPointer makeHull(const ShapeSource& source) {
    const std::vector<b3Vec3> points = to(std::get<HullSource>(source).points);
    HullPointer made(b3CreateHull(points.data(), static_cast<int>(points.size()), 32), b3DestroyHull);
    if (!made) throw Error("Box3D refused a hull");
    return made;
}

MeshPointer makeMesh(const ShapeSource& source) {
    const Mesh& surface = *std::get<MeshSource>(source).mesh;
    std::vector<b3Vec3> vertices = to(surface.vertices);
    std::vector<std::int32_t> indices;
    for (const auto& corners : surface.triangles) indices.insert(indices.end(), corners.begin(), corners.end());
    b3MeshDef def{};
    def.vertices = vertices.data();
    def.vertexCount = static_cast<int>(vertices.size());
    def.indices = indices.data();
    def.triangleCount = static_cast<int>(surface.triangles.size());
    def.identifyEdges = true;
    return {b3CreateMesh(&def, nullptr, 0), b3DestroyMesh};
}

class Box3d final : public Engine {
public:
    explicit Box3d(const Scene& scene) : duration_(single(1 / scene.settings.rate)) {
        b3WorldDef def = b3DefaultWorldDef();
        def.gravity = to(scene.settings.gravity);
        def.enableSleep = scene.settings.sleep;
        def.workerCount = scene.settings.threads;
        world_ = b3CreateWorld(&def);
        for (const SceneBody& body : scene.bodies) add(body.def);
        for (const SceneJoint& joint : scene.joints) {
            b3SphericalJointDef ball = b3DefaultSphericalJointDef();
            ball.base.bodyIdA = bodies_[joint.a];
            ball.base.bodyIdB = bodies_[joint.b.value()];
            ball.base.localFrameA.p = b3Body_GetLocalPoint(ball.base.bodyIdA, to(joint.def.anchor));
            ball.base.localFrameB.p = b3Body_GetLocalPoint(ball.base.bodyIdB, to(joint.def.anchor));
            b3CreateSphericalJoint(world_, &ball);
        }
    }
    ~Box3d() override { b3DestroyWorld(world_); }

    void step() override { b3World_Step(world_, duration_, 4); }
    [[nodiscard]] Motion motion(std::size_t body) const override {
        const b3BodyId id = bodies_[body];
        const b3Quat turn = b3Body_GetRotation(id);
        return {{from(b3Body_GetPosition(id)), Quat(turn.s, from(turn.v))},
                from(b3Body_GetLinearVelocity(id)),
                from(b3Body_GetAngularVelocity(id))};
    }

private:
    void add(const BodyDef& body) {
        b3BodyDef def = b3DefaultBodyDef();
        def.type = moves(body) ? b3_dynamicBody : b3_staticBody;
        def.position = to(body.position);
        def.rotation = {to(Vec3{body.orientation.x, body.orientation.y, body.orientation.z}),
                        single(body.orientation.w)};
        bodies_.push_back(b3CreateBody(world_, &def));
        attachShape(bodies_.back(), body);
        b3Body_SetLinearVelocity(bodies_.back(), to(body.velocity));
        b3Body_SetAngularVelocity(bodies_.back(), to(body.angularVelocity));
    }

    void attachShape(b3BodyId id, const BodyDef& body) {
        b3ShapeDef def = b3DefaultShapeDef();
        def.density = single(body.density);
        def.baseMaterial.friction = single(body.friction);
        def.baseMaterial.restitution = single(body.restitution);
        const ShapeSource& source = sourceOf(body.shape);
        if (const auto* cuboid = std::get_if<BoxSource>(&source)) {
            const b3Vec3 half = to(cuboid->size / 2.0);
            const b3BoxHull made = b3MakeBoxHull(half.x, half.y, half.z);
            b3CreateHullShape(id, &def, &made.base);
        } else if (const auto* ball = std::get_if<SphereSource>(&source)) {
            const b3Sphere made{{0, 0, 0}, single(ball->radius)};
            b3CreateSphereShape(id, &def, &made);
        } else if (const auto* pill = std::get_if<CapsuleSource>(&source)) {
            const Vec3 top{0, pill->height / 2, 0};
            const b3Capsule made{to(-top), to(top), single(pill->radius)};
            b3CreateCapsuleShape(id, &def, &made);
        } else if (std::holds_alternative<HullSource>(source)) {
            b3CreateHullShape(id, &def, hulls_.get(body.shape, makeHull).get());
        } else if (std::holds_alternative<MeshSource>(source)) {
            b3CreateMeshShape(id, &def, meshes_.get(body.shape, makeMesh).get(), {1, 1, 1});
        } else {
            refuseShape();
        }
    }

    float duration_;
    b3WorldId world_{};
    std::vector<b3BodyId> bodies_;
    ShapeCache<HullPointer> hulls_;
    ShapeCache<MeshPointer> meshes_;
};

}  // namespace

Contender box3dContender() {
    const b3Version version = b3GetVersion();
    return {versioned("Box3D", version.major, version.minor), startAs<Box3d>};
}

}  // namespace sinew::bench
