# FetchContent gives a user's project the engine and nothing else.
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

# A repository of the files as they are now. It and the build are kept, so a later run compiles only what changed.
set(repository ${WORK}/sinew.git)
set(git git --git-dir=${repository} --work-tree=${SOURCE} -C ${SOURCE} -c user.name=test -c user.email=test@example.invalid
        -c commit.gpgsign=false)
run(git init --quiet --bare ${repository})
run(${git} add --all CMakeLists.txt cmake engine models tests viewer)
run(${git} commit --quiet --no-verify --allow-empty --message=Test)
run(${git} rev-parse HEAD)
string(STRIP "${output}" commit)

build_project(user ${SOURCE}/tests/package/fetch -DURL=file://${repository} -DCOMMIT=${commit}
              -DEXAMPLE=${SOURCE}/examples/drop/main.cpp)
check_example(${WORK}/user/drop)
