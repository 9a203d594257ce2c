# CPack's .deb names what it needs, and its program runs.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

file(REMOVE_RECURSE ${WORK}/packed ${WORK}/unpacked)
run(${CMAKE_CPACK_COMMAND} --config ${BUILD}/CPackConfig.cmake -C ${CONFIG} -B ${WORK}/packed)
file(GLOB package ${WORK}/packed/sinew_*.deb)

run(dpkg-deb --field ${package} Depends)
foreach(needed "libc6" "libqhull-r" "libglm-dev")
  if(NOT output MATCHES ${needed})
    message(FATAL_ERROR "The package does not depend on ${needed}: ${output}")
  endif()
endforeach()

run(dpkg-deb --extract ${package} unpacked)
run(${WORK}/unpacked/usr/bin/sinew run ${WORK}/unpacked/usr/share/sinew/models/mug.obj --steps 1)
