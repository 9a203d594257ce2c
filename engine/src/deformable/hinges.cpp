#include "deformable/hinges.hpp"

#include <sinew/internal/portable_math.hpp>
#include <utility>

#include "tuning.hpp"

namespace sinew {
namespace {

constexpr std::size_t kHingeBatchesPerBlock = 64;
/// m/s². A bending length is defined at this gravity.
constexpr double kStandardGravity = 9.81;
/// A face lower than this fraction of its hinge has no direction to speak of.
constexpr double kMinHeightFraction = 0.02;

/// kg/m²
double massPerArea(const CollisionMesh& mesh, const Nodes& nodes, const RestFaces& rest) {
    std::vector<bool> counted(nodes.size());
    double mass = 0;
    double area = 0;
    for (const MeshFace& face : mesh.faces) {
        if (!face.isTriangle()) continue;
        const Apex apex = rest.apexOf(face.vertices);
        if (apex.height > 0) area += apex.base * apex.height / 2;
        for (const std::uint32_t node : face.vertices) {
            if (!counted[node]) mass += nodes.masses[node];
            counted[node] = true;
        }
    }
    return area > 0 ? mass / area : 0;
}

/// See `HingeBatch`.
struct Hinge {
    std::array<std::uint32_t, 4> nodes{};
    std::array<double, 4> weights{};
    double stiffness = 0;
    bool shears = false;
};

/// One for each edge between two faces.
void addFaceHinges(const CollisionMesh& mesh, const RestFaces& rest, double rigidity, std::vector<Hinge>& hinges) {
    for (const MeshEdge& edge : mesh.edges) {
        if (edge.opposite[1] == kNoIndex) continue;
        const std::array ends{edge.vertices[0], edge.vertices[1], edge.opposite[0], edge.opposite[1]};
        const Apex first = rest.apexOf({ends[0], ends[1], ends[2]});
        const Apex second = rest.apexOf({ends[0], ends[1], ends[3]});
        if (!(std::min(first.height, second.height) > kMinHeightFraction * first.base)) continue;
        const double sum = 1 / first.height + 1 / second.height;
        const double high = first.along / first.height + second.along / second.height;
        hinges.push_back({ends,
                          {high - sum, -high, 1 / first.height, 1 / second.height},
                          rigidity * 2 * first.base / (first.height + second.height),
                          true});
    }
}

/// One for each particle along a rope. It only damps.
void addRopeHinges(const CollisionMesh& mesh, std::vector<Hinge>& hinges) {
    for (std::uint32_t middle = 0; middle < mesh.rings.size(); ++middle) {
        const std::span ring = mesh.rings[middle].of(mesh.ringVertices);
        if (ring.size() != 2 || mesh.faces[mesh.vertexOwners[middle]].isTriangle() || !(mesh.spacing > 0)) continue;
        const double weight = 1 / mesh.spacing;
        hinges.push_back({{ring[0], ring[1], middle, middle}, {weight, weight, -2 * weight, 0}});
    }
}

/// Hinges that follow each other share nodes, and each would wait for the last one's stores. So they are dealt out
/// among the batches of their block, and not to the next one.
std::size_t batchOfHinge(std::size_t index, std::size_t batchCount) {
    const std::size_t first = index / (kHingeBatchesPerBlock * kSlicedLanes) * kHingeBatchesPerBlock;
    const std::size_t count = std::min(kHingeBatchesPerBlock, batchCount - first);
    const std::size_t turn = (index - first * kSlicedLanes) % count;
    const std::size_t half = (count + 1) / 2;
    return first + (turn < half ? 2 * turn : 2 * (turn - half) + 1);
}

}  // namespace

Hinges::Hinges(const CollisionMesh& mesh, const Nodes& nodes, const RestFaces& rest, double bendingLength)
    : isStiff_(bendingLength > 0) {
    std::vector<Hinge> hinges;
    addFaceHinges(mesh, rest, massPerArea(mesh, nodes, rest) * kStandardGravity * portable::pow(bendingLength, 3),
                  hinges);
    addRopeHinges(mesh, hinges);
    auto elements = std::make_shared<Elements>();
    std::vector<HingeBatch>& batches = elements->batches;
    // Gershgorin's bounds on M⁻¹ K and M⁻¹ D. Pinned nodes count too, since they may be freed.
    std::vector<glm::dvec2> bounds(nodes.size());
    batches.resize(slicedBatchesFor(hinges.size()));
    for (std::size_t index = 0; index < hinges.size(); ++index) {
        const auto& [ends, weights, stiffness, shears] = hinges[index];
        double inverseInertia = 0;
        double rowSum = 0;
        for (std::size_t i = 0; i < 4; ++i) {
            inverseInertia += weights[i] * weights[i] / nodes.masses[ends[i]];
            rowSum += std::abs(weights[i]);
        }
        const glm::dvec2 coefficients{stiffness, kFoldDamping / inverseInertia};

        HingeBatch& batch = batches[batchOfHinge(index, batches.size())];
        const std::size_t lane = batch.count++;
        for (std::size_t i = 0; i < 4; ++i) {
            std::fill(batch.nodes[i].begin() + static_cast<std::ptrdiff_t>(lane), batch.nodes[i].end(), ends[i]);
            batch.weights[i].lane[lane] = static_cast<float>(weights[i]);
            bounds[ends[i]] += coefficients * (std::abs(weights[i]) * rowSum / nodes.masses[ends[i]]);
        }
        batch.stiffness.lane[lane] = static_cast<float>(coefficients.x);
        batch.damping.lane[lane] = static_cast<float>(coefficients.y);
        if (shears)
            batch.edgeDamping.lane[lane] =
                static_cast<float>(kFoldDamping / (1 / nodes.masses[ends[0]] + 1 / nodes.masses[ends[1]]));
    }
    for (const glm::dvec2& bound : bounds)
        neededRate_ = std::max(neededRate_, static_cast<float>(std::sqrt(bound.x) / kMaxPhaseStep + bound.y / 2));
    elements->schedule = BlockSchedule(BlockSchedule::evenBlocks(batches.size(), kHingeBatchesPerBlock), nodes.size(),
                                       [&](std::uint32_t batch, const auto& visit) {
                                           for (const auto& corner : batches[batch].nodes)
                                               std::ranges::for_each(corner, visit);
                                       });
    energies_.resize(elements->schedule.size());
    elements_ = std::move(elements);
}

void Hinges::apply(Nodes& nodes, float time, ParallelFor loops) {
    if (!elements_) return;
    // Damping alone needs no shorter steps than those at which it is strongest.
    waited_ += time;
    if (!isStiff_ && (waited_ + time) * std::max(neededRate_, kMaxHeapRate) < 1) return;
    time = std::exchange(waited_, 0.0F);
    const float excess = std::max(neededRate_ * time, 1.0F);
    elements_->schedule.run(loops, [&](std::size_t block, IndexRange range) {
        energies_[block] = applyHingeForces(range.of(elements_->batches), time, 1 / (excess * excess), nodes);
    });
}

}  // namespace sinew
