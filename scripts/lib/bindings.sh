# shellcheck shell=bash
# Builds the parts of the bindings. Source it from the repository's root, after install.sh.

c_layer=$PWD/bindings/c
python_layer=$PWD/bindings/micropython
work=$PWD/target/bindings-work
host=$(rustc --print host-tuple)
mkdir -p "$work"

# Prints a column of a chip's row. The Pico SDK and Arduino pass the RP2350's floats in integer
# registers (softfp), so that build is for `eabi`, and uses the FPU all the same.
chip() {
  awk -v chip="$1" -v column="$2" -v host="$host" '
    NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
    $1 == chip && $at[column] != "-" { sub("HOST", host); gsub(",", " ", $at[column]); print $at[column] }' <<'TABLE'
chip         target                        rustc                    gcc
host         HOST                          -                        -
rp2040       thumbv6m-none-eabi            -                        -mcpu=cortex-m0plus,-mfloat-abi=soft
rp2350       thumbv8m.main-none-eabi       -Ctarget-cpu=cortex-m33  -mcpu=cortex-m33,-mfloat-abi=softfp
rp2350-hard  thumbv8m.main-none-eabihf     -Ctarget-cpu=cortex-m33  -mcpu=cortex-m33,-mfloat-abi=hard
cortex-m4f   thumbv7em-none-eabihf         -                        -mcpu=cortex-m4,-mfloat-abi=hard
esp32c6      riscv32imac-unknown-none-elf  -                        -
TABLE
}

# Waits for all jobs in the background, and fails if any did.
finish_jobs() {
  local job has_failed=
  for job; do wait "$job" || has_failed=1; done
  [[ -z $has_failed ]] || die "a step failed; its messages are above."
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$output"
}

c_tool() {
  cargo run --quiet --manifest-path "$c_layer/tools/Cargo.toml" --target-dir "$work/tools" --bin "$1"
}

# compile_engine CHIP PROFILE [RUSTC_FLAGS [CARGO_FLAG]] prints the path of cargo's static library.
# Each chip has a folder of its own, so that they can be built side by side.
compile_engine() {
  local chip=$1 profile=$2 target
  target=$(chip "$chip" target)
  RUSTFLAGS="$(chip "$chip" rustc) ${3:-}" cargo build --quiet ${4:+"$4"} --manifest-path "$c_layer/Cargo.toml" \
    --profile "$profile" --target "$target" --target-dir "$work/cargo/$chip" >&2 || return
  echo "$work/cargo/$chip/$target/${profile/dev/debug}/libtumblebox_c.a"
}

# Runs the linker or the objcopy that comes with Rust, which know every target.
rust_tool() {
  local libraries tool=$1
  shift
  libraries=$(rustc --print sysroot)/lib
  LD_LIBRARY_PATH=$libraries DYLD_LIBRARY_PATH=$libraries "$libraries/rustlib/$host/bin/rust-$tool" "$@"
}

# combine OUTPUT ROOTS INPUT... links what the symbols in ROOTS need into one object. Each function
# keeps a section of its own, so that a later link can still drop it.
combine() {
  local output=$1 roots=$2 root wanted=()
  shift 2
  for root in $roots; do wanted+=("--undefined=$root"); done
  rust_tool lld -flavor gnu --relocatable --gc-sections --unique --strip-debug \
    "${wanted[@]}" -o "$output" "$@"
}

# build_library CHIP FOLDER makes FOLDER/libtumblebox.a. It exports only the API: Rust's own
# arithmetic and memcpy stay private, so they neither replace a program's nor are replaced by them,
# which could change the engine's bits.
build_library() {
  local chip=$1 folder=$2 archive object=$work/cargo/$1/tumblebox.o
  archive=$(compile_engine "$chip" release) || return
  mkdir -p "$folder"
  rm -f "$folder/libtumblebox.a"
  if [[ $chip == host && $host != *linux* ]]; then
    cp "$archive" "$folder/libtumblebox.a" # The rest is for ELF.
    return
  fi
  combine "$object" "$(grep -oE '\btb\w+\(' "$c_layer/include/tumblebox.h" | tr -d '(')" "$archive"
  rust_tool objcopy --wildcard --keep-global-symbol='tb*' \
    --remove-section=.llvmbc --remove-section=.llvmcmd "$object"
  ar rcs "$folder/libtumblebox.a" "$object"
}

