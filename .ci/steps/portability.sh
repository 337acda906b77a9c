# shellcheck shell=bash
# Big-endian with 32 and 64 bits, 16 bits, the compiler without `std`, and the size of a wasm module.

debian qemu-user gcc-powerpc-linux-gnu libc6-dev-powerpc-cross gcc-powerpc64-linux-gnu libc6-dev-ppc64-cross
# Emulation is slow, so the busiest code is optimised, and only robots-core keeps its debug assertions.
for bits in "" 64; do
    target=powerpc$bits-unknown-linux-gnu
    cross test "$target" -p robots-core -p robots-stream --lib --tests \
        --config 'profile.test.opt-level = 1' --config 'profile.test.package."*".opt-level = 1' \
        --config 'profile.test.package.robots-build.opt-level = 0' \
        --config 'profile.test.package.annotate-snippets.opt-level = 0' \
        --config 'profile.test.debug-assertions = false' --config 'profile.test.overflow-checks = true' \
        --config 'profile.test.package.robots-core.debug-assertions = true' \
        --config "target.$target.linker = 'powerpc$bits-linux-gnu-gcc'" \
        --config "target.$target.runner = 'qemu-ppc$bits -L /usr/powerpc$bits-linux-gnu'"
done

# A 32-bit target has the same code for lookups as a microcontroller. This one needs no emulator.
if has_cases "the cases on a 32-bit target"; then
    cross test i686-unknown-linux-musl -p robots-core --test cases --config 'profile.test.opt-level = 1' \
        --config "target.i686-unknown-linux-musl.linker = 'rust-lld'" -- --ignored
fi

# rustup has no standard library for this target, so it is built from source.
alone rustup -q component add rust-src
RUSTC_BOOTSTRAP=1 cargo check --quiet --locked --target-dir "$CROSS" --target msp430-none-elf -Zbuild-std=core -p robots-stream
cross check thumbv7em-none-eabihf -p robots-compile

cd .ci/probes
wasm() {
    cross "$1" wasm32-unknown-unknown --release --bin wasm --config profile.release.strip=true "${@:2}"
}
module="$CROSS/wasm32-unknown-unknown/release/wasm.wasm"
wasm clippy -- -D warnings
wasm build --features dfa
node ../wasm.test.mjs "$module"
wasm build
node ../wasm.test.mjs "$module"
echo "the bare wasm module has $(wc -c <"$module") bytes"
[ "$(wc -c <"$module")" -le 35400 ] || fail "the wasm module is over its budget"
