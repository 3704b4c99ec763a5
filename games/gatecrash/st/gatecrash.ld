/* One segment linked at 0, so that an address is an offset from the start of the text. */
ENTRY(start)

/* With no TOS, Hatari loads a program at $1100 and then starts it with stacks at $18000 and $20000,
   whatever lies there. So the variables come before the art, and take in both places. */
SECTIONS {
    .text 0 : {
        *(.text.start)
        *(.text .text.*)
        EXCLUDE_FILE(*assets.c.o) *(.rodata .rodata.* .data .data.*)
        . = ALIGN(16);
        variables_start = .;
        *(.bss .bss.* COMMON)
        . = MAX(ALIGN(16), 0x20000 - 0x1100);
        variables_end = .;
        *(.rodata .rodata.* .data .data.*)
        . = ALIGN(4);
    }
    /DISCARD/ : { *(.comment .note.* .eh_frame) }
}
ASSERT(variables_start < 0x18000 - 0x1100 - 0x100, "the code has reached Hatari's start-up stack")
