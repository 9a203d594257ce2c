// Moves a group's bodies and constraints into the solver's batches, and the results back out.
#include "solver/group_solver.hpp"
#include "wide/prefetch.hpp"

namespace sinew {
namespace {

/// A contact rebounds only from more than the speed that gravity adds in this many steps, so resting bodies stay so.
constexpr double kReboundSteps = 1.5;
/// m/s. Nor from less than this, with no gravity.
constexpr double kSlowestRebound = 0.005;
/// A blow with no bounce is followed until this share of its speed is left. The substeps can take the rest.
constexpr double kBlowRemainder = 0.1;
/// m/s and rad/s. Absurd forces could otherwise overflow single precision.
constexpr float kFastest = 1e7F;

template <class T>
void growTo(std::vector<T>& items, std::size_t count) {
    if (items.size() < count) items.resize(count);
}

bool isSane(const Motion& motion) {
    const glm::vec3 sizes = magnitudes(motion.linear.xyz) + magnitudes(motion.angular.xyz);
    return sizes.x + sizes.y + sizes.z < kFastest;
}

/// Motion that dies away would end in subnormal numbers, which some processors are very slow with.
glm::vec3 withoutDust(const glm::vec3& motion) { return glm::dot(motion, motion) > 1e-24F ? motion : glm::vec3{0}; }

/// One end of a joint as the kernel sees it. The static slot has no pose, so such an end is given in world axes.
struct JointEnd {
    Vec3 center;
    Pose frame;

    JointEnd(std::span<const Body> bodies, std::uint32_t body, std::uint32_t slot, const Pose& local)
        : center(0), frame(local) {
        if (slot != kStaticSlot) {
            center = bodies[body].position;
            return;
        }
        frame = frameInWorld(bodies, body, local);
        std::swap(center, frame.position);
    }
};

}  // namespace

SlotPair GroupSolver::slotsOf(std::uint32_t a, std::uint32_t b) {
    const auto slotOf = [&](std::uint32_t body) {
        const std::uint32_t slot = body == kNoIndex ? kStaticSlot : plan_->slots[body];
        if (slot != IslandPlan::kMovingSlot) return slot;
        members_.push_back(body);
        return static_cast<std::uint32_t>(members_.size());
    };
    return {slotOf(a), slotOf(b)};
}

void GroupSolver::colour() {
    const std::span own = group_->bodies.of(plan_->bodies);
    members_.assign(own.begin(), own.end());
    contacts_.clear();
    joints_.clear();
    softPairs_.clear();
    softRuns_.clear();
    softTouches_.clear();
    strikingTouches_.clear();
    for (const Touch& touch : group_->touches.of(plan_->touches)) {
        const SlotPair slots = slotsOf(touch.a, touch.b);
        if (touch.strikes) strikingTouches_.push_back({&touch, slots});
        if (touch.grip != nullptr) {
            addSoftTouch(touch, slots);
        } else {
            contacts_.add({slots.a, slots.b, static_cast<std::uint32_t>(&touch - plan_->touches.data()), touch.points});
        }
    }
    for (const std::uint32_t index : group_->joints.of(plan_->joints)) {
        const Joint& joint = dynamics_->joints[index];
        const SlotPair slots = slotsOf(joint.a, joint.b);
        joints_.add({slots.a, slots.b, index, static_cast<std::uint8_t>(joint.kind)});
    }

    bodyBatchCount_ = batchesFor(members_.size());
    const std::size_t slotCount = 1 + bodyBatchCount_ * kLanes;
    contacts_.sort(slotCount, false);
    joints_.sort(slotCount, true);
    softPairs_.sort(slotCount, false);
    orderSoftTouches();
    growTo(velocities_, slotCount);
    growTo(shifts_, slotCount);
    growTo(responses_, slotCount);
    if (hasTurningArms()) growTo(turnedResponses_, slotCount);
    growTo(orientations_, slotCount);
    growTo(bodyBatches_, bodyBatchCount_);
    growTo(contactBatches_, contacts_.batchCount());
    growTo(jointBatches_, joints_.batchCount());
    velocities_[kStaticSlot] = {};
    orientations_[kStaticSlot] = {.w = 1};
}

void GroupSolver::addSoftTouch(const Touch& touch, SlotPair slots) {
    if (softTouches_.empty() || softTouches_.back().touch->a != touch.a || softTouches_.back().touch->b != touch.b) {
        softPairs_.add({slots.a, slots.b, static_cast<std::uint32_t>(softRuns_.size())});
        softRuns_.push_back({.first = static_cast<std::uint32_t>(softTouches_.size())});
    }
    ++softRuns_.back().count;
    softTouches_.push_back({&touch, slots});
}

void GroupSolver::orderSoftTouches() {
    softOrder_.clear();
    softBatches_.clear();
    for (std::size_t index = 0; index < softPairs_.batchCount(); ++index) {
        const auto first = static_cast<std::uint32_t>(softOrder_.size());
        for (const Colouring::Edge& pair : softPairs_.batch(index)) {
            for (const SlottedTouch& touch : softRuns_[pair.item].of(softTouches_)) softOrder_.push_back(&touch);
        }
        softBatches_.push_back({first, static_cast<std::uint32_t>(softOrder_.size()) - first});
    }
    growTo(softContacts_, softOrder_.size());
}

void GroupSolver::loadBodies(std::size_t index) {
    static constexpr Body kSpare;
    BodyBatch& batch = bodyBatches_[index];
    batch.firstSlot = static_cast<std::uint32_t>(1 + index * kLanes);
    const float time = substep_.time;
    const auto gravity = glm::vec3(dynamics_->gravity);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const std::size_t member = index * kLanes + lane;
        const Body& body = member < members_.size() ? dynamics_->bodies[members_[member]] : kSpare;
        const bool dynamic = body.isDynamic();
        const glm::quat orientation(body.orientation);
        orientations_[member + 1] = {{orientation.x, orientation.y, orientation.z}, orientation.w};
        batch.freeVelocity.set(lane, body.velocity);
        batch.freeSpin.set(lane, body.spin);
        batch.kick.set(lane, dynamic ? (gravity + body.force * body.inverseMass) * time : glm::vec3{0});
        batch.spinKick.set(lane, body.torque * time);
        batch.kept.lane[lane] = dynamic && body.damping > 0 ? 1 / (1 + body.damping * time) : 1;
        batch.inverseMass.lane[lane] = body.inverseMass;
        batch.inverseInertia.set(lane, body.inverseInertia);
        batch.gyration.set(lane, body.inverseInertia.x > 0 ? glm::vec3(body.collider->gyration) : glm::vec3{1});
    }
}

