// An editor with a temporary folder of files to open.
#pragma once

#include "support/temp_folder.hpp"
#include "support/viewer_scenes.hpp"
#include "ui/editor_core.hpp"

namespace sinew::test {

struct EditorFixture : viewer::ui::EditorCore {
    TempFolder folder;

    void open(const std::vector<std::filesystem::path>& files) {
        openFiles(files);
        jobs.drain();
    }
    void openBrick() { open({folder.write("brick.obj", boxObj({40, 10, 20}))}); }
    void openCubes() {
        saveScene(cubesAt({{0, 0.5, 0}}).scene, folder / "cubes.json");
        open({folder / "cubes.json"});
    }
    /// Long enough for a changed file to be seen, seen to have settled, and read.
    void pollFiles() {
        update(1);
        update(1);
        jobs.drain();
    }
    [[nodiscard]] bool hasSize(std::string_view name, const Vec3& size) const {
        return glm::distance(sizeOf(session.stage(), name), size) < 1e-3;
    }
    [[nodiscard]] std::size_t bodies() const { return session.stage().entities().size(); }
};

}  // namespace sinew::test
