# What differs between the desktop and a browser lives in folders named desktop and web, behind shared headers.

# Removes the other platform's files from the list `sources`.
function(sinew_keep_this_platform sources)
  if(EMSCRIPTEN)
    list(FILTER ${sources} EXCLUDE REGEX "/desktop/[^/]+$")
  else()
    list(FILTER ${sources} EXCLUDE REGEX "/web/[^/]+$")
  endif()
  set(${sources} ${${sources}} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
  # The stack is as large as on Linux. It lies below the data, so that running out of it traps.
  add_link_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
                   -sSTACK_SIZE=8MB -Wl,--stack-first -Wno-version-check)
endif()
