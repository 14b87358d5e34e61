# shellcheck shell=bash
# What the browser version needs. Source it after install.sh, from the root of the checkout.

web=simulator/web
web_target=wasm32-unknown-unknown
web_output=${CARGO_TARGET_DIR:-$PWD/target}/web
[[ $web_output == /* ]] || web_output=$PWD/$web_output
web_page=$web_output/tumblebox.html

need_web_tools() {
  need node npm
  need_rust_target "$web_target"
  # The copy of the lock file says which packages were installed.
  local installed=$web/node_modules/.installed-lock.json
  cmp -s "$web/package-lock.json" "$installed" && return
  say "Installing the page's npm packages"
  (cd "$web" && npm ci --ignore-scripts --no-audit --no-fund --loglevel error) >&2 ||
    die "could not install the npm packages"
  cp "$web/package-lock.json" "$installed"
}

# A folder of its own, so as not to wait for other builds.
build_web_page() {
  cargo rustc --quiet --package tumblebox-web --crate-type cdylib --profile web \
    --target "$web_target" --target-dir "$web_output/build"
  node "$web/tools/build.js" "$web_output/build/$web_target/web/tumblebox_web.wasm" "$web_page"
}

# Sets CHROMIUM to the browser's path, unless the user has.
need_chromium() {
  local name
  for name in chromium chromium-browser google-chrome; do
    CHROMIUM=${CHROMIUM:-$(command -v "$name" || true)}
  done
  [[ -n $CHROMIUM ]] || { need chromium && CHROMIUM=$(command -v chromium); }
  export CHROMIUM
}
