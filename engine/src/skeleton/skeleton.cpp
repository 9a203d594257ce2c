#include "skeleton/skeleton.hpp"

#include <map>
#include <numeric>
#include <set>

#include "skeleton/mass_fit.hpp"
#include "skeleton/modes.hpp"
#include "skeleton/placement.hpp"

namespace sinew {
namespace {

/// Each particle is linked to this many of its nearest through the solid, and to the first few even across a gap.
constexpr std::size_t kLinkedNeighbours = 10;
constexpr std::size_t kAlwaysLinked = 5;
/// A link is across a gap if it passes this fraction of the spacing outside.
constexpr double kMinGapFraction = 0.1;
/// Six times the volume over the longest edge cubed: 0.71 when regular. Flatter ones may turn over in honest bending.
constexpr float kMinTetrahedronQuality = 0.17F;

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
    const std::vector<double> strengths = strengthsAt(particles, cut, frame);
    const auto gapUnder = [&](std::uint16_t a, std::uint16_t b) {
        double gap = -kInfinity;
        for (const float along : {0.25F, 0.5F, 0.75F})
            gap = std::max(gap,
                           heightAbove(cut.parts, toWorld(frame, Vec3(glm::mix(particles[a], particles[b], along)))));
        return gap / skeleton.spacing;
    };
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
            if (length <= reachOf(kAlwaysLinked) || gapUnder(a, b) < kMinGapFraction) ends.insert(std::minmax(a, b));
        }
    }

    // Springs in all directions make a solid with Young's modulus Σ k l² / (6 V).
    float modulus = 0;
    for (const auto& [a, b] : ends) {
        const float length = glm::distance(particles[a], particles[b]);
        const float perLength = 1 / std::max(length, skeleton.spacing);
        const float share = std::sqrt(skeleton.shares[a] * skeleton.shares[b]);
        // A link is as strong as the parts that it joins. One that ties a limb to the bulk across a gap is barely
        // there.
        const auto [weaker, stronger] = std::minmax(strengths[a], strengths[b]);
        const double section =
            gapUnder(a, b) < kMinGapFraction ? std::sqrt(weaker * stronger) : weaker * weaker / stronger;
        const auto stiffness = static_cast<float>(share * perLength * perLength * section);
        skeleton.links.push_back({a, b, length, stiffness});
        modulus += stiffness * length * length / 6;
    }
    for (SkeletonLink& link : skeleton.links) link.stiffness /= modulus;
}

/// Links that are neighbours in the list share a particle, so they go to different batches and need not wait on it.
std::vector<LinkBatch> batchLinks(const Skeleton& skeleton) {
    std::vector<LinkBatch> batches(batchesFor(skeleton.links.size()));
    for (std::size_t i = 0; i < batches.size() * kLanes; ++i) {
        LinkBatch& batch = batches[i % batches.size()];
        const std::size_t lane = i / batches.size();
        const SkeletonLink& link = skeleton.links[i % skeleton.links.size()];
        batch.a[lane] = link.a;
        batch.b[lane] = link.b;
        batch.span.set(lane, skeleton.particles[link.b] - skeleton.particles[link.a]);
        batch.length.lane[lane] = link.length;
        batch.perLength.lane[lane] = 1 / std::max(link.length, skeleton.spacing);
        batch.stiffness.lane[lane] = i < skeleton.links.size() ? link.stiffness : 0;
    }
    return batches;
}

using Corners = std::array<std::uint16_t, 4>;

float tripleProduct(const Corners& corners, std::span<const glm::vec3> points) {
    const glm::vec3& origin = points[corners[0]];
    return glm::dot(glm::cross(points[corners[1]] - origin, points[corners[2]] - origin), points[corners[3]] - origin);
}

float qualityOf(const Corners& corners, std::span<const glm::vec3> particles) {
    float longest = 0;
    for (const std::uint16_t from : corners) {
        for (const std::uint16_t to : corners)
            longest = std::max(longest, glm::distance(particles[from], particles[to]));
    }
    return std::abs(tripleProduct(corners, particles)) / (longest * longest * longest);
}

