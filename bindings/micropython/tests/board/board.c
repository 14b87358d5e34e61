// Has MicroPython's `qemu` port run one script from memory, print through semihosting, and exit.
// The linker puts these functions in the place of the port's own.
#include <stdlib.h>
#include <string.h>

#include "py/compile.h"
#include "py/runtime.h"
#include "shared/runtime/semihosting_arm.h"

extern const char boot_script[];

void __wrap_uart_init(void) {
#ifdef __ARM_FP
    volatile uint32_t *coprocessor_access = (uint32_t *)0xE000ED88;
    *coprocessor_access |= 0xFu << 20; // Turns on the FPU.
    __asm volatile("dsb; isb");
#endif
}

// One at a time, since the port sends single characters and strings to different streams.
void __wrap_uart_tx_strn(const char *text, size_t length) {
    while (length-- > 0) {
        mp_semihosting_tx_strn(text++, 1);
    }
}

int __wrap_pyexec_friendly_repl(void) {
    nlr_buf_t handler;
    if (nlr_push(&handler) != 0) {
        mp_obj_print_exception(&mp_plat_print, handler.ret_val);
        exit(1);
    }
    mp_lexer_t *lexer = mp_lexer_new_from_str_len(MP_QSTR_, boot_script, strlen(boot_script), 0);
    mp_parse_compile_execute(lexer, MP_PARSE_FILE_INPUT, mp_globals_get(), mp_locals_get());
    exit(0);
}
