#include "skeleton/soft_body.hpp"

#include <utility>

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
/// The most stiffness, in the same units, that a mode's mass must allow for on that account.
constexpr float kMostMemory = 10;

// Times are in crossings: the time that sound takes to cross the body.
/// Every vibration decays by this much in one.
constexpr float kDamping = 0.3F;
/// Links also resist their rate of strain, as if it acted for this long over the softness. That damps the fast
/// vibrations, and leaves a nearly stiff body with as little bounce as a rigid one.
constexpr double kViscosity = 0.14;
constexpr double kMostViscosity = 1.5;
/// And a new stretch meets this share more force, which fades over `kRelaxation`, as in rubber. That damps slow
/// swaying.
constexpr float kRelaxingShare = 0.6F;
constexpr float kRelaxation = 4;
constexpr float kIdealSubstep = 0.2F;

/// The cells' mileage ignores wobbles within this share of the particles' spacing.
constexpr float kMileageGrain = 0.004F;

// Distress reaches 1 at any of these limits.
constexpr float kMostSqueeze = 0.75F;  ///< Of a link's length.
constexpr float kMostStretch = 1;      ///< Likewise.
constexpr float kMostCrush = 0.95F;    ///< Of a tetrahedron's volume.
constexpr float kMostOffset = 0.4F;    ///< Of the body's size.
/// From this distress on, the body yields less and less.
constexpr float kHardening = 0.75F;
/// It yields more while distress is falling, by this many times the recent fall. The part in distress lags the rest,
/// and would otherwise pump a load up and down.
constexpr float kRelief = 2;
/// And all forces, its own too, move it less and less, down to this share. That keeps a heavy load from bouncing.
constexpr float kLeastPace = 0.01F;
/// Its yield in the substep after it has run into a limit.
constexpr float kStoppedYield = 0.001F;
/// The share of its deformation that it then keeps.
constexpr float kEasing = 0.995F;

float longestOf(std::span<const Packed> vectors) {
    float squared = 0;
    for (const Packed& vector : vectors) squared = std::max(squared, glm::dot(vector.xyz, vector.xyz));
    return std::sqrt(squared);
}

void scale(std::span<Packed> vectors, float factor) {
    for (Packed& vector : vectors) vector = vector * factor;
}

}  // namespace

SoftBody::SoftBody(const Skeleton& skeleton, double mass, double softness)
    : skeleton_(&skeleton),
      inverseMass_(static_cast<float>(1 / mass)),
      motion_{.rates = std::vector<Lanes3>(skeleton.modes.rest.size()),
              .mobility = std::vector<Lanes>(skeleton.modes.rest.size())},
      offsets_(skeleton.modes.rest.size() * kLanes),
      velocities_(offsets_),
      pulls_(offsets_),
      marked_(offsets_),
      histories_(skeleton.linkBatches.size()),
      cells_{.rest = &skeleton.cells,
             .vertices = std::vector<Lanes3>(skeleton.skin.batches.size()),
             .boxes = std::vector<BoxBatch>(batchesFor(skeleton.cells.parts.size())),
             .centers = std::vector<Vec3>(skeleton.cells.parts.size())} {
    setSoftness(softness);
    weighModes(0);
}

void SoftBody::setSoftness(double softness) {
    const auto speed = static_cast<float>(std::sqrt(kModulus * skeleton_->size) / std::max(softness, kLeastSoftness));
    // Stiffening a squashed body would give it energy from nowhere, so its squash shrinks to keep the energy.
    if (speed > soundSpeed_) scale(offsets_, soundSpeed_ / speed);
    soundSpeed_ = speed;
    viscosity_ = static_cast<float>(std::min(kViscosity / softness, kMostViscosity));
    shrinkToLimits();
    deformCells();
}

void SoftBody::deform(std::span<const DeformationSample> samples) {
    std::vector<glm::vec3> points;
    std::vector<Packed> offsets;
    std::vector<Packed> velocities;
    for (const DeformationSample& sample : samples) {
        points.emplace_back(sample.point);
        offsets.push_back({sample.offset});
        velocities.push_back({sample.velocity});
    }
    // Passing a field through the modes leaves out any rigid motion in it.
    const auto fit = [&](std::span<const Packed> values) {
        for (std::size_t i = 0; i < skeleton_->particles.size(); ++i)
            pulls_[i] = blend(weightsAt(skeleton_->particles[i], points), values) * skeleton_->shares[i];
        still();
        twist_ = perGyration_ * accelerateModes(skeleton_->modes, pulls_.data(), 1, 1, motion_);
        updateVelocities();
    };
    stirred_ = true;
    weighModes(0);
    fit(offsets);
    if (std::isfinite(kineticEnergy())) offsets_ = velocities_;
    fit(velocities);
    shrinkToLimits();
    end();
}

