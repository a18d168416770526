/* The scene outgrows a real micro:bit, so the runner asks QEMU for a larger one. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 2M
  RAM   : ORIGIN = 0x20000000, LENGTH = 1M
}
