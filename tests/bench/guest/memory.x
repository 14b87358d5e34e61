/* QEMU's mps2-an505, at its secure addresses. */
MEMORY
{
  FLASH : ORIGIN = 0x10000000, LENGTH = 4M
  RAM : ORIGIN = 0x38000000, LENGTH = 2M
}

/* newlib's sbrk links against this, though nothing calls it. */
PROVIDE(end = __sheap);
