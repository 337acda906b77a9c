# shellcheck shell=bash
# Big-endian, 16 bits, and the size of a wasm module.

debian qemu-user gcc-powerpc-linux-gnu libc6-dev-powerpc-cross
CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER=powerpc-linux-gnu-gcc \
    CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_RUNNER="qemu-ppc -L /usr/powerpc-linux-gnu" \
    BUILD_STD=std cross test -p robots-core --tests --target powerpc-unknown-linux-gnu

cross check -p robots-core --target msp430-none-elf

cd .ci/probes
wasm() {
    cross "$1" --release --target wasm32-unknown-unknown --bin wasm --config profile.release.strip=true "${@:2}"
}
module="$CROSS/wasm32-unknown-unknown/release/wasm.wasm"
wasm clippy -- -D warnings
wasm build --features fast-layout
node ../wasm.test.mjs "$module"
wasm build
node ../wasm.test.mjs "$module"
[ "$(wc -c <"$module")" -le 16384 ] || fail "the wasm module is larger than 16 KiB"
