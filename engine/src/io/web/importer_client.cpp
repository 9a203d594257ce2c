// Hands an import to the module that importer_module.cpp makes. The page, or the command under Node, loads and runs
// that, as the object `Module.importer`.
#include <emscripten/em_js.h>

#include "geometry/progress.hpp"
#include "io/assimp_import.hpp"
#include "io/packer.hpp"

// clang-format off
EM_JS(void, startImport, (const char* input, std::size_t size), {
    Module.importer.start(HEAPU8.slice(input >>> 0, (input >>> 0) + size));
});
// 0 while it runs. Then 1 for a scene, 2 for a message, and 3 if it crashed or passed a limit.
EM_JS(int, importState, (), { return Module.importer.state; });
EM_JS(std::size_t, importReplySize, (), { return Module.importer.reply.length; });
EM_JS(void, copyImportReply, (char* bytes), { HEAPU8.set(Module.importer.reply, bytes >>> 0); });
EM_JS(void, endImport, (), { Module.importer.end(); });
// clang-format on

namespace sinew {
namespace {

enum class ImportState : std::uint8_t { Running, Imported, Failed, Crashed };

/// Ends the import however the caller leaves.
class RunningImport {
public:
    explicit RunningImport(const AssimpInput& input) {
        Packer packer;
        AssimpInput::forEachMember(input, packer);
        startImport(packer.bytes.data(), packer.bytes.size());
    }
    RunningImport(const RunningImport&) = delete;
    RunningImport& operator=(const RunningImport&) = delete;
    ~RunningImport() { endImport(); }
};

}  // namespace

std::optional<AssimpReply> importIsolated(const AssimpInput& input, const Feedback& feedback) {
    const RunningImport running(input);
    const auto state = [] { return static_cast<ImportState>(importState()); };
    // A report of progress lets the page, and so the importer's messages, have their turn.
    while (state() == ImportState::Running) reportProgress(feedback, "Reading", 0);
    if (state() == ImportState::Crashed) return std::nullopt;
    AssimpReply reply{state() == ImportState::Failed, std::string(importReplySize(), '\0')};
    copyImportReply(reply.bytes.data());
    return reply;
}

}  // namespace sinew
