find_package(OpenGL REQUIRED COMPONENTS EGL)
find_program(GLAD_PROGRAM glad REQUIRED)

# The OpenGL loader. --reproducible uses the specification that glad ships with, so nothing is fetched.
set(glad_dir ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(sinew_glad STATIC ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h)
target_include_directories(sinew_glad SYSTEM PUBLIC ${glad_dir}/include)

target_link_libraries(sinew_render PUBLIC sinew_glad PRIVATE OpenGL::EGL)
