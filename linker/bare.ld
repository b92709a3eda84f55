/* A 68000 with nothing but memory around it: the machine of `telson verify`. */

MEMORY
{
  ROM (rx) : ORIGIN = 0x00000000, LENGTH = 4M
  RAM (rw) : ORIGIN = 0x00F00000, LENGTH = 1M
}

SECTIONS
{
  .vectors ORIGIN(ROM) :
  {
    KEEP(*(.vectors))
  } > ROM
}

__stack_margin = 128K;

INCLUDE sections.ld
