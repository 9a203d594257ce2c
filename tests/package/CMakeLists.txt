# Sinew as others get it: installed, fetched into their project, or as a .deb. Each test is a CMake script.
function(sinew_package_test name)
  add_test(NAME package_${name}
           COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
                   -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name} -DCONFIG=$<CONFIG> -DHAS_PROGRAM=$<TARGET_EXISTS:sinew>
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
  # Installing and packing both write the build's install manifest.
  set_tests_properties(package_${name} PROPERTIES LABELS package RESOURCE_LOCK install_manifest)
endfunction()

sinew_package_test(install)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  sinew_package_test(host)
endif()

find_package(Git)
if(Git_FOUND)
  sinew_package_test(fetch)
endif()

find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND TARGET sinew AND NOT CMAKE_PREFIX_PATH)
  sinew_package_test(deb)
endif()
