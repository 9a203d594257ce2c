#include "deformable/deformable.hpp"

#include <functional>
#include <numeric>
#include <utility>

#include "deformable/self_crossing.hpp"
#include "geometry/triangles.hpp"
#include "tuning.hpp"

namespace sinew {
namespace {

/// Damping that takes less than this fraction of the velocity in a substep need not be implicit.
constexpr float kLightDamping = 0.13F;
/// m/s or m. Absurd forces could otherwise overflow single precision.
constexpr float kMaxNodeMagnitude = 1e7F;

/// (tr S) I - S, inverted. It is the inverse inertia of points whose second moment is S.
Mat3 inverseInertiaOf(const Mat3& spread) {
    const double trace = traceOf(spread);
    return trace > 0 ? glm::inverse(Mat3{1 + 1e-9} - spread / trace) / trace : Mat3{0};
}

/// The rotation R that maximises tr(Rᵀ A), by Newton's method from `rotation`. A is Σ m x (rest x)ᵀ.
Quat bestRotation(const Mat3& covariance, Quat rotation) {
    constexpr int kMaxNewtonSteps = 40;
    for (int step = 0; step < kMaxNewtonSteps; ++step) {
        const Mat3 product = covariance * glm::transpose(glm::mat3_cast(rotation));
        const Vec3 torque{product[1][2] - product[2][1], product[2][0] - product[0][2], product[0][1] - product[1][0]};
        Vec3 turn = inverseInertiaOf((product + glm::transpose(product)) / 2.0) * torque;
        // Far from the answer Newton's step may lead away from it.
        if (!(glm::dot(turn, torque) > 0) || lengthSquared(turn) > 1)
            turn = unitOr(torque, Vec3{0}) * (0.5 / (1 + step));
        rotation = glm::normalize(rotationBy(turn) * rotation);
        if (lengthSquared(turn) < 1e-14) break;
    }
    return rotation;
}

/// Of the nodes `indexOf(0)` to `indexOf(count - 1)`. With no `rest` positions there is no rotation.
template <class IndexOf>
RigidMotion fitMotion(const Nodes& nodes, std::size_t count, const IndexOf& indexOf, const Lattice* rest,
                      const Quat& guess) {
    const Vec3& reference = nodes.positions[indexOf(0)];
    double mass = 0;
    Vec3 moment{0};
    Vec3 momentum{0};
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t i = indexOf(k);
        mass += nodes.masses[i];
        moment += (nodes.positions[i] - reference) * nodes.masses[i];
        momentum += Vec3(nodes.velocities[i].xyz) * nodes.masses[i];
    }
    RigidMotion motion{.pose = {.position = reference + moment / mass}, .velocity = momentum / mass};
    if (rest == nullptr) return motion;
    Mat3 spread{0};
    Mat3 covariance{0};
    Vec3 angularMomentum{0};
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t i = indexOf(k);
        const Vec3 arm = nodes.positions[i] - motion.pose.position;
        spread += glm::outerProduct(arm * nodes.masses[i], arm);
        covariance += glm::outerProduct(arm * nodes.masses[i], rest->nodes[i]);
        angularMomentum += glm::cross(arm * nodes.masses[i], Vec3(nodes.velocities[i].xyz));
    }
    motion.pose.orientation = bestRotation(covariance, guess);
    motion.spin = inverseInertiaOf(spread) * angularMomentum;
    return motion;
}

/// Whether a corner of some cell that is mostly material has been pushed through the rest of it.
bool hasInvertedCell(const Lattice& lattice, const Nodes& nodes) {
    const double full = lattice.cellSize.x * lattice.cellSize.y * lattice.cellSize.z;
    return std::ranges::any_of(lattice.cells, [&](const Cell& cell) {
        for (unsigned corner = 0; corner < 8 && cell.volume > 0.9 * full; ++corner) {
            const auto side = [&](unsigned axis) {
                return nodes.starts[cell.nodes[corner | axis]].xyz - nodes.starts[cell.nodes[corner & ~axis]].xyz;
            };
            if (glm::dot(side(1), glm::cross(side(2), side(4))) <= 0) return true;
        }
        return false;
    });
}

}  // namespace

