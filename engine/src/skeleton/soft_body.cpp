#include "skeleton/soft_body.hpp"

#include <utility>

#include "tuning.hpp"

namespace sinew {
namespace {

/// The cells' path length ignores motion within this fraction of the particles' spacing.
constexpr float kPathResolution = 0.004F;

float longestOf(std::span<const Float4> vectors) {
    float squared = 0;
    for (const Float4& vector : vectors) squared = std::max(squared, glm::dot(vector.xyz, vector.xyz));
    return std::sqrt(squared);
}

void scale(std::span<Float4> vectors, float factor) {
    for (Float4& vector : vectors) vector = vector * factor;
}

}  // namespace

SoftBody::SoftBody(const Skeleton& skeleton, double mass, double softness)
    : skeleton_(&skeleton),
      inverseMass_(static_cast<float>(1 / mass)),
      motion_{.rates = std::vector<Lanes3>(skeleton.modes.rest.size()),
              .mobility = std::vector<Lanes>(skeleton.modes.rest.size())},
      offsets_(skeleton.modes.rest.size() * kLanes),
      velocities_(offsets_),
      forces_(offsets_),
      pathOffsets_(offsets_),
      histories_(skeleton.linkBatches.size()),
      cells_{.rest = &skeleton.cells,
             .vertices = std::vector<Lanes3>(skeleton.skin.batches.size()),
             .boxes = std::vector<BoxBatch>(batchesFor(skeleton.cells.parts.size())),
             .centers = std::vector<Vec3>(skeleton.cells.parts.size())} {
    setSoftness(softness);
    setModeMasses(0);
}

void SoftBody::setSoftness(double softness) {
    const auto speed =
        static_cast<float>(std::sqrt(kModulusScale * skeleton_->size) / std::max(softness, kMinSoftness));
    // Stiffening a squashed body would give it energy from nowhere, so its squash shrinks to keep the energy.
    if (speed > soundSpeed_) scale(offsets_, soundSpeed_ / speed);
    soundSpeed_ = speed;
    viscosity_ = static_cast<float>(std::min(kViscosity / softness, kMaxViscosity));
    shrinkToLimits();
    deformCells();
}

void SoftBody::deform(std::span<const DeformationSample> samples) {
    std::vector<glm::vec3> points;
    std::vector<Float4> offsets;
    std::vector<Float4> velocities;
    for (const DeformationSample& sample : samples) {
        points.emplace_back(sample.point);
        offsets.push_back({sample.offset});
        velocities.push_back({sample.velocity});
    }
    // Passing a field through the modes leaves out any rigid motion in it.
    const auto fit = [&](std::span<const Float4> values) {
        for (std::size_t i = 0; i < skeleton_->particles.size(); ++i)
            forces_[i] = blend(weightsAt(skeleton_->particles[i], points), values) * skeleton_->shares[i];
        stop();
        modalSpin_ = inverseUnitInertia_ * accelerateModes(skeleton_->modes, forces_.data(), 1, 1, motion_);
        updateVelocities();
    };
    deformed_ = true;
    setModeMasses(0);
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
                1 - 2 * kCompressionStiffening * std::min(stretch, 0.0) * links.perLength.lane[lane] / 3;
            sum += links.stiffness.lane[lane] *
                   (stretch * stretch * stiffening + kMaxwellStiffness * unsettled * unsettled);
        }
    }
    const double shapeMatching = kShapeMatchStiffness / (skeleton_->size * skeleton_->size);
    const double reach = kShapeMatchRange * skeleton_->size;
    for (std::size_t i = 0; i < skeleton_->shares.size(); ++i) {
        const double squared = lengthSquared(offsets_[i].xyz);
        sum += shapeMatching * skeleton_->shares[i] * squared * (1 + squared / (2 * reach * reach));
    }
    return sum / inverseMass_ * soundSpeed_ * soundSpeed_ / 2;
}

std::size_t SoftBody::bytes() const {
    return sizeof(SoftBody) + 5 * offsets_.size() * sizeof(Float4) + histories_.size() * sizeof(LinkHistory) +
           cells_.vertices.size() * sizeof(Lanes3) + cells_.boxes.size() * sizeof(BoxBatch) +
           2 * cells_.centers.size() * sizeof(Vec3);
}

float SoftBody::accurateSubstep() const { return kAccurateSubstep * skeleton_->size / soundSpeed_; }

void SoftBody::begin(float substep) {
    setModeMasses(substep);
    substep_ = substep;
    lastCenters_ = cells_.centers;
    forcePerImpulse_ = inverseMass_ / (substep * soundSpeed_ * soundSpeed_);
}

/// Gives each mode twice the mass that it needs to be stable. With no substep they have their true masses.
void SoftBody::setModeMasses(float substep) {
    const float stride = substep * soundSpeed_;
    const float massCoefficient = stride * (stride * (1 + kMaxwellStiffness) / 2 + viscosity_ * skeleton_->size);
    if (massCoefficient == massCoefficient_) return;
    const Modes& modes = skeleton_->modes;
    const float shapeMatching = kMaxShapeMatchStiffness / (skeleton_->size * skeleton_->size);
    Mat3 unitInertia{0};
    for (std::size_t batch = 0; batch < modes.rest.size(); ++batch) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const float mobility = 1 / (1 + massCoefficient * (modes.stiffness[batch].lane[lane] + shapeMatching));
            const float before = std::exchange(motion_.mobility[batch].lane[lane], mobility);
            // A mode that becomes heavier must slow down, or it would gain energy.
            Lanes3& rates = motion_.rates[batch];
            if (massCoefficient_ > 0 && mobility < before)
                rates.set(lane, rates.get(lane) * std::sqrt(mobility / before));
            const Vec3 arm = modes.rest[batch].get(lane);
            unitInertia += (Mat3{lengthSquared(arm) * (1 + 1e-7)} - glm::outerProduct(arm, arm)) * double{mobility};
        }
    }
    inverseUnitInertia_ = glm::inverse(unitInertia);
    massCoefficient_ = massCoefficient;
}

