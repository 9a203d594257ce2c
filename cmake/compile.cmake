# How every target of the project is compiled.

function(sinew_compile_options target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SINEW_WERROR}>:-Werror>)
  # A switch that misses a value of its enum never compiles.
  target_compile_options(${target} PRIVATE -Werror=switch)
  # Clang blames each std::stable_sort for a deprecated call inside libstdc++ 12. GCC still reports Sinew's own.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
  # Every build must round alike, and WebAssembly and older processors cannot fuse a product with a sum.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # When GCC 12 packs scalars into a vector it fuses them even so, and drops the rounding from double to float and back.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(SINEW_UNITY)
    sinew_unity_by_folder(${target})
  endif()
endfunction()

# Keeps the settings of the program that links a library out of the library's code.
function(sinew_isolate_from_host target)
  # The linker keeps one copy of an inline function, which could be the host's, compiled with other GLM_FORCE_ settings.
  # With this the library calls none of GLM's. The Dev build is for quick rebuilds, and is never given to a host.
  target_compile_definitions(${target} PRIVATE $<$<NOT:$<CONFIG:Dev>>:GLM_FORCE_INLINE>)
  if(PROJECT_IS_TOP_LEVEL)
    return()
  endif()
  # A project that fetches Sinew hands down its flags. These are those that the engine's sources cannot take.
  foreach(setting INTRINSICS SSE SSE2 SSE3 SSSE3 SSE41 SSE42 AVX AVX2 NEON ALIGNED_GENTYPES DEFAULT_ALIGNED_GENTYPES
                  CTOR_INIT EXPLICIT_CTOR SWIZZLE XYZW_ONLY CXX98 CXX03 CXX11 CXX_UNKNOWN COMPILER_UNKNOWN)
    target_compile_options(${target} PRIVATE -UGLM_FORCE_${setting})
  endforeach()
  target_compile_options(${target} PRIVATE -fno-fast-math)
endfunction()

# Most of a file's compile time goes to the standard library and GLM, which a folder then pays for once. So a
# file-local name must be unique within its folder. A source with options of its own is still compiled alone.
function(sinew_unity_by_folder target)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(count EQUAL 1)
    return()
  endif()
  foreach(source ${sources})
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes an included .cpp file for a header, in which a file-local base or member type would be a mistake.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()