Deformable::Deformable(const BodyDef& particles)
    : links_(particles),
      layout_(std::make_shared<const SurfaceLayout>(particles)),
      selfCollide_(particles.selfCollide.value_or(!particles.faces.empty())),
      constantForces_(particles.particles.size()) {
    nodes_.positions.resize(particles.particles.size());
    nodes_.masses.resize(nodes_.size(), 1);
    resizeNodes();
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) setNode(i, particles.particles[i]);
    // A rope that cannot meet itself is an ideal chain.
    if (!particles.faces.empty() || selfCollide_)
        hinges_ = Hinges(layout_->mesh(), nodes_, RestFaces(particles), particles.bendingLength);
    followEdit();
}

Deformable::Deformable(std::shared_ptr<const SurfaceLayout> layout, double mass, const RigidMotion& motion)
    : layout_(std::move(layout)), motion_(motion) {
    const Lattice& lattice = embedding()->lattice;
    for (std::size_t i = 0; i < lattice.nodes.size(); ++i) {
        const Vec3 arm = motion.pose.orientation * lattice.nodes[i];
        nodes_.positions.push_back(motion.pose.position + arm);
        nodes_.masses.push_back(mass * lattice.massFractions[i]);
        nodes_.velocities.push_back(
            {motion.velocity + glm::cross(motion.spin, arm), static_cast<float>(1 / nodes_.masses[i])});
    }
    resizeNodes();
    measure();
}

void Deformable::resizeNodes() {
    const std::size_t padded = batchesFor(nodes_.size()) * kLanes;
    for (std::vector<Float4>* values : {&nodes_.starts, &nodes_.displacements, &nodes_.velocities, &nodes_.evaluated})
        values->resize(padded);
}

void Deformable::setMaterial(const SolidMaterial& material) {
    const Lattice& lattice = embedding()->lattice;
    const std::vector<CellDent> kept = material.yieldStrain ? dents() : std::vector<CellDent>();
    cells_ = Cells(lattice, layout_->cellElements(material.soundSpeed), mass_, material, motion_.pose.orientation);
    damping_ = static_cast<float>(material.damping);
    // The yield stress over the density and the size.
    maxDampingAcceleration_ =
        static_cast<float>(kYieldDampingFraction * material.soundSpeed * material.soundSpeed *
                           material.yieldStrain.value_or(0) / longestSide(boxAround(lattice.nodes)));
    lowestFrequency_ = material.lowestFrequency;
    tears_ = material.tears;
    substepRate = 0;
    setDents(kept);
}

void Deformable::setDents(std::span<const CellDent> dents) {
    for (std::size_t cell = 0; cell < dents.size(); ++cell) cells_.setDent(cell, dents[cell]);
    followEdit();
}

void Deformable::fitDents() {
    if (cells_.yields()) cells_.follow(nodes_, true);
}

std::vector<CellDent> Deformable::dents() const {
    std::vector<CellDent> all(cells_.yields() ? embedding()->lattice.cells.size() : 0);
    for (std::size_t cell = 0; cell < all.size(); ++cell) all[cell] = cells_.dentOf(cell);
    return all;
}

void Deformable::becomeTorn(const BodyDef& particles, std::span<const std::uint32_t> linkOrigins) {
    Deformable torn(particles);
    torn.links_.takeLoads(links_, linkOrigins);
    torn.anchors = std::move(anchors);
    // They name features that are gone, and are kept only to be reported.
    torn.contacts = std::move(contacts);
    for (SurfaceContact& contact : torn.contacts) {
        contact.spent = true;
        contact.point += glm::vec3(nodes_.origin - torn.nodes_.origin);
    }
    torn.contactTime = contactTime;
    torn.margin = margin;
    torn.substepRate = substepRate;
    torn.loadRate = loadRate;
    *this = std::move(torn);
}

