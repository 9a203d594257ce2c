# Defines sinew::sinew, the whole engine, and sinew::core, which is the same without OBJ and scene files.
include(CMakeFindDependencyMacro)
find_dependency(glm)
find_dependency(hwy)
find_dependency(Qhull)
find_dependency(meshoptimizer)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/sinewTargets.cmake)