# link_for_qemu CHIP LIBRARY OUTPUT SOURCE... builds a C program that prints through semihosting.
link_for_qemu() {
  local chip=$1 library=$2 output=$3 flash=0 ram=0x20000000
  shift 3
  if [[ $chip == rp2350* ]]; then flash=0x10000000 ram=0x38000000; fi
  # shellcheck disable=SC2046 # The flags are meant to split into words.
  arm-none-eabi-gcc -std=c99 -Os -Wall -Wextra -Werror -mthumb $(chip "$chip" gcc) -I"$c_layer/include" \
    --specs=nano.specs --specs=rdimon.specs -nostartfiles -T "$c_layer/tests/qemu/memory.ld" \
    -Wl,--gc-sections,-z,noexecstack,--no-warn-rwx-segments,--defsym=FLASH_START=$flash,--defsym=RAM_START=$ram \
    -o "$output" "$c_layer/tests/qemu/start.c" "$@" "$library"
}

# emulate CHIP PROGRAM [QEMU_FLAG...]. QEMU's only ARMv6-M machine is the micro:bit, whose Cortex-M0
# has the M0+'s instructions; it is given the RP2040's RAM.
emulate() {
  local chip=$1 program=$2 machine
  shift 2
  case $chip in
    rp2040) machine=(microbit -global nrf51-soc.flash-size=0x200000 -global nrf51-soc.sram-size=0x42000) ;;
    rp2350*) machine=(mps2-an505) ;;
    cortex-m4f) machine=(mps2-an386) ;;
  esac
  qemu-system-arm -M "${machine[@]}" -display none -serial none -monitor none -nic none \
    -semihosting -kernel "$program" "$@" </dev/null
}

# expect_hash scene|pile NAME COMMAND... runs a suite of tests, whose hash of that must be Rust's.
expect_hash() {
  local wanted name=$2 output
  wanted=$(grep "^$1 " "$work/hashes") || die "Rust printed no hash of the $1."
  shift 2
  output=$("$@" 2>&1) || die "the tests failed on $name:"$'\n'"$output"
  grep -qF "$wanted" <<<"$output" ||
    die "$name does not give Rust's $wanted:"$'\n'"$output"
  say "Passed, with the same bits as Rust: $name"
}

test_c_on_qemu() {
  local chip=$1 library=$2
  link_for_qemu "$chip" "$library" "$work/tests-$chip.elf" "$c_layer"/tests/*.c
  expect_hash scene "C, $chip" emulate "$chip" "$work/tests-$chip.elf"
}

# check_first_program PAGE LANGUAGE FILE fails unless the manual's first program is that example.
check_first_program() {
  local fence='```'
  sed -n "/^$fence$2\$/,/^$fence\$/{/^$fence\$/q;/^$fence/!p;}" "$1" | diff "$3" - >&2 ||
    die "the first program of $1 is not $3."
}

# A command whose package has the same name everywhere.
need_package() {
  have "$1" && return
  say "Installing $1"
  install_packages "$(package_manager)" "$1" >&2 || die "could not install $1."
}

# Puts the pinned Python tools on the path.
need_python_tools() {
  local wanted=$python_layer/requirements.txt tools=$work/python
  if ! cmp -s "$wanted" "$tools/requirements.txt"; then
    need_package python3
    say "Installing Python tools in $tools"
    python3 -m venv "$tools" || die "Python lacks its venv module. On Debian, install python3-venv."
    "$tools/bin/pip" install --quiet --disable-pip-version-check --requirement "$wanted" >&2
    cp "$wanted" "$tools"
  fi
  PATH=$tools/bin:$PATH
}

# fetch_source PACKAGE VARIABLE prints the folder of another project's source: the one that VARIABLE
# names, or else that of Debian 13's package. Apt gets a state folder of its own, so this needs no root.
fetch_source() (
  package=$1 folder=${!2:-$work/$1} state=$work/apt
  if [[ ! -d $folder ]]; then
    [[ -z ${!2:-} ]] || die "$2 is $folder, which is no folder."
    say "Fetching the source of $package"
    mkdir -p "$state"/{lists/partial,cache/archives/partial,parts,"$package"}
    cd "$state" || exit
    # shellcheck disable=SC2016 # This is apt's variable.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) trixie main' 'Identifier: Packages' |
      grep '/debian/ ' | sort -u >sources.list || die "only Debian can fetch $package. Set $2 to a copy of its source."
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts"
      -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache")
    "${apt[@]}" update >&2 || true
    "${apt[@]}" source --download-only --tar-only "$package" >&2 ||
      die "could not fetch $package. Set $2 to a copy of its source."
    tar -xf "$package"_*.orig.tar.* -C "$package" --strip-components 1 || exit
    mv "$package" "$folder"
  fi
  echo "$folder"
)