void Deformable::dropContactsWith(std::uint32_t body) {
    for (SurfaceContact& contact : contacts) contact.spent = contact.spent || contact.body == body;
}

void Deformable::followEdit() {
    measure();
    links_.follow(nodes_);
    if (cells_.batchCount() == 0) return;
    for (std::size_t i = 0; i < nodes_.size(); ++i)
        nodes_.evaluated[i] = {nodes_.starts[i].xyz, nodes_.velocities[i].w};
    cells_.follow(nodes_);
}

void Deformable::move(const Pose& from, const Pose& to) {
    const Quat turn = to.orientation * glm::conjugate(from.orientation);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Vec3 arm = nodes_.positions[i] - motion_.pose.position;
        nodes_.positions[i] = toWorld(to, toLocal(from, nodes_.positions[i]));
        if (embedding() == nullptr) continue;
        // The rigid velocity stays in world axes, as a rigid body's does, and the deformation turns with the body.
        const Vec3 deforming = Vec3(nodes_.velocities[i].xyz) - motion_.velocity - glm::cross(motion_.spin, arm);
        nodes_.velocities[i].xyz = motion_.velocity + glm::cross(motion_.spin, turn * arm) + turn * deforming;
    }
    if (embedding() != nullptr) motion_.pose.orientation = turn * motion_.pose.orientation;
    cells_.turn(turn);
    contacts.clear();
    measure();
}

void Deformable::addVelocity(const Vec3& velocity, const Vec3& spin) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (nodes_.velocities[i].w > 0)
            nodes_.velocities[i].xyz += glm::vec3(velocity + glm::cross(spin, nodes_.positions[i] - nodes_.origin));
    }
    measure();
}

void Deformable::setNode(std::uint32_t node, const Particle& particle) {
    nodes_.positions[node] = particle.position;
    nodes_.velocities[node] =
        particle.pinned ? Float4{} : Float4{particle.velocity, static_cast<float>(1 / particle.mass)};
    // What has been applied for this step stays.
    const double oldMass = std::exchange(nodes_.masses[node], particle.mass);
    if (!nodes_.accelerations.empty()) nodes_.accelerations[node].xyz *= static_cast<float>(oldMass / particle.mass);
    applyForce(node, particle.force - std::exchange(constantForces_[node], particle.force));
}

void Deformable::setParticle(std::uint32_t node, const Particle& particle) {
    setNode(node, particle);
    followEdit();
}

void Deformable::applyForce(std::uint32_t node, const Vec3& force) {
    if (force == Vec3{0} && nodes_.accelerations.empty()) return;
    nodes_.accelerations.resize(nodes_.starts.size());
    nodes_.accelerations[node].xyz += glm::vec3(force / nodes_.masses[node]);
    hasPassingForces_ = true;
}

void Deformable::clearForces() {
    if (!std::exchange(hasPassingForces_, false)) return;
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_.accelerations[i].xyz = constantForces_[i] / nodes_.masses[i];
}

void Deformable::stop() {
    for (Float4& node : nodes_.velocities) node.xyz = glm::vec3{0};
    measure();
}

RigidMotion Deformable::motionOf(const Anchor& anchor, const Quat& guess) const {
    return fitMotion(
        nodes_, anchor.nodes.size(), [&](std::size_t i) { return anchor.nodes[i]; },
        embedding() != nullptr ? &embedding()->lattice : nullptr, guess);
}

Vec3 Deformable::positionOf(const Stencil& point) const {
    const Vec3& first = nodes_.positions[point.nodes[0]];
    Vec3 offset{0};
    for (std::size_t i = 1; i < point.nodes.size(); ++i)
        offset += (nodes_.positions[point.nodes[i]] - first) * double{point.weights[i]};
    return first + offset;
}

