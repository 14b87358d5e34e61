# Options for the SDL 2.26 that the `bundled-sdl2` feature builds on Linux. .cargo/config.toml names
# this file.
#
# The simulator makes no sound, and that SDL's PipeWire driver is reported not to compile with
# GCC 14 and PipeWire 1.4. The sdl2 crate 0.39 bundles a mended SDL, but it does not link with the
# SDL of Debian 12, which is older than 2.28.
set(SDL_AUDIO OFF CACHE BOOL "")
set(SDL_PIPEWIRE OFF CACHE BOOL "")
