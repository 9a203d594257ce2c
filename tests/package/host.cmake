# An installed copy works inside a plugin, and beside a host's own GLM settings and libraries.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

set(prefix ${WORK}/prefix)
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${prefix})

# See sinew_isolate_from_host.
set(isolated_from_glm ON)
set(foreign "7tinyobj|8nlohmann|5Eigen|_ZNK?3glm[^\n]*(3vec|3mat|3qua)I")
if(CONFIG STREQUAL Dev)
  set(isolated_from_glm OFF)
  set(foreign "7tinyobj|8nlohmann|5Eigen")
endif()

# A symbol that a host could define differently must not be among the libraries' own.
load_cache(${BUILD} READ_WITH_PREFIX our_ CMAKE_NM)
file(GLOB_RECURSE libraries ${prefix}/libsinew_*.a)
run(${our_CMAKE_NM} --extern-only ${libraries})
if(output MATCHES "(${foreign})[^\n]*")
  message(FATAL_ERROR "The libraries share a symbol with any host: ${CMAKE_MATCH_0}")
endif()

build_project(host ${SOURCE}/tests/package/host -Dsinew_ROOT=${prefix} -DISOLATED_FROM_GLM=${isolated_from_glm})
run(${CMAKE_CTEST_COMMAND} --test-dir host --output-on-failure)