void GroupSolver::loadContacts(std::size_t index) {
    ContactBatch& batch = contactBatches_[index];
    const std::span edges = contacts_.batch(index);
    batch.count = static_cast<std::uint32_t>(edges.size());
    batch.pointCount = edges.back().kind;
    batch.resistsRolling = false;
    batch.a.fill(kStaticSlot);
    batch.b.fill(kStaticSlot);
    batch.manifolds.fill(&noContact_);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        const Touch& touch = plan_->touches[edges[lane].item];
        batch.a[lane] = edges[lane].a;
        batch.b[lane] = edges[lane].b;
        batch.manifolds[lane] = touch.manifold;
        // They are read once a run of batches has been loaded.
        prefetch(*touch.manifold, offsetof(Manifold, rolling));
        batch.resistsRolling = batch.resistsRolling || touch.resistsRolling;
    }
}

void GroupSolver::loadJoints(std::size_t index) {
    JointBatch& batch = jointBatches_[index];
    const std::span edges = joints_.batch(index);
    batch = {};
    batch.kind = static_cast<JointKind>(edges[0].kind);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        Joint& joint = dynamics_->joints[edges[lane].item];
        const JointEnd a(dynamics_->bodies, joint.a, edges[lane].a, joint.frameA);
        const JointEnd b(dynamics_->bodies, joint.b, edges[lane].b, joint.frameB);
        batch.a[lane] = edges[lane].a;
        batch.b[lane] = edges[lane].b;
        batch.offset.set(lane, b.center - a.center);
        batch.anchorA.set(lane, a.frame.position);
        batch.anchorB.set(lane, b.frame.position);
        for (std::size_t row = 0; row < joint.forces.size(); ++row)
            batch.impulses[row].lane[lane] = joint.forces[row] * substep_.time;
        if (joint.kind == JointKind::Ball) continue;

        if (joint.kind == JointKind::Hinge) joint.turn = hingeAngle(dynamics_->bodies, joint);
        const bool cone = joint.kind == JointKind::Cone;
        batch.frameA.set(lane, a.frame.orientation);
        batch.frameB.set(lane, b.frame.orientation);
        batch.low.lane[lane] = joint.low;
        batch.high.lane[lane] = cone ? 0 : joint.high;
        batch.speed.lane[lane] = cone ? std::cos(joint.high) : joint.speed;
        batch.strength.lane[lane] = joint.strength;
        batch.turn.lane[lane] = cone ? std::sin(joint.high) : static_cast<float>(joint.turn);
    }
}

