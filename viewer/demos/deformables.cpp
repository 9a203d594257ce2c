// Demos of soft solids, cloth and rope.
#include <cmath>
#include <functional>
#include <sinew/cloth.hpp>
#include <sinew/internal/portable_math.hpp>
#include <sinew/internal/vectors.hpp>

#include "demos/groups.hpp"
#include "demos/model_shapes.hpp"
#include "demos/scene_helpers.hpp"
#include "stage/cloth_surface.hpp"

namespace sinew::viewer {
namespace {

/// A pudding mould: a cone with its top cut off, standing on y = 0.
Shape mouldShape() {
    constexpr int kSides = 16;
    std::vector<Vec3> corners;
    for (int i = 0; i < kSides; ++i) {
        corners.push_back(aroundY(2 * kPi * i / kSides, 0.5));
        corners.push_back(aroundY(2 * kPi * i / kSides, 0.32, 0.7));
    }
    return hull(corners);
}

std::vector<Scenario> gelatine(const Parameters& parameters) {
    constexpr double kPlateTop = 0.1;
    constexpr double kShakeRate = 2 * kPi * 1.5;  // rad/s
    const double shake = valueOf(parameters, "Shake (m)");
    Scene scene = floorScene({1, 2.1, 3.8}, {0, 0.5, 0});
    const std::size_t plate = add(
        scene,
        {.type = BodyType::Kinematic, .shape = cylinder(1.9, 0.08), .position = kY * (kPlateTop - 0.04), .friction = 1},
        kCream, "plate");
    const auto addJelly = [&](const Shape& shape, const Vec3& position, const Color& color, const char* name) {
        add(scene,
            {.type = BodyType::Skeleton,
             .shape = shape,
             .position = position,
             .friction = 1,
             .softness = valueOf(parameters, "Softness")},
            color, name);
    };
    addJelly(mouldShape(), {0, kPlateTop + 0.3, 0.5}, kCoral, "pudding");
    addJelly(box(Vec3{0.6}), {-1.1, kPlateTop + 1.1, -0.1}, kGreen, "cube");
    addJelly(shapeOf<models::figure>(), {0.8, kPlateTop + 0.2, -0.6}, kAmber, "elephant");
    add(scene, {.shape = sphere(0.1), .position = {0, 1.5, 0.5}, .rollingResistance = 0.1}, kViolet, "cherry");
    // The plate shakes for the last 2 s of every 6: three whole cycles, which bring it back to where it was.
    const auto shakePlate = [=](const StepContext& context) {
        const auto body = kinematicBody(context, plate);
        if (!body) return;
        const double time = std::fmod(timeOf(context), 6);
        context.world.setVelocity(*body, kX * (time < 4 ? 0 : shake * kShakeRate * portable::sin(kShakeRate * time)));
    };
    return {{.scene = scene, .hook = shakePlate}};
}

std::vector<Scenario> dustSheet(const Parameters& parameters) {
    constexpr double kSide = 2.2;
    Scene scene = floorScene({1.7, 2.6, 4.6}, {0, 0.8, 0});
    addStatic(scene, shapeOf<models::table, models::tableProxy>(), Vec3{0}, kWood);
    for (const double side : {-1.0, 1.0}) {
        addStatic(scene, shapeOf<models::chair, models::chairProxy>(), kX * (0.75 * side), kWood,
                  portable::angleAxis(-side * kPi / 2, kY));
    }
    add(scene, {.shape = sphere(0.14), .position = {0.1, 0.86, 0.1}, .rollingResistance = 0.1}, kTeal, "ball");
    const Quat turn = portable::angleAxis(0.3, kY);
    BodyDef linen = clothFromMesh(gridShape(kX * kSide, -kZ * kSide),
                                  {.position = turn * Vec3{-kSide / 2, 1.7, kSide / 2}, .orientation = turn});
    linen.radius = 0.01;
    linen.damping = 1;
    linen.friction = valueOf(parameters, "Friction");
    linen.bendingLength = valueOf(parameters, "Bending length (m)");
    add(scene, linen, kCoral, "sheet");
    return {{.scene = scene}};
}

/// m/s. It blows along x, and carries eddies that push from side to side.
Vec3 windAt(const Vec3& point, double time, double speed, double gusts) {
    const double carried = point.x - 0.45 * speed * time;  // m
    const double eddies =
        0.65 * portable::sin(6.5 * carried + 2 * point.y) + 0.35 * portable::sin(2.3 * carried - 3 * point.y);
    return Vec3{1, 0, gusts * eddies} * speed;
}

/// Pushes each particle of a cloth with the pressure of the air on its faces, and drags it along by skin friction.
void blowOn(World& world, BodyId cloth, const std::function<Vec3(const Vec3&)>& wind) {
    constexpr double kPressure = 2.5;      // 1/m: acceleration over the square of the speed
    constexpr double kSkinFriction = 0.3;  // 1/m, likewise
    const BodyDef def = world.describe(cloth);
    std::vector<Vec3> positions;
    positions.reserve(def.particles.size());
    for (const Particle& particle : def.particles) positions.push_back(particle.position);
    const std::vector<Vec3> normals = areaNormals(positions, def.faces);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const Particle& particle = def.particles[i];
        const Vec3 air = wind(particle.position) - particle.velocity;
        const Vec3 normal = unitOr(normals[i], Vec3{0});
        // In one step the air can do no more than bring the particle to its own speed.
        const double speed = std::min(glm::length(air), world.settings().rate / (kPressure + kSkinFriction));
        const Vec3 acceleration = (normal * (kPressure * glm::dot(normal, air)) + air * kSkinFriction) * speed;
        world.applyForce(cloth, acceleration * particle.mass, particle.position);
    }
}

std::vector<Scenario> flag(const Parameters& parameters) {
    constexpr Vec3 kHoist{0.06, 2.2, 0};  // The lower corner at the pole.
    constexpr double kHeight = 1.2;
    Scene scene = floorScene({1.9, 2.4, 3.8}, {0.8, 2.5, 0});
    addBeam(scene, Vec3{0}, kY * 3.5, 0.03);
    addStatic(scene, sphere(0.07), kY * 3.55, kAmber);
    BodyDef cloth = clothFromMesh(
        gridShape(kX * 0.6, kY * 0.6, 3, 2),
        {.position = kHoist, .velocity = kZ * 0.5, .maxEdgeLength = 0.11, .pins = {{kHoist, kHoist + kY * kHeight}}});
    cloth.radius = 0.008;
    cloth.bendingLength = 0.02;
    const std::size_t banner = add(scene, cloth, kBlue, "flag");
    const double speed = valueOf(parameters, "Wind (m/s)");
    const double gusts = valueOf(parameters, "Gusts");
    const auto blow = [=](const StepContext& context) {
        const auto body = movingBody(context, banner);
        if (!body) return;
        const double time = timeOf(context);
        blowOn(context.world, *body, [&](const Vec3& point) { return windAt(point, time, speed, gusts); });
    };
    return {{.scene = scene, .hook = blow}};
}

std::vector<Scenario> coilingRope(const Parameters& parameters) {
    constexpr double kRadius = 0.025;
    constexpr double kPitch = 2.2 * kRadius;  // Too close for the rope to slip between its own particles.
    const double coilRadius = valueOf(parameters, "Swirl (m)");
    const auto links = static_cast<std::uint32_t>(valueOf(parameters, "Length (m)") / kPitch);
    Scene scene = floorScene({1.1, 1, 2.4}, {0, 0.6, 0});
    BodyDef line{.type = BodyType::Particles, .friction = 0.9, .damping = 3, .radius = kRadius, .selfCollide = true};
    // It starts as a helix, since a straight rope would land on its end with no side to fall to.
    constexpr double kLean = 0.7;  // rad from the vertical
    for (std::uint32_t i = 0; i <= links; ++i) {
        const double along = i * kPitch;
        line.particles.push_back({.position = aroundY(along * portable::sin(kLean) / coilRadius, coilRadius,
                                                      0.2 + along * portable::cos(kLean)),
                                  .mass = 0.05});
        if (i > 0) line.links.push_back({i - 1, i});
    }
    add(scene, line, kOrange, "rope");
    return {{.scene = scene}};
}

/// The elastica of a level cantilever under its own weight w per length: θ'' = -(w / EI)(L - s) cos θ, with θ = 0 at
/// the root and θ' = 0 at the tip. `load` is w L³ / EI. The points run from the root, in units of L.
std::vector<Vec3> cantileverCurve(double load) {
    constexpr std::size_t kSegments = 100;
    constexpr double kLength = 1.0 / kSegments;
    std::vector<double> slopes(kSegments);      // θ, at the middle of each segment
    std::vector<double> curvatures(kSegments);  // θ', at its start
    for (int pass = 0; pass < 40; ++pass) {     // A fixed-point iteration, under-relaxed.
        double curvature = 0;
        for (std::size_t i = kSegments; i-- > 0;) {
            curvature += load * (1 - (static_cast<double>(i) + 0.5) * kLength) * portable::cos(slopes[i]) * kLength;
            curvatures[i] = curvature;
        }
        double slope = -curvatures[0] * kLength / 2;
        for (std::size_t i = 0; i < kSegments; ++i) {
            slope += curvatures[i] * kLength;
            slopes[i] = (slopes[i] + slope) / 2;
        }
    }
    std::vector<Vec3> points{Vec3{0}};
    for (const double slope : slopes)
        points.push_back(points.back() + Vec3{portable::cos(slope), -portable::sin(slope), 0} * kLength);
    return points;
}

std::vector<Scenario> softBeam(const Parameters& parameters) {
    constexpr double kLength = 2;
    constexpr double kDepth = 0.2;
    constexpr Vec3 kRoot{-1, 1.5, 0};
    constexpr Filter kNoCollisions{.category = 0, .mask = 0};
    const double softness = valueOf(parameters, "Softness");
    Scene scene = floorScene({0.1, 1.5, 3.6}, {0, 1.1, 0});
    add(scene,
        {.type = BodyType::Static,
         .shape = box({0.3, 1.9, 0.5}),
         .position = {kRoot.x - 0.15, 0.95, 0},
         .filter = kNoCollisions},
        kStone);
    const std::size_t beam = add(scene,
                                 {.type = BodyType::Skeleton,
                                  .shape = box({kLength, kDepth, kDepth}),
                                  .position = kRoot + kX * (kLength / 2),
                                  .softness = softness,
                                  .damping = 1.5,
                                  .resolution = countOf(parameters, "Resolution")},
                                 kAmber, "beam");
    join(scene, {.type = JointType::Fixed, .anchor = kRoot}, beam);

    // E = 50 ρ g L / softness², w = ρ g h² and I = h⁴ / 12, so w L³ / EI = 12 (softness L / h)² / 50.
    const std::vector<Vec3> curve = cantileverCurve(12 * portable::pow(softness * kLength / kDepth, 2) / 50);
    std::vector<ShapePart> dots;
    const Shape dot = sphere(0.014);
    for (std::size_t i = 0; i < curve.size(); i += 4) dots.push_back({dot, curve[i] * kLength});
    add(scene,
        {.type = BodyType::Static,
         .shape = compound(dots),
         .position = kRoot + kZ * (kDepth / 2 + 0.02),
         .filter = kNoCollisions},
        kIron, "theory");
    return {{.scene = scene}};
}

}  // namespace

