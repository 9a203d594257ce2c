// A run as one glTF animation. Keyframes stream to temporary files, so memory follows the scene and not the length of
// the run. Failures throw `Error`.
#pragma once

#include <memory>
#include <sinew/files.hpp>

#include "stage/stage.hpp"

namespace sinew::viewer {

/// Each body is a node at the root, with the pose of its shape's origin. A deforming one has morph targets. One that is
/// not there at some time has a scale of 0.
class Recording {
public:
    /// `feedback.warn` is told of textures that cannot be read.
    explicit Recording(const Feedback& feedback = {});
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    ~Recording();

    /// Adds the stage's present moment, which is later than the last. The first is at time 0.
    void add(const Stage& stage);
    /// Writes a GLB file whole or not at all. Nothing can be added afterwards.
    void write(const std::filesystem::path& path);

private:
    class Recorder;
    std::unique_ptr<Recorder> recorder_;
};

}  // namespace sinew::viewer
