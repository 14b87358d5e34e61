/* For the lab on a panel of 240 x 280, whose frames are 20 kB smaller than the largest.

   When every body is moving, a sub-step runs through about twice as much code as the flash cache
   holds, and waits for the flash for a third of its time. So those 20 kB go to the modules that miss
   most for their size. Start-up copies them along with the data. */

_screen_pixels = 240 * 280;

SECTIONS
{
  .engine_in_ram : ALIGN(4)
  {
    /* In a symbol, each part of a path comes after its length. */
    *(.text.*9tumblebox4step6detect*)
    *(.text.*9tumblebox4step8collider*)
    *(.text.*9tumblebox6solver7contact*)
    *(.text.*9tumblebox6solver4body*)
    *(.text.*9tumblebox5store5pairs*)
    *(.text.*9tumblebox11broad_phase6search*)
    . = ALIGN(4);
  } > RAM AT > FLASH
} INSERT AFTER .data;
