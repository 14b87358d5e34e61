cmake_minimum_required(VERSION 3.13)
include($ENV{PICO_SDK_PATH}/external/pico_sdk_import.cmake)
project(falling_box C CXX ASM)
pico_sdk_init()

include(../tumblebox.cmake)

add_executable(falling_box main.c)
target_link_libraries(falling_box pico_stdlib tumblebox)
# A step takes more stack than the SDK's default of 2 kB.
target_compile_definitions(falling_box PRIVATE PICO_STACK_SIZE=0x1000)
pico_enable_stdio_usb(falling_box 1)
pico_add_extra_outputs(falling_box)
