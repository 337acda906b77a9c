# shellcheck shell=bash
# rustfmt, clippy and rustdoc. Crates for other targets get their clippy where they are built.

for folder in . .ci/probes examples/firmware examples/worker fuzz; do
    (cd "$folder" && cargo fmt --all --check)
done
cargo clippy --quiet --locked --workspace --all-targets -- -D warnings
cargo clippy --quiet --locked -p robots-dfa --no-default-features -- -D warnings
cargo clippy --quiet --locked --manifest-path fuzz/Cargo.toml --target-dir target -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --quiet --locked --no-deps --lib \
    -p robots-dfa -p robots-core -p robots-build -p robots-macro
