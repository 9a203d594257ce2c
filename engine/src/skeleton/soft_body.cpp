#include "skeleton/soft_body.hpp"

namespace sinew {
namespace {

/// m/s². Young's modulus is this x density x size / softness², so a resting cube of jelly is squashed by 1%.
constexpr double kModulus = 50 * 9.81;
/// Below this softness the squash is too small for single precision to hold.
constexpr double kLeastSoftness = 0.01;

/// Each particle is also drawn to its place in the rigid frame, with this frequency squared over (sound speed / size)².
/// It is far weaker than the links, but leaves a sheet or a thin limb no way to fold for free.
constexpr float kMemory = 0.1F;
/// That pull doubles at an offset of this share of the size, so a thin part cannot stay snapped through.
constexpr float kMemoryReach = 0.06F;
/// Vibration decays at this many times sound speed / size, per second.
constexpr float kDamping = 0.45F;
/// Links also resist their rate of strain, as if it acted for this share of the time that sound takes to cross the
/// body.
constexpr float kViscosity = 0.04F;
/// The most that (frequency x substep)² may be. Integration fails at 4, and stretched links are stiffer than at rest.
constexpr float kStability = 2;

// Distress reaches 1 at any of these limits.
constexpr float kMostSqueeze = 0.75F;  ///< Of a link's length.
constexpr float kMostStretch = 1;      ///< Likewise.
constexpr float kMostCrush = 0.95F;    ///< Of a tetrahedron's volume.
constexpr float kMostOffset = 0.4F;    ///< Of the body's size.
/// From this distress on, the body yields less and less.
constexpr float kHardening = 0.75F;
/// Its yield in the substep after it has run into a limit.
constexpr float kStoppedYield = 0.01F;
/// The share of its deformation that it then keeps.
constexpr float kEasing = 0.995F;

}  // namespace

SoftBody::SoftBody(const Skeleton& skeleton, double mass, double softness)
    : skeleton_(&skeleton),
      mass_(static_cast<float>(mass)),
      offsets_(skeleton.particles.size(), glm::vec3{0}),
      velocities_(offsets_),
      positions_(offsets_),
      pulls_(offsets_),
      shown_(offsets_),
      cells_{.rest = &skeleton.cells,
             .vertices = std::vector<Vec3>(skeleton.cellWeights.size()),
             .boxes = std::vector<Aabb>(skeleton.cells.parts.size()),
             .centers = std::vector<Vec3>(skeleton.cells.parts.size())} {
    setSoftness(softness);
}

void SoftBody::setSoftness(double softness) {
    const auto speed = static_cast<float>(std::sqrt(kModulus * skeleton_->size) / std::max(softness, kLeastSoftness));
    // Stiffening a squashed body would give it energy from nowhere, so its squash shrinks to keep the energy.
    if (soundSpeed_ > 0 && speed > soundSpeed_) {
        for (glm::vec3& offset : offsets_) offset *= soundSpeed_ / speed;
    }
    soundSpeed_ = speed;
    shrinkToLimits();
    deformCells();
}

void SoftBody::deform(std::span<const DeformationSample> samples) {
    std::vector<glm::vec3> points;
    std::vector<glm::vec3> offsets;
    std::vector<glm::vec3> velocities;
    for (const DeformationSample& sample : samples) {
        points.emplace_back(sample.point);
        offsets.emplace_back(sample.offset);
        velocities.emplace_back(sample.velocity);
    }
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        const Weights weights = weightsAt(skeleton_->particles[i], points);
        offsets_[i] = blend(weights, offsets);
        velocities_[i] = blend(weights, velocities);
    }
    removeRigidPart(offsets_);
    shrinkToLimits();
    end();
}

double SoftBody::kineticEnergy() const {
    double sum = 0;
    for (std::size_t i = 0; i < velocities_.size(); ++i) sum += skeleton_->shares[i] * lengthSquared(velocities_[i]);
    return sum * mass_ / share_ / 2;
}

