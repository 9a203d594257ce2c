cmake_minimum_required(VERSION 3.22)
project(sinew VERSION 0.1.0 DESCRIPTION "A 3D physics engine and viewer" LANGUAGES C CXX)

option(SINEW_VIEWER "Build the viewer and the render command" ${PROJECT_IS_TOP_LEVEL})
option(SINEW_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SINEW_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(sinew_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SINEW_WERROR}>:-Werror>)
endfunction()

add_subdirectory(engine)
