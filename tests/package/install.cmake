# An installed copy works after it is moved, and builds the examples and the manual's code.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

set(prefix "${WORK}/moved here")
file(REMOVE_RECURSE ${WORK}/first ${prefix})
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${WORK}/first)
file(RENAME ${WORK}/first ${prefix})

# Nothing that runs may know where the sources are.
file(GLOB_RECURSE installed ${prefix}/*.cmake ${prefix}/bin/*)
foreach(file ${installed})
  file(STRINGS ${file} text REGEX "/(engine/include|models|shaders)")
  string(FIND "${text}" "${SOURCE}/" at)
  if(at GREATER -1 AND CONFIG STREQUAL Release)
    message(FATAL_ERROR "${file} refers to ${SOURCE}")
  endif()
endforeach()

if(HAS_PROGRAM)
  run(${prefix}/bin/sinew demos)
  string(REGEX MATCHALL "[^\n]+" demos "${output}")
  if(NOT demos)
    message(FATAL_ERROR "The installed program has no demos")
  endif()
  foreach(demo ${demos})
    run(${prefix}/bin/sinew run ${demo} --steps 1)
  endforeach()
endif()

build_project(drop ${SOURCE}/examples/drop -Dsinew_ROOT=${prefix})
check_example(${WORK}/drop/drop)

# These keys fetch the near coin, go through the door to the second, and push the crate on to reach the third.
build_project(maze ${SOURCE}/examples/maze -Dsinew_ROOT=${prefix})
file(WRITE ${WORK}/keys.txt "ss wdddddwddd aaaass ddd")
run(${WORK}/maze/maze INPUT_FILE keys.txt)
if(NOT output MATCHES "You hit the door.*You win")
  message(FATAL_ERROR "The maze was not won:\n${output}")
endif()

file(READ ${SOURCE}/examples/drop/main.cpp example)
file(READ ${SOURCE}/README.md readme)
string(FIND "${readme}" "${example}" at)
if(at EQUAL -1)
  message(FATAL_ERROR "README.md does not show examples/drop/main.cpp as it is")
endif()

build_project(manual ${SOURCE}/tests/package/manual -Dsinew_ROOT=${prefix} -DPAGE=${SOURCE}/docs/library.md)
file(COPY ${SOURCE}/models/mug.obj DESTINATION ${WORK}/models)
run(${WORK}/manual/manual)
build_project(games ${SOURCE}/tests/package/manual -Dsinew_ROOT=${prefix} -DPAGE=${SOURCE}/docs/games.md)
run(${WORK}/games/manual)
