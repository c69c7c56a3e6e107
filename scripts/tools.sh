# shellcheck shell=bash
# Finds the tools that `dev` and CI use, and installs those that are missing. Sourced from the project's root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/wavepass
wasm_target=wasm32-unknown-unknown
# Apart from the native build's folder, as the two may use different compilers.
wasm_dir=${CARGO_TARGET_DIR:-$PWD/target}/wasm
conda_rust_version=1.96.0
wasm_pack_version=0.15.0
# The command must be of exactly the crate's version.
bindgen_version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"$/\1/p' Cargo.toml)

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

can_use_apt() { has apt-get && [[ $EUID == 0 ]]; }

apt_install() {
  say "Installing $1 with apt-get"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1"
}

need_cargo() {
  has cargo || die "Rust 1.95 or later is needed. Install it from https://rustup.rs"
}

# Chooses the toolchain for wasm_cargo: the user's own if it has or can get the target, else conda-forge's.
need_wasm_toolchain() {
  need_cargo
  wasm_bin=
  [[ -d $(rustc --print sysroot)/lib/rustlib/$wasm_target ]] && return

  local toolchain=$cache/toolchain
  if [[ ! -d $toolchain/lib/rustlib/$wasm_target ]]; then
    if has rustup; then
      say "Adding the $wasm_target target with rustup"
      rustup target add $wasm_target && return
    fi
    has micromamba || die "Rust has no $wasm_target target. Add it with rustup, or install micromamba and run this again"
    say "rustup cannot add the target, so installing Rust $conda_rust_version from conda-forge in $toolchain"
    micromamba create -q -y -p "$toolchain" -c conda-forge \
      "rust=$conda_rust_version" "rust-std-$wasm_target=$conda_rust_version"
  fi
  wasm_bin=$toolchain/bin
}

with_wasm_toolchain() {
  PATH=${wasm_bin:+$wasm_bin:}$PATH CARGO_TARGET_DIR=$wasm_dir CARGO_BUILD_TARGET=$wasm_target "$@"
}

# Panic messages name their source files, and what we ship must not name the builder's home.
wasm_config="target.$wasm_target.rustflags=['''--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo''']"

wasm_cargo() { with_wasm_toolchain cargo --config "$wasm_config" "$@"; }

need_wasm_bindgen() {
  local root=$cache/wasm-bindgen-$bindgen_version
  PATH=$root/bin:$PATH
  has wasm-bindgen && [[ $(wasm-bindgen --version) == "wasm-bindgen $bindgen_version" ]] && return
  say "Building wasm-bindgen $bindgen_version in $root (once; it takes a few minutes)"
  cargo install wasm-bindgen-cli --version "$bindgen_version" --locked --bin wasm-bindgen --root "$root"
  hash -r
}

need_wasm_pack() {
  local root=$cache/wasm-pack-$wasm_pack_version
  PATH=$root/bin:$PATH
  has wasm-pack && return
  say "Building wasm-pack $wasm_pack_version in $root (once; it takes a few minutes)"
  # It only starts other programs, so optimising it would gain nothing.
  cargo install wasm-pack --version $wasm_pack_version --locked --debug --root "$root"
}

need_xz() {
  has xz && return
  can_use_apt || die "xz is needed. Install it with your package manager, such as \`brew install xz\`"
  apt_install xz-utils
}

need_npm_packages() {
  has npm || die "Node.js 20.19 or later is needed, with npm. Install it from https://nodejs.org"
  PATH=$PWD/node_modules/.bin:$PATH
  local installed=node_modules/.installed-lock.json
  cmp -s package-lock.json $installed && return
  say "Installing npm packages"
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json $installed
}

# Exports FIREFOX for the browser tests, which drive an ordinary release.
need_firefox() {
  export FIREFOX=${FIREFOX:-}
  local name own=$cache/firefox
  for name in firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox "$own/bin/firefox"; do
    FIREFOX=${FIREFOX:-$(command -v "$name" || true)}
  done
  [[ -n $FIREFOX ]] && return
  if can_use_apt && grep -qx ID=debian /etc/os-release; then
    apt_install firefox-esr
    FIREFOX=$(command -v firefox-esr)
  else
    has micromamba || die "Firefox is needed. Install it from https://www.firefox.com, or install micromamba and run this again"
    say "Installing Firefox from conda-forge in $own"
    micromamba create -q -y -p "$own" -c conda-forge firefox
    FIREFOX=$own/bin/firefox
  fi
}

# Exports CHROMIUM for the browser tests. Where it stays empty, they use Playwright's own browser.
need_browser() {
  export CHROMIUM=${CHROMIUM:-}
  local name
  for name in chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=${CHROMIUM:-$(command -v "$name" || true)}
  done
  [[ -n $CHROMIUM ]] && return
  # Ubuntu's package of this name only points to a snap.
  if can_use_apt && grep -qx ID=debian /etc/os-release; then
    apt_install chromium
    CHROMIUM=$(command -v chromium)
  else
    export PLAYWRIGHT_BROWSERS_PATH=$cache/browsers
    say "No Chromium on PATH, so using Playwright's, in $PLAYWRIGHT_BROWSERS_PATH"
    playwright-core install --only-shell chromium
  fi
}
