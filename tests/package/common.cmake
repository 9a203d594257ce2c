cmake_minimum_required(VERSION 3.22)

# Runs a command in WORK, fails the test if it fails, and sets `output` to what it printed.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGN}\nended with ${status}:\n${out}${err}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

# Builds a user's project in WORK/<name>, with the tools of Sinew's own build. Further arguments go to CMake.
function(build_project name folder)
  load_cache(${BUILD} READ_WITH_PREFIX our_ CMAKE_GENERATOR CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_LAUNCHER CMAKE_PREFIX_PATH)
  file(WRITE ${WORK}/tools.cmake "set(CMAKE_PREFIX_PATH [[${our_CMAKE_PREFIX_PATH}]] CACHE STRING \"\")")
  run(${CMAKE_COMMAND} -S ${folder} -B ${name} -G ${our_CMAKE_GENERATOR} -C tools.cmake
      -DCMAKE_CXX_COMPILER=${our_CMAKE_CXX_COMPILER} -DCMAKE_CXX_COMPILER_LAUNCHER=${our_CMAKE_CXX_COMPILER_LAUNCHER} ${ARGN})
  run(${CMAKE_COMMAND} --build ${name} --parallel 2)
endfunction()

# The example prints the height of a metre cube that has come to rest, and needs no graphics library to do it.
function(check_example program)
  run(${program})
  string(STRIP "${output}" height)
  if(NOT (height GREATER 0.48 AND height LESS 0.51))
    message(FATAL_ERROR "The cube should rest at 0.5 m, not at ${height}")
  endif()
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR found
       UNRESOLVED_DEPENDENCIES_VAR lost CONFLICTING_DEPENDENCIES_PREFIX twice)
  if("${found};${lost}" MATCHES "lib(GL|EGL|OpenGL|glfw|X11|imgui)")
    message(FATAL_ERROR "A program that uses only the engine links ${CMAKE_MATCH_0}")
  endif()
endfunction()

file(MAKE_DIRECTORY ${WORK})
