#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
usage: ./build.sh                     install what is missing, and build build/sinew
       ./build.sh run [ARGS...]       then start it
       ./build.sh test [ARGS...]      build and run the tests; ARGS go to ctest
       ./build.sh web                 build the viewer as a static site, build-web/site
       ./build.sh web serve [PORT]    then serve it to this computer
       ./build.sh web test [ARGS...]  then test it in Chromium; ARGS go to node
       ./build.sh packages [NAME...]  only install these Debian packages, or else those that the tests need
SINEW_CMAKE_ARGS holds further options for CMake, such as -DSINEW_WERROR=ON.
END
}

# Paths among ARGS are the caller's, so this script never changes folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$root/build

build_packages=(
    g++ cmake ninja-build pkg-config ccache
    libglm-dev libhwy-dev libqhull-dev libmeshoptimizer-dev libeigen3-dev libtinyobjloader-dev nlohmann-json3-dev
    libassimp-dev libpugixml-dev libzip-dev libcli11-dev libstb-dev
    libglfw3-dev libimgui-dev python3-glad libegl-dev libgl1 libegl-mesa0 libgl1-mesa-dri
    libfontconfig-dev fonts-inter catch2
)
test_packages=(xvfb xauth xdotool x11-xkb-utils x11-xserver-utils fonts-wqy-microhei git dpkg-dev file ffmpeg)
web_packages=(
    cmake ninja-build ccache python3 dpkg-dev
    libglm-dev libeigen3-dev libtinyobjloader-dev nlohmann-json3-dev libcli11-dev libstb-dev libfast-float-dev
    libutfcpp-dev fonts-inter fonts-wqy-microhei
)
web_test_packages=(chromium)
web_sources=(assimp draco highway imgui libzip meshoptimizer pugixml qhull zlib)

has() { command -v "$1" >/dev/null; }

install_packages() {
    if ! has apt-get || ! has dpkg-query; then
        [ -x "$build/sinew" ] || echo "Sinew needs these packages, as Debian names them; install your system's: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" != 0 ]; then
        if ! has sudo; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}"
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing${as_root:+ with sudo}: ${missing[*]}"
    # One unreachable source need not stop the installation.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

cores() { getconf _NPROCESSORS_ONLN; }

compile() {
    local options
    read -ra options <<<"${SINEW_CMAKE_ARGS:-}"
    if [ ! -f "$build/CMakeCache.txt" ]; then
        if has ninja; then options+=(-G Ninja); fi
        if has ccache; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$root" -B "$build" --log-level=WARNING -DCMAKE_BUILD_TYPE=Release ${options[@]+"${options[@]}"}
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" --target "$1"
}

compile_for_web() {
    local options tools=$root/build-tools
    read -ra options <<<"${SINEW_CMAKE_ARGS:-}"
    install_packages "${web_packages[@]}"
    "$root/tools/fetch_sources.sh" "$tools/sources" "${web_sources[@]}"
    . "$root/tools/emscripten.sh"
    if has ccache; then export EM_COMPILER_WRAPPER=ccache; fi
    emcmake cmake -S "$root" -B "$root/build-web" -G Ninja --log-level=ERROR -DCMAKE_BUILD_TYPE=Release \
        -DSINEW_LIBRARY_SOURCES="$tools/sources" -DSINEW_TESTS=OFF ${options[@]+"${options[@]}"}
    cmake --build "$root/build-web" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(cores)}" --target "$@"
}

web() {
    case ${1:-build} in
        build) compile_for_web site ;;
        serve)
            compile_for_web site
            exec python3 -m http.server --bind 127.0.0.1 --directory "$root/build-web/site" "${2:-8000}"
            ;;
        test)
            compile_for_web site sinew
            install_packages "${web_test_packages[@]}"
            has npm || install_packages npm
            npm ci --prefix "$root/tests/web" --no-audit --no-fund
            for file in "$root"/tests/web/*_test.mjs; do node "${@:2}" "$file"; done
            ;;
        *)
            usage >&2
            exit 2
            ;;
    esac
}

command=${1:-build}
shift || true
case $command in
    build | run)
        # Standard output is left to the program.
        install_packages "${build_packages[@]}" >&2
        compile sinew >&2
        [ "$command" = build ] || exec "$build/sinew" "$@"
        ;;
    test)
        install_packages "${build_packages[@]}" "${test_packages[@]}"
        compile all
        ctest --test-dir "$build" --parallel "$(cores)" --output-on-failure --no-tests=error "$@"
        ;;
    web) web "$@" ;;
    packages)
        [ $# -gt 0 ] || set -- "${build_packages[@]}" "${test_packages[@]}"
        install_packages "$@"
        ;;
    -h | --help) usage ;;
    *)
        usage >&2
        exit 2
        ;;
esac
