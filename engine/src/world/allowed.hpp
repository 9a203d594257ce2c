// The values that a world takes, through the API and from scene files alike. They reach far beyond real use, and stay
// within what the solver's single precision holds. docs/commands.md lists them.
#pragma once

#include <cstdint>
#include <numbers>

namespace sinew {

/// The numbers from `low` to `high`, both included.
struct NumberRange {
    double low;
    double high;
};

inline constexpr double kMaxPosition = 1e9;  ///< m
inline constexpr double kMaxSpeed = 1e6;     ///< m/s, rad/s and m/s²
inline constexpr double kMaxForce = 1e18;    ///< N, N m and N s

namespace allowed {

inline constexpr NumberRange kCoordinate{-kMaxPosition, kMaxPosition};  ///< m, and a joint's travel
inline constexpr NumberRange kLength{0, kMaxPosition};                  ///< m, of a link or a joint
inline constexpr NumberRange kSize{1e-6, 1e6};                          ///< m, a particle's radius or a cloth's edge
inline constexpr NumberRange kMotion{-kMaxSpeed, kMaxSpeed};            ///< A velocity or an acceleration.
inline constexpr NumberRange kForce{-kMaxForce, kMaxForce};
inline constexpr NumberRange kStrength{0, kMaxForce};   ///< Of a joint, a motor, a spring or a damper.
inline constexpr NumberRange kMass{1e-12, 1e15};        ///< kg
inline constexpr NumberRange kDensity{1e-9, 1e18};      ///< kg/m³
inline constexpr NumberRange kArealDensity{1e-9, 1e9};  ///< kg/m²
inline constexpr NumberRange kCoefficient{0, 1e6};      ///< Of friction and rolling resistance.
inline constexpr NumberRange kDamping{0, 1e9};          ///< 1/s
inline constexpr NumberRange kGravityScale{-1e3, 1e3};
inline constexpr NumberRange kInertia{1e-36, 1e39};  ///< kg m²
inline constexpr NumberRange kFraction{0, 1};
inline constexpr NumberRange kSoftness{0, 3};
inline constexpr NumberRange kResolution{1, 32};            ///< Cells along a soft solid's longest side.
inline constexpr NumberRange kBendingLength{0, 1e3};        ///< m
inline constexpr NumberRange kBreakSpeed{1e-6, kMaxSpeed};  ///< m/s
inline constexpr NumberRange kStrainLimit{1e-4, 10};        ///< Of yielding and tearing.
inline constexpr NumberRange kTearForce{1e-12, kMaxForce};  ///< N
inline constexpr NumberRange kDentStrain{-10, 10};
inline constexpr NumberRange kPieces{0, 1e6};
inline constexpr NumberRange kCone{0, std::numbers::pi};  ///< rad
inline constexpr NumberRange kRate{1, 1e6};               ///< Steps per second.
inline constexpr NumberRange kSubstepRate{1, 1e6};        ///< Hz
inline constexpr NumberRange kIterations{1, 10'000};
inline constexpr NumberRange kBits{0, 0xFFFF'FFFFU};  ///< Of a collision filter.
/// In units of a shape's outer radius: how far a chosen centre of mass may be from its own, and the radii of gyration.
inline constexpr double kMaxCenterOffset = 1e3;
inline constexpr NumberRange kGyration{1e-4, 1e6};
inline constexpr std::uint32_t kMaxDeformationSamples = 65'535;
inline constexpr std::uint32_t kMaxDentSamples = 4 * kMaxDeformationSamples;

}  // namespace allowed
}  // namespace sinew
