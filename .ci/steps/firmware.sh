# shellcheck shell=bash
# The firmware examples on three boards, then the crawler and the probes on the smallest.

debian qemu-system-arm qemu-system-misc llvm
programs
PATH="$PWD/target/debug:$PATH" examples/firmware/make-updates.sh

cd examples/firmware
for target in thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imc-unknown-none-elf; do
    for program in one-site refresh many-sites host-update; do
        cross run "$target" --release --bin "$program"
    done
done
cross build thumbv6m-none-eabi --release --bin polite-crawler --features large-pages
CARGO_TARGET_DIR="$CROSS" node --test-reporter=spec --test-name-pattern="obeys a 200" test/crawler.test.mjs
cross build thumbv6m-none-eabi --release --bin polite-crawler
llvm-size "$CROSS/thumbv6m-none-eabi/release/polite-crawler"
CARGO_TARGET_DIR="$CROSS" node --test-reporter=spec test/crawler.test.mjs
cross clippy thumbv6m-none-eabi --release -- -D warnings
rm -r updates

cd ../../.ci/probes
built="$CROSS/thumbv6m-none-eabi/release"
m0() {
    cross "$1" thumbv6m-none-eabi --release --config ../../examples/firmware/.cargo/config.toml "${@:2}"
}
m0 clippy --bin budget --bin layouts --bin no-panic --bin stream --bin defmt --features defmt -- -D warnings
m0 run --bin defmt --features defmt

# budget FUNCTION MAX_FLASH MAX_STACK PROBE FEATURES [SOURCE]
budget() {
    m0 build --bin "$4" --features "$5"
    cp "$built/$4" "$built/$4-with-lookup"
    m0 build --bin "$4" --features "baseline $5"
    python3 ../budgets.py "$1" "$2" "$3" "$built/$4"{-with-lookup,} "${@:6}"
}
source=../../tests/fixtures/sites/shop.txt
budget Dfa::allows_as_sent 1338 132 budget "dfa as-sent" "$source"
budget Dfa::allows 2887 506 budget dfa "$source"
budget Agent::allows 7406 1109 budget "" "$source"
budget FixedRules 17666 1237 stream ""
# The probe has no table, so only the code for saving brings the magic bytes.
links_saving() { grep -qa RDFA "$built/stream-with-lookup"; }
if links_saving; then fail "a program that never saves links the code for it"; fi
budget "FixedRules with save and restore" 22414 1237 stream sleep
links_saving || fail "the code for saving went unseen"

# It fails if a verdict is wrong, or if a count of instructions on the fixtures is over its budget.
(cd ../.. && cargo bench --quiet --locked --profile dev -p robots-bench --bench matching --features device -- device)
for target in thumbv6m-none-eabi thumbv7em-none-eabihf; do
    (cd ../../benches/device && WORKLOAD=none cross clippy "$target" --release -- -D warnings)
done

has_cases "the cases on a Cortex-M0" || exit 0
m0 clippy --bin cases --features cases -- -D warnings
m0 run --bin cases --features cases
