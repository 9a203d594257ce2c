#include <set>
#include <sinew/cloth.hpp>
#include <sinew/internal/portable_sort.hpp>
#include <sinew/internal/shapes.hpp>
#include <sinew/internal/text.hpp>

#include "cloth/quads.hpp"
#include "cloth/refinement.hpp"
#include "world/validation.hpp"

namespace sinew {
namespace {

constexpr std::size_t kMaxClothParticles = 50'000;
/// The default maximum edge length, over the square root of the area. It makes a square a grid of 32 x 32.
constexpr double kEdgeLengthFraction = 1.0 / 17;
/// The radius over the length of a short link. The thickness must stay well under that length for the cloth to fold.
constexpr double kRadiusFraction = 0.2;
/// A particle this far outside a box of pins, as a fraction of the radius, is in it, so a box may be flat.
constexpr double kPinMarginFraction = 0.01;

Mesh clothMeshOf(const Shape& sheet, const std::optional<double>& maxEdgeLength) {
    const MeshSource* source = sheet.data() == nullptr ? nullptr : std::get_if<MeshSource>(&sourceOf(sheet));
    if (source == nullptr) throw Error("the shape of a cloth must be a mesh");
    const Mesh& coarse = *source->mesh;
    const std::string limit =
        "a cloth made from a mesh has at most " + std::to_string(kMaxClothParticles) + " particles";
    if (coarse.vertices.size() > kMaxClothParticles) {
        throw Error(limit + ", and this mesh has " + std::to_string(coarse.vertices.size()) + " vertices; decimate it");
    }
    const double maxLength = maxEdgeLength.value_or(kEdgeLengthFraction * std::sqrt(surfaceArea(coarse)));
    std::optional<Mesh> fine = refinedSheet(coarse, maxLength, kMaxClothParticles);
    if (!fine) throw Error(limit + ", and edges of " + figure(maxLength) + " m need more; raise the max edge length");
    return std::move(*fine);
}

/// The particles in the mesh's frame, with their areas (m²) as masses, and the links. Each polygon shares its area
/// equally among its corners, so a grid's masses do not depend on its diagonals.
BodyDef particlesAndLinksOf(const Mesh& mesh) {
    BodyDef def{.type = BodyType::Particles, .faces = mesh.triangles};
    for (const Vec3& vertex : mesh.vertices) def.particles.push_back({.position = vertex, .mass = 0});
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    const auto addPolygon = [&](std::span<const std::uint32_t> corners) {
        double area = 0;
        for (std::size_t i = 2; i < corners.size(); ++i)
            area += areaOf(triangleOf(mesh, {corners[0], corners[i - 1], corners[i]}));
        for (std::size_t i = 0; i < corners.size(); ++i) {
            def.particles[corners[i]].mass += area / static_cast<double>(corners.size());
            edges.emplace(std::minmax(corners[i], corners[(i + 1) % corners.size()]));
        }
    };
    const QuadDominantMesh polygons = findQuads(mesh);
    for (const QuadIndices& quad : polygons.quads) addPolygon(quad);
    for (const TriangleIndices& triangle : polygons.triangles) addPolygon(triangle);
    for (const auto& [a, b] : edges) def.links.push_back({a, b});
    return def;
}

/// From the lower quartile of the links' lengths.
double clothRadiusOf(const BodyDef& def) {
    std::vector<double> lengths;
    lengths.reserve(def.links.size());
    for (const Link& link : def.links)
        lengths.push_back(glm::distance(def.particles[link.a].position, def.particles[link.b].position));
    const std::size_t quartile = lengths.size() / 4;
    portable::sortPlaces(lengths, quartile, quartile + 1);
    return std::clamp(kRadiusFraction * lengths[quartile], allowed::kSize.low, allowed::kSize.high);
}

/// Returns whether the box holds any.
bool pinParticlesIn(BodyDef& def, const Aabb& box) {
    const Aabb reach = grown(box, kPinMarginFraction * def.radius);
    bool any = false;
    for (Particle& particle : def.particles) {
        if (!encloses(reach, {particle.position, particle.position})) continue;
        particle.pinned = any = true;
        particle.velocity = Vec3{0};
    }
    return any;
}

bool hasColors(const Shape& sheet) {
    return std::ranges::any_of(surfaceOf(sheet).patches,
                               [](const SurfacePatch& patch) { return patch.material != Material{}; });
}

std::string extentText(const std::vector<Particle>& particles) {
    Aabb box = kEmptyBox;
    for (const Particle& particle : particles) box = merged(box, particle.position);
    const auto text = [](const Vec3& v) { return '[' + figure(v.x) + ", " + figure(v.y) + ", " + figure(v.z) + ']'; };
    return "from " + text(box.low) + " to " + text(box.high);
}

}  // namespace

BodyDef clothFromMesh(const Shape& sheet, const ClothOptions& options) {
    validate(options);
    const Mesh mesh = clothMeshOf(sheet, options.maxEdgeLength);
    BodyDef def = particlesAndLinksOf(mesh);
    def.radius = clothRadiusOf(def);
    if (hasColors(sheet)) {
        def.drawnAs = sheet;
        def.drawnPoints = mesh.vertices;
    }
    const Pose pose{options.position, glm::normalize(options.orientation)};
    const double arealDensity = options.mass ? *options.mass / surfaceArea(mesh) : options.arealDensity;
    for (Particle& particle : def.particles) {
        particle.position = toWorld(pose, particle.position);
        particle.velocity = options.velocity;
        particle.mass = std::max(particle.mass * arealDensity, allowed::kMass.low);
    }
    for (std::size_t i = 0; i < options.pins.size(); ++i) {
        if (pinParticlesIn(def, options.pins[i])) continue;
        throw Error("pins[" + std::to_string(i) + "] holds no particle; in world space the cloth reaches " +
                    extentText(def.particles));
    }
    validate(def);
    return def;
}

}  // namespace sinew
