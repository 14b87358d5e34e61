# shellcheck shell=bash
# Installs what a script lacks. Source it, then call:
#
#   need TOOL...                 system tools, by their names in the table below
#   need_rust_component NAME...  rustfmt, clippy
#   need_rust_target TARGET...   bare-metal targets
#
# With everything present these use no network and no root. They write to standard error only, so
# that a script's standard output stays its own. Written for Bash 3.2, which macOS ships.

say() { printf '%s\n' "$*" >&2; }
stage() { say "==> $1 (at $SECONDS s)"; }
die() { say "error: $*" && exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# Prints the packages that provide tool $1 under package manager $2.
packages_for() {
  local column
  case $2 in apt-get) column=2 ;; dnf) column=3 ;; pacman) column=4 ;; brew) column=5 ;; esac
  awk -v tool="$1" -v column="$column" '$1 == tool { gsub(",", " ", $column); print $column }' <<'TABLE'
tool               apt-get                                     dnf                                         pacman                                  brew
cc                 build-essential                             gcc                                         base-devel                              gcc
cmake              cmake,make                                  cmake                                       cmake                                   cmake
node               nodejs                                      nodejs                                      nodejs                                  node
npm                npm                                         npm                                         npm                                     node
chromium           chromium,fonts-liberation                   chromium                                    chromium                                chromium
git                git                                         git                                         git                                     git
sdl2               libsdl2-dev,pkg-config                      pkgconfig(sdl2)                             sdl2,pkgconf                            sdl2,pkgconf
Xvfb               xvfb                                        xorg-x11-server-Xvfb                        xorg-server-xvfb                        xorg-server
xvfb-run           xvfb,xauth                                  xorg-x11-server-Xvfb                        xorg-server-xvfb                        xorg-server
xdotool            xdotool                                     xdotool                                     xdotool                                 xdotool
script             bsdutils                                    /usr/bin/script                             util-linux                              util-linux
qemu-system-arm    qemu-system-arm                             qemu-system-arm                             qemu-system-arm                         qemu
arm-none-eabi-gcc  gcc-arm-none-eabi,libnewlib-arm-none-eabi   arm-none-eabi-gcc-cs,arm-none-eabi-newlib   arm-none-eabi-gcc,arm-none-eabi-newlib  gcc-arm-embedded
arm-none-eabi-g++  libstdc++-arm-none-eabi-newlib              arm-none-eabi-gcc-cs-c++                    arm-none-eabi-gcc                       gcc-arm-embedded
TABLE
}

tool_is_present() {
  case $1 in
    sdl2) pkg-config --exists sdl2 2>/dev/null ;;
    # The compiler is no use without its C library, which is a package of its own.
    arm-none-eabi-gcc) have "$1" && [[ -f $("$1" -print-file-name=libc.a) ]] ;;
    arm-none-eabi-g++) have "$1" && [[ -f $("$1" -print-file-name=libstdc++.a) ]] ;;
    *) have "$1" ;;
  esac
}

package_manager() {
  local manager
  for manager in apt-get dnf pacman brew; do
    if have "$manager"; then echo "$manager" && return; fi
  done
  return 1
}

as_root() {
  if [[ $(id -u) == 0 ]]; then
    "$@"
  elif have sudo; then
    sudo "$@"
  else
    say "There is no sudo here. Run this as root: $*"
    return 1
  fi
}

install_packages() {
  local manager=$1
  shift
  case $manager in
    apt-get)
      # One unreachable source fails the update, yet the others may well hold the packages.
      as_root apt-get update -qq || true
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
      ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
  esac
}

need() {
  local tool manager missing='' packages=''
  for tool; do tool_is_present "$tool" || missing+=" $tool"; done
  [[ -n $missing ]] || return 0

  manager=$(package_manager) ||
    die "found none of apt, dnf, pacman and Homebrew. Install these and run this again:${missing/sdl2/SDL2 (with its development files and pkg-config)}"
  for tool in $missing; do packages+=" $(packages_for "$tool" "$manager")"; done
  say "Installing with $manager:$packages"
  # shellcheck disable=SC2086 # The list is meant to split into words.
  install_packages "$manager" $packages >&2 || die "could not install:$packages"
  for tool in $missing; do
    tool_is_present "$tool" || die "$tool is still missing after installing:$packages"
  done
}

need_rust() {
  # A shell that was open while rustup ran does not have it on its path yet.
  have cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  have cargo || die "Rust is not installed. Get it from https://rustup.rs and run this again."
  need cc
}

# Runs rustup without its retries, so that a machine with no way to its server soon finds out.
try_rustup() {
  have rustup && RUSTUP_MAX_RETRIES=0 RUSTUP_DOWNLOAD_TIMEOUT=20 rustup "$@" >/dev/null 2>&1
}

need_rust_component() {
  local component
  for component; do
    if cargo "${component#rust}" --version >/dev/null 2>&1; then continue; fi
    say "Installing $component"
    try_rustup component add "$component" ||
      die "could not install $component. Add it to your Rust toolchain and run this again."
  done
}

need_rust_target() {
  local target libraries
  for target; do
    libraries=$(rustc --print target-libdir --target "$target")
    if compgen -G "$libraries/libcore-*.rlib" >/dev/null; then continue; fi
    say "Installing the Rust target $target"
    try_rustup target add "$target" ||
      bash "$(dirname "${BASH_SOURCE[0]}")/build-rust-target" "$target" >&2 ||
      die "could not install $target. With a network, run: rustup target add $target"
  done
}

need_rust
