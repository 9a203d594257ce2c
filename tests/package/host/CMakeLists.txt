# Programs and plugins that link an installed Sinew beside settings and libraries of their own. They are not optimised,
# so each brings its own copy of every inline function that it calls.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES C CXX)
enable_testing()

find_package(sinew REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(tinyobjloader REQUIRED)

# A program that runs spin.cpp with these of GLM's settings.
function(glm_settings name)
  list(TRANSFORM ARGN PREPEND GLM_FORCE_)
  add_executable(${name} spin.cpp run_spin.cpp)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE sinew::core)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

glm_settings(glm_vulkan INTRINSICS DEFAULT_ALIGNED_GENTYPES DEPTH_ZERO_TO_ONE LEFT_HANDED RADIANS)
glm_settings(glm_strict CTOR_INIT EXPLICIT_CTOR XYZW_ONLY PURE SINGLE_ONLY PRECISION_LOWP_DOUBLE SILENT_WARNINGS)
glm_settings(glm_swizzle SWIZZLE INTRINSICS ALIGNED_GENTYPES UNRESTRICTED_GENTYPE INLINE)
glm_settings(glm_old CXX98 ARCH_UNKNOWN PLATFORM_UNKNOWN COMPILER_UNKNOWN)

foreach(setting GLM_FORCE_QUAT_DATA_WXYZ GLM_FORCE_SIZE_T_LENGTH)
  add_library(${setting} OBJECT EXCLUDE_FROM_ALL spin.cpp)
  target_compile_definitions(${setting} PRIVATE ${setting})
  target_link_libraries(${setting} PRIVATE sinew::core)
  add_test(NAME ${setting} COMMAND ${CMAKE_COMMAND} --build . --target ${setting})
  set_tests_properties(${setting} PROPERTIES PASS_REGULAR_EXPRESSION "Sinew cannot be used with ${setting}")
endforeach()

# The plugin holds every object of both libraries, and may leave no symbol for its host to supply. That host stores its
# own quaternions as w, x, y, z, and exports their functions.
add_library(plugin MODULE spin.cpp)
target_link_libraries(plugin PRIVATE -Wl,--no-undefined -Wl,--whole-archive sinew::io sinew::core -Wl,--no-whole-archive)
target_compile_definitions(plugin PRIVATE GLM_FORCE_INLINE)
add_executable(load_plugin load_plugin.cpp)
target_link_libraries(load_plugin PRIVATE glm::glm ${CMAKE_DL_LIBS})
set_target_properties(load_plugin PROPERTIES ENABLE_EXPORTS ${ISOLATED_FROM_GLM})
add_test(NAME plugin COMMAND load_plugin $<TARGET_FILE:plugin>)

add_executable(own_libraries own_libraries.cpp)
target_link_libraries(own_libraries PRIVATE sinew::sinew Eigen3::Eigen nlohmann_json::nlohmann_json)
target_include_directories(own_libraries SYSTEM PRIVATE
  $<TARGET_PROPERTY:tinyobjloader::tinyobjloader,INTERFACE_INCLUDE_DIRECTORIES>)
add_test(NAME own_libraries COMMAND own_libraries)

if(TARGET Qhull::libqhull)
  add_executable(other_qhull other_qhull.cpp)
  target_link_libraries(other_qhull PRIVATE -Wl,--no-as-needed Qhull::libqhull sinew::core)
  add_test(NAME other_qhull COMMAND other_qhull)
  set_tests_properties(other_qhull PROPERTIES PASS_REGULAR_EXPRESSION "link only libqhull_r")
endif()
