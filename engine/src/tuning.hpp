// Every constant that tunes the physics, with its unit and reason.
//
// Numerical tolerances, capacities and constants that only affect speed stay beside their code. A "fraction" with no
// other reference is of the thinner body's inner radius, so that behaviour does not depend on scale. h is the substep.
#pragma once

#include <cstdint>

namespace sinew {

// ---- Narrow phase

/// Surfaces get speculative contact points within this fraction, plus the distance g dt² that gravity adds in a step.
inline constexpr double kSpeculativeFraction = 0.02;
/// Within this fraction of that margin they count as touching, for events and `World::contacts`.
inline constexpr double kTouchingMarginFraction = 0.1;
/// Within this fraction of that margin, conservative advancement has found the time of impact.
inline constexpr double kToiMarginFraction = 0.05;

/// A manifold is reused until its bodies have moved against each other by this fraction.
inline constexpr double kReuseFraction = 0.01;
/// The same between flat faces, whose points stay valid for longer, and on soft bodies, which are never so exact.
inline constexpr double kFaceReuseFraction = 0.05;
/// The same for cylinders, whose contact points slide along the rim as they turn: stale ones would drive them.
inline constexpr double kCylinderReuseFraction = 1e-4;
/// Box faces keep clipped points out to this further fraction, so that their manifold can be reused.
inline constexpr double kFaceMarginFraction = 0.1;
/// Stacked faces keep their lever arms until those have moved by this fraction of their length: see `refreshManifold`.
inline constexpr float kFixedArmFraction = 0.01F;

/// Patches whose normals agree to this cosine (2 degrees) merge into one manifold.
inline constexpr double kMergeNormalCosine = 0.9994;
/// A part that is clear by this fraction keeps a manifold of its own, since reduction could drop the point that lands.
inline constexpr double kAirborneFraction = 1e-3;
/// Manifold points closer together than this fraction count as one.
inline constexpr double kPointMergeFraction = 0.01;
/// A new manifold takes the warm start of an old one whose normal agrees to this cosine (37 degrees).
inline constexpr float kWarmStartNormalCosine = 0.8F;

// ---- Continuous collision

/// rad. The most that a body near another may turn between two searches for contacts, or be turned by an impact.
inline constexpr double kMaxTurn = 0.5;
/// A body is swept if it moves by this fraction, or might sink into a wall by it. Both together
/// take twice this, so the rest of its inner radius is what is swept.
inline constexpr float kSweepFraction = 0.25F;
/// A soft body is meant to let its middle come close, so it sweeps only this fraction.
inline constexpr float kSoftSweepFraction = 0.05F;

// ---- Soft constraints (solver/softness.hpp)

/// A contact's natural frequency times h, and its damping ratio. The stiffness must stay below twice what one pass can
/// supply, (hω)² < 2 x the fraction of the effective mass that it stops, which a pyramid reaches near 1/6.
inline constexpr float kContactFrequency = 2.0F / 15;
inline constexpr float kContactDampingRatio = 5;
/// The same for joints, which are not relaxed and so must be softer to stay stable.
inline constexpr float kJointFrequency = 1.0F / 8;
inline constexpr float kJointDampingRatio = 4;
/// The coupling through a body (solver/mass_splitter.hpp), less 1, that Gauss-Seidel bears without flutter.
inline constexpr float kStableCoupling = 2;
/// m/s. The fastest that an overlap is pushed out, and a joint pulled shut, so that a large error does not launch a
/// body.
inline constexpr float kMaxContactPushSpeed = 2;
inline constexpr float kMaxJointPullSpeed = 8;
/// An overlap beyond this fraction, that no load accounts for, is pushed out and not sprung out.
inline constexpr float kOverlapFraction = 0.05F;
/// Two bodies turn as one, and their contact turns with them, from this angle in a step (rad), if they move against
/// each other by under this fraction of that. Below it a load creeps by under 0.02% of its radius in 10 s.
inline constexpr double kMinSharedTurn = 1e-3;
inline constexpr double kSharedTurnFraction = 0.1;

// ---- Impacts

/// A contact with no restitution needs an impact solve if it closes in a step by this fraction. One Gauss-Seidel pass
/// would share so large an impulse unevenly among its points.
inline constexpr double kImpactFraction = 0.1;
/// The restitution threshold is this speed (m/s), plus what gravity adds in this many steps, so resting bodies rest.
inline constexpr double kMinBounceSpeed = 0.005;
inline constexpr double kBounceThresholdSteps = 1.5;
/// Passes over an island's impacts in a substep. What is still closing after them stops without a bounce.
inline constexpr int kMaxImpactPasses = 64;

// ---- Substeps (solver/substep_chooser.hpp)

/// Hz. The slowest substep rate. A fall is then out by under 0.3% after 2 s.
inline constexpr double kBaseSubstepRate = 240;
/// The most that a loaded contact may sink, as a fraction of the thinner body's thickness, or a link stretch.
inline constexpr float kStrainTolerance = 0.003F;
/// The same for other joints, of the thinner body's thickness or in radians.
inline constexpr float kJointStrainTolerance = 0.01F;
/// The same for contacts, at the moment when a heavy body strikes a light one.
inline constexpr float kImpactStrainTolerance = 0.25F;
/// s. The time constant with which a body forgets its peak stress, and a spring its rest depth.
inline constexpr float kSettlingTime = 0.2F;
/// Hysteresis: a body halves its substeps only when it needs less than this fraction of them.
inline constexpr float kCoarsenFraction = 0.4F;

// ---- Sleep. Speeds are for a body of 1 m radius, and scale with √radius as motion under gravity does.

/// s for which every body of an island must stay below `kSleepSpeed` (m/s). A body that is only turning round
/// cannot, unless its acceleration is under 2 x speed / time: that of a slope of 0.02 degrees.
inline constexpr float kTimeToSleep = 0.5F;
inline constexpr double kSleepSpeed = 0.001;
/// A stack in which no contact moves that fast may sleep while it sways at up to this speed (m/s).
inline constexpr double kSwaySpeed = 0.015;
/// A heap of thin soft bodies can jitter too finely to see. It may sleep below this speed (m/s), once no body has
/// drifted by this distance (m) in this time (s).
inline constexpr double kJitterSpeed = 0.15;
inline constexpr double kJitterDistance = 0.002;
inline constexpr float kJitterTime = 2;

// ---- Drag joints and particles' targets

/// m/s². A drag's greatest force over its body's mass: about ten times gravity.
inline constexpr double kDragAcceleration = 100;
/// 1/s. The speed that a drag joint, and a particle's target, ask for over the distance that is left.
inline constexpr float kDragRate = 12;
inline constexpr float kTargetRate = 8;
/// 1/s. Damping of a dragged body's spin, and of a chain that has a target. Either would otherwise swing for ever.
inline constexpr double kDragAngularDamping = 4;
inline constexpr float kTargetDamping = 4;

// ---- Soft bodies: the material. Times are in crossings, the time that sound takes to cross the body.

/// m/s². Young's modulus is this x density x size / softness², so a resting cube of softness 1 is squashed by 1%.
inline constexpr double kModulusScale = 50 * 9.81;
/// Below this softness the strain is too small for single precision.
inline constexpr double kMinSoftness = 0.01;
/// A compressed link's force grows by this many times its strain, which spreads a dent through the body.
inline constexpr float kCompressionStiffening = 3;
/// Shape matching draws each particle to its rest position, with ω² = this x (sound speed / size)². It is far weaker
/// than the links, but leaves a sheet or a thin limb no way to fold for free.
inline constexpr float kShapeMatchStiffness = 0.1F;
/// That force doubles at an offset of this fraction of the size, so a thin part cannot stay snapped through.
inline constexpr float kShapeMatchRange = 0.06F;
/// The most stiffness, in the same units, that a mode's mass must allow for on that account.
inline constexpr float kMaxShapeMatchStiffness = 10;
/// The decay of every vibration in one crossing.
inline constexpr float kModeDamping = 0.3F;
/// Kelvin-Voigt damping: a link's retardation time is this over the softness, up to the next. It damps the fast
/// vibrations, and leaves a nearly stiff body with as little bounce as a rigid one.
inline constexpr double kViscosity = 0.14;
inline constexpr double kMaxViscosity = 1.5;
/// A Maxwell element beside each link, of this relative stiffness and relaxation time, damps slow swaying.
inline constexpr float kMaxwellStiffness = 0.6F;
inline constexpr float kMaxwellTime = 4;

// ---- Soft bodies: strain limits. The strain ratio is the largest strain over its limit.

inline constexpr float kMaxCompression = 0.75F;    ///< Of a link's length.
inline constexpr float kMaxStretch = 1;            ///< Likewise.
inline constexpr float kMaxVolumeLoss = 0.95F;     ///< Of a tetrahedron's volume.
inline constexpr float kMaxOffsetFraction = 0.4F;  ///< Of the body's size.
/// From this strain ratio on, the body's compliance falls, to zero at 1.
inline constexpr float kHardeningStart = 0.75F;
/// While the ratio falls it counts as lower, by this many times its recent fall. The most strained part lags the rest,
/// and would otherwise pump a load up and down.
inline constexpr float kUnloadingLead = 2;
/// Near the limits all forces, its own too, move the body less, down to this fraction. Otherwise a heavy load bounces.
inline constexpr float kMinForceScale = 0.01F;
/// After a substep that would have passed a limit: its compliance, and the fraction of its deformation that it keeps.
inline constexpr float kLimitCompliance = 0.001F;
inline constexpr float kLimitRetreat = 0.995F;

// ---- Soft bodies: substeps

/// The substep, in crossings, at which the body as a whole vibrates at about its true frequency.
inline constexpr float kAccurateSubstep = 0.2F;
/// Hz. A body that needs more than this is too stiff for its vibration to be seen.
inline constexpr float kMaxSoftSubstepRate = 960;
/// CFL condition: in a substep, a surface moves against what it touches by at most this fraction of particle spacing.
inline constexpr float kSoftCourantNumber = 0.12F;
/// Further solver passes in each substep for contacts that close fast, which one pass would leave overlapping.
inline constexpr int kFastSoftContactPasses = 3;

// ---- Soft bodies: solving contacts

/// An impact may dent a surface by this fraction of particle spacing in a substep. The rest stops the rigid motion.
inline constexpr float kMaxDentFraction = 0.15F;
/// A contact's impulse scale is cut to no less than this fraction, so that a light corner does not sink...
inline constexpr float kMinImpulseScaleFactor = 0.15F;
/// ...and not at all from this mass ratio on, where one pass in a substep would shake the stiffer contact.
inline constexpr float kHighMassRatio = 12;
/// A round body that turns by this angle in a step (rad) is half as compliant when sunk by this fraction of its radius.
/// Rolling keeps bringing down undented material, and it would otherwise sink without end.
inline constexpr double kRollingAngle = 0.02;
inline constexpr double kRollingDepthFraction = 0.005;
/// Denting that material takes work: a rolling resistance whose arm is this fraction of the dent.
inline constexpr float kRollingLossFraction = 0.4F;
/// A contact that starts in overlap loses it at this rate (1/s), and no faster than this speed (m/s) or than a force
/// that gives this acceleration (m/s²) allows. A spring would store the overlap as energy.
inline constexpr float kDepenetrationRate = 15;
inline constexpr float kDepenetrationSpeed = 1;
inline constexpr float kDepenetrationAcceleration = 60;

// ---- Soft bodies: persistent contacts

/// A contact persists until its two points drift this fraction apart, or its bodies turn past this cosine (10 degrees).
inline constexpr float kMaxContactDrift = 0.1F;
inline constexpr float kMinContactTurnCosine = 0.985F;
/// That cosine for a contact that is deeper than the drift, since a new search might find the wrong side.
inline constexpr float kMinDeepContactTurnCosine = 0.9F;
/// The same two for a round body, whose point of contact moves as it rolls.
inline constexpr float kMaxRoundContactDrift = 0.004F;
inline constexpr float kMinRoundContactTurnCosine = 0.999994F;
/// A candidate duplicates a contact within this fraction of the smaller outer radius, kept between the next fraction
/// and 1 of the inner radius...
inline constexpr double kDuplicateDistanceFraction = 0.1;
inline constexpr double kMinDuplicateDistanceFraction = 0.2;
/// ...if their normals agree to this cosine, and it is no deeper than this fraction, plus this slope on two bent faces.
inline constexpr float kDuplicateNormalCosine = 0.8F;
inline constexpr float kDuplicateDepthFraction = 0.004F;
inline constexpr float kDuplicateSlope = 0.05F;
/// Bodies are tangled if they start overlapping by this fraction, and stay so until they no longer do.
inline constexpr float kUntangledDepthFraction = 0.1F;
/// So are those driven in by this fraction, and by the next of the smaller outer radius.
inline constexpr float kTangledDepthFraction = 0.3F;
inline constexpr double kTangledOuterFraction = 0.1;
/// Their cells disagree on the way out, so they take one, and keep only the points that agree with it to this cosine.
inline constexpr float kTangledNormalCosine = 0.3F;

}  // namespace sinew
