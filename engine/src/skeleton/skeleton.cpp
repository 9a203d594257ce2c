#include "skeleton/skeleton.hpp"

#include <numeric>
#include <set>

#include "skeleton/cells.hpp"
#include "skeleton/mass_fit.hpp"

namespace sinew {
namespace {

/// A proxy with up to this many corners has a particle at each, and no skeleton has more on its surface.
constexpr std::size_t kSurfaceParticles = 48;
constexpr std::size_t kInnerParticles = 24;
/// Each particle is linked to this many of its nearest through the solid, and to the first few even across a gap.
constexpr std::size_t kLinkedNeighbours = 10;
constexpr std::size_t kAlwaysLinked = 5;
/// Six times the volume over the longest edge cubed: 0.71 when regular. Flatter ones may turn over in honest bending.
constexpr float kLeastPlumpness = 0.17F;

/// Adds the candidate farthest from all the particles until `most` are added or none is `spacing` (m) away.
void addFarthest(std::vector<glm::vec3>& particles, std::span<const Vec3> candidates, double spacing,
                 std::size_t most) {
    std::vector<double> room(candidates.size(), kInfinity);
    const auto crowd = [&](const Vec3& particle) {
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = std::min(room[i], glm::distance(candidates[i], particle));
    };
    for (const glm::vec3& particle : particles) crowd(particle);
    for (std::size_t added = 0; added < most && !room.empty(); ++added) {
        const auto farthest = particles.empty()
                                  ? std::ranges::max_element(candidates, {}, lengthSquared) - candidates.begin()
                                  : std::ranges::max_element(room) - room.begin();
        if (room[farthest] < spacing) return;
        particles.emplace_back(candidates[farthest]);
        crowd(candidates[farthest]);
    }
}

/// How far a point of the shape's frame is outside the solid, roughly (m); negative inside.
double heightAbove(std::span<const Polytope> parts, const Vec3& point) {
    double least = kInfinity;
    for (const Polytope& part : parts) {
        double most = -kInfinity;
        for (const Face& face : part.faces)
            most = std::max(most, glm::dot(face.plane.normal, point) - face.plane.offset);
        least = std::min(least, most);
    }
    return least;
}

std::vector<glm::vec3> placeParticles(const CutSolid& cut, const Collider& collider) {
    std::vector<Vec3> corners;
    for (const Polytope& part : cut.parts) {
        for (const Vec3& vertex : part.vertices) corners.push_back(toLocal(collider.frame, vertex));
    }
    std::vector<glm::vec3> particles;
    addFarthest(particles, corners, 1e-4 * cut.cellSize, kSurfaceParticles + 1);
    if (particles.size() > kSurfaceParticles) particles.clear();

    std::vector<Vec3> centers;
    corners.clear();
    for (const Part& cell : cut.cells.parts) {
        corners.insert(corners.end(), cell.vertices.begin(), cell.vertices.end());
        centers.push_back(cell.center);
    }
    if (heightAbove(cut.parts, collider.frame.position) < 0) centers.emplace_back(0);
    addFarthest(particles, corners, 0.5 * cut.cellSize, kSurfaceParticles - particles.size() / 2);
    addFarthest(particles, centers, 0.25 * cut.cellSize, kInnerParticles);
    return particles;
}

/// The other particles, nearest first.
std::vector<std::uint16_t> neighboursOf(std::span<const glm::vec3> particles, std::uint16_t particle) {
    std::vector<std::uint16_t> order(particles.size());
    std::iota(order.begin(), order.end(), std::uint16_t{0});
    std::erase(order, particle);
    std::ranges::stable_sort(order, {},
                             [&](std::uint16_t other) { return glm::distance(particles[other], particles[particle]); });
    return order;
}

void addLinks(Skeleton& skeleton, const CutSolid& cut, const Pose& frame) {
    const std::vector<glm::vec3>& particles = skeleton.particles;
    std::set<std::pair<std::uint16_t, std::uint16_t>> ends;
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const auto a = static_cast<std::uint16_t>(index);
        const std::vector<std::uint16_t> order = neighboursOf(particles, a);
        // Going by distance keeps ties together, so a symmetric shape gets symmetric links.
        const auto reachOf = [&](std::size_t count) {
            return 1.001F * glm::distance(particles[a], particles[order[std::min(count, order.size()) - 1]]);
        };
        for (const std::uint16_t b : order) {
            const float length = glm::distance(particles[a], particles[b]);
            if (length > reachOf(kLinkedNeighbours)) break;
            const Vec3 middle = toWorld(frame, Vec3(particles[a] + particles[b]) * 0.5);
            if (length <= reachOf(kAlwaysLinked) || heightAbove(cut.parts, middle) < 0.15 * skeleton.spacing) {
                ends.insert(std::minmax(a, b));
            }
        }
    }

