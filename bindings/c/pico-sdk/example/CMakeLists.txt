cmake_minimum_required(VERSION 3.13)
include($ENV{PICO_SDK_PATH}/external/pico_sdk_import.cmake)
project(falling_box C CXX ASM)
pico_sdk_init()

include(../tumblebox.cmake)

add_executable(falling_box main.c)
target_link_libraries(falling_box pico_stdlib tumblebox)
pico_enable_stdio_usb(falling_box 1)
pico_add_extra_outputs(falling_box)
