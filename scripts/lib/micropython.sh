# shellcheck shell=bash disable=SC2154
# Builds the MicroPython module. Source it after bindings.sh.

cores=$(getconf _NPROCESSORS_ONLN)

# Sets `micropython` to MicroPython's source, and builds its compiler.
need_micropython() {
  need arm-none-eabi-gcc
  need_python_tools
  micropython=$(fetch_source micropython MICROPYTHON_DIR)
  mpy_cross=$work/mpy-cross/mpy-cross
  [[ -x $mpy_cross ]] || quietly make -j"$cores" -C "$micropython/mpy-cross" BUILD="$work/mpy-cross"
}

# build_module pico|pico2|host FOLDER makes FOLDER/tumblebox.mpy: the engine and the glue as native
# code, followed by the classes in Python.
build_module() {
  local board=$1 folder=$2 build=$work/module-$1 chip arch profile=small compiler=arm-none-eabi-gcc
  local features='' is_reduced=0
  case $board in
    pico) chip=rp2040 arch=armv6m profile=smallest features=--no-default-features is_reduced=1 ;;
    pico2) chip=rp2350-hard arch=armv7emsp ;;
    host) chip=host arch=x64 compiler=cc ;;
  esac
  local engine source name parts=() linker=(python3 "$micropython/tools/mpy_ld.py" --arch "$arch")
  engine=$(compile_engine "$chip" "$profile" -Crelocation-model=pic "$features")
  rm -rf "$build"
  mkdir -p "$build" "$folder"

  "${linker[@]}" --preprocess -o "$build/config.h" "$python_layer"/src/*.c
  # The glue is told of no floats in the firmware, so that it cannot pass one by value.
  # shellcheck disable=SC2046 # The chip's flags are meant to split into words.
  (cd "$build" && "$compiler" -c -std=gnu99 -Os -Wall -Werror $(chip "$chip" gcc) -fpic -fno-common \
    -fno-stack-protector -fno-jump-tables -fno-tree-loop-distribute-patterns -U_FORTIFY_SOURCE \
    -DIS_REDUCED="$is_reduced" -DNDEBUG -DNO_QSTR -DMICROPY_ENABLE_DYNRUNTIME -DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_NONE \
    -DMP_CONFIGFILE='<config.h>' -I. -I"$micropython" -I"$c_layer/include" "$python_layer"/src/*.c)
  combine "$build/native.elf" mpy_init "$build"/*.o "$engine"
  rust_tool objcopy --strip-unneeded --keep-symbol=mpy_init "$build/native.elf"
  # Tracebacks name the merged module as this file is named.
  (cd "$build" && quietly "${linker[@]}" --qstrs config.h -o tumblebox.mpy native.elf)

  for name in _outlines _bodies _reports _world; do
    source=$python_layer/tumblebox/$name.py
    "$mpy_cross" -march="$arch" -s "tumblebox/$name.py" -o "$build/$name.mpy" "$source"
    parts+=("$build/$name.mpy")
  done
  python3 "$micropython/tools/mpy-tool.py" --merge -o "$folder/tumblebox.mpy" "$build/tumblebox.mpy" "${parts[@]}"
}

write_stubs() {
  quietly stubgen --parse-only --include-docstrings --include-private --output "$1" "$python_layer/tumblebox"
}
