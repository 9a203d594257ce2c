set(libraries $<TARGET_FILE:sinew_core>)
if(TARGET sinew_demos)
  list(APPEND libraries $<TARGET_FILE:sinew_models> $<TARGET_FILE:sinew_stage> $<TARGET_FILE:sinew_demos>)
endif()
add_test(NAME portable_calls
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} "-DLIBRARIES=${libraries}" -DNM=${CMAKE_NM}
                 -DOBJDUMP=${CMAKE_OBJDUMP} -P ${CMAKE_CURRENT_SOURCE_DIR}/portable_calls.cmake)
