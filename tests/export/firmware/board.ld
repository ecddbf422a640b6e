/* ARM's MPS2 board with the AN385 image: a Cortex-M3. */
MEMORY {
  flash (rx) : ORIGIN = 0x00000000, LENGTH = 1M
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text* .rodata* .ARM.exidx*) } > flash
  .bss : { *(.bss* COMMON) } > ram
  .data : { *(.data*) } > ram
}

stack_top = ORIGIN(ram) + LENGTH(ram);
ASSERT(SIZEOF(.data) == 0, "an export has no variables to initialise")
