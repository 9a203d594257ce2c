#include "skeleton/placement.hpp"

#include "skeleton/weights.hpp"

namespace sinew {
namespace {

/// A proxy with up to this many corners has a particle at each, and no other has more on its surface.
constexpr std::size_t kSurfaceParticles = 48;
constexpr std::size_t kInnerParticles = 24;
static_assert(kSurfaceParticles * 3 / 2 + kInnerParticles <= kMaxSkeletonParticles);
/// A part is a limb if it is less than this fraction as thick as the solid's thickest, or as one that fills a cell.
constexpr double kLimbFraction = 0.4;
constexpr double kMinThicknessRatio = 0.5;

struct Site {
    Vec3 position;
    double spacing;  ///< m that it must keep from every particle
};

/// Farthest-point sampling: adds the site with the most room for its spacing, until `most` are added or none has
/// enough.
void addFarthestSites(std::vector<glm::vec3>& particles, std::span<const Site> sites, std::size_t most) {
    std::vector<double> room(sites.size(), kInfinity);
    const auto crowd = [&](const Vec3& particle) {
        for (std::size_t i = 0; i < room.size(); ++i)
            room[i] = std::min(room[i], glm::distance(sites[i].position, particle) / sites[i].spacing);
    };
    const auto reachOf = [](const Site& site) { return lengthSquared(site.position); };
    for (const glm::vec3& particle : particles) crowd(particle);
    for (std::size_t added = 0; added < most && !room.empty(); ++added) {
        const auto best = particles.empty() ? std::ranges::max_element(sites, {}, reachOf) - sites.begin()
                                            : std::ranges::max_element(room) - room.begin();
        if (room[best] < 1) return;
        particles.emplace_back(sites[best].position);
        crowd(sites[best].position);
    }
}

/// Of the thickest part at a point of the shape's frame: 1, or less in a limb.
double thicknessRatioAt(const CutSolid& cut, const Vec3& point) {
    const double stout = kLimbFraction * std::min(std::ranges::max(cut.innerRadii), 0.4 * cut.cellSize);
    double thicknessRatio = kMinThicknessRatio;
    for (std::size_t part = 0; part < cut.parts.size(); ++part) {
        const double share = std::min(cut.innerRadii[part] / stout, 1.0);
        if (share > thicknessRatio && heightAbove({&cut.parts[part], 1}, point) < 0.05 * cut.cellSize)
            thicknessRatio = share;
    }
    return thicknessRatio;
}

}  // namespace

double heightAbove(std::span<const Polytope> parts, const Vec3& point) {
    double least = kInfinity;
    for (const Polytope& part : parts) {
        double most = -kInfinity;
        for (const Face& face : part.faces) most = std::max(most, signedDistance(face.plane, point));
        least = std::min(least, most);
    }
    return least;
}

std::vector<glm::vec3> placeParticles(const CutSolid& cut, const Collider& collider) {
    std::vector<Site> corners;
    for (const Polytope& part : cut.parts) {
        for (const Vec3& vertex : part.vertices)
            corners.push_back({toLocal(collider.frame, vertex), 1e-4 * cut.cellSize});
    }
    std::vector<glm::vec3> particles;
    addFarthestSites(particles, corners, kSurfaceParticles + 1);
    if (particles.size() > kSurfaceParticles) particles.clear();

    std::vector<Site> centers;
    corners.clear();
    for (const Part& cell : cut.cells.parts) {
        for (const Vec3& vertex : cell.vertices)
            corners.push_back({vertex, 0.5 * cut.cellSize * thicknessRatioAt(cut, toWorld(collider.frame, vertex))});
        centers.push_back({cell.center, 0.25 * cut.cellSize});
    }
    if (heightAbove(cut.parts, collider.frame.position) < 0) centers.push_back({Vec3{0}, 0.25 * cut.cellSize});
    addFarthestSites(particles, corners, kSurfaceParticles - particles.size() / 2);
    addFarthestSites(particles, centers, kInnerParticles);
    return particles;
}

std::vector<double> strengthsAt(std::span<const glm::vec3> particles, const CutSolid& cut, const Pose& frame) {
    std::vector<double> strengths;
    strengths.reserve(particles.size());
    for (const Vec3 particle : particles)
        strengths.push_back(std::pow(thicknessRatioAt(cut, toWorld(frame, particle)), 4));
    return strengths;
}

}  // namespace sinew
