# shellcheck shell=bash
# The firmware example on three boards, then the probes for the smallest.

debian qemu-system-arm qemu-system-misc llvm
cargo build --quiet --locked --profile test --bin robots
PATH="$PWD/target/debug:$PATH" examples/firmware/make-updates.sh

cd examples/firmware
for target in thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imc-unknown-none-elf; do
    cross run --release --target "$target" | tail -n 1
    llvm-size "$CROSS/$target/release/polite-crawler"
done
cross clippy --release -- -D warnings

# Given the old rules as its update, it must notice that its fetches are the wrong ones.
../../target/debug/robots compile sites/weather.txt --layout small --agent sensorbot \
    --origin https://weather.example -o updates/weather.rdfa
if output=$(cross run --release); then fail "the firmware missed a wrong verdict"; fi
grep "that was wrong" <<<"$output"
rm -r updates

cd ../../.ci/probes
programs="$CROSS/thumbv6m-none-eabi/release"
m0() {
    cross "$1" --release --target thumbv6m-none-eabi --config ../../examples/firmware/.cargo/config.toml "${@:2}"
}
m0 clippy --bin budget --bin cases --bin no-panic -- -D warnings
m0 run --bin cases

m0 build --bin budget --bin no-panic
echo "no panic is reachable"
cp "$programs/budget" "$programs/budget-with-lookup"
m0 build --bin budget --features baseline
python3 ../budgets.py "$programs/budget-with-lookup" "$programs/budget" ../../tests/fixtures/sites/shop.txt

if output=$(m0 build --bin no-panic --features negative-control 2>&1); then
    fail "a program with a reachable panic links"
fi
grep -m 1 "undefined symbol: a_panic_is_reachable" <<<"$output"
