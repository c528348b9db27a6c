# Part of ./dev: the npm package and the page. docs/javascript.md and docs/web.md describe them.
# shellcheck shell=bash disable=SC2154 # ./dev sets root and toolchain.

# Runs a command in the checkout, with the toolchain's Node first on PATH.
with_node() (cd "$root" && PATH="$toolchain/apart/web/bin:$PATH" "$@")

# Installs the packages of package-lock.json into node_modules, unless they are there.
set_up_npm() {
    local stamp=$root/node_modules/installed
    setup_apart web web
    [[ -f $stamp && $(<"$stamp") == "$(cksum <"$root/package-lock.json")" ]] && return
    say "installing from npm"
    with_node npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
    cksum <"$root/package-lock.json" >"$stamp"
}

prettify() {
    with_node node_modules/.bin/prettier --log-level warn --print-width 120 "$1" '*.mjs' '!**/generated/*' \
        '{bench,bindings,examples,tests,web}/**/*.{ts,mts,js,css}'
}

format_web() { set_up_npm && prettify --write; }

lint_web() {
    set_up_npm
    prettify --check
    with_node node_modules/.bin/tsc
    with_node node_modules/.bin/eslint --max-warnings 0 .
}

package_web() {
    build_for web crumple_js
    mkdir -p "$root/dist"
    cp "$root/build/web/bindings/js/crumple-$(crumple_version).tgz" "$root/dist"
}

serve_web() {
    build_for web crumple_page
    with_node node web/serve.mts "$root/build/web/web/site" "$@"
}

bench_web() {
    build_for web crumple_js
    with_node node bench/web/main.mts "$root/build/web/bindings/js/package/dist/index.js" "$@"
}

# Tells crumple-bench how to run its calls through JavaScript.
prepare_javascript_calls() {
    build_for web crumple_js
    printf -v CRUMPLE_JAVASCRIPT_CALLS '%q ' "$toolchain/apart/web/bin/node" "$root/bench/calls/calls.mts" \
        "$root/build/web/bindings/js/package/dist/index.js"
    export CRUMPLE_JAVASCRIPT_CALLS
}