/// The best-shaped tetrahedra that each particle makes with its nearest neighbours. Near ties are all kept, so that a
/// particle in a regular lattice is guarded on every side.
std::vector<Corners> chooseTetrahedra(std::span<const glm::vec3> particles) {
    std::set<Corners> chosen;
    for (std::size_t index = 0; index < particles.size(); ++index) {
        const auto tip = static_cast<std::uint16_t>(index);
        const std::vector<std::uint16_t> near = neighboursOf(particles, tip);
        std::vector<Corners> candidates;
        float least = kMinTetrahedronQuality;
        for (std::size_t k = 2; k < std::min<std::size_t>(near.size(), 8); ++k) {
            for (std::size_t j = 1; j < k; ++j) {
                for (std::size_t i = 0; i < j; ++i) {
                    candidates.push_back({tip, near[i], near[j], near[k]});
                    least = std::max(least, 0.9F * qualityOf(candidates.back(), particles));
                }
            }
        }
        for (Corners& corners : candidates) {
            std::ranges::sort(corners);
            if (qualityOf(corners, particles) >= least) chosen.insert(corners);
        }
    }
    return {chosen.begin(), chosen.end()};
}

std::vector<TetrahedronBatch> batchTetrahedra(std::span<const glm::vec3> particles) {
    const std::vector<Corners> tetrahedra = chooseTetrahedra(particles);
    std::vector<TetrahedronBatch> batches(batchesFor(tetrahedra.size()));
    for (std::size_t i = 0; i < batches.size() * kLanes; ++i) {
        TetrahedronBatch& batch = batches[i / kLanes];
        const Corners& corners = tetrahedra[i % tetrahedra.size()];
        for (std::size_t corner = 0; corner < corners.size(); ++corner)
            batch.corners[corner][i % kLanes] = corners[corner];
        batch.perVolume.lane[i % kLanes] = 1 / tripleProduct(corners, particles);
    }
    return batches;
}

/// Makes the cell follow the particles.
void bindCell(Skeleton& skeleton, const Part& cell) {
    for (std::size_t first = 0; first < cell.vertices.size(); first += kLanes) {
        VertexBatch& batch = skeleton.skin.batches.emplace_back();
        std::map<std::uint16_t, Lanes> shares;
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const Vec3& vertex = cell.vertices[std::min(first + lane, cell.vertices.size() - 1)];
            batch.rest.set(lane, vertex);
            batch.inMean.lane[lane] =
                first + lane < cell.vertices.size() ? 1 / static_cast<float>(cell.vertices.size()) : 0;
            const Weights& weights = skeleton.cellWeights.emplace_back(weightsAt(vertex, skeleton.particles));
            for (std::size_t i = 0; i < kSkinParticles; ++i)
                shares[weights.particles[i]].lane[lane] += weights.weights[i];
        }
        batch.firstShare = static_cast<std::uint32_t>(skeleton.skin.shares.size());
        batch.shareCount = static_cast<std::uint32_t>(shares.size());
        for (const auto& [particle, share] : shares) {
            skeleton.skin.particles.push_back(particle);
            skeleton.skin.shares.push_back(share);
        }
    }
}

}  // namespace

Skeleton makeSkeleton(const Solid& solid, const Collider& collider) {
    CutSolid cut = cutIntoCells(solid, collider.frame);
    Skeleton skeleton{.particles = placeParticles(cut, collider),
                      .size = static_cast<float>(largest(sizeOf(solid.bounds))),
                      .spacing = static_cast<float>(0.6 * cut.cellSize)};
    skeleton.shares = fitMassShares(skeleton.particles, collider.unitInertia);
    addLinks(skeleton, cut, collider.frame);
    skeleton.linkBatches = batchLinks(skeleton);
    skeleton.tetrahedra = batchTetrahedra(skeleton.particles);
    skeleton.modes = findModes(skeleton);

    // A long round shape has to bend, and so is cut into facets like any other.
    if (collider.roundRadius > 0 && collider.outerRadius < 2.5 * collider.roundRadius) {
        skeleton.cells = {.parts = collider.parts, .firstBatch = {0, 0}, .siblings = {{}}};
        return skeleton;
    }
    skeleton.cells = std::move(cut.cells);
    for (const Part& cell : skeleton.cells.parts) bindCell(skeleton, cell);
    return skeleton;
}

}  // namespace sinew