std::vector<glm::vec3> SoftBody::positions() const {
    std::vector<glm::vec3> positions = skeleton_->particles;
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += offsets_[i].xyz;
    return positions;
}

double SoftBody::kineticEnergy() const {
    double sum = 0;
    for (std::size_t batch = 0; batch < motion_.rates.size(); ++batch) {
        for (std::size_t lane = 0; lane < kLanes; ++lane)
            sum += lengthSquared(motion_.rates[batch].get(lane)) / motion_.mobility[batch].lane[lane];
    }
    return sum / inverseMass_ / 2;
}

double SoftBody::elasticEnergy() const {
    double sum = 0;
    for (std::size_t batch = 0; batch < histories_.size(); ++batch) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const double stretch = histories_[batch].stretch.lane[lane];
            const double unsettled = stretch - histories_[batch].settled.lane[lane];
            const LinkBatch& links = skeleton_->linkBatches[batch];
            const double stiffening =
                1 - 2 * kSqueezeStiffening * std::min(stretch, 0.0) * links.perLength.lane[lane] / 3;
            sum +=
                links.stiffness.lane[lane] * (stretch * stretch * stiffening + kRelaxingShare * unsettled * unsettled);
        }
    }
    const double memory = kMemory / (skeleton_->size * skeleton_->size);
    const double reach = kMemoryReach * skeleton_->size;
    for (std::size_t i = 0; i < skeleton_->shares.size(); ++i) {
        const double squared = lengthSquared(offsets_[i].xyz);
        sum += memory * skeleton_->shares[i] * squared * (1 + squared / (2 * reach * reach));
    }
    return sum / inverseMass_ * soundSpeed_ * soundSpeed_ / 2;
}

std::size_t SoftBody::bytes() const {
    return sizeof(SoftBody) + 5 * offsets_.size() * sizeof(Packed) + histories_.size() * sizeof(LinkHistory) +
           cells_.vertices.size() * sizeof(Lanes3) + cells_.boxes.size() * sizeof(BoxBatch) +
           2 * cells_.centers.size() * sizeof(Vec3);
}

float SoftBody::idealSubstep() const { return kIdealSubstep * skeleton_->size / soundSpeed_; }

void SoftBody::begin(float substep) {
    weighModes(substep);
    substep_ = substep;
    lastCenters_ = cells_.centers;
    pullPerImpulse_ = inverseMass_ / (substep * soundSpeed_ * soundSpeed_);
}

/// Gives each mode twice the mass that it needs to be stable. With no substep they have their true masses.
void SoftBody::weighModes(float substep) {
    const float stride = substep * soundSpeed_;
    const float lean = stride * (stride * (1 + kRelaxingShare) / 2 + viscosity_ * skeleton_->size);
    if (lean == lean_) return;
    const Modes& modes = skeleton_->modes;
    const float memory = kMostMemory / (skeleton_->size * skeleton_->size);
    Mat3 gyration{0};
    for (std::size_t batch = 0; batch < modes.rest.size(); ++batch) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const float mobility = 1 / (1 + lean * (modes.stiffness[batch].lane[lane] + memory));
            const float before = std::exchange(motion_.mobility[batch].lane[lane], mobility);
            // A mode that becomes heavier must slow down, or it would gain energy.
            Lanes3& rates = motion_.rates[batch];
            if (lean_ > 0 && mobility < before) rates.set(lane, rates.get(lane) * std::sqrt(mobility / before));
            const Vec3 arm = modes.rest[batch].get(lane);
            gyration += (Mat3{lengthSquared(arm) * (1 + 1e-7)} - glm::outerProduct(arm, arm)) * double{mobility};
        }
    }
    perGyration_ = glm::inverse(gyration);
    lean_ = lean;
}

void SoftBody::accelerate() {
    if (!stirred_) return;
    const float crossings = substep_ * soundSpeed_ / skeleton_->size;
    // Heavy modes are slow, and would be overdamped. Near its limits the body turns viscous, or it would chatter.
    const float kept = std::sqrt(pace_) / (1 + kDamping * crossings * std::sqrt(motion_.mobility[0].lane[0]));
    const float kick = pace_ * substep_ * soundSpeed_ * soundSpeed_;
    twist_ = perGyration_ * accelerateModes(skeleton_->modes, pulls_.data(), kick, kept, motion_);
}

void SoftBody::updateVelocities() {
    sumModes(skeleton_->modes, twist_, motion_, velocities_.data());
    twist_ = glm::vec3{0};
    speed_ = longestOf(velocities_);
}

