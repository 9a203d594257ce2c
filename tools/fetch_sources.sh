#!/usr/bin/env bash
# Unpacks the source of Debian packages as FOLDER/NAME, from the mirrors that apt already uses. It needs no root, and
# leaves the system's apt settings alone. Usage: fetch_sources.sh FOLDER NAME...
set -euo pipefail

mkdir -p "$1"
cd "$1"
shift
missing=()
for name in "$@"; do [ -d "$name" ] || missing+=("$name"); done
[ ${#missing[@]} -gt 0 ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "Unpack the source of each of these libraries in $PWD, in a folder of that name: ${missing[*]}" >&2
    exit 1
fi

echo "Fetching the source of: ${missing[*]}"
apt=$(mktemp -d)
trap 'rm -rf "$apt"' EXIT
mkdir -p "$apt/lists/partial" "$apt/none"
apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
    "Release: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sort -u >"$apt/sources.list"
options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/none"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/none" -o "APT::Sandbox::User=$(id -un)")
# One unreachable mirror need not stop it.
apt-get "${options[@]}" update || true
for name in "${missing[@]}"; do
    mkdir "$apt/$name"
    (cd "$apt/$name" && apt-get "${options[@]}" source --only-source "$name" >/dev/null)
    mv "$apt/$name"/*/ "$name"
done
