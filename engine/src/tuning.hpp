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
/// The same between flat faces, whose points stay valid for longer.
inline constexpr double kFaceReuseFraction = 0.05;
/// The same for cylinders, whose contact points slide along the rim as they turn: stale ones would drive them.
inline constexpr double kCylinderReuseFraction = 1e-4;
/// Stacked faces keep their lever arms until those have moved by this fraction of their length: see `refreshManifold`.
inline constexpr float kFixedArmFraction = 0.01F;

/// Patches whose normals agree to this cosine (2 degrees) merge into one manifold.
inline constexpr double kMergeNormalCosine = 0.9994;
/// A part that is clear by this fraction keeps a manifold of its own, since reduction could drop the point that lands.
inline constexpr double kAirborneFraction = 1e-3;
/// The most manifolds in one plane, for a body so thin that a step's fall is an impact. Each holds the next to land.
inline constexpr int kMaxThinManifolds = 4;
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

// ---- Soft constraints (solver/softness.hpp)

/// A contact's natural frequency times h, and its damping ratio. The stiffness must stay below twice what one pass can
/// supply, (hω)² < 2 x the fraction of the effective mass that it stops, which a pyramid reaches near 1/6.
inline constexpr float kContactFrequency = 1.0F / 7;
inline constexpr float kContactDampingRatio = 5;
/// The same for joints, which are not relaxed and so must be softer to stay stable.
inline constexpr float kJointFrequency = 1.0F / 8;
inline constexpr float kJointDampingRatio = 4;
/// The most Gauss-Seidel passes over the limits, springs and motors of one joint. Two limits that wedge a slender body
/// need hundreds.
inline constexpr int kMaxJointPasses = 256;
/// The fraction of its energy that a spring with no damping may lose to other joints, in each radian of its cycle.
inline constexpr float kSpringLoss = 1e-3F;
/// s. A joint breaks by its load smoothed over this time, so it bears a blow of up to its strength times this. The peak
/// force of a blow between rigid bodies would depend only on the substep.
inline constexpr float kBreakTime = 0.01F;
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

/// A body with locked axes counts as fixed against a push to which it gives way by under this fraction of what a free
/// one would: one within 0.6 degrees of a locked axis. It would otherwise shoot out sideways, as from a wedge.
inline constexpr float kMinMobility = 1e-4F;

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
/// No node of a deformable body may be faster than this many times that.
inline constexpr double kLocalSleepFactor = 5;
/// A stack in which no contact moves that fast may sleep while it sways at up to this speed (m/s).
inline constexpr double kSwaySpeed = 0.015;

// ---- Drag joints and particles' targets

/// m/s². A drag's greatest force over its body's mass: about ten times gravity.
inline constexpr double kDragAcceleration = 100;
/// 1/s. The speed that a drag joint, and a particle's target, ask for over the distance that is left.
inline constexpr float kDragRate = 12;
inline constexpr float kTargetRate = 8;
/// 1/s. Damping of a dragged body's spin, and of a chain that has a target. Either would otherwise swing for ever.
inline constexpr double kDragAngularDamping = 4;
inline constexpr float kTargetDamping = 4;

// ---- Soft solids (deformable/cell_kernels.cpp)

/// m/s². Young's modulus is this x density x size / softness², so a resting cube of softness 1 is squashed by 1%.
inline constexpr double kModulusScale = 50 * 9.81;
/// A cube counts as at least this soft, and a thin body as less in proportion. It then gives less than a rigid contact.
inline constexpr double kMinSoftness = 0.05;
/// Poisson's ratio, and from it Lamé's constants for a Young's modulus of 1. Nearer 0.5 would need more substeps.
inline constexpr float kPoissonRatio = 0.35F;
inline constexpr float kShearModulus = 1 / (2 * (1 + kPoissonRatio));
inline constexpr float kLameModulus = 2 * kShearModulus * kPoissonRatio / (1 - 2 * kPoissonRatio);
/// The shear stress grows by this many times the strain squared, which spreads a dent and bears a crushing load.
inline constexpr float kStrainHardening = 8;
/// Below this fraction of its volume, a cell also stores the next number x its modulus x the shortfall cubed.
inline constexpr float kCrushedVolume = 0.5F;
inline constexpr float kCrushStiffness = 200;
/// A new strain meets this much more stress, which fades as in rubber. That damps the slow swaying of a stack. Its time
/// constant is the next number over the body's lowest angular frequency.
inline constexpr float kMaxwellStiffness = 0.6F;
inline constexpr double kMaxwellTime = 6;
/// The damping ratio of a body's lowest vibration is this over its softness, and beyond 1 the square of that. Stone so
/// lands dead, and gelatine wobbles.
inline constexpr double kDampingRatio = 0.12;
/// The damping grows by this many times the strain, so a hard blow is soaked up and a light wobble lasts.
inline constexpr float kStrainDamping = 16;
/// It exceeds this only as far as the body still takes its shape in the next time (s) x √(size in m).
inline constexpr double kMaxDampingRatio = 2;
inline constexpr double kCreepTime = 0.01;
/// Internal friction does not fade with speed as viscosity does, and ends the quivering of thin parts. So a solid of
/// 1 m that is slower than this (m/s) has the next damping (1/s) as well, and its new stress fades at the rate after
/// that (1/s). All three scale as under gravity. That damping is at most half critical, or a floppy body would ooze.
inline constexpr double kRubbingSpeed = 0.03;
inline constexpr double kRubbingDamping = 30;
inline constexpr double kRubbingRelaxation = 12;
/// A cell is softened across any side that is over this many times shorter than its longest, and that sound would
/// cross over this many times a second.
inline constexpr double kMaxCellAspect = 1.6;
inline constexpr double kThinCellRate = 1000;
/// A joint holds the material within a solid's inner radius of its anchor, up to this fraction of the outer radius.
inline constexpr double kAnchorFraction = 0.2;
/// A given deformation moves no node by more than this many times the body's size.
inline constexpr double kMaxOffsetSizes = 2;

