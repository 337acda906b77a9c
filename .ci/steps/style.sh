# shellcheck shell=bash
# rustfmt, clippy, rustdoc, and the linters of the scripts.
# Crates for other targets get their clippy where they are built.

for folder in . .ci/probes .ci/worker/tools benches/device examples/firmware examples/worker fuzz js/wasm; do
    (cd "$folder" && cargo fmt --all --check)
done
cargo clippy --quiet --locked --workspace --all-targets --features robots-bench/device -- -D warnings
cargo clippy --quiet --locked -p robots-dfa --no-default-features -- -D warnings
cargo clippy --quiet --locked -p robots-stream --features defmt -- -D warnings
cargo clippy --quiet --locked -p robots-compile --no-default-features -- -D warnings
cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --no-deps --lib --features robots-dfa/tower \
    -p robots-dfa -p robots-core -p robots-stream -p robots-compile -p robots-build -p robots-macro
# docs.rs labels the items that need a feature.
RUSTC_BOOTSTRAP=robots_dfa,robots_core,robots_stream RUSTDOCFLAGS="-D warnings --cfg docsrs" cargo doc --quiet --locked --no-deps --lib \
    --features robots-dfa/tower,robots-dfa/defmt,robots-stream/defmt -p robots-dfa -p robots-core -p robots-stream
grep -qF '<code>tower</code></strong> only' target/doc/robots_dfa/tower/struct.GuardLayer.html
grep -qF '<code>defmt</code></strong> only' target/doc/robots_dfa/struct.Agent.html
grep -qF '<code>defmt</code></strong> only' target/doc/robots_stream/struct.FixedRules.html

debian shellcheck
# Each step runs after tools.sh, in a shell that stops at the first error.
shellcheck --exclude SC2154,SC2164 .ci/run .ci/release .ci/tools.sh .ci/steps/*.sh examples/firmware/*.sh
python_tools ruff==0.14.0 mypy==1.18.2
"$TOOLS/python/bin/ruff" check --quiet --no-cache .ci
"$TOOLS/python/bin/mypy" --strict --cache-dir "$TOOLS/mypy" .ci/*.py
