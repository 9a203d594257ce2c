#!/usr/bin/env bash
# Runs the benchmarks, and rewrites the tables in docs/performance.md. Name tables to rewrite only those.
# CMAKE_PREFIX_PATH says where Box3D and Jolt are installed, RAPIER where Rapier's package is, and RUNS how many runs of
# each scene to take the best of.
set -euo pipefail
cd "$(dirname "$0")/../.."

page=docs/performance.md
rapier='node tests/bench/steps/peers/rapier.mjs'
wasm='node build-web/sinew.js'

steps() { build/tests/bench_steps --runs "${RUNS:-1}" "$@"; }

table_speed() { steps --only rigid moving loaded skeletons --stages; }
table_threads() { steps --only rigid --threads 2 --peers Box3D Jolt; }
table_accuracy() { steps --only accuracy; }
table_scaling() { steps --only scaling; }
table_soft() { steps --only soft --peers Box3D; }
table_soft_rapier() { steps --only small_soft --builds build/sinew "$rapier"; }
table_soft_growth() { build/tests/bench_deformables; }
table_meshes() { build/tests/bench_mesh_bench; }
table_parts() { build/tests/bench_parts; }
table_breaking() { steps --only breaking; }
table_wasm() { steps --builds build/sinew "$wasm" --max-ratio 2.5; }
table_wasm_rapier() { steps --only many_pyramids large_pyramid --builds "$wasm" "$rapier"; }

[ $# -gt 0 ] || set -- $(sed -n 's/^<!-- table \(.*\) -->$/\1/p' $page)
[[ $* != *rapier* ]] || : "${RAPIER:?must name the folder of the package @dimforge/rapier3d-compat}"
SINEW_CMAKE_ARGS="${SINEW_CMAKE_ARGS:-} -DSINEW_BENCH_PEERS=ON" ./build.sh
cmake --build build --target bench_steps bench_deformables bench_mesh_bench bench_parts
if [[ $* == *wasm* ]]; then
    ./build.sh web
    (tools=$PWD/build-tools && . tools/emscripten.sh && cmake --build build-web --target sinew)
fi

table=$(mktemp)
trap 'rm "$table"' EXIT
missed=()
for name in "$@"; do
    "table_$name" | tee "$table" || missed+=("$name")
    # A benchmark that misses its target still prints its table. One that could not run leaves the old one.
    [ "$(grep -c '^|' "$table")" -gt 2 ] || continue
    sed -i -e "/^<!-- table $name -->$/,/^<!-- end -->$/{//!d}" -e "/^<!-- table $name -->$/r $table" $page
done
[ ${#missed[@]} = 0 ] || { echo "These failed, or missed their targets: ${missed[*]}" >&2 && exit 1; }
