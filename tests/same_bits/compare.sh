#!/usr/bin/env bash
# Checks that builds of sinew print the same bytes: for every demo, for some scene files, and for the models as they are
# prepared and dropped. Usage: compare.sh [--steps N] [--only REGEX] [--skip REGEX] COMMAND COMMAND...
# A command may have several words, such as 'qemu-aarch64 build-arm/sinew'. The patterns choose among the cases by the
# lines that it prints.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
steps=120 only='' skip='^$'
while [ $# -gt 1 ]; do
    case $1 in
        --steps) steps=$2 ;;
        --only) only=$2 ;;
        --skip) skip=$2 ;;
        *) break ;;
    esac
    shift 2
done
if [ $# -lt 2 ]; then
    sed -n '2,5s/^# //p' "$0" >&2
    exit 2
fi
builds=("$@")
messages=$(mktemp)
trap 'rm -f "$messages"' EXIT
compared=0 different=0

# Takes the case's name, and then sinew's arguments. Leaves the last build's warnings in $messages.
compare() {
    local name=$1 build hash hashes=() verdict=same
    shift
    : >"$messages"
    [[ $name =~ $only && ! $name =~ $skip ]] || return 0
    for build in "${builds[@]}"; do
        if ! hash=$($build "$@" 2>"$messages" | sha256sum); then
            echo "$name: $build failed: $(cat "$messages")" >&2
            exit 1
        fi
        hashes+=("${hash:0:12}")
        [ "${hash:0:12}" = "${hashes[0]}" ] || verdict=DIFFERENT
    done
    printf '%-9s %s  %s\n' "$verdict" "${hashes[*]}" "$name"
    compared=$((compared + 1))
    [ "$verdict" = same ] || different=$((different + 1))
}

everything=(--steps "$steps" --every 60 --contacts --joints --events)
demos=$(${builds[0]} demos)
for demo in $demos; do
    compare "$demo" run "$demo" "${everything[@]}"
    sides=$(sed -n 's/.*--side chooses among its \([0-9]*\) scenes.*/\1/p' "$messages")
    for ((side = 2; side <= ${sides:-1}; ++side)); do
        compare "$demo, side $side" run "$demo" --side "$side" "${everything[@]}"
    done
done
for scene in "$root"/tests/engine/io/format1/*.json; do
    compare "${scene##*/}" run "$scene" "${everything[@]}"
done
for mesh in "$root"/models/*.obj "$root"/tests/fuzz/seeds/*.{ply,stl}; do
    [[ $mesh == *.proxy.obj ]] || compare "${mesh##*/}" run "$mesh" "${everything[@]}"
done
compare "inspect gear.obj" inspect "$root/models/gear.obj" --json

echo "$different of $compared cases differ"
[ "$compared" -gt 0 ] && [ "$different" -eq 0 ]