Aabb Deformable::bounds() const {
    const MovingBox& box = surface_.boxes.back();
    return grown({nodes_.origin + Vec3(box.low.xyz), nodes_.origin + Vec3(box.high.xyz)}, layout_->radius());
}

std::uint32_t Deformable::cost() const {
    const auto batches = static_cast<double>(12 * cells_.batchCount() + links_.batchCount() + 2 * hinges_.batchCount());
    const double work = batches * std::max<double>(neededRate() / kBaseSubstepRate, 1) / 4 +
                        static_cast<double>(2 * layout_->mesh().patches.size());
    return static_cast<std::uint32_t>(std::min(work, 1e5));
}

std::size_t Deformable::bytes() const {
    return nodes_.starts.size() * (5 * sizeof(Float4) + 2 * sizeof(Vec3) + sizeof(double)) +
           cells_.batchCount() * (sizeof(CellHistory) + (cells_.yields() ? sizeof(CellPlasticity) : 0)) +
           links_.batchCount() * sizeof(LinkBatch) + surface_.positions.size() * 2 * sizeof(Float4) +
           surface_.boxes.size() * sizeof(MovingBox) + contacts.size() * sizeof(SurfaceContact);
}

bool Deformable::prepareSelfSearch(std::vector<Float4>& scratch) {
    if (embedding() != nullptr) surface_.findOffsets(*layout_, glm::mat3_cast(motion_.pose.orientation), fit_, scratch);
    return !tangled_;
}

/// Takes the centre of mass as the new origin.
void Deformable::measure() {
    const Lattice* rest = embedding() != nullptr ? &embedding()->lattice : nullptr;
    motion_ = fitMotion(nodes_, nodes_.size(), std::identity{}, rest, motion_.pose.orientation);
    mass_ = std::accumulate(nodes_.masses.begin(), nodes_.masses.end(), 0.0);
    const Vec3 shift = motion_.pose.position - std::exchange(nodes_.origin, motion_.pose.position);
    for (SurfaceContact& contact : contacts) contact.point -= glm::vec3(shift);
    const Mat3 rotation = glm::mat3_cast(motion_.pose.orientation);
    double fastest = 0;
    double twiceEnergy = 0;
    double farthest = 0;

    pinned_ = false;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Vec3 arm = nodes_.positions[i] - nodes_.origin;
        const Float4& velocity = nodes_.velocities[i];
        nodes_.starts[i] = {arm, static_cast<float>(nodes_.masses[i] / mass_)};
        nodes_.displacements[i] = {.w = velocity.w};
        pinned_ = pinned_ || velocity.w == 0;
        fastest = std::max(fastest, lengthSquared(velocity.xyz));
        twiceEnergy += nodes_.masses[i] * lengthSquared(velocity.xyz);
        if (rest == nullptr) continue;
        farthest = std::max(farthest, lengthSquared(arm - rotation * rest->nodes[i]));
    }
    topSpeed_ = std::sqrt(fastest);
    meanSpeed_ = std::sqrt(twiceEnergy / mass_);
    maxOffset_ = std::sqrt(farthest);

    fit_ = fitRigidMotion(nodes_, {.velocity = motion_.velocity});
    updateSurface(nodes_.velocities);
    tangled_ = rest != nullptr && maxOffset_ > smallest(rest->cellSize) / 2 &&
               (hasInvertedCell(*rest, nodes_) || (tangled_ && crossesItself(*layout_, surface_)));
}

void Deformable::beginStep() {
    links_.beginStep(nodes_);
    const double size = largest(sizeOf(bounds()));
    const double slowness = 1 / (1 + meanSpeed_ * meanSpeed_ / (kRubbingSpeed * kRubbingSpeed * size));
    rubbingDamping_ = static_cast<float>(slowness * std::min(kRubbingDamping / std::sqrt(size), lowestFrequency_));
    rubbingRelaxation_ = static_cast<float>(slowness * kRubbingRelaxation / std::sqrt(size));
}

