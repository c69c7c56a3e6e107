# shellcheck shell=bash
# Builds what Wavepass ships: the site and the npm package. Sourced from the project's root.

# shellcheck source=scripts/tools.sh
source scripts/tools.sh

package_dir=$PWD/target/package

wasm_opt_flags=(
  --flatten --rereloop -Oz -Oz --strip-producers
  # The lowest kilobyte is only the far end of the stack.
  --low-memory-unused
  # What counts is the size once packed. Inlining and these passes shrink the module, but hide its repeats.
  --one-caller-inline-max-function-size 15 --skip-pass=merge-similar-functions --skip-pass=memory-packing
  --reorder-functions-by-name
)

check_quick() {
  [[ -z $* || $* == --quick ]] || die "unknown option '$*'. See ./dev help"
}

build_site() {
  check_quick "$@"
  need_npm_packages
  need_wasm_toolchain
  need_wasm_bindgen

  local bound=$wasm_dir/bound built=$wasm_dir/$wasm_target
  local bind=(wasm-bindgen --target web --no-typescript --out-dir "$bound" --out-name wavepass)
  say "Compiling the page to wasm"
  if [[ $* == --quick ]]; then
    wasm_cargo build --locked -p wavepass-ui
    "${bind[@]}" "$built/debug/wavepass_ui.wasm"
  else
    need_xz
    # At opt-level z, LLVM would leave even an iterator's `next` as a call.
    wasm_cargo rustc --locked --profile site -p wavepass-ui -- -Cllvm-args=-inline-threshold=20
    "${bind[@]}" "$built/site/wavepass_ui.wasm"
    say "Shrinking it with wasm-opt"
    wasm-opt "${wasm_opt_flags[@]}" "$bound/wavepass_bg.wasm" -o "$bound/wavepass_bg.wasm"
  fi
  say "Writing dist/"
  tsx scripts/bundle-site.ts "$bound" "$@"
}

# Leaves the package unpacked in target/package/npm, and as a tarball beside that.
build_npm_package() {
  check_quick "$@"
  need_npm_packages
  need_wasm_toolchain
  need_wasm_bindgen
  need_wasm_pack

  local folder=$package_dir/npm profile=--release
  [[ $* == --quick ]] && profile=--dev
  say "Building the npm package"
  rm -rf "$folder" "$package_dir"/*.tgz
  with_wasm_toolchain wasm-pack --log-level error build web/engine $profile --target web --mode no-install \
    --no-opt --no-typescript --out-dir "$folder" --out-name engine -- --locked --config "$wasm_config"
  esbuild web/engine/js/{node,browser}.ts --bundle --platform=neutral --log-level=warning --outdir="$folder" \
    --alias:wavepass-engine=./engine.js --external:./engine.js --external:node:fs
  cp web/engine/js/index.d.ts LICENSE "$folder"
  (
    cd "$folder" || exit
    rm .gitignore
    npm pkg delete files sideEffects
    npm pkg set name=wavepass main=node.js types=index.d.ts 'engines.node=>=20.19' \
      exports.types=./index.d.ts exports.node=./node.js exports.default=./browser.js
    npm pack --silent --pack-destination "$package_dir" >/dev/null
  )
}

archive_site() {
  local version
  version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
  rm -rf "$package_dir"/wavepass-site*
  cp -R dist "$package_dir/wavepass-site"
  tar -C "$package_dir" -czf "$package_dir/wavepass-site-$version.tar.gz" wavepass-site
  rm -r "$package_dir/wavepass-site"
}
