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
m0 clippy --bin{=budget,=defmt,=no-panic,=readme,=stream,=two-tables} --examples --features defmt,built-in -- -D warnings
m0 run --bin defmt --features defmt

# budget FUNCTION MAX_FLASH MAX_STACK PROBE FEATURES [SOURCE]
budget() {
    m0 build --bin "$4" --features "$5"
    cp "$built/$4" "$built/$4-with-lookup"
    m0 build --bin "$4" --features "baseline $5"
    python3 ../budgets.py "$1" "$2" "$3" "$built/$4"{-with-lookup,} "${@:6}"
}
source=../../tests/fixtures/sites/shop.txt
budget Dfa::allows_as_sent 1338 146 budget "dfa as-sent" "$source"
budget Dfa::allows 2904 511 budget dfa "$source"
budget Agent::allows 7366 1241 budget "" "$source"
budget "The README's example" 2799 449 readme "" robots.txt

flash() { llvm-size "$built/$1-with-lookup" | awk 'NR == 2 { print $1 }'; }
# costs_at_most MAX_EXTRA PROBE FLASH fails if the last build of the probe takes more than that beyond FLASH.
costs_at_most() {
    local extra=$(($(flash "$2") - $3))
    echo "that is $extra bytes more"
    [ "$extra" -le "$1" ] || fail "the budget is $1 bytes more"
}
budget "Two dfa! tables" 3894 511 two-tables dfa
with_dfas=$(flash two-tables)
budget "Two robots! tables" 4031 520 two-tables ""
costs_at_most 400 two-tables "$with_dfas"

budget FixedRules 18335 1136 stream ""
without_table=$(flash stream)
# The probe has no table, so only the code for saving brings the magic bytes.
links_saving() { grep -qa RDFA "$built/stream-with-lookup"; }
if links_saving; then fail "a program that never saves links the code for it"; fi
budget "FixedRules with save and restore" 23083 1136 stream sleep
links_saving || fail "the code for saving went unseen"
budget "FixedRules with a built-in table" 19888 1180 stream built-in robots.txt
costs_at_most 2200 stream "$without_table"
budget "FixedRules with both" 24526 1180 stream "built-in sleep"

# rustup has no standard library for ESP-IDF and NuttX, so it is built from source.
alone rustup -q component add rust-src
for target in x86_64-unknown-none riscv32imc-esp-espidf thumbv7em-nuttx-eabi; do
    object="$CROSS/$target.o"
    RUSTC_BOOTSTRAP=1 cargo rustc --quiet --locked --release --example microcontroller --target "$target" \
        --target-dir "$CROSS/from-source" -Zbuild-std=core --config 'profile.release.panic = "abort"' \
        -- -Zemit-stack-sizes --emit "obj=$object"
    frame=$(llvm-readelf --stack-sizes "$object" | awk '$1 + 0 > most { most = $1 + 0 } END { print most + 0 }')
    echo "the largest frame on $target has $frame bytes"
    # The buffer for a path has 256 bytes, so a smaller frame means that it went unseen.
    if [ "$frame" -lt 256 ] || [ "$frame" -gt 1024 ]; then fail "that is not a microcontroller's frame"; fi
done

# It fails if a verdict is wrong, or if a count of instructions on the fixtures is over its budget.
(cd ../.. && cargo bench --quiet --locked --profile dev -p robots-bench --bench matching --features device -- device reading)
for target in thumbv6m-none-eabi thumbv7em-none-eabihf; do
    (cd ../../benches/device && WORKLOAD=none TABLE="$PWD/../../robots-core/doctests/agent.rdfa" cross clippy "$target" --release -- -D warnings)
done

has_cases "the cases on a Cortex-M0" || exit 0
m0 clippy --bin cases --features cases -- -D warnings
m0 run --bin cases --features cases
