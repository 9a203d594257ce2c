# Source this, with `tools` set to a folder, to put Emscripten on the PATH. Where there is none, it is installed in that
# folder from conda-forge.

if ! command -v emcmake >/dev/null; then
    if [ ! -x "$tools/binaryen/bin/wasm-opt" ]; then
        if ! conda=$(command -v micromamba || command -v mamba || command -v conda); then
            echo "The site needs Emscripten 4. Put its emcmake on the PATH, or install micromamba, which can get it." >&2
            exit 1
        fi
        echo "Installing Emscripten in $tools" >&2
        "$conda" create -y -q -p "$tools/emscripten" --override-channels -c conda-forge emscripten=4.0.9 >&2
        # The Binaryen that comes with it is too old to optimise what it compiles.
        "$conda" create -y -q -p "$tools/binaryen" --override-channels -c conda-forge binaryen=121 >&2
    fi
    # Last, so that its Clang and Python hide none of the system's.
    export PATH=$PATH:$tools/emscripten/bin EM_BINARYEN_ROOT=$tools/binaryen
fi
