# Defines sinew::sinew, the whole engine, and sinew::core, which is the same without mesh and scene files.
include(CMakeFindDependencyMacro)
find_dependency(assimp)
find_dependency(glm)
find_dependency(hwy)
find_dependency(Qhull)
find_dependency(meshoptimizer)
find_dependency(pugixml)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(sinew_libzip REQUIRED QUIET IMPORTED_TARGET libzip)

include(${CMAKE_CURRENT_LIST_DIR}/sinewTargets.cmake)
