# shellcheck shell=bash
# The Worker example in workerd. worker-build can't download its helpers here, so they are installed.

conda_forge wasm rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
npm install --silent --no-save --prefix "$TOOLS" workerd@1.20261211.1 esbuild@0.28
install=(cargo install --quiet --locked --debug --root "$TOOLS" --target-dir "$TOOLS/build")
"${install[@]}" worker-build@0.8.7 --bin worker-build
"${install[@]}" wasm-bindgen-cli@0.2.129 --bin wasm-bindgen

export WASM_BINDGEN_BIN="$TOOLS/bin/wasm-bindgen" ESBUILD_BIN="$TOOLS/node_modules/.bin/esbuild"
export PATH="$TOOLS/wasm/bin:$TOOLS/bin:$PATH"
cd examples/worker
worker-build --release --no-opt
cargo clippy --quiet --locked --release --target wasm32-unknown-unknown -- -D warnings
echo "the Worker has $(wc -c <build/index_bg.wasm) bytes of wasm, $(gzip -c build/index_bg.wasm | wc -c) gzipped"
python3 ../../.ci/worker/test.py "$TOOLS/node_modules/.bin/workerd"