std::vector<Demo> deformableDemos() {
    return {
        {.name = "gelatine",
         .description = "Gelatine lands, wobbles, and is shaken on its plate. Pull it about, or shoot it.",
         .parameters = {{"Softness", 3, 0.5, 3}, {"Shake (m)", 0.04, 0, 0.1}},
         .make = gelatine},
        {.name = "dust-sheet",
         .description = "A sheet falls over a table and chairs, and folds on itself. Pull it off by a corner.",
         .parameters = {{"Bending length (m)", 0.03, 0, 0.4}, {"Friction", 0.6, 0, 1.5}},
         .make = dustSheet},
        {.name = "flag",
         .description = "A coarse mesh, made cloth and pinned to a pole, flies in a gusty wind.",
         .parameters = {{"Wind (m/s)", 8, 0, 14}, {"Gusts", 0.45, 0, 0.8}},
         .make = flag},
        {.name = "coiling-rope",
         .description = "A falling rope collides with itself, and piles up in coils. Pull an end to pay it out.",
         .parameters = {{"Length (m)", 12, 3, 25}, {"Swirl (m)", 0.2, 0.08, 0.4}},
         .make = coilingRope},
        {.name = "soft-beam",
         .description =
             "A beam welded at one end droops under its weight. The dots are where beam theory puts its axis.",
         .parameters = {{"Softness", 0.25, 0.05, 0.5}, {"Resolution", 20, 4, 32, true}},
         .make = softBeam},
    };
}

}  // namespace sinew::viewer
