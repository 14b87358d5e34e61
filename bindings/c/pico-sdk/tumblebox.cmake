# Defines the target `tumblebox`. With the Pico SDK, include this after pico_sdk_init().
if(TARGET tumblebox)
    return()
endif()

if(DEFINED TUMBLEBOX_CHIP)
    # The user has named a folder of lib/.
elseif(PICO_PLATFORM STREQUAL "rp2040")
    set(TUMBLEBOX_CHIP rp2040)
elseif(PICO_PLATFORM MATCHES "^rp2350(-arm.*)?$")
    if(PICO_HARD_FLOAT_ABI OR CMAKE_C_FLAGS MATCHES "-mfloat-abi=hard")
        set(TUMBLEBOX_CHIP rp2350-hard)
    else()
        set(TUMBLEBOX_CHIP rp2350)
    endif()
elseif(NOT CMAKE_CROSSCOMPILING)
    set(TUMBLEBOX_CHIP host)
else()
    message(FATAL_ERROR "Set TUMBLEBOX_CHIP to a folder of ${CMAKE_CURRENT_LIST_DIR}/lib.")
endif()

set(TUMBLEBOX_LIBRARY "${CMAKE_CURRENT_LIST_DIR}/lib/${TUMBLEBOX_CHIP}/libtumblebox.a")
if(NOT EXISTS "${TUMBLEBOX_LIBRARY}")
    message(FATAL_ERROR "${TUMBLEBOX_LIBRARY} is missing. Use the folder that scripts/bindings builds.")
endif()

add_library(tumblebox STATIC IMPORTED GLOBAL)
set_target_properties(tumblebox PROPERTIES
    IMPORTED_LOCATION "${TUMBLEBOX_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
