# shellcheck shell=bash
# The README's test command, the shared cases, and the examples that run on the host.

env -u ROBOTS_CASES cargo test --locked
cargo test --quiet --locked --test cases --test corpus -- --ignored

example() {
    cargo run --quiet --locked --profile test "${@:2}" | grep -F "$1"
}
example "(line 5: Disallow: /*.pdf$)" --example check
example "/cart: false" --example fetched examples/robots.txt https://example.com/cart
example "GPTBot may fetch /shop: false" --bin build-script-example
