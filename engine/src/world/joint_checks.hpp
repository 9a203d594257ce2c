// The checks on a joint that involve several of its keys. The API and scene files share them.
#pragma once

#include <sinew/joint.hpp>
#include <string>
#include <string_view>

namespace sinew {

struct JointFault {
    std::string_view key;  ///< Of a scene file.
    std::string message;
};

/// For a definition whose values are each within their range.
std::optional<JointFault> faultOf(const JointDef& def);

}  // namespace sinew
