#include "st/video.h"

#include <stdbool.h>

#include "st/hardware.h"

enum { SCREEN_BYTES = 32000, SCREEN_ALIGNMENT = 256, BLANKS_PER_STEP = 4, PAL = 2, LOW = 0 };

uint16_t *draw_buffer;
uint16_t palette_next[16];

// TOS may load us at any even address, so the screens are aligned at run time.
static uint8_t screen_memory[2 * SCREEN_BYTES + SCREEN_ALIGNMENT];
static uint16_t *shown_buffer;
static volatile int16_t blanks_since_swap;
static volatile bool swap_pending;

// One instruction, so that a vertical blank cannot find half an address.
static void show(const uint16_t *screen) {
    __asm__ volatile("movep.w %0,1(%1)" : : "d"((uint32_t)screen >> 8), "a"(0xFFFF8200) : "memory");
}

void video_start(void) {
    uint8_t *first = screen_memory + (-(uint32_t)screen_memory & (SCREEN_ALIGNMENT - 1));
    shown_buffer = (uint16_t *)first;
    draw_buffer = (uint16_t *)(first + SCREEN_BYTES);
    show(shown_buffer);
    swap_pending = true; // for the black palette
    VIDEO_SYNC = PAL;
    VBL_VECTOR = vbl_interrupt;
}

void video_on_vertical_blank(void) {
    blanks_since_swap++;
    if (!swap_pending)
        return;
    for (int16_t index = 0; index < 16; index++)
        PALETTE[index] = palette_next[index];
    // The shifter can lose its place among the planes if this is set while it is drawing.
    VIDEO_RESOLUTION = LOW;
    blanks_since_swap = 0;
    swap_pending = false;
}

// Sleeps until an interrupt. One that comes just before STOP must not be slept through.
// Not inlined, or its loop would start at the first instruction of wait_and_swap.
__attribute__((noinline)) static void sleep_while_sooner_than(int16_t blanks) {
    for (;;) {
        __asm__ volatile("move.w #0x2700,%%sr" : : : "memory", "cc");
        if (!swap_pending && blanks_since_swap >= blanks)
            break;
        __asm__ volatile("stop #0x2300" : : : "memory", "cc");
    }
    __asm__ volatile("move.w #0x2300,%%sr" : : : "memory", "cc");
}

void video_wait(int16_t blanks) {
    sleep_while_sooner_than(blanks_since_swap + blanks);
}

void wait_and_swap(void) {
    sleep_while_sooner_than(BLANKS_PER_STEP - 1);
    uint16_t *finished = draw_buffer;
    show(finished);
    swap_pending = true;
    sleep_while_sooner_than(0);
    draw_buffer = shown_buffer;
    shown_buffer = finished;
}
