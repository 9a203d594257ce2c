# Builds the libraries that Sinew needs from their source, for a target that has no packages of them. Each gets the name
# that its package would have, and `find_package` then finds that.
cmake_minimum_required(VERSION 3.25)

set(from ${SINEW_LIBRARY_SOURCES})
set(headers ${PROJECT_BINARY_DIR}/library_headers)
file(MAKE_DIRECTORY ${headers})

function(sinew_provide package)
  string(TOLOWER ${package} package)
  file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake "")
endfunction()

function(sinew_source_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ALIAS" "SOURCES;EXCEPT;HEADERS")
  file(GLOB sources ${arg_SOURCES})
  foreach(pattern ${arg_EXCEPT})
    list(FILTER sources EXCLUDE REGEX ${pattern})
  endforeach()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${arg_ALIAS} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_options(${name} PRIVATE -w -ffp-contract=off)
endfunction()

# A library of headers is the same for every target, so the host's copy serves. Links to them keep the host's other
# headers out of the search.
foreach(entry CLI eigen3 fast_float glm nlohmann stb tiny_obj_loader.h utf8.h utf8cpp)
  find_file(host_${entry} ${entry} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH NO_DEFAULT_PATH)
  if(host_${entry})
    file(CREATE_LINK ${host_${entry}} ${headers}/${entry} SYMBOLIC)
  endif()
endforeach()
include_directories(SYSTEM ${headers} ${headers}/eigen3 ${headers}/utf8cpp)
foreach(target CLI11::CLI11 Eigen3::Eigen glm::glm nlohmann_json::nlohmann_json tinyobjloader::tinyobjloader)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
  string(REGEX REPLACE "::.*" "" package ${target})
  sinew_provide(${package})
endforeach()
set(STB_INCLUDE_DIR ${headers}/stb CACHE PATH "")
set(STB_LIBRARY "" CACHE FILEPATH "")

sinew_source_library(qhull ALIAS Qhull::qhull_r SOURCES ${from}/qhull/src/libqhull_r/*.c HEADERS ${from}/qhull/src)
add_library(qhull_sort STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/merge_sort.c)
target_compile_definitions(qhull PRIVATE qsort=sinew_merge_sort)
target_link_libraries(qhull PRIVATE qhull_sort)
sinew_source_library(meshoptimizer ALIAS meshoptimizer::meshoptimizer
  SOURCES ${from}/meshoptimizer/src/*.cpp HEADERS ${from}/meshoptimizer/src)
if(EMSCRIPTEN) # See engine/src/internal/web/yield.cpp.
  target_compile_options(meshoptimizer PRIVATE -finstrument-function-entry-bare -fno-inline-functions)
endif()
sinew_source_library(highway ALIAS hwy::hwy
  SOURCES ${from}/highway/hwy/*.cc EXCEPT "_test\\.cc$" "/nanobenchmark\\.cc$" HEADERS ${from}/highway)
sinew_source_library(pugixml ALIAS pugixml::pugixml SOURCES ${from}/pugixml/src/*.cpp HEADERS ${from}/pugixml/src)
sinew_source_library(zlib ALIAS zlib::zlib SOURCES ${from}/zlib/*.c EXCEPT "/gz[a-z]+\\.c$" HEADERS ${from}/zlib)
foreach(package Qhull meshoptimizer hwy pugixml ZLIB assimp)
  sinew_provide(${package})
endforeach()
file(WRITE ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/zlib-config-version.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)")

foreach(feature COMMONCRYPTO GNUTLS MBEDTLS OPENSSL WINDOWS_CRYPTO BZIP2 LZMA ZSTD)
  set(ENABLE_${feature} OFF CACHE BOOL "")
endforeach()
foreach(option BUILD_TOOLS BUILD_REGRESS BUILD_EXAMPLES BUILD_DOC BUILD_SHARED_LIBS LIBZIP_DO_INSTALL)
  set(${option} OFF CACHE BOOL "")
endforeach()
# libzip exports its target, which may then name only imported ones.
add_library(ZLIB::ZLIB INTERFACE IMPORTED)
target_link_libraries(ZLIB::ZLIB INTERFACE zlib)
set(CMAKE_POLICY_DEFAULT_CMP0063 NEW)
add_subdirectory(${from}/libzip libzip EXCLUDE_FROM_ALL)
target_compile_options(zip PRIVATE -w)
set_target_properties(zip PROPERTIES SYSTEM ON)
add_library(PkgConfig::sinew_libzip ALIAS zip)

include(${CMAKE_CURRENT_LIST_DIR}/assimp_from_source.cmake)

if(SINEW_VIEWER)
  sinew_source_library(imgui ALIAS imgui::imgui
    SOURCES ${from}/imgui/imgui*.cpp ${from}/imgui/backends/imgui_impl_opengl3.cpp EXCEPT "_demo\\.cpp$"
    HEADERS ${from}/imgui)
  target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3)
endif()
