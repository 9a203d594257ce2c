// A soft solid's deformation and dents as samples in the shape's frame, which any lattice can take up.
#pragma once

#include "deformable/deformable.hpp"

namespace sinew {

/// The samples need not lie on its nodes.
void deform(Deformable& solid, const Collider& collider, std::span<const DeformationSample> samples);
/// One for each node.
std::vector<DeformationSample> sampleDeformation(const Deformable& solid, const Collider& collider);

/// For a solid that yields. The samples need not lie where `sampleDents` puts them.
void dent(Deformable& solid, const Collider& collider, std::span<const DentSample> samples);
/// Four for each cell, which give its strain and that strain's gradient; none if nothing has yielded.
std::vector<DentSample> sampleDents(const Deformable& solid, const Collider& collider);

}  // namespace sinew