    // Springs in all directions make a solid with Young's modulus Σ k l² / (6 V).
    float modulus = 0;
    for (const auto& [a, b] : ends) {
        const float length = glm::distance(particles[a], particles[b]);
        const float perLength = 1 / std::max(length, skeleton.spacing);
        const float stiffness = std::sqrt(skeleton.shares[a] * skeleton.shares[b]) * perLength * perLength;
        skeleton.links.push_back({a, b, length, stiffness, perLength});
        modulus += stiffness * length * length / 6;
    }
    for (SkeletonLink& link : skeleton.links) link.stiffness /= modulus;
}

using Corners = std::array<std::uint16_t, 4>;

float plumpnessOf(const Corners& corners, std::span<const glm::vec3> particles) {
    float longest = 0;
    for (const std::uint16_t from : corners) {
        for (const std::uint16_t to : corners)
            longest = std::max(longest, glm::distance(particles[from], particles[to]));
    }
    return std::abs(tripleProduct(corners, particles)) / (longest * longest * longest);
}

/// The plumpest tetrahedra that each particle makes with its nearest neighbours. Near ties are all kept, so that a
/// particle in a regular lattice is guarded on every side.
void addTetrahedra(Skeleton& skeleton) {
    const std::vector<glm::vec3>& particles = skeleton.particles;
    std::set<Corners> chosen;
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const auto tip = static_cast<std::uint16_t>(index);
        const std::vector<std::uint16_t> near = neighboursOf(particles, tip);
        std::vector<Corners> candidates;
        float least = kLeastPlumpness;
        for (std::size_t k = 2; k < std::min<std::size_t>(near.size(), 8); ++k) {
            for (std::size_t j = 1; j < k; ++j) {
                for (std::size_t i = 0; i < j; ++i) {
                    candidates.push_back({tip, near[i], near[j], near[k]});
                    least = std::max(least, 0.9F * plumpnessOf(candidates.back(), particles));
                }
            }
        }
        for (Corners& corners : candidates) {
            std::ranges::sort(corners);
            if (plumpnessOf(corners, particles) >= least) chosen.insert(corners);
        }
    }
    for (const Corners& corners : chosen)
        skeleton.tetrahedra.push_back({corners, 1 / tripleProduct(corners, particles)});
}

/// By power iteration on the links' stiffness.
float topFrequencySquared(const Skeleton& skeleton) {
    std::vector<glm::vec3> mode;
    mode.reserve(skeleton.particles.size());
    for (std::size_t i = 0; i < skeleton.particles.size(); ++i) {
        mode.push_back(glm::sin(glm::vec3{12.9F, 78.2F, 37.7F} * static_cast<float>(i + 1)));
    }
    float growth = 0;
    for (int iteration = 0; iteration < 60; ++iteration) {
        std::vector<glm::vec3> next(mode.size(), glm::vec3{0});
        for (const SkeletonLink& link : skeleton.links) {
            const glm::vec3 along = (skeleton.particles[link.b] - skeleton.particles[link.a]) / link.length;
            const glm::vec3 pull = along * (link.stiffness * glm::dot(mode[link.b] - mode[link.a], along));
            next[link.a] -= pull * skeleton.perShares[link.a];
            next[link.b] += pull * skeleton.perShares[link.b];
        }
        growth = 0;
        for (const glm::vec3& motion : next) growth = std::max(growth, glm::length(motion));
        for (std::size_t i = 0; i < mode.size(); ++i) mode[i] = next[i] / growth;
    }
    return growth;
}

void weighParticles(Skeleton& skeleton, const Vec3& gyration) {
    skeleton.shares = fitMassShares(skeleton.particles, gyration);
    for (std::size_t i = 0; i < skeleton.shares.size(); ++i) {
        skeleton.perShares.push_back(1 / skeleton.shares[i]);
        skeleton.center += skeleton.particles[i] * skeleton.shares[i];
    }
    Mat3 inertia{1e-9 * largest(gyration)};
    for (std::size_t i = 0; i < skeleton.shares.size(); ++i) {
        const Vec3 arm = skeleton.particles[i] - skeleton.center;
        inertia += (Mat3{lengthSquared(arm)} - glm::outerProduct(arm, arm)) * double{skeleton.shares[i]};
    }
    skeleton.perGyration = glm::inverse(inertia);
}

}  // namespace

Skeleton makeSkeleton(const Solid& solid, const Collider& collider) {
    CutSolid cut = cutIntoCells(solid, collider.frame);
    Skeleton skeleton{.particles = placeParticles(cut, collider),
                      .size = static_cast<float>(largest(sizeOf(solid.bounds))),
                      .spacing = static_cast<float>(0.6 * cut.cellSize)};
    weighParticles(skeleton, collider.gyration);
    addLinks(skeleton, cut, collider.frame);
    addTetrahedra(skeleton);
    skeleton.topFrequencySquared = topFrequencySquared(skeleton);

    // A long round shape has to bend, and so is cut into facets like any other.
    if (collider.roundRadius > 0 && collider.outerRadius < 2.5 * collider.roundRadius) {
        skeleton.cells = {.parts = collider.parts, .firstVertex = {0}, .siblings = {{}}};
        return skeleton;
    }
    skeleton.cells = std::move(cut.cells);
    for (const Part& cell : skeleton.cells.parts) {
        for (const Vec3& vertex : cell.vertices) skeleton.cellWeights.push_back(weightsAt(vertex, skeleton.particles));
    }
    return skeleton;
}

}  // namespace sinew
