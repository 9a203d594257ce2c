#include "ui/export.hpp"

#include <sinew/internal/path_text.hpp>
#include <sinew/internal/text.hpp>
#include <sinew/internal/whole_file.hpp>

namespace sinew::viewer::ui {

void requireExportable(const Session& session, const std::filesystem::path& file) {
    std::vector<std::filesystem::path> inputs = session.stage().files();
    inputs.push_back(session.source().file);
    refuseToReplace(file, inputs);
    requireWritable(file);
}

void exportMeshes(Session& session, const std::filesystem::path& file) {
    requireExportable(session, file);
    const Stage& stage = session.stage();
    std::vector<NamedMesh> meshes;
    for (const BodyId body : session.selection().empty() ? foregroundBodies(stage) : session.selection()) {
        const std::string& name = stage.entity(body).name;
        meshes.push_back(
            {name.empty() ? "body " + std::to_string(meshes.size() + 1) : name, stage.world().triangles(body)});
    }
    if (meshes.empty()) throw Error("There is no body to export.");
    writeFileWhole(file, objText(meshes));
    session.notices.post(Severity::Info,
                         "Exported " + countedWithCommas(meshes.size(), "body", "bodies") + " to " + utf8Of(file));
}

void exportProxy(Session& session, const MeshAsset& asset, const std::filesystem::path& file) {
    refuseToReplace(file, {&asset.file, 1});
    const NamedMesh proxy{"proxy", proxyForFile(asset.imported.body.def.shape)};
    writeFileWhole(file, objText({&proxy, 1}));
    session.notices.post(Severity::Info, "Exported the proxy to " + utf8Of(file));
}

}  // namespace sinew::viewer::ui
