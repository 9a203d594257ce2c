find_package(assimp REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(Qhull REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(Threads REQUIRED)
# libzip's own CMake package fails unless its programs are installed too.
if(NOT TARGET PkgConfig::sinew_libzip)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(sinew_libzip REQUIRED IMPORTED_TARGET libzip)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/io/*.cpp)
list(REMOVE_ITEM core_sources ${io_sources})
sinew_keep_this_platform(core_sources)
sinew_keep_this_platform(io_sources)
# These need Assimp itself, which in a browser is a module of its own.
set(assimp_sources src/io/assimp_import.cpp src/io/assimp_scene.cpp)
list(FILTER io_sources EXCLUDE REGEX "/(assimp_import|assimp_scene|importer_module)\\.cpp$")

# Shapes and the simulation.
add_library(sinew_core STATIC ${core_sources})
sinew_isolate_from_host(sinew_core)
target_include_directories(sinew_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
target_compile_features(sinew_core PUBLIC cxx_std_20)
target_link_libraries(sinew_core PUBLIC glm::glm
                      PRIVATE hwy::hwy Qhull::qhull_r meshoptimizer::meshoptimizer Threads::Threads
                              $<BUILD_INTERFACE:Eigen3::Eigen>)
target_compile_options(sinew_core PRIVATE -fno-math-errno)
# GLM's unions of x, r and s keep GCC from holding a vector in registers, and its copies through memory then stall. The
# layout is the same without them, but link-time optimisation would see two definitions.
if(PROJECT_IS_TOP_LEVEL)
  target_compile_definitions(sinew_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:GLM_FORCE_XYZW_ONLY>)
  target_compile_options(sinew_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-lto>)
endif()
# By default GCC stops inlining once a unit has grown by 40%, which in a whole folder leaves small vector functions as calls.
target_compile_options(sinew_core PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200 --param=max-inline-insns-single=400>)
# The kernels keep registers in structs, which vectors of no fixed size do not allow.
file(GLOB kernel_sources CONFIGURE_DEPENDS src/*/*_kernels.cpp)
# GCC would copy such a struct in halves of a register, and a load that spans two stores must wait for both.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag("-mmove-max=256 -mstore-max=256" SINEW_HAS_MOVE_MAX)
if(SINEW_HAS_MOVE_MAX)
  # clang-tidy reads the Dev build's commands, and does not know these.
  list(APPEND kernel_options $<$<NOT:$<CONFIG:Dev>>:-mmove-max=256> $<$<NOT:$<CONFIG:Dev>>:-mstore-max=256>)
endif()
set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "${kernel_options}"
  COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(HWY_AVX3_DL|HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# Its matrices are small, so Eigen's own SIMD and full optimisation would only slow the build.
set_source_files_properties(src/geometry/linear_algebra.cpp PROPERTIES COMPILE_DEFINITIONS EIGEN_DONT_VECTORIZE
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)
sinew_compile_options(sinew_core)

# Mesh files, scene files and bundles.
add_library(sinew_io STATIC ${io_sources})
sinew_isolate_from_host(sinew_io)
target_include_directories(sinew_io PRIVATE src)
target_link_libraries(sinew_io PUBLIC sinew_core 
                      PRIVATE pugixml::pugixml PkgConfig::sinew_libzip
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Only tinyobjloader's header is used: see src/io/tinyobj.hpp.
target_include_directories(sinew_io SYSTEM PRIVATE
  $<TARGET_PROPERTY:tinyobjloader::tinyobjloader,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(src/io/tinyobj.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  add_executable(sinew_importer src/io/web/importer_module.cpp ${assimp_sources})
  target_include_directories(sinew_importer PRIVATE src)
  target_link_libraries(sinew_importer PRIVATE sinew_io assimp::assimp)
  target_link_options(sinew_importer PRIVATE -sMODULARIZE -sEXPORT_NAME=runImporter -sFILESYSTEM=0 -sWASM_ASYNC_COMPILATION=0
                      -sENVIRONMENT=web,worker,node)
  set_target_properties(sinew_importer PROPERTIES OUTPUT_NAME importer RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  sinew_compile_options(sinew_importer)
else()
  target_sources(sinew_io PRIVATE ${assimp_sources})
  target_link_libraries(sinew_io PRIVATE assimp::assimp)
endif()
sinew_compile_options(sinew_io)

# So that a plugin or a language binding can link them. Calls within them stay direct, and can be inlined.
if(NOT EMSCRIPTEN)
  foreach(library sinew_core sinew_io)
    set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${library} PRIVATE -fno-semantic-interposition)
  endforeach()
endif()

add_library(sinew_engine INTERFACE)
target_link_libraries(sinew_engine INTERFACE sinew_io sinew_core)
add_library(sinew::sinew ALIAS sinew_engine)
add_library(sinew::core ALIAS sinew_core)
