// Bundles in memory. Failures throw `Error`.
#pragma once

#include <sinew/files.hpp>
#include <string>

namespace sinew {

/// What `saveScene` writes for a name that ends in .sinew.
std::string bundleOf(const Scene& scene, const Feedback& feedback);
/// `name` is for messages.
Scene sceneInBundle(const std::filesystem::path& name, std::string bytes, const Feedback& feedback);

}  // namespace sinew
