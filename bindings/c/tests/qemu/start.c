// Starts a C program on an emulated Cortex-M, and hands its exit status to QEMU.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

extern char stack_top[];
void initialise_monitor_handles(void);
int main(void);

static void reset(void) {
#ifdef __ARM_FP
    volatile uint32_t *coprocessor_access = (uint32_t *)0xE000ED88;
    *coprocessor_access |= 0xFu << 20; // Turns on the FPU.
    __asm volatile("dsb; isb");
#endif
    initialise_monitor_handles();
    int status = main();
    fflush(stdout);
    _exit(status);
}

static void fault(void) {
    puts("the processor faulted");
    _exit(EXIT_FAILURE);
}

__attribute__((section(".vectors"), used)) static const void *const vectors[] = {stack_top, reset,
                                                                                 fault, fault};
