# What differs between the desktop and a browser lives in folders named desktop and web, behind shared headers.

if(EMSCRIPTEN)
  set(SINEW_PLATFORM web)
  set(SINEW_OTHER_PLATFORM desktop)
else()
  set(SINEW_PLATFORM desktop)
  set(SINEW_OTHER_PLATFORM web)
endif()

# Removes the other platform's files from the list `sources`.
macro(sinew_keep_this_platform sources)
  list(FILTER ${sources} EXCLUDE REGEX "/${SINEW_OTHER_PLATFORM}/[^/]+$")
endmacro()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
  # The stack is as large as on Linux. It lies below the data, so that running out of it traps.
  add_link_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                   -sSTACK_SIZE=8MB -Wl,--stack-first -Wno-version-check --js-library=${PROJECT_SOURCE_DIR}/web/tasks.js)
endif()
