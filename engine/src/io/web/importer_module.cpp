// Assimp as a WebAssembly module of its own. It is fetched only for a file that needs it, and each import has a new
// instance, so a crash loses nothing.
#include <emscripten/em_js.h>

#include "io/assimp_import.hpp"
#include "io/packer.hpp"

// clang-format off
EM_JS(std::size_t, inputSize, (), { return Module.input.length; });
EM_JS(void, copyInput, (char* bytes), { HEAPU8.set(Module.input, bytes); });
EM_JS(void, allowSeconds, (double seconds), { Module.allowSeconds(seconds); });
EM_JS(void, sendReply, (bool failed, const char* bytes, std::size_t size), {
    Module.sendReply(failed, HEAPU8.slice(bytes, bytes + size));
});
// clang-format on

namespace sinew {
namespace {

AssimpInput receiveInput() {
    std::string packed(inputSize(), '\0');
    copyInput(packed.data());
    AssimpInput input;
    Unpacker unpacker(packed);
    AssimpInput::forEachMember(input, unpacker);
    return input;
}

}  // namespace

/// Only time is limited here. Memory is limited by the module's own maximum.
void allowForInput(std::size_t bytes) { allowSeconds(static_cast<double>(bytes) / kImportBytesPerSecond); }

}  // namespace sinew

int main() {
    allowSeconds(sinew::kImportBaseSeconds);
    const sinew::AssimpReply reply = sinew::importDirectly(sinew::receiveInput());
    sendReply(reply.failed, reply.bytes.data(), reply.bytes.size());
}
