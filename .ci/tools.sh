# shellcheck shell=bash
# What the steps share. Each installer does nothing the second time.

fail() {
    echo "error: $*" >&2
    exit 1
}

# has_cases WHAT succeeds if there is a folder of cases, and otherwise notes that WHAT is left out.
has_cases() {
    [ -n "${ROBOTS_CASES:-}" ] && return
    echo "$1" >>"$LEFT_OUT"
    return 1
}

# Runs an installer, while no other lane does.
alone() {
    flock "$TOOLS/lock" "$@"
}

debian() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [ "$(id -u)" = 0 ] || apt=(sudo "${apt[@]}")
    alone "${apt[@]}" update
    alone "${apt[@]}" install -y --no-install-recommends "$@" >/dev/null
}

python_tools() {
    [ -d "$TOOLS/python" ] || python3 -m venv "$TOOLS/python"
    "$TOOLS/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# node_folder MAJOR prints the folder that has that Node.js. Any but the machine's comes from conda-forge.
node_folder() {
    if [[ $(node --version) == "v$1."* ]]; then
        dirname "$(command -v node)"
        return
    fi
    command -v micromamba >/dev/null || fail "micromamba is needed to install Node.js $1"
    [ -x "$TOOLS/node-$1/bin/node" ] || micromamba create --yes --quiet --prefix "$TOOLS/node-$1" -c conda-forge "nodejs=$1" >&2
    echo "$TOOLS/node-$1/bin"
}

# The wasm target, and Cloudflare's runtime.
wasm_tools() {
    alone rustup -q target add wasm32-unknown-unknown
    npm install --silent --no-save --prefix "$TOOLS" workerd@1.20261211.1 esbuild@0.28
    export WORKERD="$TOOLS/node_modules/.bin/workerd"
}

# Builds target/debug/robots and the other programs. With the tests, the features and so the builds of
# the libraries are those of `cargo test`.
programs() {
    cargo build --quiet --locked --profile test --bins --tests
}

# cross COMMAND TARGET OPTION... is Cargo for another target.
cross() {
    alone rustup -q target add "$2"
    CARGO_TARGET_DIR="$CROSS" cargo "$1" --quiet --locked --target "${@:2}"
}
CROSS="$PWD/target/cross"

# from_readme START prints the README's command that starts with those words.
from_readme() {
    grep -m 1 "^$1" "$README" || fail "the README has no \`$1\`"
}
README="$PWD/README.md"
