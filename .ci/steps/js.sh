# shellcheck shell=bash
# The npm package: built, linted, packed, then used from an empty folder with no Rust on the path.

root=$PWD
programs
wasm_tools

# The README's command packs the archive, and installs it in an empty project.
rm -rf js/dist target/npm
mkdir target/npm && cd target/npm
echo '{}' >package.json
install=$(from_readme "npm install")
CHECKOUT=$root bash -euc "$install"
node_modules/.bin/robots-dfa --version
[ -f node_modules/robots-dfa/dist/docs/site.md ] || fail "the manual is not where the package's README says"
package=$(echo "$PWD"/*.tgz)

cd "$root/js"
npm run --silent lint
for features in "" command; do
    (cd wasm && cargo clippy --quiet --locked --release --target-dir "$root/target/wasm" --features "$features" -- -D warnings)
done

outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# use_node FOLDER puts the Node.js in that folder on the path of `only_node`.
use_node() {
    rm -rf "${outside:?}/bin" && mkdir "$outside/bin"
    for program in node npm npx sh cp diff head tail mkdir; do
        ln -s "$(PATH="$1:$PATH" command -v "$program")" "$outside/bin/"
    done
}
only_node() {
    PATH="$outside/bin" ROBOTS="$root/target/debug/robots" ROBOTS_FIXTURES="$root/tests/fixtures" WRANGLER_SEND_METRICS=false \
        npm_config_loglevel=error CLOUDFLARE_CF_FETCH_ENABLED=false ASTRO_TELEMETRY_DISABLED=1 NUXT_TELEMETRY_DISABLED=1 "$@"
}
# with_packages PACKAGE... goes to a new folder that has the tests, the packed archive and those packages.
with_packages() {
    cd "$(mktemp -d -p "$outside")"
    cp -r "$root"/js/test/* "$root"/docs/{ci,site}.md .
    only_node npm install --silent --prefix . "$package" express@5 yaml@2 node-fetch@3 undici@7 svelte@5 \
        astro-robots-txt@1 vite-plugin-sitemap@0.8 vite-plugin-robots-txt@0.2 \
        vite-plugin-compression2@2.5.4 astro-compressor@1 "$@"
}

# The oldest Node that the package supports runs all tests, beside the last majors that run on it.
oldest=$(node_folder 20)
use_node "$oldest"
with_packages keyv@5 vite@7 astro@5 @astrojs/node@9 @sveltejs/{kit@2,vite-plugin-svelte@6,adapter-node@5,adapter-static@3}
SYSTEM_PATH="$PATH" only_node node --test --test-reporter=spec ./*.test.mjs
has_cases "the npm package's tests over other people's files" || true
if grep -P '\]\((?!https?:)' node_modules/robots-dfa/README.md; then fail "npm can't show that link"; fi

# A current Node runs the tests that meet other software, beside its newest majors, and then the manual.
current=$(node_folder 24)
use_node "$current"
with_packages keyv@6 vite@8 astro@7 @astrojs/node@11 @sveltejs/{kit@3,vite-plugin-svelte@7,adapter-node@6,adapter-static@4} \
    nuxt@4 vitepress@1 laravel-vite-plugin@3 @react-router/{dev,node}@8 react-router@8 react{,-dom}@19 isbot@5 \
    undici-8@npm:undici@8 @types/node@24
only_node node --test --test-reporter=spec {broken-body,crawler,frameworks,like-fetch,pace,polite,queue,serve,store,vite}.test.mjs
only_node npm install --silent --prefix types typescript@7
only_node types/node_modules/.bin/tsc --noEmit --strict --exactOptionalPropertyTypes --module nodenext --types node types/program.mts

cp -r "$root/examples/worker-js" "$outside/worker" && cd "$outside/worker"
cp "$root"/examples/worker/robots.txt .
only_node npm install --silent "$package"

# follow FILE HEADING... does what the file says. Its `npm install robots-dfa` gets the packed archive.
follow() {
    python3 "$root/.ci/page.py" "$@" |
        sed -E "s|(npm install)(.* )robots-dfa|\1 --silent\2$package|; s|^npm install --prefix|npm install --silent --prefix|" >"$outside/page.sh"
    only_node "$BASH" -euo pipefail "$outside/page.sh"
}
# Each page of the manual starts in an empty folder.
page() {
    cd "$(mktemp -d -p "$outside")"
    follow "$root/docs/$1" "${@:2}"
}
page crawler.md "In JavaScript"
page ci.md
page site.md --except "In Rust" "With Astro" "With SvelteKit"
only_node node --test-reporter=spec "$root/.ci/recipes.test.mjs"

# The package's README is for a site that exists, so its files replace those of the last page.
rm -r vite.config.mjs site.mjs worker.mjs dist
cp public/robots.txt old.txt
follow node_modules/robots-dfa/README.md
only_node npx vite build --logLevel warn
grep -qx "User-agent: GPTBot" dist/robots.txt
CRAWLER=get.mjs only_node node --test-reporter=spec "$root/.ci/recipes.test.mjs"

cd "$outside/worker"
only_node npx wrangler deploy --dry-run --outdir bundle >"$outside/wrangler.log" || fail "$(cat "$outside/wrangler.log")"
echo 'import site from "./site.js"; const it = site.decide("", "/"); if (it.action === "serve") new Response(it.text);' >src/types.ts
only_node npx tsc
WORKER=bundle only_node node --test-reporter=spec "$root/.ci/worker/worker.test.mjs"
only_node node --test-reporter=spec "$root/.ci/worker/assets.test.mjs"
only_node node --test-reporter=spec "$root/.ci/worker/polite.test.mjs"
size=$(($(gzip -c bundle/index.js | wc -c) + $(gzip -c bundle/*.wasm | wc -c)))
echo "the JavaScript Worker deploys $size bytes gzipped"
[ "$size" -le 35690 ] || fail "that is over its budget"
