# shellcheck shell=bash
# What users get: the packaged crates on the oldest supported Rust, and the git repository.

root=$PWD
crates=(robots-core robots-stream robots-compile robots-build robots-macro robots-dfa robots-cli)
version=$(cargo pkgid -p robots-dfa | sed 's/.*[#@]//')
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
# shellcheck disable=SC2016 # The backticks are Markdown's.
example=$(sed '1,/^```rust/d' README.md | sed '/^```/,$d')
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# Each package is built below, with the oldest Rust, so Cargo need not build it here too.
cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$outside/target" "${crates[@]/#/--package=}"
patches=()
for crate in "${crates[@]}"; do
    tar -xzf "$outside/target/package/$crate-$version.crate" -C "$outside"
    for file in LICENSE-MIT LICENSE-APACHE; do
        cmp "$file" "$outside/$crate-$version/$file"
    done
    while read -r link; do
        [ -e "$outside/$crate-$version/$link" ] || fail "the README of $crate links to a missing $link"
    done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$outside/$crate-$version/README.md")
    # No doctest needs the dependencies of the tests, and `cargo test --doc` would build them.
    sed -i '/^\[dev-dependencies\.[^r]/,/^$/d' "$outside/$crate-$version/Cargo.toml"
    [ "$crate" = robots-cli ] ||
        patches+=(--config "patch.crates-io.$crate.path='$outside/$crate-$version'")
done

# new_project NAME goes to a new package that has the README's first example, beside a build script.
new_project() {
    mkdir -p "$outside/$1/src"
    cd "$outside/$1"
    cp "$root/examples/robots.txt" .
    printf '[package]\nname = "consumer"\nedition = "2024"\n' >Cargo.toml
    echo 'fn main() { robots_build::Compiler::new().build("robots.txt", "site").unwrap() }' >build.rs
    echo "$example" >src/lib.rs
    cat >src/main.rs <<RUST
fn main() {
    assert!(consumer::may_fetch("/shop") && !consumer::may_fetch("/cart"));
    let site = robots_dfa::robots!("robots.txt");
    assert!(!site.agent("FooBot").allows("/cart"));
    assert_eq!(site.table(), robots_dfa::include_robots!("site").table());
}
RUST
}

# A repository of its own has the uncommitted edits, and works where the checkout is shallow.
repository="$outside/repository"
git init --quiet "$repository"
git ls-files -z | xargs -0 cp -P --parents -t "$repository"
git -C "$repository" add --all
git -C "$repository" -c user.name=ci -c user.email=ci@example.com commit --quiet -m snapshot
# Only the intermediate files are shared. `cargo install` would take away the CLI that other lanes run.
export CARGO_BUILD_BUILD_DIR="$root/target" CARGO_TARGET_DIR="$outside/target"
new_project from-git
add=$(from_readme "cargo add")
install=$(from_readme "cargo install")
export CHECKOUT=$repository
bash -euc "${add/add/add --quiet}"
bash -euc "${add/robots-dfa/--quiet --build robots-build}"
cargo run --quiet
bash -euc "${install/install/install --quiet --debug --root .}"
bin/robots check robots.txt /cart --expect disallow
in_job=$(grep -o 'cargo install .*' "$root/docs/ci.md")
TOOL="file://$repository" bash -euc "${in_job/install/install --quiet --debug --root job}"
job/bin/robots --version
alone rustup -q target add thumbv6m-none-eabi
cargo check --quiet --lib --target thumbv6m-none-eabi

# Each page runs in an empty folder, and its `cargo add` of one of our crates gets the packaged one.
page() (
    mkdir -p "$outside/pages/.cargo" && cd "$outside/pages"
    printf '%s\n' "${patches[@]}" | grep -v '^--config' >.cargo/config.toml
    python3 "$root/.ci/page.py" "$root/docs/$1" "${@:2}" |
        sed -E "s|^cargo add (robots-[a-z]+)|cargo add --path $outside/\1-$version|; s/^cargo /&--quiet /; s/^rustup target/: &/" >page.sh
    bash -euo pipefail page.sh
)
debian qemu-system-arm
page crawler.md "In Rust"
page site.md "In Rust"
PROGRAMS="$outside/target/debug" node --test-reporter=spec "$root/.ci/tower.test.mjs"
PATH="$outside/from-git/bin:$PATH" page firmware.md

alone rustup -q toolchain install --profile minimal --no-self-update "$oldest"
export RUSTUP_TOOLCHAIN=$oldest
unset CARGO_BUILD_BUILD_DIR
export CARGO_TARGET_DIR="$root/target/oldest"
rustc -V | grep -F "rustc $oldest"
for crate in robots-core robots-stream robots-compile robots-build robots-dfa; do
    (cd "$outside/$crate-$version" && cargo test --quiet --doc --profile dev "${patches[@]}" 2> >(grep -vi patch >&2))
done
(cd "$outside/robots-dfa-$version" && cargo check --quiet --features tower,defmt "${patches[@]}" 2> >(grep -vi patch >&2))
new_project from-packages
printf '[dependencies]\nrobots-dfa = "%s"\n[build-dependencies]\nrobots-build = "%s"\n' "$version" "$version" >>Cargo.toml
cargo run --quiet "${patches[@]}"
cargo install --quiet --debug --root . --path "$outside/robots-cli-$version" "${patches[@]}"
bin/robots check robots.txt /cart --expect disallow

# The oldest version that each manifest admits of a direct dependency builds too.
unset RUSTUP_TOOLCHAIN
cd "$repository"
sed -i 's/^members = .*/members = ["robots-*"]/; /^default-members/d' Cargo.toml
sed -i '/^\[dev-dependencies\]/,/^$/d' Cargo.toml robots-*/Cargo.toml
RUSTC_BOOTSTRAP=1 cargo generate-lockfile --quiet -Zdirect-minimal-versions
CARGO_TARGET_DIR="$root/target/minimal" cargo check --quiet --locked --workspace --all-features