void SoftBody::accelerate() {
    if (!deformed_) return;
    const float crossings = substep_ * soundSpeed_ / skeleton_->size;
    // Heavy modes are slow, and would be overdamped. Near its limits the body turns viscous, or it would chatter.
    const float kept = std::sqrt(forceScale_) / (1 + kModeDamping * crossings * std::sqrt(motion_.mobility[0].lane[0]));
    const float kick = forceScale_ * substep_ * soundSpeed_ * soundSpeed_;
    modalSpin_ = inverseUnitInertia_ * accelerateModes(skeleton_->modes, forces_.data(), kick, kept, motion_);
}

void SoftBody::updateVelocities() {
    sumModes(skeleton_->modes, modalSpin_, motion_, velocities_.data());
    modalSpin_ = glm::vec3{0};
    speed_ = longestOf(velocities_);
}

void SoftBody::advance() {
    if (!deformed_) return;
    updateVelocities();
    std::array<Float4, kMaxSkeletonParticles> before;
    std::ranges::copy(offsets_, before.begin());
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = offsets_[i] + velocities_[i] * substep_;
    const float crossings = substep_ * soundSpeed_ / skeleton_->size;
    const LinkResponse response{.viscosity = viscosity_ / crossings,
                                .relaxing = kMaxwellStiffness,
                                .settling = crossings / (crossings + kMaxwellTime)};
    const glm::vec3& first = velocities_[0].xyz;
    if (std::isfinite(first.x + first.y + first.z + speed_) && updateForces(response)) return;
    // A move past a limit is not made, so no body can ever turn inside out.
    // It eases back a little as well, or a body whose own links drove it there would stay.
    for (std::size_t i = 0; i < offsets_.size(); ++i) offsets_[i] = before[i] * kLimitRetreat;
    stop();
    shrinkToLimits();
    forceScale_ = kMinForceScale;
    compliance_ = std::min(compliance_, kLimitCompliance);
}

void SoftBody::end() {
    if (!deformed_) return;
    if (!std::isfinite(kineticEnergy() + lengthSquared(modalSpin_))) stop();
    updateVelocities();
    deformCells();
}

void SoftBody::stop() {
    std::ranges::fill(motion_.rates, Lanes3{});
    std::ranges::fill(velocities_, Float4{});
    modalSpin_ = glm::vec3{0};
    cells_.speed = speed_ = 0;
}

/// Brings the forces and compliance up to date with the offsets. Returns whether they are within every limit.
bool SoftBody::updateForces(const LinkResponse& response) {
    const float shapeMatching = kShapeMatchStiffness / (skeleton_->size * skeleton_->size);
    const float perReach = 1 / (kShapeMatchRange * skeleton_->size);
    std::array<Float4, kMaxSkeletonParticles> positions;
    float farthest = 0;
    for (std::size_t i = 0; i < skeleton_->particles.size(); ++i) {
        const float squared = glm::dot(offsets_[i].xyz, offsets_[i].xyz);
        positions[i] = Float4{skeleton_->particles[i]} + offsets_[i];
        forces_[i] = offsets_[i] * (-shapeMatching * skeleton_->shares[i] * (1 + squared * perReach * perReach));
        farthest = std::max(farthest, squared);
    }
    const StrainRange strain =
        addLinkForces(skeleton_->linkBatches, response, offsets_.data(), histories_.data(), forces_.data());
    const float strainRatio = std::max({-strain.least / kMaxCompression, strain.most / kMaxStretch,
                                        (1 - minVolumeRatio(skeleton_->tetrahedra, positions.data())) / kMaxVolumeLoss,
                                        std::sqrt(farthest) / (kMaxOffsetFraction * skeleton_->size)});
    meanStrainRatio_ = glm::mix(meanStrainRatio_, std::min(strainRatio, 1.0F), response.settling);
    const float relief = kUnloadingLead * std::max(meanStrainRatio_ - strainRatio, 0.0F);
    const float room = std::clamp((1 - strainRatio + relief) / (1 - kHardeningStart), 0.0F, 1.0F);
    forceScale_ = std::max(room * room, kMinForceScale);
    compliance_ = room * room * forceScale_;
    return strainRatio < 1;
}

/// The shape at rest is within every limit, so shrinking the offsets always reaches one that is. The links
/// take it as long settled.
void SoftBody::shrinkToLimits() {
    while (true) {
        std::ranges::fill(histories_, LinkHistory{});
        if (updateForces({.settling = 1})) return;
        scale(offsets_, 0.95F);
    }
}

void SoftBody::deformCells() {
    std::array<Float4, kMaxSkeletonParticles> moves;
    for (std::size_t i = 0; i < offsets_.size(); ++i) moves[i] = offsets_[i] - pathOffsets_[i];
    const float travel = longestOf(std::span(moves).first(offsets_.size()));
    if (travel > kPathResolution * skeleton_->spacing) {
        cells_.pathLength += travel;
        pathOffsets_ = offsets_;
    }
    const float farthest = longestOf(offsets_);
    float maxOffset = farthest * farthest;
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
            maxOffset = std::max(maxOffset, moved.maxOffsetSquared);
        }
        cells_.boxes[cell / kLanes].set(cell % kLanes, toFloatAabb(box));
        cells_.box = merged(cells_.box, cells_.boxOf(cell));
    }
    cells_.maxOffset = std::sqrt(maxOffset);
}

}  // namespace sinew