double SoftBody::elasticEnergy() const {
    double sum = 0;
    for (const SkeletonLink& link : skeleton_->links) {
        const double stretch = glm::distance(positions_[link.a], positions_[link.b]) - link.length;
        sum += link.stiffness * stretch * stretch;
    }
    const double memory = kMemory / (skeleton_->size * skeleton_->size);
    const double reach = kMemoryReach * skeleton_->size;
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        const double squared = lengthSquared(offsets_[i]);
        sum += memory * skeleton_->shares[i] * squared * (1 + squared / (2 * reach * reach));
    }
    return sum * mass_ * soundSpeed_ * soundSpeed_ / 2;
}

std::size_t SoftBody::bytes() const {
    return sizeof(SoftBody) + 6 * offsets_.size() * sizeof(glm::vec3) +
           (cells_.vertices.size() + 3 * cells_.boxes.size()) * sizeof(Vec3);
}

float SoftBody::idealSubstep() const { return std::sqrt(kStability / skeleton_->topFrequencySquared) / soundSpeed_; }

void SoftBody::begin(float substep) {
    const float lag = kViscosity * skeleton_->size / soundSpeed_;
    const float ideal = idealSubstep();
    const float share = std::min(1.0F, ideal * ideal / (substep * (substep + 2 * lag)));
    // Offsets that become heavier must slow down, or they would gain energy.
    if (share < share_ && substep_ > 0) {
        for (glm::vec3& velocity : velocities_) velocity *= std::sqrt(share / share_);
    }
    share_ = share;
    substep_ = substep;
}

void SoftBody::accelerate() {
    const float crossings = soundSpeed_ / skeleton_->size;
    const float kick = substep_ * share_ * soundSpeed_ * soundSpeed_;
    const float memory = kMemory / (skeleton_->size * skeleton_->size);
    const float perReach = 1 / (kMemoryReach * skeleton_->size);
    // Near its limits the body also turns viscous, or it would chatter against them.
    const float kept = std::sqrt(yield_) / (1 + substep_ * kDamping * crossings * std::sqrt(share_));
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        const float recall = memory * (1 + glm::dot(offsets_[i], offsets_[i]) * perReach * perReach);
        velocities_[i] = (velocities_[i] + (pulls_[i] * skeleton_->perShares[i] - offsets_[i] * recall) * kick) * kept;
    }
}

float SoftBody::give(const Weights& point) const {
    float sum = 0;
    for (std::size_t i = 0; i < debug::kSkinParticles; ++i) {
        sum += point.weights[i] * point.weights[i] * skeleton_->perShares[point.particles[i]];
    }
    return sum * share_ / mass_;
}

void SoftBody::advance() {
    balance();
    before_ = offsets_;
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] += velocities_[i] * substep_;
    const bool finite = std::isfinite(velocities_[0].x + velocities_[0].y + velocities_[0].z);
    if (finite && settleShape()) return;
    // A move past a limit is not made, so no body can ever turn inside out.
    // It eases back a little as well, or a body whose own links drove it there would stay.
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = before_[i] * kEasing;
    std::ranges::fill(velocities_, glm::vec3{0});
    shrinkToLimits();
    yield_ = std::min(yield_, kStoppedYield);
}

void SoftBody::end() {
    balance();
    if (!std::isfinite(kineticEnergy())) still();
    deformCells();
}

void SoftBody::still() {
    std::ranges::fill(velocities_, glm::vec3{0});
    cells_.speed = 0;
}

void SoftBody::removeRigidPart(std::span<glm::vec3> field) const {
    glm::vec3 mean{0};
    glm::vec3 moment{0};
    for (std::size_t i = 0; i < field.size(); ++i) {
        const glm::vec3 weighted = field[i] * skeleton_->shares[i];
        mean += weighted;
        moment += glm::cross(skeleton_->particles[i], weighted);
    }
    const glm::vec3 turn = skeleton_->perGyration * (moment - glm::cross(skeleton_->center, mean));
    const glm::vec3 shift = mean - glm::cross(turn, skeleton_->center);
    for (std::size_t i = 0; i < field.size(); ++i) field[i] -= shift + glm::cross(turn, skeleton_->particles[i]);
}

