/* The Pico 2. RAM is the 512 kB striped over eight banks and the two 4 kB banks that follow it. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 4096K
  RAM   : ORIGIN = 0x20000000, LENGTH = 520K
}

/* The boot ROM starts only an image that has its boot block in the first 4 kB. */
SECTIONS
{
  .boot_block : ALIGN(4)
  {
    KEEP(*(.boot_block));
    . = ALIGN(8);
  } > FLASH
} INSERT AFTER .vector_table;

_stext = ADDR(.boot_block) + SIZEOF(.boot_block);

/* The frame, the copy of the panel and a flag for each pixel. Start-up zeroes them. */
PROVIDE(_screen_pixels = 240 * 320);
SECTIONS
{
  .screen (NOLOAD) : ALIGN(4)
  {
    _screen_start = .;
    . += 2 * _screen_pixels + _screen_pixels / 8;
    _screen_end = .;
  } > RAM
} INSERT AFTER .bss;

/* Core 0's stack is whatever the statics leave. Its limit register drops the lowest three bits. */
_stack_end = ALIGN(__euninit, 8);
ASSERT(_stack_start - _stack_end >= 16K,
  "less than 16 kB of RAM is left for the stack: make the arena or another static smaller");