/// 1/s. A material that yields cannot pass on more than its yield stress, by its viscosity either.
float Deformable::currentDamping() const {
    const float damping = damping_ * (1 + kStrainDamping * cells_.strain()) + rubbingDamping_;
    if (!cells_.yields()) return damping;
    return std::min(damping, maxDampingAcceleration_ / std::max(deformationSpeed(nodes_, fit_), 1e-20F));
}

void Deformable::accelerate(NodeUpdate update, ParallelFor loops) {
    if (embedding() != nullptr) {
        fit_ = fitRigidMotion(nodes_, fit_);
        update.spinChange -= (fit_.spin + update.spinChange) * (1 - update.spinFactor);
        update.deformationFactor = 1 / (1 + currentDamping() * update.time);
        update.retardation = kViscosity * update.time;
        const bool isImplicit = update.deformationFactor < 1 - kLightDamping && !cells_.yields();
        const float fraction = isImplicit ? 1 - update.deformationFactor : 0;
        const auto inverseMass = static_cast<float>(fraction / mass_);
        nodes_.share = {fraction > 0, fraction, inverseMass, fit_.inverseInertia * inverseMass, fit_.center};
    }
    accelerateNodes(nodes_, fit_, update);
    if (cells_.batchCount() > 0)
        cells_.apply(nodes_, update.time, 1 - nodes_.share.fraction, rubbingRelaxation_, fit_.spin, loops);
    hinges_.apply(nodes_, update.time, loops);
}

void Deformable::solveLinks(float time, ParallelFor loops) {
    links_.warmStart(nodes_, time, loops);
    links_.solve(nodes_, time, loops);
}

void Deformable::moveNodes(float time) {
    sinew::moveNodes(nodes_, time);
    if (embedding() != nullptr)
        motion_.pose.orientation = rotationBy(Vec3(fit_.spin * time)) * motion_.pose.orientation;
}

void Deformable::measureStretch() {
    if (!tears_) return;
    const PeakStretch now = findPeakStretch(embedding()->lattice, nodes_, cells_.strainScale());
    if (now.strain > peakStretch_.strain) peakStretch_ = now;
}

void Deformable::endStep() {
    // False for NaN too.
    const auto isInRange = [](const Float4& value) {
        return glm::dot(value.xyz, value.xyz) < kMaxNodeMagnitude * kMaxNodeMagnitude;
    };
    if (std::ranges::all_of(nodes_.displacements, isInRange) && std::ranges::all_of(nodes_.velocities, isInRange)) {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            nodes_.positions[i] += Vec3(nodes_.displacements[i].xyz);
            // Motion that dies away would end in denormal numbers, which some processors are very slow with.
            glm::vec3& velocity = nodes_.velocities[i].xyz;
            if (glm::dot(velocity, velocity) < 1e-24F) velocity = glm::vec3{0};
        }
        measure();
        return;
    }
    for (std::size_t i = 0; i < nodes_.starts.size(); ++i) {
        const bool free = i < nodes_.size() && nodes_.evaluated[i].w > 0;
        nodes_.displacements[i] = nodes_.velocities[i] = {.w = free ? static_cast<float>(1 / nodes_.masses[i]) : 0};
    }
    contacts.clear();
    for (Anchor& anchor : anchors) anchor.force = anchor.torque = glm::vec3{0};
    motion_.pose.orientation = kNoRotation;
    substepRate = loadRate = margin = 0;
    measure();
    links_.forget();
    forgetPeakStretch();
    if (embedding() != nullptr) cells_.reset(motion_.pose.orientation * glm::quat_cast(embedding()->lattice.axes));
    followEdit();
}

}  // namespace sinew
