/* FLASH_START and RAM_START are given when linking. QEMU loads each section where it belongs. */
stack_top = RAM_START + 264K;

SECTIONS
{
    .text FLASH_START : { KEEP(*(.vectors)) *(.text* .rodata*) }
    .ARM.exidx : { *(.ARM.exidx*) }
    .data RAM_START : { *(.data*) }
    .bss : { *(.bss* COMMON) }
    end = ALIGN(8);
}
