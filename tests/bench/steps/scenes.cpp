#include "scenes.hpp"

#include <algorithm>
#include <models/models.hpp>
#include <numbers>
#include <sinew/internal/text.hpp>

#include "bench/square_cloth.hpp"
#include "demos/demo.hpp"
#include "demos/random.hpp"

namespace sinew::bench {
namespace {

using viewer::Random;

constexpr int kNetSide = 60;

Scene emptyScene() { return {.settings = {.sleep = false}}; }

void addBlock(Scene& scene, const Vec3& size, const Vec3& position) {
    scene.bodies.push_back({{.type = BodyType::Static, .shape = box(size), .position = position}});
}

/// A slab whose top is at y = 0.
Scene ground(double size = 200) {
    Scene scene = emptyScene();
    addBlock(scene, {size, 2, size}, {0, -1, 0});
    return scene;
}

/// Ground, and four walls at `half` from the y axis.
Scene bin(double half, double height) {
    Scene scene = ground();
    for (const double at : {half + 0.5, -half - 0.5}) {
        addBlock(scene, {1, height, 2 * half + 2}, {at, height / 2, 0});
        addBlock(scene, {2 * half + 2, height, 1}, {0, height / 2, at});
    }
    return scene;
}

/// Stacks unit cubes, with the middle of the lowest row at about `cube.position`.
void addPyramid(Scene& scene, int base, const BodyDef& cube) {
    for (int row = 0; row < base; ++row) {
        for (int i = 0; i < base - row; ++i) {
            scene.bodies.push_back({cube});
            scene.bodies.back().def.position += Vec3{(i + (row - base) / 2.0) * 1.02, row + 0.5, 0};
        }
    }
}

/// Square layers of bodies, one above another.
struct Layers {
    int count;          ///< Bodies in all.
    int side;           ///< Bodies along a layer's edge.
    double gap;         ///< m, between centres
    double lift = 1;    ///< m, the lowest layer's height
    double jitter = 0;  ///< m, sideways, without which spheres would stand in columns
};

/// Adds bodies like `def`, of random shapes and orientations.
Scene scattered(Scene scene, const Layers& layers, const std::vector<Shape>& shapes, BodyDef def = {}) {
    Random random;
    const double middle = (layers.side - 1) / 2.0;
    for (int i = 0; i < layers.count; ++i) {
        const int row = i / layers.side;
        const int layer = row / layers.side;
        def.shape = shapes.at(static_cast<std::size_t>(random.uniform(0, static_cast<double>(shapes.size()))));
        def.orientation = random.orientation();
        def.position = Vec3{i % layers.side - middle, layer, row % layers.side - middle} * layers.gap +
                       Vec3{random.uniform(-1, 1) * layers.jitter, layers.lift, random.uniform(-1, 1) * layers.jitter};
        scene.bodies.push_back({def});
    }
    return scene;
}

/// Hulls of 16 points on a sphere.
std::vector<Shape> rocks(std::size_t count, double radius) {
    Random random;
    std::vector<Shape> shapes(count);
    for (Shape& shape : shapes) {
        std::vector<Vec3> points(16);
        for (Vec3& point : points) point = random.orientation() * Vec3{radius, 0, 0};
        shape = hull(points);
    }
    return shapes;
}

/// A bumpy hollow, 120 m square.
Mesh hills() {
    constexpr std::uint32_t kCells = 120;
    Mesh sheet;
    for (std::uint32_t i = 0; i <= kCells; ++i) {
        for (std::uint32_t k = 0; k <= kCells; ++k) {
            const double x = i - kCells / 2.0;
            const double z = k - kCells / 2.0;
            sheet.vertices.emplace_back(x, std::sin(x / 3) * std::cos(z / 4) + (x * x + z * z) / 600, z);
            if (i == kCells || k == kCells) continue;
            const std::uint32_t here = i * (kCells + 1) + k;
            const std::uint32_t next = here + kCells + 1;
            sheet.triangles.push_back({here, here + 1, next + 1});
            sheet.triangles.push_back({here, next + 1, next});
        }
    }
    return sheet;
}

/// The model, centred on its origin and 1 m along its longest side.
Shape unitMesh(Mesh model) {
    Aabb bounds{model.vertices.front(), model.vertices.front()};
    for (const Vec3& vertex : model.vertices) bounds = {glm::min(bounds.low, vertex), glm::max(bounds.high, vertex)};
    const Vec3 size = bounds.high - bounds.low;
    for (Vec3& vertex : model.vertices)
        vertex = (vertex - bounds.low - size / 2.0) / std::max({size.x, size.y, size.z});
    return mesh(model);
}

Scene largePyramid() {
    Scene scene = ground();
    addPyramid(scene, 80, {.shape = box(Vec3{1})});
    return scene;
}

Scene hullPile() { return scattered(bin(9, 30), {.count = 3000, .side = 15, .gap = 1.1}, rocks(16, 0.5)); }

Scene rainOnTerrain() {
    Scene scene = emptyScene();
    scene.bodies.push_back({{.type = BodyType::Static, .shape = mesh(hills())}});
    return scattered(std::move(scene), {.count = 2700, .side = 30, .gap = 1.5, .lift = 5},
                     {box({0.8, 0.6, 0.7}), sphere(0.4), capsule(0.25, 0.6)});
}

/// A level net of balls, which swings down from its fixed first row.
Scene jointNet() {
    constexpr std::size_t kSide = kNetSide;
    Scene scene = emptyScene();
    const Shape ball = sphere(0.4);
    const auto join = [&](std::size_t a, std::size_t b) {
        scene.joints.push_back({{.anchor = (scene.bodies[a].def.position + scene.bodies[b].def.position) / 2.0}, a, b});
    };
    for (std::size_t row = 0; row < kSide; ++row) {
        for (std::size_t column = 0; column < kSide; ++column) {
            const std::size_t index = scene.bodies.size();
            const BodyType type = row == 0 ? BodyType::Static : BodyType::Rigid;
            scene.bodies.push_back({{.type = type, .shape = ball, .position = {column, 0, row}}});
            if (row > 0) join(index, index - kSide);
            if (row > 0 && column > 0) join(index, index - 1);
        }
    }
    return scene;
}

Scene softPile() {
    return scattered(bin(5.2, 30), {.count = 200, .side = 5, .gap = 2, .lift = 1.5},
                     {unitMesh(models::figure()), unitMesh(models::mug()), unitMesh(models::gear())},
                     {.type = BodyType::Skeleton, .softness = 0.5});
}

/// 54 soft cubes of 125 particles, which land on each other.
Scene jellyPile() {
    Scene scene = scattered(bin(2, 30), {.count = 54, .side = 3, .gap = 1.2, .jitter = 0.15}, {box(Vec3{0.8})},
                            {.type = BodyType::Skeleton, .softness = 1, .resolution = 4});
    for (SceneBody& body : scene.bodies) body.def.orientation = kNoRotation;
    return scene;
}

/// A cloth of 3 m, with `side` x `side` particles, that falls over a ball and folds on the ground.
Scene drape(std::uint32_t side) {
    Scene scene = ground();
    scene.bodies.push_back({{.type = BodyType::Static, .shape = sphere(0.5), .position = {0, 0.5, 0}}});
    scene.bodies.push_back({squareCloth(side, 3, 1.2)});
    return scene;
}

/// 3,000 bricks in three walls, and five iron balls on their way through them.
Scene wallSmash() {
    Scene scene = ground(400);
    const Shape brick = box({1, 0.5, 0.5});
    for (const double z : {0, 3, 6}) {
        for (int row = 0; row < 20; ++row) {
            for (int i = 0; i < 50; ++i) {
                const Vec3 position{(i - 25 + row % 2 * 0.5) * 1.02, 0.25 + row * 0.5, z};
                scene.bodies.push_back({{.shape = brick, .position = position}});
            }
        }
    }
    const Shape ball = sphere(1.5);
    for (const double x : {-20, -10, 0, 10, 20})
        scene.bodies.push_back({{.shape = ball, .position = {x, 4, -8}, .velocity = {0, 2, 15}, .density = 7800}});
    return scene;
}

Scene spherePit() {
    return scattered(bin(10.5, 30), {.count = 5000, .side = 20, .gap = 1, .jitter = 0.05}, {sphere(0.4)});
}

Scene deepPile() {
    return scattered(bin(5, 50), {.count = 2000, .side = 8, .gap = 1.2},
                     {box({0.8, 0.5, 0.6}), sphere(0.35), capsule(0.2, 0.5), rocks(1, 0.45).front()});
}

bool stands(const Vec3& built, const Vec3& center) { return glm::distance(built, center) < 0.2; }
bool standsFirm(const Vec3& built, const Vec3& center) { return glm::distance(built, center) < 0.06; }
bool nearlyStands(const Vec3& built, const Vec3& center) { return glm::distance(built, center) < 1; }
bool onGround(const Vec3& /*built*/, const Vec3& center) { return center.y > -1; }
bool onHills(const Vec3& /*built*/, const Vec3& center) { return center.y > -1.5; }
bool keepsItsLength(const Vec3& /*built*/, const Vec3& center) {
    return std::hypot(center.x, center.y) < 1.03 * kChainLength;
}
bool hangs(const Vec3& /*built*/, const Vec3& center) { return std::hypot(center.y, center.z) < 1.15 * kNetSide; }

}  // namespace

Scene pyramids(int count, BodyType type) {
    Scene scene = ground(1000);
    const Shape cube = box(Vec3{1});
    for (int i = 0; i < count; ++i)
        addPyramid(scene, 10, {.type = type, .shape = cube, .position = {i % 10 * 14, 0, i / 10 * 3}});
    return scene;
}

Scene towers(int count, int floors, double size) {
    Scene scene = ground(1000);
    const Shape cube = box(Vec3{size});
    Random random;
    for (int i = 0; i < count; ++i) {
        for (int floor = 0; floor < floors; ++floor) {
            const Vec3 place{4 * i + random.uniform(-0.02, 0.02), floor + 0.5, random.uniform(-0.02, 0.02)};
            scene.bodies.push_back({{.shape = cube, .position = place * size}});
        }
    }
    return scene;
}

Scene heavyLoads(int count) {
    Scene scene = ground();
    const Shape cube = box(Vec3{1});
    for (int i = 0; i < count; ++i) {
        const Vec3 foot = glm::ivec3{i % 20 * 3, 0, i / 20 * 3};
        scene.bodies.push_back({{.shape = cube, .position = foot + Vec3{0, 0.5, 0}, .density = 1}});
        scene.bodies.push_back({{.shape = cube, .position = foot + Vec3{0.1, 1.5, 0}, .density = 1000}});
    }
    return scene;
}

Scene heavyChains(int count) {
    constexpr int kLinks = 19;
    const BodyDef link{.shape = box({0.48, 0.1, 0.1}), .density = 1 / (0.48 * 0.1 * 0.1)};
    const BodyDef ball{.shape = sphere(0.25), .density = 100 / (std::numbers::pi / 48)};
    Scene scene = emptyScene();
    for (int z = 0; z < count; ++z) {
        // Out of the chain's way.
        addBlock(scene, Vec3{0.1}, {0, 0, z + 0.5});
        for (int i = 0; i <= kLinks; ++i) {
            const std::size_t index = scene.bodies.size();
            scene.bodies.push_back({i < kLinks ? link : ball});
            scene.bodies.back().def.position = {0.25 + 0.5 * i, 0, z};
            scene.joints.push_back({{.anchor = {0.5 * i, 0, z}}, index, index - 1});
        }
    }
    return scene;
}

std::vector<Case> cases() {
    return {
        {"many_pyramids", kRigid, 120, [] { return pyramids(100); }, stands, true},
        {"large_pyramid", kRigid, 120, largePyramid, nearlyStands, true},
        {"hull_pile", kRigid, 300, hullPile, onGround},
        {"rain_on_terrain", kRigid, 300, rainOnTerrain, onHills},
        {"joint_net", kRigid, 240, jointNet, hangs},
        {"wall_smash", kMoving, 240, wallSmash, onGround},
        {"sphere_pit", kMoving, 240, spherePit, onGround},
        {"deep_pile", kMoving, 360, deepPile, onGround},
        {"tall_towers", kLoaded, 300, [] { return towers(50, 20, 1); }, standsFirm, true},
        {"heavy_loads", kLoaded, 300, [] { return heavyLoads(300); }, standsFirm, true},
        {"heavy_chains", kLoaded, 110, [] { return heavyChains(100); }, keepsItsLength},
        {"skeleton_pyramids", kSkeletons, 120, [] { return pyramids(40, BodyType::Skeleton); }, stands, true,
         [] { return pyramids(40); }},
        {"soft_pile", kSoft, 300, softPile, onGround, false, hullPile},
        {"cloth_drape", kSoft, 180, [] { return drape(100); }, onGround, false, hullPile},
        {"jelly_pile", kSmallSoft, 120, jellyPile, onGround, false, hullPile},
        {"small_drape", kSmallSoft, 120, [] { return drape(40); }, onGround, false, hullPile},
    };
}

std::vector<Case> casesNamed(const std::vector<std::string>& only) {
    std::vector<Case> chosen = cases();
    std::erase_if(chosen, [&](const Case& each) {
        return std::ranges::count(only, each.name) + std::ranges::count(only, each.group.name) == 0;
    });
    return chosen;
}

}  // namespace sinew::bench
