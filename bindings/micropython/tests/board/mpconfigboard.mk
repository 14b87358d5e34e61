# A board for MicroPython's `qemu` port that stands in for a Pico or a Pico 2: the same instruction
# set, float ABI and amount of heap. FLOAT_ABI is soft (a Pico), softfp or hard (a Pico 2).
QEMU_ARCH = arm
FROZEN_MANIFEST =

ifeq ($(FLOAT_ABI),soft)
QEMU_MACHINE = microbit
MICROPY_HEAP_SIZE = 229376
CFLAGS += -mcpu=cortex-m0plus -DMICROPY_EMIT_THUMB_ARMV7M=0
LDFLAGS += -mcpu=cortex-m0plus -Wl,--defsym=FLASH_START=0,--defsym=RAM_START=0x20000000,--defsym=RAM_SIZE=264K
SRC_BOARD_O = shared/runtime/gchelper_thumb1.o
else
QEMU_MACHINE = mps2-an505
MICROPY_HEAP_SIZE = 483328
CFLAGS += -mcpu=cortex-m33
AFLAGS += -mcpu=cortex-m33
LDFLAGS += -mcpu=cortex-m33 -Wl,--defsym=FLASH_START=0x10000000,--defsym=RAM_START=0x38000000,--defsym=RAM_SIZE=520K
SRC_BOARD_O = shared/runtime/gchelper_thumb2.o
endif

CFLAGS += -mthumb -mfloat-abi=$(FLOAT_ABI) -DQEMU_SOC_MPS2 -DMICROPY_HW_MCU_NAME='"$(FLOAT_ABI)"'
LDFLAGS += -mthumb -mfloat-abi=$(FLOAT_ABI)
LDFLAGS += -Wl,--wrap=uart_init,--wrap=uart_tx_strn,--wrap=pyexec_friendly_repl
LDSCRIPT = $(BOARD_DIR)/memory.ld
SRC_BOARD_O += shared/runtime/gchelper_native.o $(BOARD_DIR)/board.o
