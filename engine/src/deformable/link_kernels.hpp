// Links, solved a whole thread at a time, and eight threads side by side.
//
// A thread is a path of links, such as a rope or one yarn of a cloth. Its matrix J M⁻¹ Jᵀ is tridiagonal, so the Thomas
// algorithm solves it exactly, in a time that grows only with its length.
#pragma once

#include <span>

#include "deformable/nodes.hpp"

namespace sinew {

/// The next link of each of eight threads that share no node. A thread that has ended repeats its last node.
struct LinkBatch {
    PerLane<std::uint32_t> a, b;
    Lanes length;      ///< m, at rest
    Lanes slack;       ///< m of error that it ignores for now
    Lanes distance;    ///< m, as the last substep began
    Lanes tension;     ///< N
    Lanes parted;      ///< 1 once it has torn, and 0 until then.
    Lanes3 startSpan;  ///< m, from a to b as the step began

    // Within a substep.
    Lanes3 direction;
    Lanes inverseMassA;  ///< 1/kg
    Lanes upper, right;  ///< Its row, after forward elimination.
};

struct LinkMaterial {
    float minLength = 0;   ///< m, the least that a link counts for
    float tearForce = 0;   ///< N, or 0 if they never tear
    bool buckles = false;  ///< They are the yarns of a cloth, which give way if they are wedged end on.
};

/// Finds the links' directions, and repeats their last tension for `time` (s).
void warmStartLinks(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes);
/// Returns the substep rate (Hz) that the threads now need.
float solveLinks(std::span<LinkBatch> threads, float time, const LinkMaterial& material, Nodes& nodes);

}  // namespace sinew
