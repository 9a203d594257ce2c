# Assimp with only the three formats that Sinew reads by it, and Draco's decoder for glTF. Their own builds would compile
# several times as much.

set(draco ${from}/draco/src/draco)
set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER BACKWARDS_COMPATIBILITY)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
string(JOIN "" features ${features})
file(CONFIGURE OUTPUT ${headers}/draco/draco_features.h CONTENT "${features}")
sinew_source_library(draco ALIAS draco::draco HEADERS ${from}/draco/src
  SOURCES ${draco}/attributes/*.cc ${draco}/compression/*.cc ${draco}/compression/*/*.cc ${draco}/core/*.cc
          ${draco}/mesh/*.cc ${draco}/metadata/*.cc ${draco}/point_cloud/*.cc
  EXCEPT "_test(_utils)?\\.cc$" "/[a-z_]*encode\\.cc$" "/(compression|metadata)/.*_encoder[a-z_]*\\.cc$" "kd_tree"
         "/mesh_(are_equivalent|cleanup|stripifier)\\.cc$" "_builder\\.cc$")

set(assimp ${from}/assimp)
set(GIT_COMMIT_HASH 0)
foreach(part VERSION_MAJOR VERSION_MINOR VERSION_PATCH PACKAGE_VERSION)
  set(ASSIMP_${part} 0)
endforeach()
configure_file(${assimp}/revision.h.in ${headers}/revision.h)
configure_file(${assimp}/include/assimp/config.h.in ${headers}/assimp/config.h)
sinew_source_library(assimp ALIAS assimp::assimp HEADERS ${assimp}/include
  SOURCES ${assimp}/code/Common/*.cpp ${assimp}/code/Material/*.cpp ${assimp}/code/CApi/CInterfaceIOWrapper.cpp
          ${assimp}/code/AssetLib/Collada/*.cpp ${assimp}/code/AssetLib/FBX/*.cpp ${assimp}/code/AssetLib/glTF*/*.cpp
          ${assimp}/code/PostProcessing/MakeVerboseFormat.cpp ${assimp}/code/PostProcessing/ProcessHelper.cpp
          ${assimp}/code/PostProcessing/ArmaturePopulate.cpp ${assimp}/code/PostProcessing/ValidateDataStructure.cpp
          ${from}/zlib/contrib/minizip/ioapi.c ${from}/zlib/contrib/minizip/unzip.c
  EXCEPT "Export[A-Za-z]*\\.cpp$" "/(Bitmap|SGSpatialSort|StandardShapes|Subdivision|TargetAnimation|simd)\\.cpp$")
file(READ ${assimp}/code/Common/ImporterRegistry.cpp importers)
file(READ ${assimp}/code/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+" left_out "${importers}${steps}")
list(FILTER left_out EXCLUDE REGEX "_(COLLADA|FBX|GLTF[12]?|ARMATUREPOPULATE|VALIDATEDS)_")
target_compile_definitions(assimp PRIVATE ${left_out} ASSIMP_BUILD_NO_EXPORT ASSIMP_BUILD_NO_OWN_ZLIB
  ASSIMP_ENABLE_DRACO RAPIDJSON_HAS_STDSTRING RAPIDJSON_NOMEMBERITERATORCLASS)
target_include_directories(assimp PRIVATE ${assimp}/code ${assimp}/contrib/rapidjson/include ${from}/zlib/contrib
                           ${from}/zlib/contrib/minizip)
target_link_libraries(assimp PRIVATE draco pugixml zlib)

# Both are fetched by the page, so size counts for more than speed.
foreach(library assimp draco)
  target_compile_options(${library} PRIVATE -Os)
  set_target_properties(${library} PROPERTIES CXX_STANDARD 17)
endforeach()
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
sinew_unity_by_folder(assimp)
# Their unqualified names are ambiguous beside the other files'.
set_source_files_properties(${assimp}/code/AssetLib/FBX/FBXImporter.cpp ${assimp}/code/AssetLib/FBX/FBXParser.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
