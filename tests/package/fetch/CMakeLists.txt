cmake_minimum_required(VERSION 3.22)
project(fetch LANGUAGES CXX)

# The fetched sources inherit these.
add_compile_definitions(GLM_FORCE_INTRINSICS GLM_FORCE_DEFAULT_ALIGNED_GENTYPES TINYOBJLOADER_USE_DOUBLE)
add_compile_options(-ffast-math)

include(FetchContent)
FetchContent_Declare(sinew GIT_REPOSITORY ${URL} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(sinew)

get_directory_property(parts DIRECTORY ${sinew_SOURCE_DIR} SUBDIRECTORIES)
if(NOT parts STREQUAL "${sinew_SOURCE_DIR}/engine")
  message(FATAL_ERROR "Only the engine was asked for, but Sinew added ${parts}")
endif()

add_executable(drop ${EXAMPLE})
target_link_libraries(drop PRIVATE sinew::sinew)
