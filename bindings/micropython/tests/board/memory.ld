/* The addresses come from mpconfigboard.mk. The test's files are loaded after the firmware. */
_estack = RAM_START + RAM_SIZE;
boot_script = FLASH_START + 512K;

SECTIONS
{
    .text FLASH_START : { KEEP(*(.isr_vector)) *(.text* .rodata*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    _sidata = ALIGN(4);
    .data RAM_START : AT(_sidata) { _sdata = .; *(.data*) . = ALIGN(4); _edata = .; }
    .bss (NOLOAD) : AT(ADDR(.bss)) { _sbss = .; *(.bss* COMMON) . = ALIGN(4); _ebss = .; }
}