/// Sums the links' pulls, and returns their greatest distress.
float SoftBody::measureLinks() {
    const float lag = kViscosity * skeleton_->size / soundSpeed_;
    std::ranges::fill(pulls_, glm::vec3{0});
    float least = 0;
    float most = 0;
    for (const SkeletonLink& link : skeleton_->links) {
        const glm::vec3 span = positions_[link.b] - positions_[link.a];
        const float length = std::sqrt(glm::dot(span, span)) + 1e-6F * link.length;
        const float perLength = 1 / length;
        const float stretch = length - link.length;
        const float rate = glm::dot(velocities_[link.b] - velocities_[link.a], span) * perLength;
        const glm::vec3 pull = span * (link.stiffness * (stretch + rate * lag) * perLength);
        pulls_[link.a] += pull;
        pulls_[link.b] -= pull;
        least = std::min(least, stretch * link.perLength);
        most = std::max(most, stretch * link.perLength);
    }
    return std::max(-least / kMostSqueeze, most / kMostStretch);
}

/// Brings positions, pulls and yield up to date with the offsets. Returns whether they are within every limit.
bool SoftBody::settleShape() {
    float farthest = 0;
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        positions_[i] = skeleton_->particles[i] + offsets_[i];
        farthest = std::max(farthest, glm::dot(offsets_[i], offsets_[i]));
    }
    float distress = std::max(measureLinks(), std::sqrt(farthest) / (kMostOffset * skeleton_->size));
    for (const VolumeGuard& tetrahedron : skeleton_->tetrahedra) {
        const float volume = tripleProduct(tetrahedron.corners, positions_) * tetrahedron.perVolume;
        distress = std::max(distress, (1 - volume) / kMostCrush);
    }
    const float room = std::clamp((1 - distress) / (1 - kHardening), 0.0F, 1.0F);
    yield_ = room * room;
    return distress < 1;
}

/// The shape at rest is within every limit, so shrinking the offsets always reaches one that is.
void SoftBody::shrinkToLimits() {
    while (!settleShape()) {
        for (glm::vec3& offset : offsets_) offset *= 0.95F;
    }
}

void SoftBody::deformCells() {
    float bulge = 0;
    float speed = 0;
    float moved = 0;
    for (std::size_t i = 0; i < offsets_.size(); ++i) {
        bulge = std::max(bulge, glm::dot(offsets_[i], offsets_[i]));
        speed = std::max(speed, glm::dot(velocities_[i], velocities_[i]));
        moved = std::max(moved, glm::dot(offsets_[i] - shown_[i], offsets_[i] - shown_[i]));
        shown_[i] = offsets_[i];
    }
    cells_.speed = std::sqrt(speed);
    cells_.mileage += std::sqrt(moved);
    cells_.box = kEmptyBox;
    std::size_t vertex = 0;
    for (std::size_t cell = 0; cell < cells_.boxes.size(); ++cell) {
        const Part& rest = cells_.rest->parts[cell];
        Aabb box = rest.vertices.empty() ? grown(rest.box, std::sqrt(bulge)) : kEmptyBox;
        glm::vec3 sum{0};
        for (const Vec3& corner : rest.vertices) {
            const glm::vec3 offset = blend(skeleton_->cellWeights[vertex], offsets_);
            cells_.vertices[vertex] = corner + Vec3(offset);
            box = merged(box, cells_.vertices[vertex++]);
            sum += offset;
            bulge = std::max(bulge, glm::dot(offset, offset));
        }
        cells_.boxes[cell] = box;
        cells_.centers[cell] = rest.center + Vec3(sum) / std::max(static_cast<double>(rest.vertices.size()), 1.0);
        cells_.box = merged(cells_.box, box);
    }
    cells_.bulge = std::sqrt(bulge);
}

}  // namespace sinew