void SoftBody::advance() {
    if (!stirred_) return;
    updateVelocities();
    std::array<Packed, kMostParticles> before;
    std::ranges::copy(offsets_, before.begin());
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = offsets_[i] + velocities_[i] * substep_;
    const float crossings = substep_ * soundSpeed_ / skeleton_->size;
    const LinkResponse response{.viscosity = viscosity_ / crossings,
                                .relaxing = kRelaxingShare,
                                .settling = crossings / (crossings + kRelaxation)};
    const glm::vec3& first = velocities_[0].xyz;
    if (std::isfinite(first.x + first.y + first.z + speed_) && settleShape(response)) return;
    // A move past a limit is not made, so no body can ever turn inside out.
    // It eases back a little as well, or a body whose own links drove it there would stay.
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = before[i] * kEasing;
    still();
    shrinkToLimits();
    pace_ = kLeastPace;
    yield_ = std::min(yield_, kStoppedYield);
}

void SoftBody::end() {
    if (!stirred_) return;
    if (!std::isfinite(kineticEnergy() + lengthSquared(twist_))) still();
    updateVelocities();
    deformCells();
}

void SoftBody::still() {
    std::ranges::fill(motion_.rates, Lanes3{});
    std::ranges::fill(velocities_, Packed{});
    twist_ = glm::vec3{0};
    cells_.speed = speed_ = 0;
}

/// Brings pulls and yield up to date with the offsets. Returns whether they are within every limit.
bool SoftBody::settleShape(const LinkResponse& response) {
    const float memory = kMemory / (skeleton_->size * skeleton_->size);
    const float perReach = 1 / (kMemoryReach * skeleton_->size);
    std::array<Packed, kMostParticles> positions;
    float farthest = 0;
    for (std::size_t i = 0; i < skeleton_->particles.size(); ++i) {
        const float squared = glm::dot(offsets_[i].xyz, offsets_[i].xyz);
        positions[i] = Packed{skeleton_->particles[i]} + offsets_[i];
        pulls_[i] = offsets_[i] * (-memory * skeleton_->shares[i] * (1 + squared * perReach * perReach));
        farthest = std::max(farthest, squared);
    }
    const StrainRange strain =
        pullLinks(skeleton_->linkBatches, response, offsets_.data(), histories_.data(), pulls_.data());
    const float distress = std::max({-strain.least / kMostSqueeze, strain.most / kMostStretch,
                                     (1 - leastVolume(skeleton_->guards, positions.data())) / kMostCrush,
                                     std::sqrt(farthest) / (kMostOffset * skeleton_->size)});
    settledDistress_ = glm::mix(settledDistress_, std::min(distress, 1.0F), response.settling);
    const float relief = kRelief * std::max(settledDistress_ - distress, 0.0F);
    const float room = std::clamp((1 - distress + relief) / (1 - kHardening), 0.0F, 1.0F);
    pace_ = std::max(room * room, kLeastPace);
    yield_ = room * room * pace_;
    return distress < 1;
}

/// The shape at rest is within every limit, so shrinking the offsets always reaches one that is. The links
/// take it as long settled.
void SoftBody::shrinkToLimits() {
    while (true) {
        std::ranges::fill(histories_, LinkHistory{});
        if (settleShape({.settling = 1})) return;
        scale(offsets_, 0.95F);
    }
}

void SoftBody::deformCells() {
    std::array<Packed, kMostParticles> moves;
    for (std::size_t i = 0; i < offsets_.size(); ++i) moves[i] = offsets_[i] - marked_[i];
    const float travel = longestOf(std::span(moves).first(offsets_.size()));
    if (travel > kMileageGrain * skeleton_->spacing) {
        cells_.mileage += travel;
        marked_ = offsets_;
    }
    const float farthest = longestOf(offsets_);
    float bulge = farthest * farthest;
    cells_.speed = speed_;
    cells_.box = kEmptyBox;
    const Cells& rest = *cells_.rest;
    for (std::uint32_t cell = 0; cell < rest.parts.size(); ++cell) {
        cells_.centers[cell] = rest.parts[cell].center;
        Aabb box = grown(rest.parts[cell].box, farthest);
        if (!cells_.isRound()) {
            const MovedCell moved = moveCell(skeleton_->skin, rest.firstBatch[cell], rest.firstBatch[cell + 1],
                                             offsets_.data(), cells_.vertices.data());
            box = moved.box;
            cells_.centers[cell] += moved.meanOffset;
            bulge = std::max(bulge, moved.bulgeSquared);
        }
        cells_.boxes[cell / kLanes].set(cell % kLanes, compact(box));
        cells_.box = merged(cells_.box, cells_.boxOf(cell));
    }
    cells_.bulge = std::sqrt(bulge);
}

}  // namespace sinew
