// A host that knows nothing of Sinew, and uses GLM in its own way.
#include <dlfcn.h>

#include <cstdio>

#define GLM_FORCE_QUAT_DATA_WXYZ
#include <glm/gtc/quaternion.hpp>

int main(int /*count*/, char** arguments) {
    glm::dquat turn = glm::angleAxis(1.0, glm::dvec3(0, 1, 0));
    turn = glm::normalize(glm::conjugate(turn) * glm::quat_cast(glm::mat3_cast(turn)));
    if ((turn * glm::dvec3(1, 0, 0)).x < 0.999) return 1;

    // Twice, as a host that reloads its plugins does.
    for (int i = 0; i < 2; ++i) {
        void* plugin = dlopen(arguments[1], RTLD_NOW);
        if (plugin == nullptr) {
            std::puts(dlerror());
            return 1;
        }
        if (!reinterpret_cast<bool (*)()>(dlsym(plugin, "spinsRightly"))()) return 1;
        dlclose(plugin);
    }
}