// ---- Ropes and cloth (deformable/link_kernels.cpp)

/// A link gives by about this strain for each factor of e in its tension.
inline constexpr float kLinkStrain = 0.0008F;
/// s. The time constant with which a link takes up an error that it was given from outside, or a yarn straightens.
inline constexpr float kLinkSlackTime = 0.05F;
/// 1/s. The damping of one hinge's folding and shearing, which lets wrinkles come to rest.
inline constexpr double kFoldDamping = 15;
/// Below about this rate (rad/s) it is greater, as the rubbing of yarns is. That stills a flap that rattles in a heap.
inline constexpr float kRubbingRate = 0.4F;

// ---- Deformable bodies: substeps

/// Kelvin-Voigt damping with a retardation time of this x h. It takes out the vibrations that are as fine as the mesh.
inline constexpr float kViscosity = 0.3F;
/// rad: ω h of the fastest vibration. With that damping, explicit steps are stable up to 2 / √(1 + 2 x 0.3) = 1.58.
inline constexpr double kMaxPhaseStep = 1.4;
/// T h² / (m L) of a link with tension T and reduced mass m. Sideways waves on a weave are stable up to 1.
inline constexpr float kLinkCourantSquared = 0.5F;
/// The strain, beyond its give, at which a link asks for twice `kMaxHeapRate`. A yarn that shortens by more in one
/// substep has buckled.
inline constexpr float kMaxLinkError = 0.007F;
/// rad that a link may turn in a substep.
inline constexpr float kMaxLinkTurn = 0.4F;
/// The fraction of a link's or a contact's error that a substep removes.
inline constexpr float kDeformableBias = 0.05F;
/// 1/s: the fastest that it is removed. Otherwise an error would raise the forces, and so the rate, without end.
inline constexpr float kMaxBiasRate = 50;
/// s. The time constant with which a body forgets the highest substep rate that it needed.
inline constexpr float kRateHoldTime = 0.02F;
/// A rate that was raised for a load falls only while it is over this many times what the load needs.
inline constexpr float kLoadRateBand = 1.4F;

// ---- Deformable bodies: contacts. Fractions are of the spacing of a surface's vertices.

/// A vertex or an edge has a contact only if its surface rises toward the other at a sine of under this.
inline constexpr double kMaxRise = 0.15;
/// Between two searches, features with no contact may close by their thickness, or by this fraction if it is more.
inline constexpr float kMinSlideFraction = 0.15F;
/// A face that has a side with no link may shear until it is this fraction of its height, or as low as it is thick.
inline constexpr double kFaceClearance = 0.5;
/// Surfaces are flush within this fraction.
inline constexpr float kFlushFraction = 0.002F;
/// A contact leaves alone an overlap that it was found with, up to this fraction of its thickness. Opening each one
/// would keep a heap trembling. Features that are not the nearest meet only at that depth. The fold of a solid
/// keeps any overlap.
inline constexpr float kSurfaceSlack = 0.1F;
/// A gap closes slowly over the last of this fraction of that overlap. A contact that only just touches would otherwise
/// rattle on and off beside a loaded one.
inline constexpr float kSurfaceCushion = 0.1F;
/// A loaded contact stays as it is until its two points are out of line by this fraction of its thickness, or its
/// features have turned by this angle (rad).
inline constexpr float kMaxRestingDrift = 0.04F;
/// Hz: the most that a contact's load asks for, unless a solid body bears on a cloth. A jam's load grows with the rate.
inline constexpr float kMaxHeapRate = 1200;
/// Passes over the contacts in a substep, while one still moves something by that fraction.
inline constexpr int kMaxSurfacePasses = 6;
/// In a substep, an impact closes by at most this fraction.
inline constexpr float kImpactCourantNumber = 0.15F;
/// m/s. An overlap is opened no faster.
inline constexpr float kDepenetrationSpeed = 1;
/// m/s. A rope or cloth that lands more slowly does not bounce.
inline constexpr float kMinSurfaceBounceSpeed = 0.25F;

// ---- Breaking

/// An impact that only just shatters a body makes this many pieces. The count grows with the square root of its energy,
/// up to the next number.
inline constexpr double kMinPieceCount = 7;
inline constexpr double kMaxPieceCount = 40;
/// Fractions of the unbroken shape's volume. No piece is smaller than the first, and one under the second holds.
inline constexpr double kMinPieceVolume = 1.0 / 4000;
inline constexpr double kMinBreakableVolume = 1.0 / 100;
/// The least piece of a soft solid. Its small cells set the substeps of all that it touches.
inline constexpr double kMinSoftPieceVolume = 1.0 / 200;
/// s. Pieces do not break again until the blow has travelled the body's radius, or for this long.
inline constexpr double kMaxImpactTime = 0.2;
/// Of the energy that breaking takes from an impact, this fraction drives the pieces apart.
inline constexpr double kBurstFraction = 0.1;
/// A link that carries its tear force gives, and parts at this strain. The peak force of a jerk would depend only on
/// the substep.
inline constexpr float kLinkTearStrain = 0.03F;
/// The damping of a solid that yields stresses it by at most about this fraction of its yield stress.
inline constexpr float kYieldDampingFraction = 0.25F;
/// A cell's yield strain rises by this x the norm of its plastic strain, cubed. So no blow flattens it altogether.
inline constexpr float kPlasticHardening = 0.1F;

}  // namespace sinew
