find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(Qhull REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/io/*.cpp)
list(REMOVE_ITEM core_sources ${io_sources} "")

add_library(sinew_core ${core_sources})
target_include_directories(sinew_core PUBLIC include PRIVATE src)
target_link_libraries(sinew_core PUBLIC glm::glm
                      PRIVATE hwy::hwy Qhull::qhull_r meshoptimizer::meshoptimizer Threads::Threads)
target_compile_options(sinew_core PRIVATE -fno-math-errno)
sinew_warnings(sinew_core)