void GroupSolver::loadImpacts() {
    const std::vector<Body>& bodies = dynamics_->bodies;
    impacts_.clear();
    for (const auto& [touch, slots] : strikingTouches_) {
        const double pull = std::abs(glm::dot(dynamics_->gravity, Vec3(touch->manifold->normal.xyz)));
        const Body& a = bodies[touch->a];
        const Body& b = bodies[touch->b];
        const float restitution = std::max(a.restitution, b.restitution);
        const double least = restitution > 0 ? kSlowestRebound : kBlowRemainder * glm::length(b.velocity - a.velocity);
        impacts_.add(substep_, slots, *touch->manifold, restitution,
                     static_cast<float>(least + kReboundSteps * pull * dynamics_->stepTime));
    }
}

const SoftSlot* GroupSolver::softIn(std::uint32_t slot) const {
    const auto found = std::ranges::lower_bound(softBodies_, slot, {}, &SoftSlot::slot);
    return found != softBodies_.end() && found->slot == slot ? &*found : nullptr;
}

void GroupSolver::loadSoftBodies() {
    softBodies_.clear();
    softJoints_.clear();
    if (dynamics_->softs.empty()) return;
    for (std::uint32_t member = 0; member < members_.size(); ++member) {
        const Body& body = dynamics_->bodies[members_[member]];
        if (body.soft == kNoIndex) continue;
        softBodies_.push_back({&dynamics_->softs[body.soft], member + 1, glm::mat3_cast(glm::quat(body.orientation))});
        softBodies_.back().body->begin(substep_.time);
    }
    for (std::size_t index = 0; index < joints_.batchCount(); ++index) {
        for (std::size_t lane = 0; lane < joints_.batch(index).size(); ++lane) {
            const SoftSlot* a = softIn(joints_.batch(index)[lane].a);
            const SoftSlot* b = softIn(joints_.batch(index)[lane].b);
            if (a != nullptr || b != nullptr) softJoints_.emplace_back(a, b, jointBatches_[index], lane);
        }
    }
    for (SoftJoint& joint : softJoints_) joint.shareWith(softJoints_);
}

void GroupSolver::storeBodies(std::size_t index) {
    Body& body = dynamics_->bodies[members_[index]];
    const Motion& motion = velocities_[index + 1];
    const Packed& orientation = orientations_[index + 1];
    dynamics_->lastPoses[members_[index]] = body.pose();
    if (!isSane(motion) || !isSane(shifts_[index + 1])) {
        body.velocity = body.spin = Vec3{0};
        return;
    }
    const glm::vec3 shift = shifts_[index + 1].linear.xyz;
    body.position += Vec3(shift);
    body.orientation = glm::normalize(Quat(orientation.w, Vec3(orientation.xyz)));
    body.velocity = withoutDust(motion.linear.xyz);
    body.spin = withoutDust(motion.angular.xyz);
    // The narrow phase looked ahead along `travel`, and not where the body went instead.
    const glm::vec3 surprise = shift - body.travel;
    const float thin = body.innerRadius * body.innerRadius;
    body.deflected = glm::dot(surprise, surprise) > 0.04F * thin &&
                     std::max(glm::dot(shift, shift), glm::dot(surprise, surprise)) > 0.25F * thin;
}

void GroupSolver::storeJoints(std::size_t index) {
    const JointBatch& batch = jointBatches_[index];
    const std::span edges = joints_.batch(index);
    for (std::size_t lane = 0; lane < edges.size(); ++lane) {
        Joint& joint = dynamics_->joints[edges[lane].item];
        const float error =
            std::sqrt(batch.linearError.lane[lane]) / joint.size + std::sqrt(batch.angularError.lane[lane]);
        float sum = error;
        for (std::size_t row = 0; row < joint.forces.size(); ++row) {
            joint.forces[row] = batch.impulses[row].lane[lane] * substep_.rate;
            sum += joint.forces[row];
        }
        if (!std::isfinite(sum)) {
            joint.forces = {};
            continue;
        }
        joint.stress = joint.kind == JointKind::Drag ? 0 : error * kContactStiffness * substep_.rate * substep_.rate;
        if (joint.kind == JointKind::Hinge) joint.turn = batch.turn.lane[lane];
    }
}

}  // namespace sinew
